"""A case's part of the HTML report."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from playproof.contract.report import Options, Part, Tone
from playproof.detective.proof import narration
from playproof.detective.proof.assessment import Assessment
from playproof.detective.proof.proving import Proof, prove
from playproof.detective.proof.soft_lock import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof.detective.report.clue_map import clue_map
from playproof.display.scales import step_for
from playproof.display.templates import render
from playproof_runtime.detective.play.tables import Case, Suspect
from playproof_runtime.tables import Tables

_GOOD_CHANCE = Fraction(95, 100)


class Suspicion(NamedTuple):
    suspect: Suspect
    weight: int
    cleared_by: list[str]


def part(tables: Tables, case: Case, options: Options) -> Part:
    proof = prove(tables, case.id, seed=options.seed)
    win = proof.walkthrough if isinstance(proof.walkthrough, Walkthrough) else None
    body = render(
        "detective/report/case.html",
        case=case,
        proof=proof,
        win=win,
        loss=proof.soft_lock if isinstance(proof.soft_lock, SoftLock) else None,
        stages=clue_map(case, proof.assessment),
        deals=_deals(proof.assessment),
        suspicions=[_suspicion(case, suspect) for suspect in case.suspects],
        narration=narration,
        step_for=step_for,
    )
    headlines = (
        (
            _winnable(proof.assessment),
            "of raw deals can be won" if case.rolls == "once" else "of games are won with the best play",
        ),
        *([(f"{win.line.spent} AP", "the cheapest win" if win.cheapest else "a win")] if win else []),
        (f"{proof.assessment.ap_earnable} AP", "can be earned"),
        (f"{proof.assessment.blind_cost} AP", "to search everywhere"),
    )
    return Part(*_verdict(proof), headlines, body)


def _winnable(assessment: Assessment) -> str:
    return narration.bounds_text(assessment.win_chance_bounds or assessment.winnable_bounds)


def _verdict(proof: Proof) -> tuple[str, Tone]:
    assessment = proof.assessment
    if assessment.winnable is False:
        return "This case can never be won.", "bad"
    if assessment.winnable is None:
        return (
            "It is not known whether this case can be won: it is too large for the prover's budget.",
            "doubtful",
        )
    if assessment.win_chance_bounds is not None and assessment.win_chance != 1:
        verdict = f"The best play wins {_winnable(assessment)} of games, and bad rolls lose the rest."
        return verdict, "good" if assessment.win_chance_bounds[0] >= _GOOD_CHANCE else "doubtful"
    if proof.case.deal == "raw" and assessment.winnable_deals != 1:
        return f"Only {_winnable(assessment)} of the games that players get can be won.", "doubtful"
    if proof.deal is None:
        return "Too few deals can be won for every player to get one.", "bad"
    caveat = ", though careless spending can still lose it" if isinstance(proof.soft_lock, SoftLock) else ""
    return f"Every game that players get can be won{caveat}.", "good"


def _deals(assessment: Assessment) -> list[tuple[str, Fraction, str, str]]:
    low, high = assessment.win_chance_bounds or assessment.winnable_bounds
    reachable = high if assessment.reachable_deals is None else assessment.reachable_deals
    is_dealt = assessment.win_chance_bounds is None
    pieces = (
        ("can be won" if is_dealt else "won with the best play", low, "green"),
        ("not decided", min(high, reachable) - low, "grey"),
        ("cannot be paid for" if is_dealt else "the AP run out", max(reachable - high, Fraction(0)), "amber"),
        ("the proof is out of reach", 1 - reachable, "red"),
    )
    return [(label, share, colour, narration.percent(share)) for label, share, colour in pieces]


def _suspicion(case: Case, suspect: Suspect) -> Suspicion:
    weight = sum(item.importance for item in case.evidence if suspect.id in item.implicates)
    return Suspicion(suspect, weight, [item.title for item in case.evidence if suspect.id in item.clears])

"""A case's part of the HTML report."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, cast

from playproof.contract.report import Options, Part
from playproof.detective import models
from playproof.detective.deduction.entry import deduction_of
from playproof.detective.proof import wording as narration
from playproof.detective.proof.assessment import Assessment
from playproof.detective.proof.deduction_wording import has_facts
from playproof.detective.proof.naming import names_of
from playproof.detective.proof.proving import prove
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof.detective.report.alibis import alibis
from playproof.detective.report.clue_map import ClueMap, clue_map
from playproof.detective.report.verdict import verdict, winnable
from playproof.display.scales import step_for
from playproof.display.templates import render
from playproof_dsl.diagnostics import joined
from playproof_runtime.detective.play.tables import Argument, Case, Suspect
from playproof_runtime.tables import Tables


class Suspicion(NamedTuple):
    suspect: Suspect
    weight: int
    cleared_by: list[str]


def part(tables: Tables, case: Case, options: Options) -> Part:
    thresholds = cast(models.Thresholds, options.thresholds)
    proof = prove(tables, case.id, seed=options.seed, states=thresholds.proof_states)
    assessment = proof.assessment
    win = proof.walkthrough if isinstance(proof.walkthrough, Walkthrough) else None
    clues, model = clue_map(case, assessment), options.block
    body = render("detective/report/clue_map.html", map=clues, names=names_of(case))
    body += _who_was_where(case, model if isinstance(model, models.Case) else None, clues)
    body += render(
        "detective/report/case.html",
        case=case,
        proof=proof,
        win=win,
        loss=proof.soft_lock if isinstance(proof.soft_lock, SoftLock) else None,
        deals=_deals(assessment),
        suspicions=[_suspicion(case, suspect) for suspect in case.suspects],
        narration=narration,
        step_for=step_for,
    )
    cost = f"{'the cheapest win' if win and win.cheapest else 'a win'} with seed {proof.seed}"
    headlines = (
        (
            winnable(proof),
            "of raw deals can be won" if case.rolls == "once" else "of games are won with the best play",
        ),
        *([(f"{win.line.spent} AP", cost)] if win else []),
        (f"{assessment.ap_earnable} AP", "can be earned"),
        (f"{assessment.blind_cost} AP", "to search everywhere"),
    )
    return replace(verdict(proof, thresholds), headlines=headlines, body=body)


def _who_was_where(case: Case, model: models.Case | None, clues: ClueMap) -> str:
    if not (model.has_facts() if model else has_facts(case)):
        return ""
    titles = {item.id: f"“{item.title}”" for item in case.evidence}
    reachable = [
        node.thing.id
        for node in clues.nodes
        if node.thing and node.thing.kind == "evidence" and node.can_open
    ]
    arguments: dict[str, list[Argument]] = {}
    for argument in case.deduction:
        if set(argument.evidence) <= set(reachable):
            arguments.setdefault(argument.suspect, []).append(argument)
    deduction = model and deduction_of(model)
    return render(
        "detective/report/alibis.html",
        case=case,
        alibis=deduction and alibis(case, deduction, reachable),
        is_compiled=model is None,
        arguments=arguments,
        names=names_of(case),
        items_of=lambda argument: joined(titles[item] for item in argument.evidence) or "the facts alone",
    )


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

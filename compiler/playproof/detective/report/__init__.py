"""A case's part of the HTML report."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from playproof.contract.report import Options, Part
from playproof.detective import models
from playproof.detective.deduction.loading import deduction_of
from playproof.detective.proof import wording as proof_wording
from playproof.detective.proof.assessment import Assessment
from playproof.detective.proof.deduction_wording import has_facts
from playproof.detective.proof.dependencies import Dependencies
from playproof.detective.proof.naming import Titles, names_of
from playproof.detective.proof.proving import prove
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof.detective.report.clue_map import clue_map
from playproof.detective.report.timeline import Timeline, timeline_of
from playproof.detective.report.verdict import headlines, verdict
from playproof.detective.report.wording import item_list
from playproof.display.scales import step_for
from playproof.display.templates import render
from playproof_runtime.detective.play.tables import Case, Suspect
from playproof_runtime.tables import Tables


class Source(NamedTuple):
    """What the tables do not hold. `wanted` is the share of games that the policy wants to be winnable."""

    states: int
    wanted: Fraction
    timeline: Timeline | None


class Suspicion(NamedTuple):
    suspect: Suspect
    weight: int
    cleared_by: list[str]


def source_of(case: Case, model: models.Case | None, thresholds: models.Thresholds) -> Source:
    deduction = deduction_of(model) if model else None
    return Source(
        thresholds.proof_states,
        thresholds.winnable_raw_deals if case.rolls == "once" else thresholds.win_chance,
        timeline_of(case, deduction, _reachable_items(case)) if deduction else None,
    )


def part(tables: Tables, case: Case, options: Options) -> Part:
    source: Source = options.source
    proof = prove(tables, case.id, seed=options.seed, states=source.states)
    titles, reachable = Titles(case), set(_reachable_items(case))
    body = render(
        "detective/report/case.html",
        case=case,
        map=clue_map(case, proof.assessment),
        has_facts=bool(source.timeline) or has_facts(case),
        timeline=source.timeline,
        arguments=[argument for argument in case.deduction if reachable.issuperset(argument.evidence)],
        proof=proof,
        win=proof.walkthrough if isinstance(proof.walkthrough, Walkthrough) else None,
        loss=proof.soft_lock if isinstance(proof.soft_lock, SoftLock) else None,
        deals=_deals(proof.assessment),
        suspicions=[_suspicion(case, suspect) for suspect in case.suspects],
        titles=titles,
        names=names_of(case),
        item_list=partial(item_list, titles),
        wording=proof_wording,
        step_for=step_for,
    )
    return replace(verdict(proof, source.wanted), headlines=tuple(headlines(proof)), body=body)


def _reachable_items(case: Case) -> tuple[str, ...]:
    return case.rules.item_ids(Dependencies(case.rules).reachable)


def _deals(assessment: Assessment) -> list[tuple[str, Fraction, str, str]]:
    """Pieces for a stacked bar."""
    low, high = assessment.win_chance_bounds or assessment.winnable_bounds
    reachable = high if assessment.reachable_deals is None else assessment.reachable_deals
    is_dealt = assessment.win_chance_bounds is None
    lost = "the proof is out of reach" if assessment.reachable_deals is not None else "cannot be won"
    pieces = (
        ("can be won" if is_dealt else "won with the best play", low, "green"),
        ("not decided", min(high, reachable) - low, "grey"),
        ("cannot be paid for" if is_dealt else "the AP run out", max(reachable - high, Fraction(0)), "amber"),
        (lost, 1 - reachable, "red"),
    )
    return [(label, share, colour, proof_wording.percent(share)) for label, share, colour in pieces]


def _suspicion(case: Case, suspect: Suspect) -> Suspicion:
    weight = sum(item.importance for item in case.evidence if suspect.id in item.implicates)
    return Suspicion(suspect, weight, [item.title for item in case.evidence if suspect.id in item.clears])

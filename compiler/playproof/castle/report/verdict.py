"""What opens a castle's part: its verdict and its headline figures."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.castle.pacing import Pacing
from playproof.castle.plans.pace import pace_of
from playproof.castle.wording import has_useful_bound, percent, roughly
from playproof.contract.report import TONE_OF_STANDING, Part
from playproof_dsl.diagnostics import capitalised
from playproof_runtime.castle import Plan
from playproof_runtime.castle.play.jobs import BUILD, MISSION
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.errors import Refused


def verdict(table: CastleTable, plan: Plan, pacing: Pacing, could_optimize: bool) -> Part:
    if table.pace is not None:
        pace = pace_of(table.pace, plan)
        told = f"Against its pace of {pace.wanted}, the best play is {pace}."
        if pace.standing == "undecided" and could_optimize:
            told += " `--optimize` may decide it."
        word = pace.side if pace.standing == "outside" else pace.standing
        return Part(told, TONE_OF_STANDING[pace.standing], standing=pace.standing, word=word.capitalize())
    if not plan.finish:
        return Part("This castle's targets are met at the very start.", "doubtful")
    floor = "faster" if plan.lower_bound == plan.finish else f"faster than {roughly(plan.lower_bound)}"
    bound = f", and no plan is {floor}" if has_useful_bound(plan) else ""
    return Part(f"The targets can be met in {roughly(plan.finish)}{bound}. {pacing.sentence}", "good")


def without_a_plan(table: CastleTable, refusal: Refused) -> Part:
    """A planner that gave up has proved nothing."""
    if refusal.facts.get("proved") is False:
        told = f"It is not known whether the targets can be met: {refusal.detail}."
        return Part(told, "doubtful", standing="undecided" if table.pace else None, word="Undecided")
    return Part(f"{capitalised(refusal.detail)}.", "bad")


def headlines(plan: Plan, pacing: Pacing, is_optimized: bool) -> Iterator[tuple[str, str]]:
    yield roughly(plan.finish), "with the optimised plan" if is_optimized else "with the planner's plan"
    if has_useful_bound(plan):
        yield percent(plan.finish - plan.lower_bound, plan.finish), "the most that any plan could save"
    else:
        yield roughly(plan.lower_bound), "a lower bound, which may be far too low"
    for kind, noun in ((BUILD, "upgrade"), (MISSION, "mission run")):
        if count := sum(run.kind == kind for run in pacing.castle.runs):
            yield f"{count:,}", noun + "s" * (count > 1)

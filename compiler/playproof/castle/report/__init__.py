"""A castle's part of the HTML report."""

from __future__ import annotations

from dataclasses import replace

from playproof.castle.pacing import Pacing, pacing_of
from playproof.castle.plans.build_order import Step, fold
from playproof.castle.plans.pace import pace_of
from playproof.castle.plans.solving import optimized, planned
from playproof.castle.report.axis import Axis
from playproof.castle.report.gantt import runs_name
from playproof.castle.report.schedule import schedule
from playproof.castle.report.time_spent import holdup_pieces, queue_pieces
from playproof.castle.wording import has_useful_bound, percent, roughly
from playproof.contract.report import TONE_OF_STANDING, Options, Part
from playproof.display.templates import render
from playproof_runtime.castle import Plan, Rules
from playproof_runtime.castle.play.jobs import BUILD, MISSION
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.tables import Tables

_MOST_STEPS = 500


def part(tables: Tables, table: CastleTable, options: Options) -> Part:
    rules = Rules.of(tables, table.id)
    solution = planned(rules, missions=True)
    if options.optimize:
        solution = optimized(solution, None, options.seed, options.workers)
    plan = solution.plan
    if not plan.finish:
        at_once = Part("This castle's targets are met at the very start.", "doubtful")
        return _against_its_pace(table, plan, options) or at_once
    pacing, axis = pacing_of(rules, plan), Axis(plan.finish, rules.visits.offset)
    steps = fold(pacing.castle.runs, plan.finish)
    body = schedule(pacing.castle, axis) + render(
        "castle/report/castle.html",
        steps=[_step_words(rules, step, axis) for step in steps[:_MOST_STEPS]],
        more_steps=len(steps[_MOST_STEPS:]),
        holdups=holdup_pieces(pacing),
        times=[(time, queue_pieces(pacing, time)) for time in pacing.queues],
        pacing=pacing.findings,
    )
    verdict = _against_its_pace(table, plan, options) or _verdict(plan, pacing)
    return replace(verdict, headlines=_headlines(plan, pacing, options), body=body)


def _verdict(plan: Plan, pacing: Pacing) -> Part:
    floor = "faster" if plan.lower_bound == plan.finish else f"faster than {roughly(plan.lower_bound)}"
    bound = f", and no plan is {floor}" if has_useful_bound(plan) else ""
    return Part(f"The targets can be met in {roughly(plan.finish)}{bound}. {pacing.sentence}", "good")


def _against_its_pace(table: CastleTable, plan: Plan, options: Options) -> Part | None:
    if table.pace is None:
        return None
    pace = pace_of(table.pace, plan)
    verdict = f"Against its pace of {pace.wanted}, the best play is {pace}."
    if pace.standing == "undecided" and not options.optimize:
        verdict += " `--optimize` may decide it."
    word = pace.side.capitalize() if pace.standing == "outside" else ""
    return Part(verdict, TONE_OF_STANDING[pace.standing], standing=pace.standing, word=word)


def _headlines(plan: Plan, pacing: Pacing, options: Options) -> tuple[tuple[str, str], ...]:
    castle = pacing.castle
    counts = {"upgrades": BUILD, **({"mission runs": MISSION} if castle.rules.missions else {})}
    return (
        (roughly(plan.finish), "with the optimised plan" if options.optimize else "with the planner's plan"),
        (percent(plan.finish - plan.lower_bound, plan.finish), "the most that any plan could save")
        if has_useful_bound(plan)
        else (roughly(plan.lower_bound), "a lower bound, which may be far too low"),
        *((f"{sum(run.kind == kind for run in castle.runs):,}", name) for name, kind in counts.items()),
    )


def _step_words(rules: Rules, step: Step, axis: Axis) -> str:
    start, end = step.runs[0].start, max(run.end for run in step.runs)
    return f"{axis.moment(start)}: {runs_name(rules, step.runs)}, for {roughly(end - start)}"

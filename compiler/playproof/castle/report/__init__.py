"""A castle's part of the HTML report."""

from __future__ import annotations

from dataclasses import replace

from playproof.castle.pacing import pacing_of
from playproof.castle.plans.build_order import Step, fold
from playproof.castle.plans.solving import optimized, planned
from playproof.castle.report.axis import Axis
from playproof.castle.report.schedule import schedule_of
from playproof.castle.report.time_spent import TimeSpent
from playproof.castle.report.verdict import headlines, verdict, without_a_plan
from playproof.castle.report.wording import queue_titles, runs_name
from playproof.castle.wording import roughly
from playproof.contract.report import Options, Part
from playproof.display.templates import render
from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables

_MOST_STEPS = 500


def part(tables: Tables, table: CastleTable, options: Options) -> Part:
    rules = Rules.of(tables, table.id)
    try:
        solution = planned(rules, missions=True)
    except Refused as refusal:
        return without_a_plan(table, refusal)
    if options.optimize:
        solution = optimized(solution, None, options.seed, options.workers)
    if solution.interrupted:
        raise KeyboardInterrupt
    plan = solution.plan
    pacing = pacing_of(rules, plan, titles=True)
    opening = verdict(table, plan, pacing, could_optimize=not options.optimize)
    if not plan.finish:
        return opening
    axis, steps = Axis(plan.finish, rules.visits.offset), fold(pacing.castle.runs, plan.finish)
    body = render(
        "castle/report/castle.html",
        note=solution.note,
        axis=axis,
        schedule=schedule_of(pacing.castle, axis),
        queue_titles=queue_titles(rules),
        steps=[_step_text(rules, step, axis) for step in steps[:_MOST_STEPS]],
        more_steps=len(steps[_MOST_STEPS:]),
        time_spent=TimeSpent(pacing),
        pacing=pacing,
    )
    figures = headlines(plan, pacing, is_optimized=bool(solution.evaluations))
    return replace(opening, headlines=tuple(figures), body=body)


def _step_text(rules: Rules, step: Step, axis: Axis) -> str:
    start, end = step.runs[0].start, max(run.end for run in step.runs)
    return f"{axis.moment(start)}: {runs_name(rules, step.runs)}, for {roughly(end - start)}"

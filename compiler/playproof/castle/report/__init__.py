"""A castle's part of the HTML report."""

from __future__ import annotations

from itertools import cycle

from playproof.castle.pacing import pacing_of
from playproof.castle.report.gantt import WIDTH, gantt, ticks
from playproof.castle.report.stocks import stock_charts
from playproof.castle.solving import optimized, planned
from playproof.castle.waits import QueueTime
from playproof.castle.wording import idle_reason, is_telling, percent, roughly
from playproof.contract.report import Options, Part
from playproof.display.templates import render
from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.jobs import BUILD, MISSION
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.tables import Tables

_RESOURCE_COLOURS = ("amber", "red", "teal", "pink", "olive", "purple", "brown", "navy")
_IDLE_COLOURS = {"done": "pale", "saving": "grey"}
_ZOOMS = (1, 4, 16)


def part(tables: Tables, table: CastleTable, options: Options) -> Part:
    rules = Rules.of(tables, table.id)
    solution = planned(rules, missions=True)
    if options.optimize:
        solution = optimized(solution, None, options.seed, options.workers)
    plan = solution.plan
    if not plan.finish:
        return Part("This castle's targets are met at the very start.", "doubtful")
    pacing = pacing_of(rules, plan)
    castle = pacing.castle
    colours = dict(zip(rules.resources, cycle(_RESOURCE_COLOURS)))
    body = render(
        "castle/report/castle.html",
        width=WIDTH,
        finish=plan.finish,
        zooms={zoom: ticks(plan.finish, zoom) for zoom in _ZOOMS},
        queues=gantt(castle, plan.finish),
        stocks=stock_charts(rules, castle.runs, plan.finish),
        colours=colours,
        times={time.queue: _pieces(time, plan.finish, colours) for time in pacing.queues},
        pacing=pacing.findings,
    )
    saving = percent(plan.finish - plan.lower_bound, plan.finish), "the most that any plan could save"
    headlines = (
        (roughly(plan.finish), "with the optimised plan" if options.optimize else "with the planner's plan"),
        *([saving] if is_telling(plan) else []),
        (f"{sum(run.kind == BUILD for run in castle.runs):,}", "upgrades"),
        (f"{sum(run.kind == MISSION for run in castle.runs):,}", "mission runs"),
    )
    floor = "faster" if plan.lower_bound == plan.finish else f"faster than {roughly(plan.lower_bound)}"
    verdict = f"The targets can be met in {roughly(plan.finish)}, and no plan is {floor}. {pacing.sentence}"
    return Part(verdict, "good", headlines, body)


def _pieces(time: QueueTime, finish: int, colours: dict[str, str]) -> list[tuple[str, int, str, str]]:
    pieces = [("working", time.working, "blue")]
    for cause, subject, seconds in sorted(time.idle, key=lambda idle: idle[0] == "done"):
        colour = colours[subject] if subject and cause == "resource" else _IDLE_COLOURS.get(cause, "green")
        pieces.append((idle_reason(cause, subject), seconds, colour))
    return [
        (label, seconds, colour, f"{roughly(seconds)} ({percent(seconds, finish)})")
        for label, seconds, colour in pieces
    ]

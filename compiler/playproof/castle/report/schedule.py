"""The chart of a plan: bars and curves on one axis, with a cursor that reads them."""

from __future__ import annotations

from functools import partial

from playproof.castle.report.axis import WIDTH, Axis
from playproof.castle.report.curves import curves, readings
from playproof.castle.report.gantt import gantt, runs_name, visits_path
from playproof.castle.report.gauges import gauges
from playproof.castle.report.time_spent import resource_colours
from playproof.castle.wording import time_of_day
from playproof.display.templates import render
from playproof_runtime.castle.play.jobs import MISSION, TRAIN
from playproof_runtime.castle.play.state import Castle, Run

_ZOOMS = (1, 4, 16)


def schedule(castle: Castle, axis: Axis) -> str:
    """`castle` has played the plan."""
    rules, queues = castle.rules, gantt(castle, axis)
    shown = list(gauges(rules, castle))
    holdings = [lane.holding for lanes in queues.values() for lane in lanes if lane.holding is not None]
    now, under_way, *others = readings(
        rules,
        castle.runs,
        axis,
        [
            lambda castle: axis.moment(castle.now),
            _under_way,
            *(gauge.words for gauge in shown),
            *(partial(_owned, holding) for holding in holdings),
        ],
    )
    drawn = curves(rules, castle.runs, axis, shown)
    return render(
        "castle/report/schedule.html",
        width=WIDTH,
        axis=axis,
        zooms=_ZOOMS,
        queues=queues,
        slots=dict(zip(rules.queues, rules.slots, strict=True)),
        now=now,
        under_way=under_way,
        owned=dict(zip(holdings, others[len(shown) :], strict=True)),
        charts=list(zip(shown, drawn, others[: len(shown)], strict=True)),
        spilled={name: castle.spilled[at] // rules.grains for at, name in enumerate(rules.resources)},
        visits=[" to ".join(time_of_day(end)[:5] for end in visit) for visit in rules.castle.visits],
        visits_path=visits_path(rules, axis),
        colours=resource_colours(rules),
    )


def _owned(holding: int, castle: Castle) -> str:
    count = castle.owned[holding]
    return f"{count:,}" if castle.rules.holdings[holding].kind == TRAIN else f"level {count}"


def _under_way(castle: Castle) -> str:
    by_holding: dict[int, list[Run]] = {}
    for run in sorted(castle.pending):
        if run.kind != MISSION:
            by_holding.setdefault(run.position, []).append(run)
    names = ", ".join(runs_name(castle.rules, runs) for runs in by_holding.values())
    return f"Under way: {names}." if names else "Every queue is idle."

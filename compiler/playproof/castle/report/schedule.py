"""The chart of a plan: bars and curves on one axis, with a cursor that reads them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from playproof.castle.report.axis import Axis
from playproof.castle.report.curves import Curve, Readings, curves, readings
from playproof.castle.report.gantt import Lane, gantt, visits_path
from playproof.castle.report.gauges import Gauge, gauges
from playproof.castle.report.wording import runs_name
from playproof.castle.wording import time_of_day
from playproof_runtime.castle.play.jobs import MISSION, TRAIN
from playproof_runtime.castle.play.state import Castle, Run


class Chart(NamedTuple):
    gauge: Gauge
    curve: Curve
    readings: Readings


@dataclass(frozen=True)
class Schedule:
    """`lanes` are by queue, with the missions under None. `owned` is by holding, and `spilled` by resource."""

    visits: list[str]
    visits_path: str
    lanes: dict[str | None, list[Lane]]
    slots: dict[str, int]
    charts: list[Chart]
    spilled: dict[str, int]
    now: Readings
    under_way: Readings
    owned: dict[int, Readings]


def schedule_of(castle: Castle, axis: Axis) -> Schedule:
    """`castle` has played the plan."""
    rules, lanes = castle.rules, gantt(castle, axis)
    shown = list(gauges(rules, castle))
    holdings = [lane.holding for own in lanes.values() for lane in own if lane.holding is not None]
    readers: list[Callable[[Castle], str]] = [lambda castle: axis.moment(castle.now), _under_way]
    readers += [gauge.words for gauge in shown]
    readers += [partial(_owned, holding) for holding in holdings]
    now, under_way, *others = readings(rules, castle.runs, axis, readers)
    return Schedule(
        visits=[" to ".join(time_of_day(end)[:5] for end in visit) for visit in rules.castle.visits],
        visits_path=visits_path(rules, axis),
        lanes=lanes,
        slots=dict(zip(rules.queues, rules.slots, strict=True)),
        charts=list(map(Chart, shown, curves(rules, castle.runs, axis, shown), others)),
        spilled={name: castle.spilled[at] // rules.grains for at, name in enumerate(rules.resources)},
        now=now,
        under_way=under_way,
        owned=dict(zip(holdings, others[len(shown) :], strict=True)),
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

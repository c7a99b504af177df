"""A plan as bars on a timeline. Repeats that would touch on screen become one bar, so any plan stays small."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playproof.castle.report.axis import WIDTH, Axis
from playproof.castle.report.wording import runs_name
from playproof.castle.wording import DAY, title_of
from playproof_runtime.castle.play.jobs import MISSION
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle, Run

_MOST_BARS_IN_A_LANE = 150
_MOST_VISITS = 3000


class Bar(NamedTuple):
    left: int
    width: int
    label: str


class Lane(NamedTuple):
    """`holding` is None for a mission."""

    title: str
    holding: int | None
    runs: int
    bars: list[Bar]


def gantt(castle: Castle, axis: Axis) -> dict[str | None, list[Lane]]:
    """For each queue, a lane for each thing that it works on, in order of first use. Missions have no queue."""
    rules = castle.rules
    lanes: dict[str | None, dict[int, list[Run]]] = {queue: {} for queue in (*rules.queues, None)}
    under_way_at_the_start = sorted(Castle(rules).pending)
    for run in (*under_way_at_the_start, *castle.runs):
        queue = None if run.kind == MISSION else rules.queues[run.job.queue_index]
        lanes[queue].setdefault(run.position, []).append(run)
    return {
        queue: [_lane(rules, runs, axis) for runs in _copies_together(rows)] for queue, rows in lanes.items()
    }


def _copies_together(lanes: dict[int, list[Run]]) -> list[list[Run]]:
    first_use = list(dict.fromkeys((runs[0].kind, runs[0].job.index) for runs in lanes.values()))
    return sorted(
        lanes.values(),
        key=lambda runs: (first_use.index((runs[0].kind, runs[0].job.index)), runs[0].job.copy),
    )


def visits_path(rules: Rules, axis: Axis) -> str:
    """An SVG path in a lane. It is empty if the player is always there, or comes too often to be drawn."""
    days, windows = range(0, axis.finish, DAY), rules.visits.windows
    if len(days) * len(windows) > _MOST_VISITS:
        return ""
    visits = ((day + first, day + last) for day in days for first, last in windows)
    return "".join(
        f"M{axis.position(first)} 2H{axis.position(last)}V8H{axis.position(first)}Z"
        for first, last in visits
        if first <= axis.finish
    )


def _lane(rules: Rules, runs: list[Run], axis: Axis) -> Lane:
    first = runs[0]
    if first.job.shows_level and len(runs) <= _MOST_BARS_IN_A_LANE:
        groups: list[Sequence[Run]] = [[run] for run in runs]
    else:
        gap = axis.finish // WIDTH
        while len(groups := list(_merged(runs, gap))) > _MOST_BARS_IN_A_LANE:
            gap = 2 * gap + 1
    holding = None if first.kind == MISSION else first.position
    return Lane(
        title_of(rules, first.job), holding, len(runs), [_bar(rules, group, axis) for group in groups]
    )


def _merged(runs: list[Run], gap: int) -> Iterator[Sequence[Run]]:
    """In a queue with several slots, runs of one unit may overlap."""
    first, end = 0, runs[0].end
    for index, run in enumerate(runs):
        if run.start - end > gap:
            yield runs[first:index]
            first = index
        end = max(end, run.end)
    yield runs[first:]


def _bar(rules: Rules, runs: Sequence[Run], axis: Axis) -> Bar:
    start, end = runs[0].start, max(run.end for run in runs)
    left = min(axis.position(start), WIDTH - 1)
    label = f"{runs_name(rules, runs)}: from {axis.moment(start)} to {axis.moment(end)}"
    return Bar(left, max(1, axis.position(end) - left), label)

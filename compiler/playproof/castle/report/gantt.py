"""A plan as bars on a timeline. Repeats that would touch on screen become one bar, so any plan stays small."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from playproof.castle.wording import DAY, clock, roughly, title_of
from playproof.display.scales import round_steps, step_for
from playproof_runtime.castle.play.jobs import KINDS, MISSION
from playproof_runtime.castle.play.state import Castle, Run

# The timeline's units. One is about a pixel at the greatest zoom.
WIDTH = 12_000
_MOST_BARS_IN_A_LANE = 150
_TICKS = 6
_STEPS_UNDER_A_DAY = (1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)


class Bar(NamedTuple):
    left: int
    width: int
    label: str


class Lane(NamedTuple):
    title: str
    runs: int
    bars: list[Bar]


def position(second: int, finish: int) -> int:
    return min(second, finish) * WIDTH // finish


def ticks(finish: int, zoom: int) -> list[tuple[int, str]]:
    """Seconds and their labels. The last stretch has none, since its label would not fit."""
    steps = chain(_STEPS_UNDER_A_DAY, (DAY * days for days in round_steps()))
    step = step_for(finish, _TICKS * zoom, steps)
    return [(second, roughly(second)) for second in range(0, finish - step // 2, step)]


def gantt(castle: Castle, finish: int) -> dict[str, list[Lane]]:
    """For each queue, a lane for each thing that it works on, in order of first use."""
    rules = castle.rules
    lanes: dict[str, dict[int, list[Run]]] = {queue: {} for queue in (*rules.queues, KINDS[MISSION])}
    for run in castle.runs:
        queue = KINDS[MISSION] if run.kind == MISSION else rules.queues[run.job.queue]
        lanes[queue].setdefault(run.position, []).append(run)
    return {
        queue: [_lane(title_of(rules, runs[0].job), runs, finish) for runs in rows.values()]
        for queue, rows in lanes.items()
    }


def _lane(title: str, runs: list[Run], finish: int) -> Lane:
    if runs[0].job.shows_level and len(runs) <= _MOST_BARS_IN_A_LANE:
        groups: list[Sequence[Run]] = [[run] for run in runs]
    else:
        gap = finish // WIDTH
        while len(groups := list(_merged(runs, gap))) > _MOST_BARS_IN_A_LANE:
            gap = 2 * gap + 1
    return Lane(title, len(runs), [_bar(title, group, finish) for group in groups])


def _merged(runs: list[Run], gap: int) -> Iterator[Sequence[Run]]:
    first = 0
    for index in range(1, len(runs) + 1):
        if index == len(runs) or runs[index].start - runs[index - 1].end > gap:
            yield runs[first:index]
            first = index


def _bar(title: str, runs: Sequence[Run], finish: int) -> Bar:
    first, last = runs[0], runs[-1]
    what = f"{title} {last.job.level}" if last.job.shows_level else title
    times = f" × {len(runs):,}" if len(runs) > 1 else ""
    left = min(position(first.start, finish), WIDTH - 1)
    label = f"{what}{times}: {clock(first.start)} to {clock(last.end)}"
    return Bar(left, max(1, position(last.end, finish) - left), label)

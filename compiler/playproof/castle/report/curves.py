"""A plan played on the runtime: curves thinned to what a screen can show, and readings for the cursor."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from playproof.castle.report.axis import WIDTH, Axis
from playproof.castle.report.gauges import Gauge
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle, Run

HEIGHT = 200
_COLUMNS = 1500

_Point = tuple[int, float]
# Each text, by the first of the axis's stops at which it holds.
Readings = list[tuple[int, str]]


class Curve(NamedTuple):
    """`amount` and `limit` are SVG paths, in a box of WIDTH by HEIGHT whose top stands for `top`."""

    top: float
    amount: str
    limit: str
    height: int = HEIGHT


def curves(rules: Rules, runs: Sequence[Run], axis: Axis, gauges: Sequence[Gauge]) -> list[Curve]:
    castle = Castle(rules)
    samples = [
        (axis.position(castle.now), [gauge.measure(castle) for gauge in gauges])
        for _ in _moments(castle, runs, axis.finish)
    ]
    found = []
    for index in range(len(gauges)):
        amounts = [(x, measures[index][0]) for x, measures in samples]
        limits = [(x, limit) for x, measures in samples if (limit := measures[index][1]) is not None]
        # A cap that rises at the very end would only flatten the curve.
        top = max(0, *(amount for _, amount in amounts), *(limit for x, limit in limits if x < WIDTH))
        found.append(Curve(top, _path(_thinned(amounts), top or 1), _path(_thinned(limits), top or 1)))
    return found


def readings(
    rules: Rules, runs: Sequence[Run], axis: Axis, readers: Sequence[Callable[[Castle], str]]
) -> list[Readings]:
    """At each stop, once all that starts in that second has been paid for."""
    castle, ahead = Castle(rules), list(reversed(runs))
    found: list[Readings] = [[] for _ in readers]
    for stop, second in enumerate(axis.stops()):
        while ahead and ahead[-1].start <= second:
            run = ahead.pop()
            castle.advance(run.start)
            castle.start(run.job, run.crew)
        castle.advance(second)
        for own, read in zip(found, readers, strict=True):
            text = read(castle)
            if not own or own[-1][1] != text:
                own.append((stop, text))
    return found


def _moments(castle: Castle, runs: Sequence[Run], finish: int) -> Iterator[None]:
    """Plays the castle on, and pauses on both sides of every payment and completion, and at every column."""
    stride = max(1, finish // _COLUMNS)
    for run in [*(run for run in runs if run.start < finish), None]:
        until = run.start if run else finish
        yield
        while castle.now < until:
            ahead = min(until, castle.now + stride, castle.pending[0].end if castle.pending else until)
            castle.advance(ahead - 1)
            yield
            castle.advance(ahead)
            yield
        if run:
            castle.start(run.job, run.crew)


def _thinned(points: list[_Point]) -> list[_Point]:
    """The lowest and highest point of each column, in their order, so that no peak or dip is lost."""
    kept = []
    for _, group in groupby(points, key=lambda point: point[0] * _COLUMNS // WIDTH):
        column = list(group)
        amounts = [amount for _, amount in column]
        kept += [
            column[index] for index in sorted({amounts.index(min(amounts)), amounts.index(max(amounts))})
        ]
    return [*points[:1], *kept, *points[-1:]]


def _path(points: list[_Point], top: float) -> str:
    """Of a level stretch, only the ends are written."""
    steps = []
    for y, group in groupby(points, key=lambda point: max(0, HEIGHT - int(point[1] * HEIGHT // top))):
        first, *rest = (x for x, _ in group)
        steps.append(f"{first} {y}" + (f"H{rest[-1]}" if rest else ""))
    return "M" + "L".join(steps) if steps else ""

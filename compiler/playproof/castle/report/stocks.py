"""Each stock against its cap through a plan, read off the runtime and thinned to what a screen can show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from playproof.castle.report.gantt import WIDTH, position
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle, Run

HEIGHT = 200
_COLUMNS = 1500

_Point = tuple[int, int]


class StockChart(NamedTuple):
    """`stock` and `cap` are SVG paths, in a box of WIDTH by HEIGHT whose top stands for `top`."""

    resource: str
    top: int
    spilled: int
    stock: str
    cap: str
    height: int = HEIGHT


def stock_charts(rules: Rules, runs: Sequence[Run], finish: int) -> list[StockChart]:
    castle = Castle(rules)
    samples = [
        (position(castle.now, finish), [int(amount) for amount in castle.stock], castle.caps[:])
        for _ in _moments(castle, runs, finish)
    ]
    charts = []
    for index, resource in enumerate(rules.resources):
        stock = [(x, stocks[index]) for x, stocks, _ in samples]
        cap = [(x, limit) for x, _, caps in samples if (limit := caps[index]) is not None]
        top = max(rules.grains, *(amount for _, amount in stock + cap))
        paths = _path(_thinned(stock), top), _path(_thinned(cap), top)
        charts.append(
            StockChart(resource, top // rules.grains, castle.spilled[index] // rules.grains, *paths)
        )
    return charts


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


def _path(points: list[_Point], top: int) -> str:
    """Of a level stretch, only the ends are written."""
    steps = []
    for y, group in groupby(points, key=lambda point: HEIGHT - point[1] * HEIGHT // top):
        first, *rest = (x for x, _ in group)
        steps.append(f"{first} {y}" + (f"H{rest[-1]}" if rest else ""))
    return "M" + "L".join(steps) if steps else ""

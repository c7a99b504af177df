"""Reading blocks that may have mistakes, and naming them in messages."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from playproof.binding.model import Block, Model, ModelT, members
from playproof.castle.models import Building, Copy, Level, Tech
from playproof_dsl.diagnostics import joined

_MAX_RUNS_SHOWN = 6


def inside(model: Model, shape: type[ModelT]) -> list[ModelT]:
    """The children that could be read, even where their list as a whole could not."""
    return [child for child in model.origin.inner if isinstance(child, shape)]


def has_unread_lines(model: Model) -> bool:
    """Whether it holds an unknown key or an unreadable line, which may be what seems to be missing."""
    node = model.origin.node
    return bool(node.unread) or not node.settings.keys() <= members(type(model)).keys()


def name_of(block: Block) -> str:
    if isinstance(block, Copy):
        return f"copy {block.id} of {block.enclosing(Building).id}"
    return f"{owner_of(block).id} {block.id}" if isinstance(block, Level) else block.id


def owner_of(level: Level) -> Building | Tech:
    return next(model for model in level.outwards() if isinstance(model, (Building, Tech)))


def level_list(numbers: Iterable[int]) -> str:
    """`level 3`, or `levels 3 to 5 and 9`."""
    grouped = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in grouped]
    return level_runs([(run[0], run[-1]) for run in runs])


def level_runs(runs: list[tuple[int, int]]) -> str:
    shown = [f"{first}" if first == last else f"{first} to {last}" for first, last in runs[:_MAX_RUNS_SHOWN]]
    noun = "level" if runs[0][0] == runs[-1][1] else "levels"
    return f"{noun} {joined([*shown, 'more'] if len(runs) > _MAX_RUNS_SHOWN else shown)}"

"""A match's quantities on the command line."""

from __future__ import annotations

from playproof.binding.forms.numbers import Percent, Quantity
from playproof.binding.options import read_option
from playproof.maze.quantities import to_table
from playproof_dsl.units import TIME

_DELAY = Quantity(TIME, maximum="5s", example="150ms")


def read_share(name: str, text: str | None) -> int:
    return 0 if text is None else to_table(read_option(name, text, Percent(example="5%")), "share")


def read_delay(name: str, text: str | None) -> int:
    return 0 if text is None else to_table(read_option(name, text, _DELAY), "duration")

"""A match's numbers between source and tables: exact fractions there, whole ms, mm and ppm here."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from playproof_dsl.units import rounded
from playproof_runtime.maze.play.tables import MILLION

Measure = Literal["duration", "distance", "speed", "share", "count", "rate"]

# How many of the table's units make one of the source's.
_SCALES: dict[Measure, int] = {
    "duration": 1000,
    "distance": 1000,
    "speed": 1000,
    "share": MILLION,
    "count": 1,
    "rate": 1,
}
_UNITS: dict[Measure, str] = {"distance": "m", "speed": "m/s", "count": "", "rate": "Hz"}


def to_table(value: Fraction | int, measure: Measure) -> int:
    return rounded(value, _SCALES[measure])


def written(value: int, measure: Measure) -> str:
    """Source text that reads back as exactly this value."""
    if measure == "share":
        return f"{_decimal(value, MILLION // 100)}%"
    if measure != "duration":
        return _decimal(value, _SCALES[measure]) + _UNITS[measure]
    minutes, rest = divmod(value, 60_000)
    if minutes and not rest:
        return f"{minutes}min"
    if minutes > 1:
        return f"{minutes}min {_decimal(rest, 1000)}s"
    return f"{value}ms" if 0 < value < 1000 else f"{_decimal(value, 1000)}s"


def seconds(milliseconds: Fraction | int) -> str:
    """For sums in messages: to the hundredth."""
    return f"{_decimal(round(Fraction(milliseconds, 10)), 100)}s"


def seconds_at_least(ticks: int, tick_rate: int) -> str:
    """Rounded down, so that a lower bound stays true."""
    return seconds(ticks * 100 // tick_rate * 10)


def seconds_at_most(ticks: int, tick_rate: int) -> str:
    return seconds(-(-ticks * 100 // tick_rate) * 10)


def metres(millimetres: Fraction | int) -> str:
    return f"{_decimal(round(Fraction(millimetres, 10)), 100)}m"


def _decimal(value: int, scale: int) -> str:
    whole, part = divmod(abs(value), scale)
    digits = f"{whole}.{part:0{len(str(scale)) - 1}}".rstrip("0").rstrip(".")
    return f"-{digits}" if value < 0 else digits

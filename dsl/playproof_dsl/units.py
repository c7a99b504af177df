"""Units of measure. Values are exact, and held in metres and seconds."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple


class Dimension(NamedTuple):
    length: int
    time: int

    def times(self, other: Dimension, power: int = 1) -> Dimension:
        return Dimension(self.length + other.length * power, self.time + other.time * power)

    @property
    def noun(self) -> str:
        return _NOUNS.get(self, "a mixed quantity")


PLAIN = Dimension(0, 0)
LENGTH = Dimension(1, 0)
TIME = Dimension(0, 1)
SPEED = Dimension(1, -1)
RATE = Dimension(0, -1)

_NOUNS = {PLAIN: "a plain number", LENGTH: "a distance", TIME: "a duration", SPEED: "a speed", RATE: "a rate"}


class Unit(NamedTuple):
    size: Fraction
    dimension: Dimension


def _units(dimension: Dimension, sizes: dict[str, Fraction | int]) -> dict[str, Unit]:
    return {name: Unit(Fraction(size), dimension) for names, size in sizes.items() for name in names.split()}


UNITS = {
    **_units(TIME, {"ms": Fraction(1, 1000), "s sec secs second seconds": 1, "min mins minute minutes": 60}),
    **_units(TIME, {"h hr hrs hour hours": 3600, "d day days": 86400}),
    **_units(LENGTH, {"mm": Fraction(1, 1000), "cm": Fraction(1, 100), "m": 1, "km": 1000}),
    **_units(RATE, {"Hz hz": 1}),
    **_units(PLAIN, {"%": Fraction(1, 100)}),
}
NO_UNIT = Unit(Fraction(1), PLAIN)


def unit_named(name: str) -> Unit | None:
    """A unit, or one divided by another: `min`, `m/s`, `/h`."""
    if "/" not in name:
        return UNITS.get(name) if name else NO_UNIT
    above, below = (unit_named(part) for part in name.split("/", 1))
    if above is None or below is None:
        return None
    return Unit(above.size / below.size, above.dimension.times(below.dimension, -1))


def rounded(number: Fraction | int, steps: int = 1) -> int:
    """The nearest count of steps, of which so many make 1. Halves go up, in the tables of every game."""
    return (2 * steps * number.numerator + number.denominator) // (2 * number.denominator)

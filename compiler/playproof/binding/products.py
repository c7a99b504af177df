"""The type and the unit of a product, a quotient or a power."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from playproof.binding.types import ANY, NUMBER, Type
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault
from playproof_dsl.tree import Value
from playproof_dsl.units import PLAIN, RATE, TIME, Unit, unit_named


def type_of_product(value: tree.Operation, left: Type, right: Type) -> Type:
    if "any" in (left.name, right.name):
        return ANY
    if value.operator == "^":
        if left.dimension != PLAIN or right.dimension != PLAIN:
            advice = "multiply by the unit afterwards: `6min * 1.2 ^ level`"
            raise Fault("wrong-unit", "a power takes plain numbers", value.span, help=advice)
        return NUMBER
    dimension = left.dimension.times(right.dimension, 1 if value.operator == "*" else -1)
    kept = [side for side in (left, right) if side.dimension == dimension != PLAIN]
    if kept:
        return kept[0]
    if dimension == RATE and right.dimension == TIME:
        return Type("number", RATE, _grain_of_rate(*value.parts))
    return Type("number", dimension)


def _grain_of_rate(amount: Value, time: Value) -> Fraction:
    """`100 / 1h` is rounded as `100/h` is, and so is `50/h * 2min / 1min`. In whole numbers a second, both are 0."""
    rates = [unit.size for unit in _units(amount) if unit.dimension == RATE]
    per_time = [1 / unit.size for unit in _units(time) if unit.dimension == TIME]
    return min([Fraction(1), *(rates or per_time)])


def _units(value: Value) -> Iterator[Unit]:
    return filter(None, map(unit_named, units_written_in(value)))


def units_written_in(value: Value) -> Iterator[str]:
    if isinstance(value, tree.Number) and value.unit:
        yield value.unit
    for part in tree.parts_of(value):
        yield from units_written_in(part)

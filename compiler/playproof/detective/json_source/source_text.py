"""A parsed value as `.play` source that reads back the same."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal, localcontext
from fractions import Fraction

from playproof_dsl import tree
from playproof_dsl.literals import write_id, write_text
from playproof_dsl.units import LENGTH, RATE, SPEED, TIME, Dimension, unit_named

# Gives the number that a name stands for, if it stands for one.
Numbers = Callable[[tree.Word], tree.Number | None]

_UNITS = {TIME: ("h", "min", "s"), LENGTH: ("m",), SPEED: ("m/s",), RATE: ("/h",)}
# From the loosest to the tightest. A comparison binds like `contains`.
_ORDER = {"and": 1, "or": 1, "not": 2, "contains": 3, "+": 6, "-": 6, "*": 7, "/": 7, "^": 9}
_PHRASE, _RANGE, _SIGN, _ATOM = 4, 5, 8, 10


def value_text(value: tree.Value, numbers: Numbers = lambda _: None, is_item: bool = False) -> str:
    """Where `is_item`, it can stand between the commas of a list."""
    parts = value.parts if isinstance(value, tree.Items) and not is_item else ()
    if parts[1:] or any(isinstance(part, (tree.Phrase, tree.Cell)) for part in parts):
        return ", ".join(_text(part, 0, numbers) for part in parts)
    return _text(value, 0, numbers)


def _text(value: tree.Value, least: int, numbers: Numbers) -> str:
    def each(parts: tuple[tree.Value, ...], order: int = 0) -> list[str]:
        return [_text(part, order, numbers) for part in parts]

    order = _ATOM
    match value:
        case tree.Word(text, is_quoted):
            if not is_quoted and (number := numbers(value)) is not None:
                return _text(number, least, numbers)
            text = write_text(text) if is_quoted else write_id(text)
        case tree.Number():
            text, order = _number_text(value), _ATOM if value.value >= 0 else _SIGN
        case tree.Clock(hours, minutes):
            text = f"{hours:02}:{minutes:02}"
        case tree.Dotted(words):
            text = ".".join(write_id(word.text) for word in words)
        case tree.Items(parts):
            text = f"[{', '.join(each(parts))}]"
        case tree.Call(function, parts):
            text = f"{function.text}({', '.join(each(parts))})"
        case tree.AtLeast(count, parts):
            text, order = f"{_text(count, _ATOM, numbers)} of ({', '.join(each(parts))})", _PHRASE
        case tree.Phrase(parts):
            text, order = " ".join(each(parts, _RANGE)), _PHRASE
        case tree.Range(low, high):
            text, order = "..".join(each((low, high), _RANGE + 1)), _RANGE
        case tree.Operation(operator, (operand,)):
            order = _ORDER["not"] if operator == "not" else _SIGN
            text = operator + " " * (operator == "not") + _text(operand, order, numbers)
        case tree.Operation(operator, parts):
            order = _ORDER.get(operator, _ORDER["contains"])
            text = f" {operator} ".join(each(parts, order + 1))
        case _:
            assert isinstance(value, tree.Cell)
            text = value.text
    return text if order >= least else f"({text})"


def _number_text(number: tree.Number) -> str:
    if number.figures:
        return number.figures
    if ":" in number.span.text and number.span.pointer is None and number.value % 60 == 0:
        # A sheet stores a time of day as `22:14:00`.
        return f"{number.value // 3600}:{number.value // 60 % 60:02}:00"
    unit = unit_named(number.unit)
    if unit is None or unit.dimension != number.dimension:
        return quantity_text(number.value, number.dimension)
    return _with_unit(number.value / unit.size, number.unit)


def quantity_text(value: Fraction, dimension: Dimension) -> str:
    """In the largest unit that keeps it whole."""
    sizes = {name: unit.size for name in _UNITS.get(dimension, ("",)) if (unit := unit_named(name))}
    name = next((name for name, size in sizes.items() if value and value % size == 0), list(sizes)[-1])
    return _with_unit(value / sizes[name], name)


def _with_unit(amount: Fraction, unit: str) -> str:
    with localcontext(prec=28):
        figures = Decimal(amount.numerator) / amount.denominator
    return f"{figures:f}{unit}" if figures == amount else f"({amount.numerator}{unit} / {amount.denominator})"

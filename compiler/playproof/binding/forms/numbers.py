"""Forms for numbers and quantities. Each takes a literal or a formula, and is exact."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.misreads import as_figure, thousands_points
from playproof.binding.formulas import is_formula, where, worked_out
from playproof_dsl import literals, tree
from playproof_dsl.diagnostics import Fault, Fix, did_you_mean, misspelt, quoted
from playproof_dsl.limits import MAX_NUMBER
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Value
from playproof_dsl.units import LENGTH, PLAIN, RATE, SPEED, TIME, UNITS, Dimension

T = TypeVar("T")

_USUAL_UNITS = {TIME: "s", LENGTH: "m", SPEED: "m/s", RATE: "/h"}
_NOWHERE = Span(Source("", ""), 0, 0)


def decimal(number: Fraction | int) -> str:
    """For messages: exact where that is short."""
    numerator, denominator = number.as_integer_ratio()
    return f"{Decimal(numerator) / denominator:,.6f}".rstrip("0").rstrip(".")


def percentage(share: Fraction | int) -> str:
    return f"{decimal(share * 100)}%"


class Quantity(Form):
    """A Fraction in metres and seconds. Limits are written as in source: `minimum="1ms"`."""

    def __init__(
        self,
        dimension: Dimension,
        *,
        minimum: str | None = "0",
        maximum: str | None = None,
        example: str = "",
    ) -> None:
        self.dimension = dimension
        self.minimum, self.maximum = minimum, maximum
        self._unit = example.lstrip("+-0123456789.") if example else _USUAL_UNITS.get(dimension, "")
        self.noun = f"{dimension.noun}, such as `{example or '5' + self._unit}`"

    def read(self, value: Value, reading: Reading) -> Any:
        value = self._parsed(value, reading)
        number = self._evaluate(value, reading)
        reading.diagnostics.extend(thousands_points(value))
        low, high = self._limits
        if not low <= number <= high:
            raise _with_causes(self._out_of_range(number, value, reading), value, reading)
        return number

    def _parsed(self, value: Value, reading: Reading) -> Value:
        return reading.parsed(as_figure(value, self.is_whole, reading.diagnostics))

    @cached_property
    def _limits(self) -> tuple[Fraction, Fraction]:
        def limit(text: str) -> Fraction:
            return literals.number(text, _NOWHERE).value * (-1 if text.startswith("-") else 1)

        return limit(self.minimum or f"-{MAX_NUMBER}"), limit(self.maximum or f"{MAX_NUMBER}")

    def _evaluate(self, value: Value, reading: Reading) -> Fraction:
        number = worked_out(value, reading.names, reading.variables) if _is_figure(value, reading) else None
        if number is None:
            raise self._not_a_number(value, reading)
        if number.dimension != self.dimension and not (number.value == 0 and number.dimension == PLAIN):
            raise _with_causes(self._wrong_unit(value, number.dimension, reading), value, reading)
        return number.value

    def _not_a_number(self, value: Value, reading: Reading) -> Fault:
        if isinstance(value, tree.Clock) and self.dimension == TIME:
            return literals.ambiguous_duration(value)
        if isinstance(value, tree.Phrase) and isinstance(unit := value.parts[-1], tree.Word) and self._unit:
            if unit.text in UNITS:
                advice = "a unit goes on a number, not on a formula: `6min * 1.2 ^ level`"
                return self.mismatch(value, reading, help=advice)
            known = [name for name in UNITS if UNITS[name].dimension == self.dimension] or [self._unit]
            return misspelt(
                "wrong-unit", f"{quoted(unit.text)} is not a unit", unit.text, unit.span, known, "use"
            )
        return self.mismatch(value, reading)

    def _wrong_unit(self, value: Value, found: Dimension, reading: Reading) -> Fault:
        written = value.span.text
        message = f"`{reading.key}` takes {self.noun}, and {quoted(written)} is {found.noun}"
        figures = written.removesuffix(value.unit).rstrip() if isinstance(value, tree.Number) else ""
        # No other unit can be suggested for a formula, or for `6min 23s`.
        if not figures.replace(".", "").isdigit():
            return Fault("wrong-unit", message, value.span)
        if found == PLAIN and self.dimension == TIME:
            return Fault(
                "wrong-unit", message, value.span, label=f"`{written}s`, `{written}min` or `{written}h`?"
            )
        unit = (
            "min" if self.dimension == TIME and written.removeprefix(figures).strip() == "m" else self._unit
        )
        return did_you_mean("wrong-unit", message, value.span, figures + unit)

    def _out_of_range(self, number: Fraction, value: Value, reading: Reading) -> Fault:
        if number < self._limits[0]:
            limit = f"at least `{self.minimum}`" if self.minimum else f"at least -{MAX_NUMBER:,}"
        else:
            limit = f"at most `{self.maximum}`" if self.maximum else f"at most {MAX_NUMBER:,}"
        message = (
            f"`{reading.key}` must be {limit}, and {quoted(value.span.text)} is not{_where(reading, value)}"
        )
        return Fault("out-of-range", message, value.span)


class Whole(Quantity):
    is_whole = True

    def __init__(self, *, minimum: int | None = 0, maximum: int | None = None) -> None:
        super().__init__(PLAIN, minimum=_text(minimum), maximum=_text(maximum))
        self.noun = "a whole number"

    def read(self, value: Value, reading: Reading) -> int:
        value = self._parsed(value, reading)
        number: Fraction = super().read(value, reading)
        if number.denominator == 1 and getattr(value, "unit", "") != "%":
            return number.numerator
        if isinstance(value, tree.Number):
            raise self.mismatch(value, reading)
        result = decimal(number)
        if number.denominator != 1 and "." not in result:
            result = f"a number very close to {result}"
        fault = Fault(
            "wrong-type",
            f"`{reading.key}` takes a whole number, and this comes to {result}{_where(reading)}",
            value.span,
            help="wrap it in `round(…)`, `floor(…)` or `ceil(…)`",
            fix=Fix(value.span, f"round({value.span.text})"),
        )
        raise _with_causes(fault, value, reading)


class Percent(Quantity):
    """A Fraction, where 1 is 100%. `0.4` counts as 40%, as spreadsheets store it; a bare `40` is refused."""

    def __init__(
        self, *, minimum: str | None = "0%", maximum: str | None = "100%", example: str = "40%"
    ) -> None:
        super().__init__(PLAIN, minimum=minimum, maximum=maximum, example=example)
        self.noun = f"a percentage, such as `{example}`"

    def _evaluate(self, value: Value, reading: Reading) -> Fraction:
        number = super()._evaluate(value, reading)
        bare = value.parts[0] if isinstance(value, tree.Operation) and len(value.parts) == 1 else value
        if isinstance(bare, tree.Number) and not bare.unit and bare.value > 1:
            message = f"without its `%`, {quoted(value.span.text)} would be {percentage(number)}"
            raise did_you_mean("out-of-range", message, value.span, f"{value.span.text}%")
        return number


class Bounds(NamedTuple, Generic[T]):
    low: T
    high: T


class RangeOf(Form):
    """`80m..160m`, `80..160m`, or one value for both ends."""

    def __init__(self, end: Form) -> None:
        self.end, self.is_whole = end, end.is_whole
        self.noun = f"a range (`low..high`) or one value, each {end.noun}"

    def read(self, value: Value, reading: Reading) -> Bounds[Any]:
        value = reading.parsed(as_figure(value, self.is_whole, reading.diagnostics))
        if (mistake := dash_for_dots(value)) is not None:
            raise mistake
        if not isinstance(value, tree.Range):
            only = self.end.read(value, reading)
            return Bounds(only, only)
        bounds = Bounds(
            self.end.read(_with_unit(value.low, value.high), reading), self.end.read(value.high, reading)
        )
        if bounds.low > bounds.high:
            raise Fault("out-of-range", f"this range runs backwards{_where(reading, value)}", value.span)
        return bounds

    def leaves(self) -> Iterable[Form]:
        return self.end.leaves()


def dash_for_dots(value: Value) -> Fault | None:
    match value:
        case tree.Operation("-", (tree.Number() | tree.Clock() as low, tree.Number() | tree.Clock() as high)):
            meant = f"{low.span.text}..{high.span.text}"
            return did_you_mean("wrong-type", "a range is written with two dots", value.span, meant)
    return None


def _with_unit(low: Value, high: Value) -> Value:
    """A trailing unit serves both ends."""
    if isinstance(low, tree.Number) and isinstance(high, tree.Number) and high.unit and not low.unit:
        unit = literals.number(f"1{high.unit}", low.span)
        return replace(unit, value=unit.value * low.value)
    return low


def _is_figure(value: Value, reading: Reading) -> bool:
    """A lone word is a formula only if it is, or is close to, the name of a number."""
    if not isinstance(value, tree.Word) or value.quoted:
        return is_formula(value)
    return reading.names_a_number(value) or reading.names.may_mean(value, reading.variables)


def _with_causes(fault: Fault, formula: Value, reading: Reading) -> Fault:
    """A variant's constant can put a fault into a formula that stands far away."""
    return Fault.of(fault.diagnostic, related=reading.names.constants_in(formula))


def _where(reading: Reading, value: Value | None = None) -> str:
    return "" if isinstance(value, tree.Number) else where(reading.variables)


def _text(limit: int | None) -> str | None:
    return None if limit is None else str(limit)

"""The constants that `tune` may change, and the pace that it aims at."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial

from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.numbers import Quantity, RangeOf
from playproof.binding.options import read_option
from playproof.castle.lowering import seconds
from playproof.castle.plans.pace import Band
from playproof.tuning import between, range_needed, read_params, unknown_path
from playproof_dsl import tree
from playproof_dsl.units import TIME
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.errors import Refused

_PREFIX = "constants."
_REACH = 10  # without a range, a constant may be multiplied or divided by this
_TOLERANCE = 10  # percent, either side of a single target
_ONE_NUMBER = re.compile(r"(?P<sign>[+-]?)(?P<figure>\d[\d_]*(?:\.[\d_]+)?)(?P<unit>[^\s\d^*()+-]*)")


@dataclass(frozen=True)
class Parameter:
    """A constant is written as `template` with a figure in it: its own `figure`, or one from `low` to `high`."""

    path: str
    written: str
    template: str
    figure: float
    low: float
    high: float
    is_factor: bool = False  # the figure multiplies what is written
    is_whole: bool = False

    @property
    def start(self) -> float:
        return min(max(self.figure, self.low), self.high)

    def rounded(self, figure: float) -> float:
        """To what a person would write. A growth rate just above 1 keeps more digits."""
        if self.is_whole:
            return round(figure)
        return float(f"{figure:.4g}" if 1 < figure < 2 else f"{figure:.3g}")

    def towards(self, end: float, part: float) -> float:
        """That part of the way from `start`, in equal ratios."""
        start = self.start
        if not part or end == start:
            return start
        return min(max(self.rounded(between(start, end, part)), self.low), self.high)

    def text(self, figure: float) -> str:
        digits = format(Decimal(repr(figure)).normalize(), "f")
        return self.written if figure == self.figure else self.template.replace("{}", digits, 1)


def parameter_of(name: str, written: str) -> Parameter:
    """A constant that is worked out, or is written in several units, is changed by a factor."""
    number = _ONE_NUMBER.fullmatch(written)
    template = f"{number['sign']}{{}}{number['unit']}" if number else f"{{}} * ({written})"
    figure = float(number["figure"].replace("_", "")) if number else 1.0
    return Parameter(_PREFIX + name, written, template, figure, figure / _REACH, figure * _REACH, not number)


def read_parameters(constants: Mapping[str, str], texts: Iterable[str]) -> list[Parameter]:
    """Each is `constants.speed` or `constants.speed=1..4`. The prefix may be left out."""
    return read_params(texts, partial(_parameter, constants))


def _parameter(constants: Mapping[str, str], path: str, bounds: str | None) -> Parameter:
    name = path.removeprefix(_PREFIX)
    if name not in constants:
        raise unknown_path(
            _PREFIX + name, "a constant of this castle", [_PREFIX + each for each in constants]
        )
    parameter = parameter_of(name, constants[name])
    if bounds is not None:
        low, high = _range(parameter, bounds)
        return replace(parameter, low=low, high=high)
    if not parameter.figure:
        raise range_needed(parameter.path)
    return parameter


class _AnyNumber(Form):
    noun = "a number or a quantity"

    def read(self, value: tree.Value, reading: Reading) -> tree.Number:
        if not isinstance(number := reading.parsed(value), tree.Number):
            raise self.mismatch(value, reading)
        return number


def _range(parameter: Parameter, text: str) -> list[float]:
    if parameter.is_factor:
        raise Refused("bad_option", f"`{parameter.path}` takes no range, since it is not one written number")
    one = read_option(parameter.path, parameter.template.replace("{}", "1"), _AnyNumber())
    ends = [read_option(parameter.path, end, _AnyNumber()) for end in text.split("..")]
    if len(ends) != 2 or any(end.dimension != one.dimension or end.value / one.value < 0 for end in ends):
        like = f"{parameter.template.replace('{}', '1')}..{parameter.template.replace('{}', '4')}"
        raise Refused("bad_option", f"the range of `{parameter.path}` is written like `{like}`")
    return sorted(float(Fraction(end.value, one.value)) for end in ends)


def read_target(castle: CastleTable, text: str | None) -> Band | None:
    if text is None:
        return castle.pace
    low, high = map(seconds, read_option("--target", text, RangeOf(Quantity(TIME, example="2d"))))
    if not high:
        raise Refused("bad_option", "`--target` must be more than 0s")
    return (low, high) if low < high else (low * (100 - _TOLERANCE) // 100, high * (100 + _TOLERANCE) // 100)

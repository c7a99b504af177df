"""The constants that `tune` may change, and the pace that it aims at."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.numbers import Quantity, RangeOf
from playproof.binding.options import read_option
from playproof.castle.lowering import seconds
from playproof.castle.plans.pace import Band
from playproof_dsl import tree
from playproof_dsl.diagnostics import nearest, quoted
from playproof_dsl.units import TIME
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.errors import Refused

_PREFIX = "constants."
_REACH = 10  # without a range, a constant may be multiplied or divided by this
_TOLERANCE = 10  # percent, either side of a single target
_PLAIN = re.compile(r"([+-]?)(\d+(?:\.\d+)?)([^\d^*()+-]*)")


@dataclass(frozen=True)
class Parameter:
    """A constant is written as `template` with a figure in it: its own `figure`, or one from `low` to `high`."""

    path: str
    written: str
    template: str
    figure: float
    low: float
    high: float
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
        figure = start * (end / start) ** part if start and end else start + (end - start) * part
        return min(max(self.rounded(figure), self.low), self.high)

    def text(self, figure: float) -> str:
        digits = format(Decimal(repr(figure)).normalize(), "f")
        return self.written if figure == self.figure else self.template.replace("{}", digits, 1)


def parameter_of(name: str, written: str) -> Parameter:
    """A constant that is worked out, or is written in several units, is changed by a factor."""
    plain = _PLAIN.fullmatch(written.replace("_", ""))
    template, figure = (
        (f"{plain[1]}{{}}{plain[3]}", float(plain[2])) if plain else (f"{{}} * ({written})", 1.0)
    )
    return Parameter(_PREFIX + name, written, template, figure, figure / _REACH, figure * _REACH)


def read_parameters(constants: Mapping[str, str], texts: Iterable[str]) -> list[Parameter]:
    """Each is `constants.speed` or `constants.speed=1..4`; commas may join several."""
    named = [part for text in texts for part in text.split(",") if part.strip()]
    parameters = [_parameter(constants, part) for part in named]
    paths = [parameter.path for parameter in parameters]
    for path in paths:
        if paths.count(path) > 1:
            raise Refused("bad_option", f"`{path}` is named twice")
    return parameters


def _parameter(constants: Mapping[str, str], text: str) -> Parameter:
    path, has_range, bounds = (part.strip() for part in text.partition("="))
    name = path.removeprefix(_PREFIX)
    if name not in constants:
        meant = nearest(name, constants)
        hint = f"did you mean `{_PREFIX}{meant}`?" if meant else f"there are {', '.join(constants)}"
        raise Refused("bad_option", f"{quoted(path)} is no constant of this castle; {hint}")
    parameter = parameter_of(name, constants[name])
    if has_range:
        low, high = _range(parameter, bounds)
        return replace(parameter, low=low, high=high)
    if not parameter.figure:
        raise Refused("bad_option", f"`{path}` is 0, so it needs a range: --param {path}=LOW..HIGH")
    return parameter


class _AnyNumber(Form):
    noun = "a number or a quantity"

    def read(self, value: tree.Value, reading: Reading) -> tree.Number:
        if not isinstance(number := reading.parsed(value), tree.Number):
            raise self.mismatch(value, reading)
        return number


def _range(parameter: Parameter, text: str) -> list[float]:
    if parameter.template.endswith(")"):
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

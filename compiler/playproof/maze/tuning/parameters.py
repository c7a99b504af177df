"""The numbers that `tune` may change, and the target that it aims at."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from playproof.binding.forms.numbers import Percent, RangeOf
from playproof.binding.options import read_option
from playproof.maze import models
from playproof.maze.forms import measure_of
from playproof.maze.quantities import Measure, to_table
from playproof.tuning import between, range_needed, read_params, unknown_path
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.limits import bounds_in
from playproof_runtime.maze.play.tables import MILLION, Match, PartsPerMillion
from playproof_runtime.maze.play.variants import value_at

_REACH = 4  # without a range, a number may be multiplied or divided by this
_LONG_TIMER = 600_000  # but a timer that is far too short may grow to this
_TOLERANCE = 50_000  # either side of a single target
_USUAL_BAND = (450_000, 550_000)
_USUAL_NUMBERS = ("trapper.speed", "timer")  # one for each way in which the Trapper wins
_NOT_IN_PLAY = ("balance.", "comeback.", "network.")


@dataclass(frozen=True)
class Parameter:
    """In the table's units. `start` is the match's own value, or the nearest to it within the range."""

    path: str
    measure: Measure
    start: int
    low: int
    high: int

    def towards(self, end: int, part: float) -> int:
        """That part of the way from `start`, in equal ratios, rounded to a figure that a person would write."""
        if part in (0, 1) or end == self.start:
            return end if part else self.start
        value = between(self.start, end, part)
        digits = str(round(value))
        grain = 10 ** max(0, len(digits) - 3) * (1 if len(digits) < 3 or digits[0] in "12" else 5)
        rounded: int = round(value / grain) * grain
        return min(max(rounded, min(self.start, end)), max(self.start, end))


def read_parameters(match: Match, texts: Iterable[str]) -> list[Parameter]:
    """Each is `trapper.speed` or `timer=1min..4min`."""
    read = partial(_parameter, match)
    return read_params(texts, read) or read_params(_USUAL_NUMBERS, read)


def _parameter(match: Match, path: str, bounds: str | None) -> Parameter:
    limits = bounds_in(match)
    numbers = {name: models.form_at(name) for name in limits if not name.startswith(_NOT_IN_PLAY)}
    if path not in numbers:
        raise unknown_path(path, "a number that can be tuned", numbers)
    if match.maze.map and path.removeprefix("maze.") in models.GENERATOR_FIELDS:
        raise Refused(
            "bad_option", f"`{path}` cannot be tuned: `{match.id}` has a drawn map, so edit its file"
        )
    value, measure = value_at(match, path), measure_of(numbers[path])
    if value is None:
        raise Refused("bad_option", f"`{path}` has no value in `{match.id}`; give it one to start from")
    if bounds is not None:
        low, high = (to_table(end, measure) for end in read_option(path, bounds, RangeOf(numbers[path])))
    elif value:
        high = max(value * _REACH, _LONG_TIMER if path == "timer" else 0)
        low, high = max(value // _REACH, limits[path][0]), min(high, limits[path][1])
    else:
        raise range_needed(path)
    return Parameter(path, measure, min(max(value, low), high), low, high)


@dataclass(frozen=True)
class Target:
    aim: float
    band: tuple[float, float]

    def holds(self, share: float) -> bool:
        return self.band[0] <= share <= self.band[1]


def read_target(match: Match, text: str | None) -> Target:
    """A band is aimed at in its middle, and a single share is met within five points."""
    band: tuple[PartsPerMillion, ...] = match.balance.seeker_wins if match.balance else _USUAL_BAND
    if text is not None:
        band = tuple(to_table(end, "share") for end in read_option("--target", text, RangeOf(Percent())))
    low, high = band
    aim = (low + high) / 2 / MILLION
    if low == high:
        low, high = max(0, low - _TOLERANCE), min(MILLION, high + _TOLERANCE)
    return Target(aim, (low / MILLION, high / MILLION))

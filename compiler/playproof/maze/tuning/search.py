"""Find which way each number helps, move them all that way together, and confirm on fresh seeds.

Within a round every candidate plays the same seeds, so a difference between two is not the mazes' doing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import TypeVar

from playproof.maze.balance.contest import Batch, Contest, Players
from playproof.maze.balance.judging import DEFAULT_MATCHES, Measurement, Schedule, first_count, most_matches
from playproof.maze.balance.pools import Pool, Progress
from playproof.maze.balance.shares import WinRate
from playproof.maze.tuning.parameters import Parameter, Target
from playproof.maze.tuning.screening import Screen
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.variants import with_value

ROUNDS = 3
_STEPS = 6  # of one round's search along the line
_HALVINGS = 7  # to find where fair play ends
_SLIGHT = 0.03  # a gain in the win rate that is not worth an edit, if another number does the job

Values = tuple[int, ...]
T = TypeVar("T")


@dataclass(frozen=True)
class Trial:
    values: Values
    rate: WinRate


@dataclass(frozen=True)
class Tuning:
    match: Match
    parameters: tuple[Parameter, ...]
    target: Target
    before: WinRate
    best: Trial
    confirmed: Measurement  # of `best`, on seeds that the search never saw
    rounds: int
    limits: dict[str, str]  # for a number that could go no further: the error beyond it, by its path

    @property
    def is_reached(self) -> bool:
        return self.confirmed.standing == "inside"


@dataclass(frozen=True)
class Evaluator:
    """Plays candidates. `report` is told of each one that the search has tried."""

    pool: Pool
    players: Players
    seed: int
    matches: int | None  # None: as many as the band needs
    progress: Progress | None = None
    report: Callable[[Trial], None] | None = None

    def wins(self, match: Match, seeds: str, numbers: range) -> int:
        batch = Batch(Contest(match), {}, self.players, f"{self.seed}/{seeds}", numbers)
        return self.pool.total(batch, self.progress)["outcome", "exit"]


def tune(
    match: Match, parameters: Sequence[Parameter], target: Target, evaluator: Evaluator, screen: Screen
) -> Tuning:
    return _Search(match, tuple(parameters), target, evaluator, screen).run()


class _Search:
    def __init__(
        self,
        match: Match,
        parameters: tuple[Parameter, ...],
        target: Target,
        evaluator: Evaluator,
        screen: Screen,
    ) -> None:
        self._match, self._parameters, self._target, self._evaluator = match, parameters, target, evaluator
        self._screen = screen
        self._errors: dict[Values, str | None] = {}
        self._round = 1
        self._count = first_count(match, evaluator.matches)
        if evaluator.matches is None:
            self._count = max(self._count, min(_matches_to_aim(target), DEFAULT_MATCHES, most_matches(match)))
        self._trials: dict[Values, Trial] = {}
        self._ends: dict[bool, Values] = {}  # by whether the Seeker should win more
        self._limits: dict[str, str] = {}

    @property
    def _start(self) -> Values:
        return tuple(parameter.start for parameter in self._parameters)

    def run(self) -> Tuning:
        if error := self._error(self._start):
            self._start_fair(error)
        before = self._try(self._start).rate
        if self._edited(self._start) != self._match:
            before = self._rate(self._match)
        while True:
            best, has_crossed = self._search()
            # A miss on fresh seeds is worth another round only if the band seemed within reach.
            is_last = self._round == ROUNDS or not (has_crossed or self._target.holds(best.rate.share))
            confirmed = self._confirm(best, is_last)
            is_best_possible = self._evaluator.matches and self._target.holds(confirmed.rate.share)
            if is_last or is_best_possible or confirmed.standing == "inside":
                found = best, confirmed, self._round, self._limits
                return Tuning(self._match, self._parameters, self._target, before, *found)
            self._round += 1
            self._trials.clear()

    def _confirm(self, best: Trial, is_last: bool) -> Measurement:
        """Every round is a chance to be wrong, so the rounds share the chance of error."""
        first = (self._round + 1) * self._count
        most = self._evaluator.matches or most_matches(self._match)
        schedule = Schedule.doubling(first, most, self._target.band, attempts=ROUNDS)
        match, wins, played = self._edited(best.values), 0, 0
        for stop in schedule.stops:
            wins += self._evaluator.wins(match, f"confirm/{self._round}", range(played, stop))
            measurement, played = schedule.measurement(WinRate(wins, stop)), stop
            is_promising = is_last or self._target.holds(measurement.rate.share)
            if measurement.standing != "undecided" or not is_promising:
                break
        return measurement

    def _start_fair(self, error: str) -> None:
        """Moves the start just far enough along the first number that can fix the error."""
        for place, parameter in enumerate(self._parameters):
            for end in (parameter.low, parameter.high):
                line = partial(self._along, _replaced(self._start, place, end))
                if not self._error(line(1.0)):
                    moved = replace(parameter, start=line(self._last_fair(line, 1.0, 0.0))[place])
                    self._parameters = _replaced(self._parameters, place, moved)
                    return
        advice = "name a number or a range that fixes this with --param NAME=LOW..HIGH"
        raise Refused("bad_option", f"the match is unfair across those ranges: {error}; {advice}")

    def _search(self) -> tuple[Trial, bool]:
        """The nearest trial, and whether the aim lay between two."""
        start = self._try(self._start)
        if self._is_near(start, 2):
            return start, True
        must_rise = self._miss(start) < 0
        if must_rise not in self._ends:
            self._ends[must_rise] = self._helpful_ends(start)
        line = partial(self._along, self._ends[must_rise])
        near, far = 0.0, self._last_fair(line)
        near_miss, far_miss = self._miss(start), self._miss(self._try(line(far)))
        has_crossed = near_miss * far_miss <= 0
        for _ in range(_STEPS if has_crossed else 0):
            if self._is_near(self._best(), 4):
                break
            # Where a straight line would meet the aim, but clear of the ends, since the curve is an S.
            part = near + (far - near) * min(0.75, max(0.25, near_miss / (near_miss - far_miss)))
            if self._error(line(part)):
                break
            miss = self._miss(self._try(line(part)))
            if miss * near_miss > 0:
                near, near_miss = part, miss
            else:
                far, far_miss = part, miss
        return self._best(), has_crossed

    def _helpful_ends(self, start: Trial) -> Values:
        ends, gains = zip(
            *(self._helpful_end(place, start) for place in range(len(start.values))), strict=True
        )
        least = min(_SLIGHT, max(gains)) if max(gains) >= abs(self._miss(start)) else 0
        return tuple(
            end if gain >= least else value
            for end, gain, value in zip(ends, gains, start.values, strict=True)
        )

    def _helpful_end(self, place: int, start: Trial) -> tuple[int, float]:
        """The end of one number's fair range that moves the win rate towards the aim, and by how much."""
        parameter, sign = self._parameters[place], 1 if self._miss(start) < 0 else -1
        best, best_gain = parameter.start, 0.0
        for end in (parameter.low, parameter.high):
            ends = _replaced(self._start, place, end)
            values = self._along(ends, self._last_fair(partial(self._along, ends)))
            trial = self._try(values)
            if (gain := sign * (trial.rate.share - start.rate.share)) > best_gain:
                best, best_gain = values[place], gain
                self._limits.pop(parameter.path, None)
                if error := self._error(ends):
                    self._limits[parameter.path] = error
            if self._miss(trial) * self._miss(start) < 0:
                break
        return best, best_gain

    def _last_fair(self, line: Callable[[float], Values], fair: float = 0.0, unfair: float = 1.0) -> float:
        if not self._error(line(unfair)):
            return unfair
        for _ in range(_HALVINGS):
            middle = (fair + unfair) / 2
            fair, unfair = (fair, middle) if self._error(line(middle)) else (middle, unfair)
        return fair

    def _along(self, ends: Values, part: float) -> Values:
        return tuple(
            parameter.towards(end, part) for parameter, end in zip(self._parameters, ends, strict=True)
        )

    def _edited(self, values: Values) -> Match:
        match = self._match
        for parameter, value in zip(self._parameters, values, strict=True):
            match = with_value(match, parameter.path, value)
        return match

    def _error(self, values: Values) -> str | None:
        if values not in self._errors:
            self._errors[values] = self._screen(self._edited(values))
        return self._errors[values]

    def _try(self, values: Values) -> Trial:
        if values not in self._trials:
            self._trials[values] = Trial(values, self._rate(self._edited(values)))
            if self._evaluator.report:
                self._evaluator.report(self._trials[values])
        return self._trials[values]

    def _rate(self, match: Match) -> WinRate:
        count = self._round * self._count
        return WinRate(self._evaluator.wins(match, f"search/{self._round}", range(count)), count)

    def _miss(self, trial: Trial) -> float:
        return trial.rate.share - self._target.aim

    def _best(self) -> Trial:
        return min(self._trials.values(), key=lambda trial: abs(self._miss(trial)))

    def _is_near(self, trial: Trial, parts: int) -> bool:
        """Within one of that many parts of the way from the aim to the band's edge."""
        low, high = self._target.band
        return abs(self._miss(trial)) <= (high - low) / 2 / parts


def _matches_to_aim(target: Target) -> int:
    """So many that two standard errors reach from the middle of the band to its edge."""
    low, high = target.band
    return ceil((2 / (high - low)) ** 2)


def _replaced(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])

"""Find which way each constant helps, move them all that way together, and confirm with a full search.

Candidates are judged by a quick search, since the planner's luck can outweigh a small change.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log, sqrt

from playproof.castle.plans.pace import Band, Pace, pace_of
from playproof.castle.plans.solving import best_found
from playproof.castle.tuning.parameters import Parameter
from playproof_runtime.castle import Plan, Rules, plan_castle
from playproof_runtime.errors import Refused

NUDGE = 0.1
_ROUNDS = 3
_STEPS = 9
_FIRST_PART = 1 / 16
_USUAL_GAP = 0.12
_NEAR = 0.015  # of the aim

Figures = tuple[float, ...]


@dataclass(frozen=True)
class Trial:
    """`edit` is source text by path. `finish` is None where there is an `error`."""

    edit: Mapping[str, str]
    finish: int | None
    error: str | None = None


@dataclass(frozen=True)
class Evaluator:
    """`compile` gives the castle with an edit, or raises `Refused` with the first error that `check` finds in it."""

    compile: Callable[[Mapping[str, str]], Rules]
    seed: int = 0
    workers: int | None = None
    report: Callable[[Trial], None] = lambda trial: None

    def trial(self, edit: Mapping[str, str]) -> Trial:
        try:
            trial = Trial(edit, self.plan(edit, quick=True).finish)
        except Refused as refusal:
            trial = Trial(edit, None, refusal.detail)
        self.report(trial)
        return trial

    def unedited(self) -> int:
        trial = self.trial({})
        if trial.finish is None:
            raise Refused("unreachable", trial.error or "")
        return trial.finish

    def plan(self, edit: Mapping[str, str], *, quick: bool = False) -> Plan:
        rules = self.compile(edit)
        return best_found(rules, plan_castle(rules), self.seed, self.workers, quick=quick)


@dataclass(frozen=True)
class Tuning:
    """`limit` is the error that the search met on its way, if it met one."""

    parameters: tuple[Parameter, ...]
    before: int
    edit: Mapping[str, str]
    confirmed: Pace
    rounds: int
    limit: str | None


@dataclass(frozen=True)
class Influence:
    """The trials with a constant a little lower and a little higher; None where it cannot go that way."""

    parameter: Parameter
    lower: Trial | None
    higher: Trial | None

    def size(self, finish: int) -> int:
        trials = (self.lower, self.higher)
        return max(
            (abs(each.finish - finish) for each in trials if each and each.finish is not None), default=0
        )


def influences(parameters: Sequence[Parameter], evaluator: Evaluator) -> tuple[int, list[Influence]]:
    """The finish as it is, and the constants by how much they move it."""
    finish, found = evaluator.unedited(), []
    for parameter in (_settled(each, evaluator) for each in parameters):
        figures = (_nudged(parameter, sign) for sign in (-1, 1))
        trials = (
            None if each == parameter.figure else evaluator.trial({parameter.path: parameter.text(each)})
            for each in figures
        )
        found.append(Influence(parameter, *trials))
    return finish, sorted(found, key=lambda each: -each.size(finish))


def _nudged(parameter: Parameter, sign: int) -> float:
    start = parameter.start
    step = abs(start) * NUDGE or (parameter.high - parameter.low) * NUDGE
    figure = parameter.rounded(start + sign * (max(1, step) if parameter.is_whole else step))
    return min(max(figure, parameter.rounded(parameter.low)), parameter.high)


def _settled(parameter: Parameter, evaluator: Evaluator) -> Parameter:
    """A whole number stays whole if a fraction of it is an error."""
    if parameter.start % 1 or parameter.is_factor:
        return parameter
    try:
        evaluator.compile({parameter.path: parameter.text(parameter.start + 0.01)})
    except Refused:
        return replace(parameter, is_whole=True, low=ceil(parameter.low), high=floor(parameter.high))
    return parameter


def tune(parameters: Sequence[Parameter], band: Band, evaluator: Evaluator) -> Tuning:
    return _Search(tuple(_settled(each, evaluator) for each in parameters), band, evaluator).run()


class _Search:
    def __init__(self, parameters: tuple[Parameter, ...], band: Band, evaluator: Evaluator) -> None:
        self._parameters, self._band, self._evaluator = parameters, band, evaluator
        self._start = tuple(each.start for each in parameters)
        self._before = evaluator.unedited()
        self._trials = {tuple(each.figure for each in parameters): Trial({}, self._before)}
        self._limit: str | None = None

    def run(self) -> Tuning:
        low, high = self._band
        confirmed: dict[Figures, Pace] = {}
        gap, gain = _USUAL_GAP, 1.0  # `gain` is a full search's finish, divided by a quick one's
        for attempt in range(_ROUNDS):
            # The plan must be below the top of the band, and its bound above the bottom.
            lowest = low / (1 - gap) if low < high * (1 - gap) else low
            aim = (sqrt(lowest * high) or high / 2) / gain
            is_inside = not attempt and low <= self._before <= high and self._edit(self._start) == {}
            best = self._start if is_inside else self._search(aim)
            if best in confirmed:
                break
            pace = confirmed[best] = pace_of(self._band, self._evaluator.plan(self._edit(best)))
            gap = 1 - pace.bound / (pace.finish or 1)
            gain = (pace.finish or 1) / (self._try(best).finish or 1)
            if pace.standing == "inside" or (pace.side == "inside" and low >= high * (1 - gap)):
                break
        best = min(confirmed, key=lambda each: self._rank(confirmed[each]))
        found = self._edit(best), confirmed[best], len(confirmed), self._limit
        return Tuning(self._parameters, self._before, *found)

    def _rank(self, pace: Pace) -> tuple[bool, int]:
        return pace.standing != "inside", max(0, self._band[0] - pace.finish, pace.finish - self._band[1])

    def _search(self, aim: float) -> Figures:
        """Strides double until they pass the aim or meet an error, and then close in."""

        def miss(figures: Figures) -> float | None:
            finish = self._try(figures).finish
            return None if finish is None else log(max(1, finish) / aim)

        near_miss = miss(self._start)
        if near_miss is None:
            raise Refused("bad_option", f"the ranges start with an error: {self._try(self._start).error}")
        ends = tuple(self._helpful_end(at, rises=near_miss < 0) for at in range(len(self._start)))
        near, far, far_miss, part = 0.0, None, None, _FIRST_PART
        for _ in range(_STEPS):
            figures = tuple(each.towards(end, part) for each, end in zip(self._parameters, ends, strict=True))
            found = miss(figures)
            self._limit = self._try(figures).error or self._limit
            if found is not None and abs(found) < _NEAR:
                break
            if found is None or found * near_miss < 0:
                far, far_miss = part, found
            else:
                near, near_miss = part, found
            if far is None:
                part = min(1.0, 2 * part)
            else:
                share = 0.5 if far_miss is None else near_miss / (near_miss - far_miss)
                part = near + (far - near) * min(0.85, max(0.15, share))
        allowed = (each for each in self._trials if self._is_in_range(each) and miss(each) is not None)
        return min(allowed, key=lambda each: abs(miss(each) or 0))

    def _is_in_range(self, figures: Figures) -> bool:
        return all(
            each.low <= figure <= each.high for each, figure in zip(self._parameters, figures, strict=True)
        )

    def _helpful_end(self, at: int, *, rises: bool) -> float:
        """The end of one constant's range that moves the finish the right way. A small step may not show it."""
        parameter, finish = self._parameters[at], self._try(self._start).finish or 0
        ends = (parameter.high, parameter.low)
        for figures in (
            [_nudged(parameter, 1), _nudged(parameter, -1)],
            [parameter.towards(end, 0.5) for end in ends],
            ends,
        ):
            for end, figure in zip(ends, figures, strict=True):
                trial = self._try((*self._start[:at], figure, *self._start[at + 1 :]))
                self._limit = trial.error or self._limit
                if (
                    trial.finish is not None
                    and (trial.finish - finish) * (1 if rises else -1) > finish * _NEAR
                ):
                    return end
        return parameter.start

    def _edit(self, figures: Figures) -> dict[str, str]:
        pairs = zip(self._parameters, figures, strict=True)
        return {each.path: each.text(figure) for each, figure in pairs if figure != each.figure}

    def _try(self, figures: Figures) -> Trial:
        if figures not in self._trials:
            self._trials[figures] = self._evaluator.trial(self._edit(figures))
        return self._trials[figures]

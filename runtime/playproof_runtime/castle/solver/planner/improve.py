"""Makes an order faster by small changes: it plays the order, and tries a few before each purchase."""

from __future__ import annotations

from collections.abc import Iterator
from math import fsum, inf
from random import Random
from typing import NamedTuple

from playproof_runtime.castle.play.jobs import MISSION, TRAIN
from playproof_runtime.castle.solver.planner.basket import Basket
from playproof_runtime.castle.solver.planner.helpers import Helpers
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule
from playproof_runtime.castle.solver.planner.survey import Survey

_SWEEPS = 4
_MOST_TRIES = 24  # before one purchase, in one sweep
_FARTHEST = 40


class Scored(NamedTuple):
    """Less is better. Among equal finishes, fewer and earlier purchases leave more room for the next change."""

    finish: float
    purchases: int
    ends: float
    order: Order
    overtaking: bool


FAILED = Scored(inf, 0, 0, [], False)


def scored(schedule: Schedule, latest: float = inf) -> Scored:
    if not schedule.run(latest):
        return FAILED
    order = schedule.bought()
    ends = fsum([run.end for run in schedule.runs if run.kind != MISSION])
    return Scored(schedule.now, len(order), ends, order, schedule.overtaking)


def score_of(survey: Survey, order: Order, latest: float = inf) -> Scored:
    """The better of the two ways to play it."""
    return min(scored(Schedule(survey, overtaking=each).plan(order), latest) for each in (True, False))


class Improver:
    def __init__(self, helpers: Helpers) -> None:
        self._helpers, self._survey = helpers, helpers.survey
        # Only `random()` is the same in every version of Python.
        self._random = Random(0).random

    def sweeps(self, best: Scored, most_spent: int) -> Iterator[Scored]:
        """The best order after each sweep that improves it."""
        survey, failures, sweeps = self._survey, 0, 0
        while survey.spent < most_spent and best.finish > survey.bound and failures < _SWEEPS:
            share = (most_spent - survey.spent) // max(1, _SWEEPS - sweeps)
            found = score_of(survey, self._sweep(best, survey.spent + share).order)
            sweeps, failures = sweeps + 1, failures + (found[:2] >= best[:2])
            if found < best:
                yield (best := found)

    def _sweep(self, best: Scored, most_spent: int) -> Scored:
        survey = self._survey
        cursor = Schedule(survey, overtaking=best.overtaking).plan(best.order)
        places = self._places_that_matter(cursor.copy(), best.finish)
        for left in range(places, 0, -1):
            if not cursor.todo:
                break
            # A try costs what is left of the plan, and each place gets about as many.
            allowed = survey.spent + (most_spent - survey.spent) * 2 // (left + 1)
            tried = [cursor.todo]
            for _ in range(_MOST_TRIES):
                if survey.spent >= allowed + self._owed or survey.spent >= most_spent:
                    break
                if (todo := self._changed(cursor, is_first=len(tried) == 1)) not in tried:
                    tried.append(todo)
                    survey.spent += 4
                    if (found := scored(cursor.copy().plan(todo), best.finish)) < best:
                        best = found
                        cursor.plan(todo)
            self._owed = min(0, allowed + self._owed - survey.spent)
            if not cursor.step():
                break
        return best

    _owed = 0

    def _places_that_matter(self, schedule: Schedule, finish: float) -> int:
        """Once a queue of needed jobs runs without a pause to the finish, no later change can help."""
        places = 0
        while schedule.todo and schedule.finish is None and schedule.step():
            places += 1
            if schedule.earliest_finish() >= finish:
                break
        return places

    def _below(self, count: int) -> int:
        return int(self._random() * count)

    def _distance(self, most: int) -> int:
        """Mostly short."""
        chance = self._random()
        return 1 + int(chance * chance * chance * min(most, _FARTHEST if self._random() < 0.8 else most))

    def _changed(self, cursor: Schedule, is_first: bool) -> Order:
        todo, chance = cursor.todo[:], self._random()
        first = todo[0]
        surplus = cursor.started[first] + todo.count(first) - self._survey.least[first]
        if surplus > 0 and (chance < 0.1 or (is_first and todo.count(first) <= min(2, surplus))):
            return self._without(todo, first, surplus, is_first)
        if chance < 0.35 and self._survey.rules.castle.planner.horizon is None:
            return self._with_investment(cursor, todo)
        if len(todo) > 1 and chance < 0.7:
            place = self._distance(len(todo) - 1)
            place = todo.index(todo[place]) or place
            moved = self._take(todo, place)
            return moved + todo
        moved = self._take(todo, 0)
        place = self._distance(len(todo))
        return todo[:place] + moved + todo[place:]

    def _take(self, todo: Order, place: int) -> Order:
        """Removes one entry, or sometimes also the next few of the same holding."""
        holding, is_unit = todo[place], self._survey.rules.holdings[todo[place]].kind == TRAIN
        count = 1 + self._below(10 if is_unit else 3) if self._random() < 0.3 else 1
        places = [at for at in range(place, len(todo)) if todo[at] == holding][:count]
        return [todo.pop(at) for at in reversed(places)]

    def _without(self, todo: Order, holding: int, surplus: int, to_the_end: bool) -> Order:
        places = [at for at, each in enumerate(todo) if each == holding]
        count = min(surplus, len(places))
        dropped = set(places[-count:] if to_the_end else places[-1 - self._below(count) :])
        return [each for at, each in enumerate(todo) if at not in dropped]

    def _with_investment(self, cursor: Schedule, todo: Order) -> Order:
        """Puts a level, or a mission's crew, in front: in addition, or brought forward from later."""
        helpers, basket = self._helpers, Basket.after(self._helpers, cursor)
        steps, missions = helpers.steps(helpers.useful, basket.owned), self._survey.rosters.missions
        chosen = self._below(len(steps) + min(len(missions), 2))
        if chosen < len(steps):
            is_added = basket.raise_to(*steps[chosen])
        else:
            is_added = bool(missions) and basket.staff(missions[self._below(len(missions))])
        if not is_added:
            return todo
        added, is_extra = basket.order(), self._random() < 0.3
        for holding in added[: -1 if is_extra else None]:
            if holding in todo:
                todo.remove(holding)
        return added + todo

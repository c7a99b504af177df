"""Small changes to the front of what is left of an order, chosen at random with a fixed seed."""

from __future__ import annotations

from random import Random

from playproof_runtime.castle.play.jobs import TRAIN
from playproof_runtime.castle.solver.planner.benefits import Benefits
from playproof_runtime.castle.solver.planner.bundle import Bundle
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule

_USUAL_REACH = 40  # entries


def without_last(order: Order, holding: int, count: int) -> Order:
    dropped = set([at for at, each in enumerate(order) if each == holding][-count:])
    return [each for at, each in enumerate(order) if at not in dropped]


class Changes:
    def __init__(self, benefits: Benefits) -> None:
        self._benefits, self.problem = benefits, benefits.problem
        # Only `random()` is the same in every version of Python.
        self._random = Random(0).random

    def of(self, cursor: Schedule, is_first: bool) -> Order:
        """Drops a purchase, adds an investment, brings a later entry to the front, or puts the first one off."""
        todo, chance = cursor.todo[:], self._random()
        first, left = todo[0], todo.count(todo[0])
        surplus = min(left, cursor.started[first] + left - self.problem.least[first])
        if surplus > 0 and is_first and left <= min(2, surplus):
            return without_last(todo, first, surplus)
        if surplus > 0 and chance < 0.1:
            return without_last(todo, first, 1 + self._below(surplus))
        if chance < 0.35 and self.problem.rules.castle.planner.horizon is None:
            return self._with_investment(cursor, todo)
        if len(todo) > 1 and chance < 0.7:
            place = self._distance(len(todo) - 1)
            moved = self._take(todo, todo.index(todo[place]) or place)
            return moved + todo
        moved = self._take(todo, 0)
        place = self._distance(len(todo))
        return todo[:place] + moved + todo[place:]

    def _below(self, count: int) -> int:
        return int(self._random() * count)

    def _distance(self, most: int) -> int:
        """Mostly short."""
        chance = self._random()
        return 1 + int(chance * chance * chance * (min(most, _USUAL_REACH) if self._random() < 0.8 else most))

    def _take(self, todo: Order, place: int) -> Order:
        """Removes one entry, or sometimes also the next few of the same holding."""
        holding = todo[place]
        most = 10 if self.problem.rules.holdings[holding].kind == TRAIN else 3
        count = 1 + self._below(most) if self._random() < 0.3 else 1
        places = [at for at in range(place, len(todo)) if todo[at] == holding][:count]
        return [todo.pop(at) for at in reversed(places)]

    def _with_investment(self, cursor: Schedule, todo: Order) -> Order:
        """Puts a level, or a mission's crew, in front: in addition, or brought forward from later."""
        benefits, bundle = self._benefits, Bundle.after(self._benefits, cursor)
        steps, missions = benefits.steps(benefits.useful, bundle.owned), self.problem.mission_sets.missions
        chosen = self._below(len(steps) + min(len(missions), 2))
        if chosen < len(steps):
            is_added = bundle.raise_to(*steps[chosen])
        else:
            is_added = bool(missions) and bundle.staff(missions[self._below(len(missions))])
        if not is_added:
            return todo
        added, is_extra = bundle.order(), self._random() < 0.3
        for holding in added[: -1 if is_extra else None]:
            if holding in todo:
                todo.remove(holding)
        return added + todo

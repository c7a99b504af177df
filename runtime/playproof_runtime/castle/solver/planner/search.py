"""Drafts orders with several strategies and improves the best, within a fixed amount of work."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf
from random import Random
from typing import Any, TypeVar

from playproof_runtime.castle.solver.planner.benefits import Benefits
from playproof_runtime.castle.solver.planner.changes import Changes
from playproof_runtime.castle.solver.planner.draft import ORDERS, Draft
from playproof_runtime.castle.solver.planner.forecast import Strategy
from playproof_runtime.castle.solver.planner.goal import Goal
from playproof_runtime.castle.solver.planner.improve import FAILED, improved, pruned, score_of
from playproof_runtime.castle.solver.planner.problem import Problem
from playproof_runtime.castle.solver.planner.schedule import Order, Schedule

T = TypeVar("T")

_EFFORT_A_PURCHASE_SQUARED = 150  # so that a short plan takes little time
_WHOLE_DRAFTS_SHARE = 0.2
_OPENINGS_SHARE = 0.4  # of the effort, with that of the whole drafts
_OPENINGS_SHARE_WITH_VISITS = 0.2  # a draft hardly sees what fits into a visit, so sweeps gain more
_PATIENCE = 20  # drafts in a row that are no better
_FINALISTS = 2
_SHORT = 30  # purchases, below which buying only what is needed may well be best

# With several builders, the longest chain of jobs decides the finish, so it starts early.
_FOR_SEVERAL_SLOTS = Strategy(order="longest_tail", urgency=0.5)
# The changes that most often help come first.
_CHANGES: tuple[dict[str, Any], ...] = (
    {},
    {"pressure": 0.0, "foresight": 2},
    {"pressure": 4.0, "boldness": 0},
    {"tolerance": 1.5, "order": "slowest_for_its_price"},
    {"caution": 0.5},
    {"impatience": 0.0},
    {"focus": 0},
    {"order": "longest_tail", "urgency": 0.5},
    {"caution": 2.0},
    {"tolerance": 0.0},
)


def any_schedule(problem: Problem) -> Schedule | None:
    """An exact schedule that meets the targets, however slowly. None proves nothing."""
    benefits = Benefits(problem)
    order = Draft(benefits, Goal(benefits), None).order()
    schedule = Schedule(problem, is_estimate=False).plan(order or [])
    return schedule if order is not None and schedule.run() else None


def best_schedule(problem: Problem, effort: int, given: Iterable[Order] = ()) -> Schedule | None:
    """The fastest exact schedule that is found, and none slower than one of the given orders."""
    given, search = list(given), _Search(problem, effort)
    for order in (*given, []):
        search.consider(order)
    search.draft()
    ranked = search.improve()
    found = filter(
        None, (exact_schedule(problem, ranked), *(exact_schedule(problem, [order]) for order in given))
    )
    return min(found, key=lambda schedule: schedule.now, default=None)


class _Search:
    def __init__(self, problem: Problem, effort: int) -> None:
        self._problem, self._effort = problem, effort
        self._benefits = Benefits(problem)
        self._goal = Goal(self._benefits)
        self._random = Random(0).random
        self._found = [FAILED]

    def consider(self, order: Order | None) -> bool:
        """Whether it finishes sooner than all before it."""
        found = FAILED if order is None else score_of(self._problem, order, self._found[0].finish)
        is_better = found.finish < self._found[0].finish
        self._found = sorted([*self._found, found])[:_FINALISTS]
        return is_better

    def draft(self) -> None:
        """Changes the best strategy so far one way at a time. Then it drafts only openings, on which most depends."""
        slots = self._problem.rules.slots
        has_several = any(slots[job.queue_index] > 1 for job in self._goal.needs.counts)
        leader = _FOR_SEVERAL_SLOTS if has_several else Strategy()
        for change in self._while_promising(_CHANGES, _WHOLE_DRAFTS_SHARE):
            draft = Draft(self._benefits, self._goal, strategy := leader._replace(**change))
            if self.consider(draft.order(self._problem.spent + self._effort, self._found[0].finish)):
                leader = strategy
        if self._found[0].purchases < _SHORT:
            self.consider(Draft(self._benefits, self._goal, None).order())
        share = _OPENINGS_SHARE_WITH_VISITS if self._problem.rules.visits.windows else _OPENINGS_SHARE
        for _ in self._while_promising(range(_PATIENCE * 3), share):
            best = self._found[0]
            length = self._one_of((8, 16, 32, 48) if best.purchases >= _SHORT else (4, 8, inf))
            opening = Draft(self._benefits, self._goal, self._varied(leader)).order(steps=length)
            self.consider(opening and [*opening, *_without(best.order, opening)])

    def improve(self) -> list[Order]:
        """The orders that were found, the best first."""
        if self._found[0] is FAILED:
            return []
        better = improved(Changes(self._benefits), self._found[0], self._allowed())
        best, *others = sorted([*self._found, *better])
        best = pruned(self._problem, best, self._problem.spent + self._effort // 15)
        return [each.order for each in (best, *others) if each is not FAILED]

    def _allowed(self) -> int:
        size = 4 + (_SHORT if self._found[0] is FAILED else self._found[0].purchases)
        return min(self._effort, _EFFORT_A_PURCHASE_SQUARED * size * size)

    def _while_promising(self, items: Iterable[T], share: float) -> Iterator[T]:
        """At least the first, unless the bound is met."""
        finish, improved_at = inf, 0
        for number, item in enumerate(items):
            if self._found[0].finish < finish:
                finish, improved_at = self._found[0].finish, number
            is_spent = number and self._problem.spent > self._allowed() * share
            if finish <= self._problem.bound or is_spent or number > improved_at + _PATIENCE:
                return
            yield item

    def _one_of(self, options: tuple[T, ...]) -> T:
        return options[int(self._random() * len(options))]

    def _varied(self, strategy: Strategy) -> Strategy:
        rules, one_of = self._problem.rules, self._one_of
        return strategy._replace(
            caution=strategy.caution * one_of((0.5, 1, 1, 2)),
            focus=one_of((0, 1, 2)),
            boldness=one_of((0, 1, 2)),
            impatience=one_of((0.0, 0.5, 1.0)),
            pressure=one_of((0.0, 0.0, 1.0, 4.0)),
            foresight=one_of((1, 2)),
            tolerance=one_of((0.0, 0.3, 1.5)),
            order=one_of(tuple(ORDERS)),
            missions=one_of((1.0, 2.5, 6.0)),
            biases=tuple(one_of((0.5, 1.0, 1.0, 2.0)) for _ in (*rules.resources, *rules.queues)),
        )


def _without(order: Order, bought: Order) -> Iterator[int]:
    left = Counter(bought)
    for holding in order:
        left[holding] -= 1
        if left[holding] < 0:
            yield holding


def exact_schedule(problem: Problem, orders: Iterable[Order]) -> Schedule | None:
    """The fastest of the first orders. The later ones are tried only while none has got through."""
    # With no mission taken as an even income, an estimate is as good as exact.
    enough = _FINALISTS if problem.mission_sets.even else 1
    best = None
    for tried, order in enumerate(orders, 1):
        for overtaking in (False, True):
            schedule = Schedule(problem, is_estimate=False, overtaking=overtaking).plan(order)
            if schedule.run(best.now - 1 if best else inf):
                best = schedule
        if best and tried >= enough:
            break
    return best

"""A SAT solver that also knows about unknown minutes, at a cost that does not grow with a long range.

A minute has a literal "at least k" only for each k that some clause mentions. A rule "this minute is at least
so much before that one" needs a clause for each k, and that is added only when a model breaks the rule. So
each model must be looked at, which is slow with hundreds of rules. Those with a short range then get all
their clauses at once.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection
from graphlib import CycleError, TopologicalSorter
from itertools import compress, count, pairwise
from typing import NamedTuple

from pysat.solvers import Solver

from playproof.detective.deduction.minimal_sets import TooHard

TRUE, FALSE = 1, -1

_WORK_PER_CONFLICT = 25
_LOOKS_PER_WORK = 10
_MANY_ORDERS = 400
_SHORT_RANGE = 120


class Minute:
    """An unknown from `first` to `last`. `marks` are the k that have a literal, in order."""

    def __init__(self, first: int, last: int) -> None:
        self.first, self.last = first, last
        self.marks: list[int] = []
        self.literals: list[int] = []


class _Order(NamedTuple):
    """Where the literal holds, `early` + `gap` <= `late`."""

    literal: int
    early: Minute
    late: Minute
    gap: int

    def open_minutes(self) -> range:
        """The values of `early` that tell something new about `late`."""
        first = max(self.early.first, self.late.first - self.gap + 1)
        return range(first, min(self.early.last, self.late.last - self.gap + 1) + 1)


class Model(frozenset[int]):
    """The literals that hold. A variable that is in no clause may be in neither sign, and counts as false."""

    def value(self, minute: Minute) -> int:
        """The earliest that the model allows."""
        return max(compress(minute.marks, map(self.__contains__, minute.literals)), default=minute.first)


class Formula:
    """The budget counts clauses, conflicts, and looks at literals."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.clauses = 0
        self._solver = Solver(name="minisat22", bootstrap_with=[[TRUE]])
        self._variables = count(TRUE + 1)
        self._orders: dict[int, _Order] = {}
        self._short_orders: list[_Order] = []
        self._conflicts = 0

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.is_spent:
            raise TooHard

    @property
    def is_spent(self) -> bool:
        return self.budget < 0

    def variable(self) -> int:
        return next(self._variables)

    def add(self, *literals: int) -> None:
        if TRUE not in literals:
            self.spend(1)
            self.clauses += 1
            self._solver.add_clause(literals)

    def one_of(self, size: int) -> list[int]:
        """Literals of which exactly one holds."""
        literals, earlier = [self.variable() for _ in range(size)], FALSE
        self.add(*literals)
        for literal in literals:
            so_far = self.variable()
            self.add(-earlier, -literal)
            self.add(-earlier, so_far)
            self.add(-literal, so_far)
            earlier = so_far
        return literals

    def at_least(self, minute: Minute, mark: int) -> int:
        if not minute.first < mark <= minute.last:
            return TRUE if mark <= minute.first else FALSE
        place = bisect_left(minute.marks, mark)
        if minute.marks[place : place + 1] != [mark]:
            minute.marks.insert(place, mark)
            minute.literals.insert(place, self.variable())
            for lower, higher in pairwise(minute.literals[max(0, place - 1) : place + 2]):
                self.add(-higher, lower)
        return minute.literals[place]

    def before(self, early: Minute, late: Minute, gap: int) -> int:
        """A literal that implies `early` + `gap` <= `late`, for a gap of 1 or more."""
        if early.first + gap > late.last:
            return FALSE
        literal = self.variable()
        self._orders[literal] = order = _Order(literal, early, late, gap)
        if len(order.open_minutes()) <= _SHORT_RANGE:
            self._short_orders.append(order)
        return literal

    def conflict(self, assumed: Collection[int]) -> set[int] | None:
        """Some of the literals that cannot all hold; None if all can."""
        if len(self._short_orders) > _MANY_ORDERS:
            self._write_out_short_orders()
        while self._solve(assumed):
            if not self._orders or not self._tighten(self.model()):
                return None
        return set(self._solver.get_core() or ())

    def model(self) -> Model:
        """Just after `conflict` has found none."""
        return Model(self._solver.get_model())

    def _write_out_short_orders(self) -> None:
        while self._short_orders:
            order = self._short_orders.pop()
            for time in order.open_minutes():
                self._enforce(order, time)
            del self._orders[order.literal]

    def _enforce(self, order: _Order, time: int) -> None:
        """Adds the clause for an early minute that is at least this."""
        self.add(
            -order.literal, -self.at_least(order.early, time), self.at_least(order.late, time + order.gap)
        )

    def _solve(self, assumed: Collection[int]) -> bool:
        self._solver.conf_budget(max(1, self.budget // _WORK_PER_CONFLICT))
        # Otherwise the solver takes Ctrl-C over, and turns it into an error of its own.
        answer: bool | None = self._solver.solve_limited(list(assumed), expect_interrupt=True)
        before, self._conflicts = self._conflicts, self._solver.accum_stats()["conflicts"]
        self.spend((self._conflicts - before) * _WORK_PER_CONFLICT + len(assumed) // _LOOKS_PER_WORK)
        if answer is None:
            self.spend(self.budget + 1)
        return bool(answer)

    def _tighten(self, model: Model) -> bool:
        """Adds clauses against each order that the model breaks, and says whether it breaks any."""
        self.spend(1 + len(self._orders) // _LOOKS_PER_WORK)
        into: dict[Minute, dict[Minute, _Order]] = {}
        for order in map(self._orders.__getitem__, sorted(model.intersection(self._orders))):
            rivals = into.setdefault(order.late, {})
            if order.gap > rivals.setdefault(order.early, order).gap:
                rivals[order.early] = order
        try:
            values = {minute: model.value(minute) for minute in TopologicalSorter(into).static_order()}
        except CycleError as circle:
            self.add(*(-into[late][early].literal for early, late in pairwise(circle.args[1])))
            return True
        is_broken = False
        for late in values:
            for early, order in into.get(late, {}).items():
                if values[early] + order.gap > values[late]:
                    values[late], is_broken = values[early] + order.gap, True
                    self._enforce(order, values[early])
        return is_broken

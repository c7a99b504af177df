"""The search loop that the solvers share, and the budget that bounds it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, TypeVar

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")


class OverBudget(Exception):
    """The answer is not known."""


class Budget:
    """Counts states and never time, so that an answer is the same on every machine."""

    def __init__(self, states: int) -> None:
        self.states = states
        self.used = 0

    def spend(self, states: int = 1) -> None:
        self.used += states
        if self.used > self.states:
            raise OverBudget

    @contextmanager
    def halved(self) -> Iterator[None]:
        """For an attempt that may fail: it can use half of what is left."""
        whole, self.states = self.states, (self.states + self.used) // 2
        try:
            yield
        finally:
            self.states = whole


class Node(NamedTuple, Generic[StateT]):
    state: StateT
    key: Hashable  # equal for states with the same future
    spent: int
    still_to_spend: int  # never too high
    facts_to_go: int  # 0 once the proof is met


def best_first(
    start: Node[StateT],
    successors: Callable[[Node[StateT]], Iterable[tuple[MoveT, Node[StateT]]]],
    budget: Budget,
    cheapest: bool,
) -> list[MoveT] | None:
    """Moves to a win, or None if there are none. A* if `cheapest`, and otherwise straight for the proof."""
    arrival = count(1)
    frontier: list[tuple[int, int, int, Node[StateT], tuple[MoveT, ...]]] = [(0, 0, 0, start, ())]
    least_spent = {start.key: start.spent}
    while frontier:
        node, line = heappop(frontier)[3:]
        if not node.facts_to_go:
            return list(line)
        if node.spent > least_spent[node.key]:
            continue
        for move, child in successors(node):
            budget.spend()
            if child.spent < least_spent.get(child.key, child.spent + 1):
                least_spent[child.key] = child.spent
                estimate = child.spent + child.still_to_spend
                rank = (estimate, child.facts_to_go) if cheapest else (child.facts_to_go, estimate)
                heappush(frontier, (*rank, -next(arrival), child, (*line, move)))
    return None

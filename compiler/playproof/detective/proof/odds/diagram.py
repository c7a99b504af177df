"""Binary decision diagrams over independent coins, with exact probabilities."""

from __future__ import annotations

import sys
from fractions import Fraction
from itertools import pairwise
from math import prod

from playproof_runtime.detective.solver import Budget, OverBudget

NEVER, ALWAYS = 0, 1

# The operations recurse once for each coin on a path.
_MAX_COINS = 600
# About as much work as one state of a solver.
_STEPS_PER_STATE = 32


class Diagram:
    """An event is the number of a node, and equal events have equal numbers."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._nodes = [(sys.maxsize, NEVER, NEVER), (sys.maxsize, ALWAYS, ALWAYS)]
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._choices: dict[tuple[int, int, int], int] = {}
        self._heads: dict[int, Fraction] = {}

    def coin(self, rank: int, heads: Fraction) -> int:
        """The event that this coin shows heads. Coins are tested in order of rank."""
        if heads in (0, 1):
            return int(heads)
        self._heads[rank] = heads
        if len(self._heads) > _MAX_COINS:
            raise OverBudget
        return self._node(rank, NEVER, ALWAYS)

    def both(self, first: int, second: int) -> int:
        return self._choose(first, second, NEVER) if first < second else self._choose(second, first, NEVER)

    def either(self, first: int, second: int) -> int:
        return self._choose(first, ALWAYS, second) if first < second else self._choose(second, ALWAYS, first)

    def at_least(self, count: int, events: list[int]) -> int:
        so_many = [ALWAYS] + [NEVER] * count
        for event in reversed(events):
            so_many[1:] = [self.either(more, self.both(event, fewer)) for fewer, more in pairwise(so_many)]
        return so_many[count]

    def without(self, event: int, excluded: int) -> int:
        return self._choose(excluded, NEVER, event)

    def probability(self, event: int) -> Fraction:
        # Whole numbers over one denominator, as reducing a fraction at every node would cost far more.
        whole = prod(heads.denominator for heads in self._heads.values())
        weights = {NEVER: 0, ALWAYS: whole}
        for node in sorted(self._inner_nodes(event)):
            rank, on_tails, on_heads = self._nodes[node]
            heads, gain = self._heads[rank], weights[on_heads] - weights[on_tails]
            weights[node] = weights[on_tails] + gain // heads.denominator * heads.numerator
        return Fraction(weights[event], whole)

    def coins_of(self, event: int) -> set[int]:
        """The coins that the event depends on."""
        return {self._nodes[node][0] for node in self._inner_nodes(event)}

    def listed(self, event: int) -> tuple[int, list[tuple[int, int, int]]]:
        """The event's number and its nodes, numbered from 2 in an order that depends on the event alone."""
        numbers, nodes = {NEVER: NEVER, ALWAYS: ALWAYS}, []

        def number_of(node: int) -> int:
            if node not in numbers:
                rank, on_tails, on_heads = self._nodes[node]
                nodes.append((rank, number_of(on_tails), number_of(on_heads)))
                numbers[node] = len(numbers)
            return numbers[node]

        return number_of(event), nodes

    def _inner_nodes(self, event: int) -> set[int]:
        """A node's number is always higher than its children's."""
        nodes, pending = {NEVER, ALWAYS}, [event]
        while pending:
            if (node := pending.pop()) not in nodes:
                nodes.add(node)
                pending += self._nodes[node][1:]
        return nodes - {NEVER, ALWAYS}

    def fewest_tails(self, event: int) -> set[int]:
        """The coins that show tails in one outcome of the event, where each is heads if it still can be."""
        tails = set()
        while event != ALWAYS:
            rank, on_tails, event = self._nodes[event]
            if event == NEVER:
                tails.add(rank)
                event = on_tails
        return tails

    def _node(self, rank: int, on_tails: int, on_heads: int) -> int:
        if on_tails == on_heads:
            return on_tails
        node = (rank, on_tails, on_heads)
        number = self._numbers.get(node)
        if number is None:
            number = self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
        return number

    def _choose(self, test: int, then: int, otherwise: int) -> int:
        if test == ALWAYS or then == otherwise:
            return then
        if test == NEVER:
            return otherwise
        key = (test, then, otherwise)
        chosen = self._choices.get(key)
        if chosen is None:
            nodes = self._nodes
            test_rank, test_tails, test_heads = nodes[test]
            then_rank, then_tails, then_heads = nodes[then]
            other_rank, other_tails, other_heads = nodes[otherwise]
            rank = min(test_rank, then_rank, other_rank)
            if test_rank != rank:
                test_tails = test_heads = test
            if then_rank != rank:
                then_tails = then_heads = then
            if other_rank != rank:
                other_tails = other_heads = otherwise
            on_tails = self._choose(test_tails, then_tails, other_tails)
            chosen = self._choices[key] = self._node(
                rank, on_tails, self._choose(test_heads, then_heads, other_heads)
            )
            if len(self._choices) % _STEPS_PER_STATE == 0:
                self.budget.spend()
        return chosen

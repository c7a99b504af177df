"""The full search, over questions as well as searches, for when the cap makes their order matter."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.detective.solver.best_first import Budget, Node, best_first
from playproof_runtime.detective.solver.earnings import Earnings
from playproof_runtime.detective.solver.moves import Move, Position, Search, after
from playproof_runtime.detective.solver.puzzle import Puzzle


class CappedSearch:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._rules = puzzle.rules
        self._budget = budget
        self._earnings = Earnings(puzzle, budget)

    def find(self, cheapest: bool) -> list[Move] | None:
        return best_first(self._node(self._puzzle.start, 0), self._successors, self._budget, cheapest)

    def _node(self, position: Position, spent: int) -> Node[Position]:
        puzzle, facts = self._puzzle, position.facts
        to_go = puzzle.for_proof(facts).bit_count()
        return Node(position, self._earnings.key(position), spent, puzzle.least_cost(facts), to_go)

    def _successors(self, node: Node[Position]) -> Iterator[tuple[Move, Node[Position]]]:
        puzzle, rules, position = self._puzzle, self._rules, node.state
        if position.ap + puzzle.unearned(position.facts) < node.still_to_spend:
            return
        for move in self._earnings.moves(position, self._earnings.searches(position.facts, puzzle.deal)):
            if (following := after(rules, puzzle.deal, position, move)) is not None:
                cost = rules.costs[move.depth] if isinstance(move, Search) else 0
                yield move, self._node(following, node.spent + cost)

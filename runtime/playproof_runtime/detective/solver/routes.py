"""Which searches would win if there were no cap, so that every open topic could be asked at once.

No real game does better. Without a route the deal is lost, and no win is cheaper than the cheapest route.
"""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.detective.play.gates import Gate, each, holds
from playproof_runtime.detective.play.reach import closure
from playproof_runtime.detective.solver.best_first import Budget, Node, best_first
from playproof_runtime.detective.solver.moves import Search
from playproof_runtime.detective.solver.puzzle import Puzzle


class Routes:
    """With `on_credit`, gated topics pay in advance too, so that nothing but the proof is worth a search."""

    def __init__(self, puzzle: Puzzle, on_credit: bool) -> None:
        self._puzzle = puzzle
        self._rules = puzzle.rules
        self._on_credit = on_credit

    def find(self, budget: Budget, cheapest: bool) -> list[Search] | None:
        return best_first(self._node(self._puzzle.start.facts, 0), self._successors, budget, cheapest)

    def _node(self, facts: int, spent: int) -> Node[tuple[int, int]]:
        puzzle = self._puzzle
        facts = closure(puzzle.free, facts)
        wanted = for_proof = puzzle.for_proof(facts)
        if not self._on_credit:
            wanted |= puzzle.wanted(self._closed_income(facts), facts)
        return Node((facts, wanted), wanted, spent, puzzle.least_cost(facts), for_proof.bit_count())

    def _closed_income(self, facts: int) -> int:
        return 0 if self._on_credit else self._puzzle.reachable & self._rules.earners & ~facts

    def _successors(self, node: Node[tuple[int, int]]) -> Iterator[tuple[Search, Node[tuple[int, int]]]]:
        puzzle, rules = self._puzzle, self._rules
        facts, wanted = node.state
        if node.spent + node.still_to_spend > puzzle.all_funds:
            return
        funds = puzzle.all_funds - rules.reward(self._closed_income(facts))
        for location, least_depth in self._first_searches(facts, wanted).items():
            shallower = 0
            for depth in puzzle.depths[least_depth:]:
                found = rules.finds(location, depth, puzzle.deal, facts) & wanted
                spent = node.spent + rules.costs[depth]
                if found != shallower and spent <= funds:
                    yield Search(location, depth), self._node(facts | found, spent)
                shallower = found

    def _first_searches(self, facts: int, wanted: int) -> dict[str, int]:
        """Locations and least depths, such that any route can be reordered to begin with one of them.

        Most searches commute, and this is what saves trying them in every order (a stubborn set).
        """
        puzzle = self._puzzle
        searches: dict[str, int] = {}
        seen, pending = 0, one_needed(puzzle.proof, facts) | self._closed_income(facts)
        while pending:
            seen |= pending
            behind = 0
            for fact in each(pending):
                for gate, location in puzzle.ways[fact]:
                    if location is None or not holds(gate, facts):
                        behind |= one_needed(gate, facts)
                        continue
                    depth = puzzle.least_depth(fact)
                    searches[location] = min(depth, searches.get(location, depth))
                    # It may pay to wait until another item there has been unlocked.
                    for other in each(self._rules.stock[location] & self._rules.gated_items & wanted):
                        for way in puzzle.ways[other]:
                            behind |= one_needed(way.gate, facts) if way.location == location else 0
            pending = behind & ~seen
        return searches


def one_needed(gate: Gate, facts: int) -> int:
    """A few facts, at least one of which must be gained before the gate can hold."""
    if holds(gate, facts):
        return 0
    lacking = gate.facts & ~facts
    if gate.needs_all:
        return lacking & -lacking or next(filter(None, (one_needed(inner, facts) for inner in gate.nested)))
    for inner in gate.nested:
        lacking |= one_needed(inner, facts)
    return lacking

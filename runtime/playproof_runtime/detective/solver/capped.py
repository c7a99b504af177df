"""The full search, over questions as well as searches, for when the cap makes their order matter."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.detective.play.gates import each
from playproof_runtime.detective.solver.best_first import Budget, Node, best_first
from playproof_runtime.detective.solver.moves import Ask, Claim, Move, Position, Search, after, gains
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import raised_together

# A position, and one way to earn each reward that plain earners offer in it.
_State = tuple[Position, dict[int, Ask | Claim]]


class CappedSearch:
    """A plain earner is a topic or bonus that opens nothing and pays alone. Those of equal reward are
    interchangeable, and none is needed while every search is affordable."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._rules = rules = puzzle.rules
        self._budget = budget
        asks, facts = rules.questions.exhaustive(budget), puzzle.start.facts
        self._tracked = puzzle.for_proof(facts) | puzzle.for_topics(facts) | raised_together(asks)
        self._tracked |= rules.questions.in_presentations | rules.emergency
        self._special = [ask for ask in asks if ask.topics & self._tracked]
        self._plain: list[Ask | Claim] = [ask for ask in asks if not ask.topics & self._tracked]
        self._plain += map(Claim, each(rules.all_bonuses & ~facts))

    def find(self, cheapest: bool) -> list[Move] | None:
        return best_first(self._node(self._puzzle.start, 0), self._successors, self._budget, cheapest)

    def _node(self, position: Position, spent: int) -> Node[_State]:
        facts, rules = position.facts, self._rules
        offers = [
            (rules.reward(earned), move) for move in self._plain if (earned := gains(rules, move, facts))
        ]
        key = (facts & self._tracked, position.ap, tuple(sorted(reward for reward, _ in offers)))
        to_go = self._puzzle.for_proof(facts).bit_count()
        return Node((position, dict(reversed(offers))), key, spent, self._puzzle.least_cost(facts), to_go)

    def _successors(self, node: Node[_State]) -> Iterator[tuple[Move, Node[_State]]]:
        puzzle, rules = self._puzzle, self._rules
        position, offers = node.state
        if position.ap + puzzle.unearned(position.facts) < node.still_to_spend:
            return
        moves: list[Move] = [*self._special, *self._searches(position.facts)]
        if puzzle.depths and position.ap < rules.costs[puzzle.depths[-1]]:
            moves += [move for reward, move in offers.items() if reward]
        for move in moves:
            if (following := after(rules, puzzle.deal, position, move)) is not None:
                cost = rules.costs[move.depth] if isinstance(move, Search) else 0
                yield move, self._node(following, node.spent + cost)

    def _searches(self, facts: int) -> Iterator[Search]:
        for location in self._rules.stock:
            shallower = 0
            for depth in self._puzzle.depths:
                found = self._rules.finds(location, depth, self._puzzle.deal, facts) & self._tracked
                if found != shallower:
                    yield Search(location, depth)
                shallower = found

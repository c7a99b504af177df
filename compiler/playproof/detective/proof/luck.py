"""One seed's rolls, and the wins that they allow."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playproof.detective.proof.dependencies import luckiest_deal
from playproof_runtime.detective.play.gates import SHUT
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver import Budget, Move, Position, winning_line
from playproof_runtime.detective.solver.best_first import Node, best_first
from playproof_runtime.detective.solver.earnings import Earnings
from playproof_runtime.detective.solver.moves import Search, after
from playproof_runtime.detective.solver.puzzle import Puzzle


class Turn(NamedTuple):
    """`searches` counts those of each location, where that decides the next rolls."""

    position: Position
    searches: tuple[int, ...]


class Luck:
    """Under `rolls: each_search`, `deal` is the best that any search can roll."""

    def __init__(self, rules: Rules, seed: int, number: int) -> None:
        self.rules = rules
        self.seed = seed
        self.number = number
        self.deal = luckiest_deal(rules) if rules.rolls_again else rules.deal(seed, number)
        self.no_searches = (0,) * len(rules.stock) if rules.rolls_again else ()
        self.places = {location: place for place, location in enumerate(rules.stock)}
        self._rolls: dict[tuple[str, int], Deal] = {}

    def rolls(self, location: str, number: int) -> Deal:
        if (location, number) not in self._rolls:
            self._rolls[location, number] = self.rules.rolled_again(self.seed, location, number)
        return self._rolls[location, number]

    def next_search(self, searches: tuple[int, ...], location: str) -> tuple[Deal, tuple[int, ...]]:
        """Its rolls, and the counts after it."""
        if not self.rules.rolls_again:
            return self.deal, searches
        place = self.places[location]
        number = searches[place] + 1
        return self.rolls(location, number), (*searches[:place], number, *searches[place + 1 :])

    def after(self, turn: Turn, move: Move) -> Turn | None:
        deal, searches = self.deal, turn.searches
        if isinstance(move, Search):
            deal, searches = self.next_search(searches, move.location)
        position = after(self.rules, deal, turn.position, move)
        return position and Turn(position, searches)

    def winning_line(self, turn: Turn, budget: Budget, cheapest: bool = False) -> list[Move] | None:
        """For a player who knows the rolls. Raises `OverBudget` rather than guess."""
        if not self.rules.rolls_again:
            return winning_line(self.rules, self.deal, turn.position, budget, cheapest)
        puzzle = Puzzle(self.rules, self.deal, turn.position)
        return None if puzzle.proof == SHUT else _RepeatedSearches(self, puzzle, budget).find(turn, cheapest)


class _RepeatedSearches:
    """The real game under `rolls: each_search`, where even a search that finds nothing leads to other rolls."""

    def __init__(self, luck: Luck, puzzle: Puzzle, budget: Budget) -> None:
        self._luck = luck
        self._rules = luck.rules
        self._puzzle = puzzle
        self._budget = budget
        self._earnings = Earnings(puzzle, budget)
        self._floors: dict[tuple[str, int, int], int] = {}

    def find(self, start: Turn, cheapest: bool) -> list[Move] | None:
        return best_first(self._node(start, 0), self._successors, self._budget, cheapest)

    def _node(self, turn: Turn, spent: int) -> Node[Turn]:
        puzzle, facts = self._puzzle, turn.position.facts
        floor = puzzle.least_cost(facts)
        # With free searches, a player can wait for the best rolls.
        if self._rules.costs[0]:
            needs = puzzle.unavoidable_finds.items()
            floor = max(floor, sum(self._floor(location, turn, items & ~facts) for location, items in needs))
        key = (self._earnings.key(turn.position), turn.searches)
        return Node(turn, key, spent, floor, puzzle.for_proof(facts).bit_count())

    def _floor(self, location: str, turn: Turn, items: int) -> int:
        """The least that finding these there costs, if no gate is in the way. Past all the AP it stops counting."""
        key = (location, number := turn.searches[self._luck.places[location]], items)
        if items and key not in self._floors:
            least, costs = self._puzzle.all_funds + 1, {items: 0}
            while costs:
                self._budget.spend(len(costs))
                number, before, costs = number + 1, costs, {}
                for lacking, spent in before.items():
                    for depth in self._puzzle.depths:
                        rest = lacking & ~self._luck.rolls(location, number)[depth]
                        if (cost := spent + self._rules.costs[depth]) < costs.get(rest, least):
                            costs[rest] = cost
                least = min(least, costs.pop(0, least))
            self._floors[key] = least
        return self._floors.get(key, 0)

    def _successors(self, node: Node[Turn]) -> Iterator[tuple[Move, Node[Turn]]]:
        turn, (facts, ap) = node.state, node.state.position
        if ap + self._puzzle.unearned(facts) < node.still_to_spend:
            return
        for move in self._earnings.moves(turn.position, self._searches(turn)):
            if (following := self._luck.after(turn, move)) is not None:
                cost = self._rules.costs[move.depth] if isinstance(move, Search) else 0
                yield move, self._node(following, node.spent + cost)

    def _searches(self, turn: Turn) -> Iterator[Search]:
        rules, luck, earnings, facts = self._rules, self._luck, self._earnings, turn.position.facts
        may_waste = earnings.may_waste(facts)
        for location in rules.stock:
            if may_waste or rules.stock[location] & self._puzzle.reachable & earnings.tracked & ~facts:
                deal, shallower = luck.next_search(turn.searches, location)[0], None
                for depth in self._puzzle.depths:
                    found = rules.finds(location, depth, deal, facts) & earnings.tracked
                    if may_waste or found != shallower:
                        yield Search(location, depth)
                    shallower = found

"""Where a sensible player could get stuck, in cases too generous to try every order of searches.

It splits on what a stuck player holds and lacks. Holding an item opens income; lacking one rules out the
searches that would have found it, and all behind it. A part is ruled out once income covers what can be spent.
Whoever forfeits AP is left at the cap, so for them only what follows the last forfeit counts, and the
split goes on over which items came before it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.reach import closure, missing
from playproof_runtime.detective.solver import Budget
from playproof_runtime.detective.solver.puzzle import Puzzle

# Testing one part takes about as long as visiting this many states.
_STATES_PER_PART = 3


class Risk(NamedTuple):
    """The games that get stuck with some items held and others lacked. Of those held, the `early` ones were found
    before the last forfeit, and the `late` ones after it."""

    held: int
    lacked: int
    early: int
    late: int


class _Reach(NamedTuple):
    """All that a player can have while doing without some items, and how many depths each location allows."""

    facts: int
    depths: dict[str, int]


class SpendingLimit:
    """For a puzzle at the start of a game. Only `sure_earners` count toward what a player must have earned."""

    def __init__(self, puzzle: Puzzle, sure_earners: int) -> None:
        self._sure_earners = sure_earners
        self._puzzle = puzzle
        self._rules = puzzle.rules
        self._costs = [puzzle.rules.costs[depth] for depth in puzzle.depths]
        self._least_depths = {
            fact: puzzle.least_depth(fact)
            for fact, ways in puzzle.ways.items()
            if any(way.location is not None for way in ways)
        }
        self._searched = sum(self._least_depths)
        self._reaches: dict[int, _Reach] = {}
        openers = each(puzzle.for_income(puzzle.start.facts) & self._searched)
        # Those without which the least can be earned settle the most.
        self._openers = sorted(openers, key=lambda item: self._income(self._without(item).facts))

    def risks(self, budget: Budget) -> Iterator[Risk]:
        """The parts that cannot be ruled out. If there is none, no sensible play loses."""
        pending = [Risk(self._puzzle.start.facts, 0, 0, 0)]
        while pending:
            budget.spend(_STATES_PER_PART)
            part = pending.pop()
            part = part._replace(held=closure(self._puzzle.free, part.held))
            is_possible = not part.held & ~self._without(part.lacked).facts
            if is_possible and not holds(self._puzzle.proof, part.held) and self.shortage(part) > 0:
                if smaller := self._split(part):
                    pending += smaller
                else:
                    yield part

    def shortage(self, part: Risk) -> int:
        """At most how many AP a player could be short by. Getting stuck takes at least one."""
        return max(self._short_of_income(part), self._short_after_a_forfeit(part))

    def _short_of_income(self, part: Risk) -> int:
        if part.early | part.late:
            return 0
        return (
            self._most_spent(part, {}) + self._left_over(part) - self._income(part.held, self._sure_earners)
        )

    def _short_after_a_forfeit(self, part: Risk) -> int:
        rules, before = self._rules, self._without(part.lacked | part.late).facts
        done = self._depths_for(part.early)
        fullest = self._income(before) - sum(self._costs[depths - 1] for depths in done.values())
        if part.early & ~before or fullest <= rules.cap:
            return 0
        # The emergency AP either comes after the last forfeit, or took some spending to draw before it.
        to_draw = self._puzzle.start.ap - rules.costs[-1] + 1
        spent = self._most_spent(part, done)
        spent = max(
            spent - rules.emergency_left(~self._sure_earners),
            min(spent, self._most_spent(part, {}) - to_draw),
        )
        earned = rules.reward(part.held & rules.all_topics & ~before)
        return spent + self._left_over(part) - rules.cap - earned

    def _split(self, part: Risk) -> list[Risk]:
        puzzle, (held, lacked, early, late) = self._puzzle, part
        possible = self._without(lacked).facts
        undecided = possible & self._searched & ~held
        items: list[int] = []
        if holds(puzzle.proof, possible):
            items += [
                *each(missing(puzzle.proof, held) & undecided),
                *each(puzzle.for_proof(held) & undecided),
            ]
        useful = puzzle.for_income(held) & undecided
        items += [item for item in self._openers if item & useful]
        if items:
            return [part._replace(lacked=lacked | items[0]), part._replace(held=held | items[0])]
        untimed = [item for item in self._openers if item & held & ~early & ~late]
        if untimed and self._short_of_income(part) <= 0:
            return [part._replace(late=late | untimed[0]), part._replace(early=early | untimed[0])]
        return []

    def _income(self, facts: int, counted: int = ~0) -> int:
        rules = self._rules
        earners = (facts & rules.earners | rules.emergency) & counted
        return self._puzzle.start.ap + rules.reward(earners)

    def _without(self, items: int) -> _Reach:
        if items not in self._reaches:
            puzzle, rules, least_depths = self._puzzle, self._rules, self._least_depths
            depths = {
                location: min(
                    (
                        least_depths[item]
                        for item in each(stock & items & self._searched & ~rules.gated_items)
                    ),
                    default=len(self._costs),
                )
                for location, stock in rules.stock.items()
            }
            sources = [
                (fact, gate)
                for fact, ways in puzzle.ways.items()
                if not fact & items
                for gate, location in ways
                if location is None or least_depths[fact] < depths[location]
            ]
            self._reaches[items] = _Reach(closure(sources, puzzle.start.facts), depths)
        return self._reaches[items]

    @cached_property
    def _locked_at_first(self) -> dict[str, int]:
        """For each location, the items whose gates need not have opened before its own."""
        rules, start = self._rules, self._puzzle.start.facts
        locked = dict.fromkeys(rules.stock, 0)
        for location, stock in rules.stock.items():
            door = rules.location_gates[location]
            for item in each(stock & self._searched & rules.gated_items):
                gate = rules.item_gates[item]
                keys = (
                    key for key in each(missing(gate, start)) if not holds(door, self._without(key).facts)
                )
                locked[location] |= 0 if holds(gate, start | sum(keys)) else item
        return locked

    def _depths_for(self, items: int) -> dict[str, int]:
        """How many depths of each location are behind a player who holds these."""
        depths: dict[str, int] = {}
        for item in each(items):
            (_, location), *others = self._puzzle.ways[item]
            if location is not None and not others:
                depths[location] = max(depths.get(location, 0), self._least_depths[item] + 1)
        return depths

    def _most_spent(self, part: Risk, done: dict[str, int]) -> int:
        """Each depth of each location once, and a repeat for each item that may be locked at first."""
        rules, (possible, allowed) = self._rules, self._without(part.lacked)
        locked = possible & self._searched & rules.gated_items & ~(part.early if done else 0)
        spent, repeats = 0, dict.fromkeys(each(locked), 0)
        for location, depths in allowed.items():
            if holds(rules.location_gates[location], possible):
                spent += sum(self._costs[done.get(location, 0) : depths])
                for item in each(self._locked_at_first[location] & locked):
                    if self._least_depths[item] < depths:
                        repeats[item] = max(repeats[item], self._costs[depths - 1])
        return spent + sum(repeats.values())

    def _left_over(self, part: Risk) -> int:
        """A stuck player holds less than this, or could still find something."""
        within_reach = (
            self._costs[self._least_depths[item]]
            for item in each(part.lacked)
            if any(holds(way.gate, part.held) for way in self._puzzle.ways[item])
        )
        return min(within_reach, default=max(self._costs, default=0))

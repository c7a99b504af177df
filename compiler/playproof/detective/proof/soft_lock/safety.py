"""Proofs that no sensible play can lose, without trying questions in every order.

They play a harder game of searches alone, in which each reward is paid the moment that it opens, and so
forfeits as much as it ever could. Its funds are a floor under what a real player holds or can ask for. A real
game is lost only if the player gets stuck, which cannot happen while the funds cover some sensible search.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playproof.detective.proof.soft_lock.sensible import SensiblePlay, Situation, deepened
from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.reach import closure
from playproof_runtime.detective.solver import Budget


class _Outlook(NamedTuple):
    items: int  # surely held
    deepest: tuple[int, ...]
    until_emergency: int | None  # the least real balance, while the emergency AP are not yet in the funds
    funds: int


class Safety:
    def __init__(self, play: SensiblePlay) -> None:
        self._play = play
        self._rules = rules = play.rules
        self._puzzle = puzzle = play.puzzle
        self._free_of_charge = [
            (fact, way.gate)
            for fact, ways in puzzle.ways.items()
            for way in ways
            if way.location is None or not rules.costs[puzzle.least_depth(fact)]
        ]
        self._earners = play.sure_earners & rules.earners
        self._costs = [rules.costs[depth] for depth in puzzle.depths]
        self._verdicts: dict[_Outlook, bool] = {}

    def is_obvious(self, situation: Situation) -> bool:
        """Whether the proof costs nothing more, or every sensible search that is left can be paid for."""
        rules, (facts, ap) = self._rules, situation.position
        if holds(self._puzzle.proof, closure(self._free_of_charge, facts)):
            return True
        if rules.rolls_again:
            return False
        most_spent = self._most_spent(facts, situation.deepest)
        # Whoever forfeits anything is left at the cap.
        return most_spent <= rules.cap and most_spent <= ap + self._income(facts) + self._emergency(facts)

    def is_proved(self, situation: Situation, budget: Budget) -> bool:
        """Whether the harder game never runs short. If it does, the real one may still be safe."""
        rules, (facts, ap) = self._rules, situation.position
        if rules.rolls_again:
            return False
        until_emergency = ap if self._emergency(facts) else None
        start = self._outlook(
            facts & rules.all_items, situation.deepest, until_emergency, ap + self._income(facts)
        )
        if start not in self._verdicts:
            self._verdicts[start] = self._never_short(start, budget)
        return self._verdicts[start]

    def _income(self, facts: int) -> int:
        return self._rules.reward(closure(self._puzzle.free, facts) & self._earners & ~facts)

    def _emergency(self, facts: int) -> int:
        return self._rules.emergency_left(facts | ~self._play.sure_earners)

    def _most_spent(self, facts: int, deepest: tuple[int, ...]) -> int:
        """Each depth of each location once, and a repeat for each item behind a gate."""
        repeats = self._puzzle.reachable & self._rules.gated_items & self._play.deal[-1] & ~facts
        firsts = sum(sum(self._costs[deepest[place] + 1 :]) for place in self._play.openable.values())
        return firsts + repeats.bit_count() * max(self._costs, default=0)

    def _outlook(
        self, items: int, deepest: tuple[int, ...], until_emergency: int | None, funds: int
    ) -> _Outlook:
        rules = self._rules
        if until_emergency is not None and until_emergency < rules.costs[-1]:
            until_emergency, funds = None, funds + rules.case.ap.emergency
        return _Outlook(items, deepest, until_emergency, min(funds, rules.cap))

    def _never_short(self, start: _Outlook, budget: Budget) -> bool:
        pending, seen = [start], set()
        while pending:
            outlook = pending.pop()
            verdict = self._verdicts.get(outlook)
            if verdict or outlook in seen:
                continue
            seen.add(outlook)
            budget.spend()
            askable = closure(self._puzzle.free, outlook.items)
            if (
                holds(self._puzzle.proof, askable)
                or self._most_spent(outlook.items, outlook.deepest) <= outlook.funds
            ):
                continue
            if verdict is False or not self._can_go_on(outlook, askable):
                return False
            for following in self._successors(outlook, askable):
                budget.spend()
                pending.append(following)
        self._verdicts.update(dict.fromkeys(seen, True))
        return True

    def _searches(self, askable: int) -> Iterator[tuple[str, int, int, int]]:
        for location, place in self._play.openable.items():
            if holds(self._rules.location_gates[location], askable):
                yield from ((location, place, depth, cost) for depth, cost in enumerate(self._costs))

    def _can_go_on(self, outlook: _Outlook, askable: int) -> bool:
        """Whether a player who has asked everything can pay for a sensible search."""
        return any(
            (cost and depth > outlook.deepest[place])
            or self._rules.finds(location, depth, self._play.deal, askable)
            for location, place, depth, cost in self._searches(askable)
            if cost <= outlook.funds
        )

    def _successors(self, outlook: _Outlook, askable: int) -> Iterator[_Outlook]:
        rules, (items, deepest, until_emergency, funds) = self._rules, outlook
        for location, place, depth, cost in self._searches(askable):
            there = rules.stock[location] & self._play.deal[depth] & ~items
            possible = sum(item for item in each(there) if holds(rules.item_gates[item], askable))
            certain = rules.finds(location, depth, self._play.deal, items)
            # Whether the others turn up depends on which questions have been asked.
            for extra in _subsets(possible & ~certain):
                if certain | extra or (cost and depth > deepest[place]):
                    held = rules.settled(items | certain | extra)
                    opened = closure(self._puzzle.free, askable | held) & self._earners & ~askable
                    yield self._outlook(
                        held,
                        deepened(deepest, place, depth),
                        None if until_emergency is None else until_emergency - cost,
                        max(0, funds - cost) + rules.reward(opened),
                    )


def _subsets(facts: int) -> Iterator[int]:
    subset = facts
    while subset:
        yield subset
        subset = (subset - 1) & facts
    yield 0

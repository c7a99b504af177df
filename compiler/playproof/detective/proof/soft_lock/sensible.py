"""Everything that a sensible player might do, however unwise: any question, and any search but a useless repeat."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from playproof.detective.proof.bonus_claims import BonusClaims
from playproof.detective.proof.exchanges import Exchange, worded
from playproof.detective.proof.luck import Luck, Turn
from playproof_runtime.detective.play.gates import holds
from playproof_runtime.detective.play.reach import missing
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.solver import Budget, Position
from playproof_runtime.detective.solver.moves import Search, after_earning, after_paying
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import questions_of, raised_together

Action = Exchange | Search


class Situation(NamedTuple):
    position: Position
    deepest: tuple[int, ...]  # for each location; -1 until it is searched
    searches: tuple[int, ...]

    @property
    def turn(self) -> Turn:
        return Turn(self.position, self.searches)


class SensiblePlay:
    """`sure_earners` are the topics, bonuses and emergency AP that a player can count on once they are open."""

    def __init__(self, luck: Luck, budget: Budget) -> None:
        claims = BonusClaims(luck.rules)
        self.rules = rules = claims.rules
        self.luck = Luck(rules, luck.seed, luck.number)
        self.deal = deal = luck.deal
        self.unsure_bonuses = claims.unsure
        self.sure_earners = rules.earners & ~claims.unsure | (
            0 if rules.emergency_needs_zero else rules.emergency
        )
        position = Position(rules.opening, rules.case.ap.initial)
        self.start = Situation(position, (-1,) * len(rules.stock), luck.no_searches)
        self.puzzle = puzzle = Puzzle(rules, deal, self.start.position)
        self.openable = {
            location: place
            for place, location in enumerate(rules.stock)
            if holds(rules.location_gates[location], puzzle.reachable)
        }
        asks = questions_of(rules).exhaustive(budget)
        exchanges = [worded(rules, ask) for ask in asks] + claims.exchanges
        self._tracked = ~rules.all_topics | rules.refuting | raised_together(asks) | _named_by_gates(rules)
        for exchange in exchanges:
            self._tracked |= exchange.topics if exchange.bonuses else 0
        # A plain topic opens nothing and pays alone, so those of equal reward are interchangeable.
        self._plain = [ask for ask in exchanges if not (ask.topics | ask.bonuses) & self._tracked]
        self._special = [ask for ask in exchanges if (ask.topics | ask.bonuses) & self._tracked]

    def after(self, situation: Situation, action: Action) -> Situation | None:
        """None if the action changes nothing, or is not sensible."""
        rules, (position, deepest, searches) = self.rules, situation
        if isinstance(action, Exchange):
            earned = self._earned(action, position.facts)
            return Situation(after_earning(rules, position, earned), deepest, searches) if earned else None
        (facts, ap), (location, depth) = position, action
        place, cost = self.openable[location], rules.costs[depth]
        if not holds(rules.location_gates[location], facts):
            return None
        rolls, counts = self.luck.next_search(searches, location)
        found = rules.finds(location, depth, rolls, facts)
        if not (
            found or (cost and (depth > deepest[place] or rules.finds(location, depth, self.deal, facts)))
        ):
            return None
        paid = after_paying(rules, position, action) if cost <= ap or rules.emergency_needs_zero else None
        if paid is not None:
            return Situation(
                Position(rules.settled(paid.facts | found), paid.ap), deepened(deepest, place, depth), counts
            )
        is_granted = rules.grants_emergency(facts, ap)
        return (
            Situation(after_earning(rules, position, rules.emergency), deepest, searches)
            if is_granted
            else None
        )

    def _earned(self, exchange: Exchange, facts: int) -> int:
        if not holds(self.rules.suspect_gates[exchange.suspect], facts):
            return 0
        if exchange.presented and self.rules.facts_of(exchange.presented) & ~facts:
            return 0
        return self.rules.paying(exchange.topics, facts) | self.rules.bonuses.paying(exchange.bonuses, facts)

    def trail(self, actions: Iterable[Action]) -> list[tuple[Action, Situation]]:
        """The actions that are sensible where they stand, each with its result."""
        trail, situation = [], self.start
        for action in actions:
            if (following := self.after(situation, action)) is not None:
                situation = following
                trail.append((action, situation))
        return trail

    def options(self, situation: Situation) -> tuple[Hashable, list[Action]]:
        """A key that is equal for situations with the same future, and the actions worth trying."""
        rules, (facts, ap) = self.rules, situation.position
        offers = [(rules.rewards[ask.topics], ask) for ask in self._plain if rules.paying(ask.topics, facts)]
        rewards = tuple(sorted(reward for reward, _ in offers))
        key = (facts & self._tracked, ap, situation.deepest, situation.searches, rewards)
        searches = [
            Search(location, depth) for location in self.openable for depth in range(len(rules.costs))
        ]
        return key, [*dict(reversed(offers)).values(), *self._special, *searches]


def deepened(deepest: tuple[int, ...], place: int, depth: int) -> tuple[int, ...]:
    return (*deepest[:place], max(depth, deepest[place]), *deepest[place + 1 :])


def _named_by_gates(rules: Rules) -> int:
    gates = [rules.proof, *rules.location_gates.values(), *rules.item_gates.values(), *rules.gifts.values()]
    named = 0
    for gate in gates + [topic.gate for topic in rules.topics.values()]:
        named |= missing(gate, rules.opening)
    return named

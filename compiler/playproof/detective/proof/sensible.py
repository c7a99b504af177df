"""Everything that a sensible player might do, however unwise: any question, and any search but an idle repeat."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from playproof.detective.proof.wording import Exchange, bonus_exchanges, worded
from playproof_runtime.detective.play.gates import holds
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver import Budget, Position
from playproof_runtime.detective.solver.moves import Search, after_earning
from playproof_runtime.detective.solver.puzzle import Puzzle, missing
from playproof_runtime.detective.solver.questions import raised_together

Deed = Exchange | Search


class Standing(NamedTuple):
    position: Position
    deepest: tuple[int, ...]  # for each location; -1 until it is searched


class SensiblePlay:
    def __init__(self, rules: Rules, deal: Deal, budget: Budget) -> None:
        self.rules = rules
        self.deal = deal
        self.start = Standing(Position(rules.opening, rules.case.ap.initial), (-1,) * len(rules.stock))
        self.puzzle = puzzle = Puzzle(rules, deal, self.start.position)
        self.openable = {
            location: place
            for place, location in enumerate(rules.stock)
            if holds(rules.location_gates[location], puzzle.reachable)
        }
        asks = rules.questions.exhaustive(budget)
        exchanges = [worded(rules, ask) for ask in asks] + bonus_exchanges(rules)
        self._tracked = ~rules.all_topics | rules.refuting | raised_together(asks) | _named_by_gates(rules)
        for exchange in exchanges:
            self._tracked |= exchange.topics if exchange.bonuses else 0
        # A plain topic opens nothing and pays alone, so those of equal reward are interchangeable.
        self._plain = [ask for ask in exchanges if not (ask.topics | ask.bonuses) & self._tracked]
        self._special = [ask for ask in exchanges if (ask.topics | ask.bonuses) & self._tracked]

    def after(self, standing: Standing, deed: Deed) -> Standing | None:
        """None if the deed changes nothing, or is not sensible."""
        rules, (position, deepest) = self.rules, standing
        if isinstance(deed, Exchange):
            earned = self._earned(deed, position.facts)
            return Standing(after_earning(rules, position, earned), deepest) if earned else None
        facts, ap = position
        place, cost = self.openable[deed.location], rules.costs[deed.depth]
        if not holds(rules.location_gates[deed.location], facts):
            return None
        found = rules.finds(deed.location, deed.depth, self.deal, facts)
        if not found and (deed.depth <= deepest[place] or not cost):
            return None
        if cost > ap:
            grant = rules.emergency_left(facts)
            return Standing(after_earning(rules, position, rules.emergency), deepest) if grant else None
        return Standing(
            Position(rules.settled(facts | found), ap - cost), deepened(deepest, place, deed.depth)
        )

    def _earned(self, exchange: Exchange, facts: int) -> int:
        if not holds(self.rules.suspect_gates[exchange.suspect], facts):
            return 0
        if exchange.presented and self.rules.facts_of(exchange.presented) & ~facts:
            return 0
        unclaimed = exchange.bonuses & ~facts
        return self.rules.paying(exchange.topics, facts) | unclaimed & -unclaimed

    def trail(self, deeds: Iterable[Deed]) -> list[tuple[Deed, Standing]]:
        """The deeds that are sensible where they stand, each with its result."""
        trail, standing = [], self.start
        for deed in deeds:
            if (following := self.after(standing, deed)) is not None:
                standing = following
                trail.append((deed, standing))
        return trail

    def options(self, standing: Standing) -> tuple[Hashable, list[Deed]]:
        """A key that is equal for standings with the same future, and the deeds worth trying."""
        rules, (facts, ap) = self.rules, standing.position
        offers = [(rules.rewards[ask.topics], ask) for ask in self._plain if rules.paying(ask.topics, facts)]
        key = (facts & self._tracked, ap, standing.deepest, tuple(sorted(reward for reward, _ in offers)))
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

"""One deal seen from one position: what can still be reached, what would help, and what cannot be avoided."""

from __future__ import annotations

from functools import cached_property, reduce
from operator import and_, or_
from typing import NamedTuple

from playproof_runtime.detective.play.gates import OPEN, SHUT, Gate, each, holds, joined, some_of
from playproof_runtime.detective.play.reach import Way, closure, missing, usable_depths, ways_to_facts
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver.moves import Position


class Quota(NamedTuple):
    """So many of these items."""

    size: int
    items: int


class Puzzle:
    def __init__(self, rules: Rules, deal: Deal, start: Position) -> None:
        self.rules = rules
        self.deal = deal
        self.start = start
        self.depths = usable_depths(rules)
        ways = ways_to_facts(rules, deal[self.depths[-1]] if self.depths else 0)
        self.reachable = closure([(fact, way.gate) for fact in ways for way in ways[fact]], start.facts)
        self.proof = self._simplified(rules.proof)
        self.ways: dict[int, list[Way]] = {}
        for fact in each(self.reachable & ~start.facts):
            simplified = (Way(self._simplified(gate), location) for gate, location in ways[fact])
            self.ways[fact] = [way for way in simplified if way.gate != SHUT]
        self.free = [
            (fact, way.gate) for fact, ways in self.ways.items() for way in ways if way.location is None
        ]
        self._gates = {
            fact: [way.gate for way in ways if way.gate != OPEN] for fact, ways in self.ways.items()
        }
        self._gated = sum(fact for fact, gates in self._gates.items() if gates)
        self._income = (self.reachable & rules.earners | rules.emergency) & ~start.facts
        self.all_funds = start.ap + rules.reward(self._income)

    def _simplified(self, gate: Gate) -> Gate:
        """Without what is already held, and without the branches that can never hold."""
        if gate is OPEN or holds(gate, self.start.facts):
            return OPEN
        if not holds(gate, self.reachable):
            return SHUT
        facts = gate.facts & self.reachable & ~self.start.facts
        nested = map(self._simplified, gate.nested)
        if gate.needs_all:
            return joined(True, facts, nested)
        return some_of(gate.at_least - (gate.facts & self.start.facts).bit_count(), facts, nested)

    def wanted(self, goals: int, facts: int) -> int:
        """The goals, and every missing fact that could help toward one."""
        wanted, pending = goals, goals & self._gated
        while pending:
            behind = 0
            for fact in each(pending):
                for gate in self._gates[fact]:
                    behind |= missing(gate, facts)
            pending = behind & ~wanted & self._gated
            wanted |= behind
        return wanted

    def for_proof(self, facts: int) -> int:
        return self.wanted(missing(self.proof, facts), facts)

    def for_income(self, facts: int) -> int:
        """Every missing fact that could help to open a topic or a bonus."""
        goals = 0
        for earner in each(self._gated & self.rules.earners & ~facts):
            goals |= missing(self._gates[earner][0], facts)
        return self.wanted(goals, facts)

    def for_locations(self, facts: int) -> int:
        """Every missing fact that could help to open a location."""
        goals = 0
        for gate in self.rules.location_gates.values():
            goals |= missing(self._simplified(gate), facts)
        return self.wanted(goals, facts)

    def unearned(self, facts: int) -> int:
        """The AP that topics, bonuses and the emergency could still give."""
        return self.rules.reward(self._income & ~facts)

    def least_depth(self, item: int) -> int:
        return next(depth for depth in self.depths if self.deal[depth] & item)

    def least_cost(self, facts: int) -> int:
        """A floor under the AP still to spend: for each location, its most expensive unavoidable item."""
        if self.quota is not None and self.quota.size > (self.quota.items & facts).bit_count():
            return self._least_for_quota(self.quota, facts)
        return sum(next((cost for cost, items in prices if items & ~facts), 0) for prices in self._prices)

    def _least_for_quota(self, quota: Quota, facts: int) -> int:
        count = quota.size - (quota.items & facts).bit_count()
        least = {0: 0}  # by the number of items found
        for location, stock in self.rules.stock.items():
            required, counted = self.unavoidable_finds.get(location, 0) & ~facts, stock & quota.items & ~facts
            before, least = least, {} if required else dict(least)
            for depth in self.depths if required | counted else ():
                more = (counted & self.deal[depth]).bit_count()
                for found, spent in before.items() if not required & ~self.deal[depth] else ():
                    total, cost = min(count, found + more), spent + self.rules.costs[depth]
                    least[total] = min(cost, least.get(total, cost))
        return least[count]

    @cached_property
    def quota(self) -> Quota | None:
        """What searches must bring for the proof's largest `n of (…)`, if all its other parts came for free."""
        parts = self.proof.nested if self.proof.needs_all else (self.proof,)
        gate = max(
            (part for part in parts if part.at_least > 1), key=lambda part: part.at_least, default=None
        )
        if gate is None:
            return None
        items = sum(
            fact for fact in each(gate.facts) if all(way.location is not None for way in self.ways[fact])
        )
        count = gate.at_least - len(gate.nested) - (gate.facts & ~items).bit_count()
        return Quota(count, items) if count > 0 else None

    @cached_property
    def _prices(self) -> list[list[tuple[int, int]]]:
        return [
            sorted(((self.rules.costs[self.least_depth(item)], item) for item in each(items)), reverse=True)
            for items in self.unavoidable_finds.values()
        ]

    @cached_property
    def unavoidable_finds(self) -> dict[str, int]:
        """For each location, the required items that can be had nowhere else."""
        finds: dict[str, int] = {}
        for fact in each(self._unavoidable()):
            location = self.ways[fact][0].location
            if location is not None and len(self.ways[fact]) == 1:
                finds[location] = finds.get(location, 0) | fact
        return finds

    def _unavoidable(self) -> int:
        """The facts that every way to the proof goes through."""
        wanted = self.for_proof(self.start.facts)
        through = dict.fromkeys(each(wanted), wanted)
        settled = False
        while not settled:
            settled = True
            for fact, before in through.items():
                through[fact] = fact | _shared([_through(way.gate, through) for way in self.ways[fact]])
                settled &= through[fact] == before
        return _through(self.proof, through)


def _through(gate: Gate, through: dict[int, int]) -> int:
    parts = [through[fact] for fact in each(gate.facts)] + [_through(inner, through) for inner in gate.nested]
    return reduce(or_, parts, 0) if gate.needs_all else _shared(parts)


def _shared(sets: list[int]) -> int:
    return reduce(and_, sets) if sets else 0

"""All that levels and units give, as one list of totals; and the rates, caps and speeds that follow from it.

A mechanic is a slot in that list. The functions here work on exact numbers and on floats alike, so the state, the
planner and the bound all call them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from playproof_runtime.castle.play.tables import Factor, Level, Ratio

HOUR = 3600

Exact = int | Fraction
Totals = list[Any]  # all exact, or all floats
Entries = tuple[tuple[int, Any], ...]  # (slot, amount)


def simplest(number: Exact) -> Exact:
    """Whole numbers are much quicker as ints."""
    return number.numerator if number.denominator == 1 else number


class Gives(NamedTuple):
    """What is added to some totals, and what others are multiplied by."""

    adds: Entries = ()
    scales: Entries = ()

    def apply(self, totals: Totals) -> None:
        for slot, amount in self.adds:
            totals[slot] += amount
        for slot, scale in self.scales:
            totals[slot] *= scale

    def times(self, count: int) -> Gives:
        return Gives(
            tuple((slot, amount * count) for slot, amount in self.adds),
            tuple((slot, scale**count) for slot, scale in self.scales),
        )

    def after(self, earlier: Gives) -> Gives:
        """The change from that to this."""
        if not any(earlier):
            return self
        adds, scales = dict(self.adds), dict(self.scales)
        for slot, amount in earlier.adds:
            adds[slot] = adds.get(slot, 0) - amount
        for slot, scale in earlier.scales:
            scales[slot] = Fraction(scales.get(slot, 1), scale)
        return _gives(adds, scales)


NOTHING = Gives()


def _gives(adds: Mapping[int, Exact], scales: Mapping[int, Exact]) -> Gives:
    return Gives(
        tuple((slot, simplest(amount)) for slot, amount in adds.items() if amount),
        tuple((slot, simplest(scale)) for slot, scale in scales.items() if scale != 1),
    )


class Source(NamedTuple):
    """Production that is multiplied alike. `factor` is its building's, or 0 where nothing boosts that."""

    resource: int
    factor: int
    draws: bool


class Effects:
    """The slots: each resource's capacity and upkeep; housing, supply and draw; factors; sources.

    A factor takes two slots, 1 plus its boosts and then its scales. Amounts are grains, and rates grains a second.
    """

    def __init__(
        self, resources: Sequence[str], queues: Sequence[str], boosted: Iterable[str], grains: int
    ) -> None:
        count = len(resources)
        self._grains = grains
        self._resources = {name: index for index, name in enumerate(resources)}
        self.capacity = range(count)
        self.upkeep = range(count, 2 * count)
        self.housing, self.supply, self.draw = range(2 * count, 2 * count + 3)
        subjects = [
            *(("resource", name) for name in resources),
            *(("queue", name) for name in queues),
            *(("building", name) for name in boosted),
        ]
        self._first_factor = self.draw + 1
        self._factors = {subject: self._first_factor + 2 * at for at, subject in enumerate(subjects)}
        self._first_source = self._first_factor + 2 * len(subjects)
        self.resource_factors = [self._factors["resource", name] for name in resources]
        self.speeds = [self._factors["queue", name] for name in queues]
        self.sources: dict[Source, int] = {}
        # Less of these is better. More of any other slot never harms.
        self.burdens = frozenset((*self.upkeep, self.draw))

    def of_level(self, level: Level, building: str | None = None) -> Gives:
        adds: dict[int, Exact] = {
            self.housing: level.housing,
            self.supply: level.supplies,
            self.draw: level.draws,
        }
        scales: dict[int, Exact] = {}
        own_factor = self._factors.get(("building", building or ""), 0)
        for name, rate in level.hourly_rates.items():
            source = Source(self._resources[name], own_factor, level.draws > 0)
            adds[self.sources.setdefault(source, self._first_source + len(self.sources))] = self._rate(rate)
        for name, room in level.capacities.items():
            adds[self.capacity[self._resources[name]]] = room * self._grains
        if level.hourly_upkeep:
            adds.update(self.of_upkeep(level.hourly_upkeep).adds)
        training = [Factor("queue", "train", level.training_bonus, (1, 1))] if level.training_bonus[0] else []
        for factor in (*training, *level.factors):
            slot = self._factors[factor.on, factor.id]
            adds[slot] = adds.get(slot, 0) + Fraction(*factor.boost)
            scales[slot + 1] = scales.get(slot + 1, 1) * Fraction(*factor.scale)
        return _gives(adds, scales)

    def of_upkeep(self, hourly: Mapping[str, Ratio]) -> Gives:
        return _gives(
            {self.upkeep[self._resources[name]]: self._rate(rate) for name, rate in hourly.items()}, {}
        )

    def _rate(self, hourly: Ratio) -> Exact:
        return hourly[0] * self._grains // (hourly[1] * HOUR)

    def totals(self, given: Iterable[Gives]) -> Totals:
        totals: Totals = [0] * self._first_factor + [1] * (2 * len(self._factors)) + [0] * len(self.sources)
        totals[self.supply] = Fraction(0)  # so that dividing it stays exact
        for gives in given:
            gives.apply(totals)
        return totals

    def best_of(self, options: Sequence[Gives]) -> Gives:
        """In each slot the most generous of several levels. No rate, cap or speed is lower with it."""
        adds, scales = [dict(each.adds) for each in options], [dict(each.scales) for each in options]
        return _gives(
            {
                slot: (min if slot in self.burdens else max)(each.get(slot, 0) for each in adds)
                for slot in dict.fromkeys(slot for each in adds for slot in each)
            },
            {
                slot: max(each.get(slot, 1) for each in scales)
                for slot in dict.fromkeys(slot for each in scales for slot in each)
            },
        )

    def rates(self, totals: Totals) -> Totals:
        """What each stock gains in a second: production, times its factors, less upkeep."""
        supply, draw = totals[self.supply], totals[self.draw]
        made: Totals = [0] * len(self.upkeep)
        for (resource, factor, draws), slot in self.sources.items():
            amount = totals[slot]
            if factor:
                amount *= totals[factor] * totals[factor + 1]
            if draws and draw > supply:
                amount = amount * supply / draw
            elif draws and not supply:  # where `best_of` has left out the draw
                amount = 0
            made[resource] += amount
        for resource, factor in enumerate(self.resource_factors):
            made[resource] = (
                made[resource] * totals[factor] * totals[factor + 1] - totals[self.upkeep[resource]]
            )
        return made

    def production(self, totals: Totals) -> Totals:
        """The same before upkeep."""
        return [rate + totals[slot] for rate, slot in zip(self.rates(totals), self.upkeep, strict=True)]

    def speed(self, totals: Totals, queue: int) -> Any:
        slot = self.speeds[queue]
        return totals[slot] * totals[slot + 1]

    def duration(self, totals: Totals, queue: int, seconds: int) -> Any:
        """A job's time, divided by its queue's speed and rounded up."""
        return -(-seconds // self.speed(totals, queue))

    def moves_rates(self, change: Gives) -> bool:
        speeds = range(self.speeds[0], self.speeds[-1] + 2)
        return any(
            slot >= self.upkeep.start and slot != self.housing and slot not in speeds
            for slot, _ in (*change.adds, *change.scales)
        )

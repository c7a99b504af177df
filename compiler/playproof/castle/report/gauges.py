"""What is measured through a plan: stocks, upkeep, power, population and slots, each against its limit."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from playproof_runtime.castle.play.effects import HOUR
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle

Kind = Literal["stock", "upkeep", "power", "population", "slots"]
# An amount, and its limit if it has one.
Measure = tuple[float, float | None]

_WORDS: dict[Kind, str] = {
    "stock": "{} of {}",
    "upkeep": "{}/h used, {}/h made",
    "power": "{} drawn, {} supplied",
    "population": "{}, with housing for {}",
    "slots": "{} of {}",
}


class Gauge(NamedTuple):
    """`subject` is the resource, the power, the population or the queue."""

    kind: Kind
    subject: str
    measure: Callable[[Castle], Measure]

    def words(self, castle: Castle) -> str:
        amount, limit = self.measure(castle)
        if limit is None:
            return f"{int(amount):,}"
        return _WORDS[self.kind].format(*map(self._number, (amount, limit)))

    def _number(self, amount: float) -> str:
        """A part of a unit cannot be spent, but it counts in a rate."""
        return f"{amount:,.1f}".removesuffix(".0") if self.kind == "upkeep" else f"{int(amount):,}"


def gauges(rules: Rules, at_the_end: Castle) -> Iterator[Gauge]:
    """Upkeep, power and population are left out where the plan has none, at its start and at its end."""
    effects, ends = rules.effects, (Castle(rules).totals, at_the_end.totals)
    for index, resource in enumerate(rules.resources):
        yield Gauge("stock", resource, partial(_stock, index))
    for index, resource in enumerate(rules.resources):
        if any(totals[effects.upkeep[index]] for totals in ends):
            yield Gauge("upkeep", resource, partial(_upkeep, index))
    if any(totals[effects.draw] or totals[effects.supply] for totals in ends):
        yield Gauge("power", rules.economy.power or "power", _power)
    if at_the_end.population:
        yield Gauge("population", rules.economy.population or "population", _population)
    for index, queue in enumerate(rules.queues):
        if rules.slots[index] > 1:
            yield Gauge("slots", queue, partial(_slots, index))


def _stock(resource: int, castle: Castle) -> Measure:
    cap, grains = castle.caps[resource], castle.rules.grains
    return castle.stock[resource] // grains, None if cap is None else cap // grains


def _upkeep(resource: int, castle: Castle) -> Measure:
    upkeep, hourly = castle.totals[castle.rules.effects.upkeep[resource]], HOUR / castle.rules.grains
    return float(upkeep) * hourly, float(castle.rates[resource] + upkeep) * hourly


def _power(castle: Castle) -> Measure:
    effects = castle.rules.effects
    return float(castle.totals[effects.draw]), float(castle.totals[effects.supply])


def _population(castle: Castle) -> Measure:
    return castle.population, castle.housing


def _slots(queue: int, castle: Castle) -> Measure:
    slots = castle.rules.slots[queue]
    return slots - castle.free_slots[queue], slots

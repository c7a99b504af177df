"""What the lots that are held give between two ticks: production, speed and upkeep, as linear terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from playproof.castle.optimize.bound.lots import Lot
from playproof.castle.optimize.bound.programme import ONE, Term, scaled
from playproof.castle.optimize.bound.purchases import Purchases
from playproof_runtime.castle.play.effects import Exact
from playproof_runtime.castle.play.jobs import Holding


class _Flow(NamedTuple):
    terms: list[Term]  # at least the amount since the tick before
    peak: Exact  # and at least that of any one second


class Yields:
    def __init__(self, purchases: Purchases, tick: int) -> None:
        self._purchases, self._tick, self._span = purchases, tick, purchases.span(tick)
        self._lots, self._programme = purchases.lots, purchases.programme
        self._effects = purchases.lots.rules.effects
        self._best = purchases.earliest.totals_at(purchases.times[tick])
        self._gains: dict[int, list[tuple[Lot, Exact]]] = defaultdict(list)
        for lot in purchases.begun(tick):
            for slot, gain in lot.gains.items():
                self._gains[slot].append((lot, gain))

    def production(self, resources: Iterable[int]) -> dict[int, list[Term]]:
        """For each of these resources, in variables that are new at each call."""
        effects, powered = self._effects, self._powered()
        made: list[list[_Flow]] = [[] for _ in effects.resource_factors]
        for source, slot in effects.sources.items():
            flow = _Flow(powered[slot] if source.draws else self._held(slot), self._best[slot])
            made[source.resource].append(self._times(flow, source.factor) if source.factor else flow)
        production, best = {}, effects.production(self._best)
        for resource in resources:
            flows = made[resource]
            whole = _Flow([term for each in flows for term in each.terms], sum(each.peak for each in flows))
            whole = self._times(whole, effects.resource_factors[resource])
            # If the rules can give more than is modelled here, their own best figure stands.
            production[resource] = (
                whole.terms if whole.peak >= best[resource] else [(best[resource] * self._span, ONE)]
            )
        return production

    def speed(self, queue: int) -> list[Term] | None:
        """The seconds of work at speed 1 that one slot can do. None if no lot changes the speed."""
        slot = self._effects.speeds[queue]
        varies = self._gains[slot] or self._gains[slot + 1]
        return self._times(_Flow([(self._span, ONE)], 1), slot).terms if varies else None

    def upkeep(self, resource: int, *, of_new: bool) -> Iterator[Term]:
        """At most what upkeep takes. Without `of_new`, also at most twice its average so far over the interval."""
        purchases, tick, span = self._purchases, self._tick, self._span
        slot = self._effects.upkeep[resource]
        yield self._lots.base[slot] * span, ONE
        for lot, gain in self._gains[slot]:
            longest = self._lots.longest(lot.job)
            if 2 * longest > span:
                settled = [
                    at for at in range(tick) if purchases.times[at] + longest <= purchases.times[tick - 1]
                ]
                yield gain * span, purchases.at(lot, max(settled, default=0)).worked
            elif of_new and purchases.at(lot, tick).mean != purchases.at(lot, tick).worked:
                yield gain * span, purchases.at(lot, tick).mean
                yield from scaled(-gain * longest, purchases.work(lot, tick))
            else:
                yield gain * span, purchases.at(lot, tick - 1).worked

    def _held(self, slot: int) -> list[Term]:
        """A total, summed over the seconds. A level adds nothing until it is complete, and no fall is counted."""
        terms: list[Term] = [(self._lots.base[slot] * self._span, ONE)]
        for lot, gain in self._gains[slot]:
            terms += scaled(gain, self._purchases.seconds_held(lot, self._tick))
        return terms

    def _times(self, flow: _Flow, factor: int) -> _Flow:
        for slot in (factor, factor + 1):
            if self._gains[slot]:
                terms = list(self._product(flow, slot))
            else:
                terms = scaled(
                    (self._best if slot in self._lots.unmodelled else self._lots.base)[slot], flow.terms
                )
            flow = _Flow(terms, flow.peak * self._best[slot])
        return flow

    def _product(self, flow: _Flow, slot: int) -> Iterator[Term]:
        """A lot's gain applies to at most the whole flow, and to at most its peak for the seconds that it is held."""
        programme, most = self._programme, ceil(flow.peak * self._span)
        whole = programme.variable(most)
        programme.at_most([(1, whole), *scaled(-1, flow.terms)])
        yield self._lots.base[slot], whole
        for lot, gain in self._gains[slot]:
            copies = self._purchases.most[lot]
            part = programme.variable(most * copies)
            programme.at_most([(1, part), (-copies, whole)])
            programme.at_most([(1, part), *scaled(-flow.peak, self._purchases.seconds_held(lot, self._tick))])
            yield gain, part

    def _powered(self) -> dict[int, list[Term]]:
        """By slot, the output of the buildings that draw. Power may be shared in any way; the rules use one."""
        effects = self._effects
        output: dict[int, list[Term]] = {slot: [] for source, slot in effects.sources.items() if source.draws}
        drawn: list[Term] = []
        for group in self._lots.groups if output else ():
            if any(slot in output for level in group.gives for slot, _ in level.adds):
                for seconds, adds in self._seconds_powered(group):
                    drawn.append((adds.get(effects.draw, 0), seconds))
                    for slot in output.keys() & adds.keys():
                        output[slot].append((adds[slot], seconds))
        self._programme.at_most([*drawn, *scaled(-1, self._held(effects.supply))])
        return output

    def _seconds_powered(self, group: Holding) -> Iterator[tuple[int, dict[int, Exact]]]:
        """For each level, the seconds at full power of the copies that have it; and what it changes."""
        programme, copies, lowest = self._programme, len(group.siblings), self._lots.lowest(group)
        below = programme.variable(copies * self._span)
        yield below, dict(group.gives[lowest].adds)
        for job in group.jobs[lowest:]:
            lot = self._lots.at(group.siblings, job.to_level)
            held = self._purchases.seconds_held(lot, self._tick) if lot else []
            owned = lot.owned if lot else copies
            if not (held or owned):
                return
            seconds = programme.variable(copies * self._span)
            programme.at_most([(1, seconds), (-1, below)])
            programme.at_most([(1, seconds), *scaled(-1, held)], owned * self._span)
            yield (below := seconds), dict(job.change.adds)

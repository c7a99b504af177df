"""Purchases as the bound counts them: all copies of a level together, each with what it gains at best."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from math import prod

from playproof.castle.optimize.catalog import Catalog, count_at_level
from playproof_runtime.castle.play.effects import Exact, Gives
from playproof_runtime.castle.play.jobs import NO_LIMIT, TRAIN, Holding, Job, Requirement
from playproof_runtime.castle.solver.needs import Needs, Prerequisites

Goal = dict["Lot", int]  # how many of each must be bought


@dataclass(eq=False)
class Lot:
    """One level of a building or a tech, or a kind of unit. `owned` copies have it at the start, and `lacking` not.

    `gains` are what it adds to each total beyond every lower level; of a burden, what no higher level takes back.
    """

    job: Job
    owned: int
    lacking: int
    below: Lot | None
    requires: tuple[Requirement, ...]  # what all its copies share
    gains: dict[int, Exact] = field(default_factory=dict)


class Lots:
    """`base` is the most generous view of the totals at the start, and a lot's gains come on top of it.

    `unmodelled` slots have no gains: they must be taken at their best.
    """

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.rules = catalog, catalog.rules
        self._prerequisites = Prerequisites(self.rules, catalog.start)
        self.groups = [each for at, each in enumerate(self.rules.holdings) if at == each.siblings[0]]
        self._lots: dict[tuple[int, int], Lot] = {}
        self.base = self.rules.effects.totals(self._given_at_start())
        scaled = Counter(
            slot
            for each in self.rules.holdings
            for slot in {slot for job in each.jobs for slot, _ in job.change.scales}
        )
        self.unmodelled = {slot for slot, holdings in scaled.items() if holdings > 1}
        for group in self.groups:
            self._add_lots(group)
        self.all = list(self._lots.values())
        self._slowest = [self._least_factor(slot) for slot in self.rules.effects.speeds]

    def lowest(self, group: Holding) -> int:
        return min(self.catalog.castle.owned[number] for number in group.siblings)

    def of(self, job: Job) -> Lot:
        return self._lots[self.rules.holdings[job.holding].siblings[0], job.to_level]

    def at(self, holdings: range, level: int) -> Lot | None:
        """None if every copy has that level from the start, or none can have it."""
        return self._lots.get((holdings[0], level))

    def awaited(self, requires: Iterable[Requirement]) -> Iterator[tuple[Lot, int]]:
        """For each requirement that the start does not meet: the lot, and how many more of it are needed."""
        for need in requires:
            lot = self.at(need.holdings, need.low)
            if lot and need.copies > lot.owned:
                yield lot, need.copies - lot.owned

    def goal(self, needs: Needs) -> Goal:
        goal: Goal = Counter()
        for job, count in needs.counts.items():
            goal[self.of(job)] += count
        return dict(goal)

    def needs_of_first(self, lot: Lot) -> Needs:
        """What is paid for by the time that one of the lot starts, itself included."""
        holdings, level = self.rules.holdings[lot.job.holding].siblings, lot.job.to_level
        first = self._prerequisites.meeting(Requirement(holdings, level, copies=lot.owned + 1))
        return Needs(self._prerequisites, first if level else {lot.job: 1})

    def needs_of_mission(self, mission: Job) -> Needs:
        """What must be complete before a mission can first start."""
        crew: Counter[int] = Counter()
        for count, units in mission.places:
            if len(set(units)) == 1:
                crew[self.rules.first_unit + units[0]] += count
        army = (Requirement(range(unit, unit + 1), count) for unit, count in crew.items())
        meetings = map(self._prerequisites.meeting, (*army, *mission.requires))
        return Needs(self._prerequisites, {job: count for each in meetings for job, count in each.items()})

    def longest(self, job: Job) -> int:
        """The job's time at the lowest speed that there can be."""
        slowest = self._slowest[job.queue_index]
        return -(-job.seconds // slowest) if slowest > 0 else NO_LIMIT

    def _least_factor(self, slot: int) -> Exact:
        def least(at: int, neutral: int) -> Iterator[Exact]:
            return (min(_values(each.gives, at, neutral)) for each in self.rules.holdings)

        return (1 + sum(least(slot, 0))) * prod(least(slot + 1, 1))

    def _given_at_start(self) -> Iterator[Gives]:
        effects = self.rules.effects
        for holding, start in zip(self.rules.holdings, self.catalog.start, strict=True):
            lowest = self.lowest(holding)
            if holding.kind == TRAIN:
                yield holding.gives_at(lowest)
                continue
            so_far, ever = (effects.best_of(holding.gives[lowest : top + 1]) for top in (start, holding.top))
            adds = [(slot, amount) for slot, amount in so_far.adds if slot not in effects.burdens]
            adds += [(slot, amount) for slot, amount in ever.adds if slot in effects.burdens]
            yield Gives(tuple(adds), so_far.scales)

    def _add_lots(self, group: Holding) -> None:
        first, start = group.siblings[0], self.catalog.start
        if group.kind == TRAIN:
            job = group.jobs[0]
            self._lots[first, 0] = Lot(job, 0, NO_LIMIT, None, job.requires, dict(job.change.adds))
            return
        lowest, lot = self.lowest(group), None
        envelopes = self._envelopes(group.gives[lowest:])
        for job in group.jobs[min(start[number] for number in group.siblings) :]:
            copies = [self.rules.holdings[number].jobs[job.to_level - 1] for number in group.siblings]
            shared = tuple(need for need in job.requires if all(need in each.requires for each in copies))
            owned, at = count_at_level(group, job.to_level, start), job.to_level - lowest
            lot = self._lots[first, job.to_level] = Lot(job, owned, len(copies) - owned, lot, shared)
            lot.gains = {slot: row[at] - row[at - 1] for slot, row in envelopes if row[at] != row[at - 1]}
        for slot in {slot for job in group.jobs for slot, _ in job.change.scales}:
            self._add_scale_gains(group, slot)

    def _envelopes(self, levels: Sequence[Gives]) -> list[tuple[int, list[Exact]]]:
        """For each slot, amounts by level that never fall, and that are never less generous than the true ones."""
        envelopes = []
        for slot in dict.fromkeys(slot for level in levels for slot, _ in level.adds):
            values = _values(levels, slot, 0)
            if slot in self.rules.effects.burdens:
                envelopes.append((slot, list(accumulate(reversed(values), min))[::-1]))
            else:
                envelopes.append((slot, list(accumulate(values, max))))
        return envelopes

    def _add_scale_gains(self, group: Holding, slot: int) -> None:
        """A scale that one holding alone changes is a sum of steps, like any other total."""
        if slot in self.unmodelled:
            return
        lowest, start = self.lowest(group), self.catalog.start[group.siblings[0]]
        best = list(accumulate(_values(group.gives[lowest:], slot, 1), max))
        others = Fraction(self.base[slot]) / best[start - lowest]
        for level in range(start + 1, group.top + 1):
            if step := best[level - lowest] - best[level - lowest - 1]:
                self._lots[group.siblings[0], level].gains[slot] = step * others


def _values(levels: Iterable[Gives], slot: int, neutral: int) -> list[Exact]:
    return [dict((*level.adds, *level.scales)).get(slot, neutral) for level in levels]

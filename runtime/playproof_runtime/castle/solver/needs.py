"""What every plan must buy: the targets, all that they require, and the stores and housing that those force."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import add

from playproof_runtime.castle.play.jobs import TRAIN, Job, Requirement
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle


def committed(castle: Castle) -> list[int]:
    """What a castle owns once all that is under way has ended."""
    return list(map(add, castle.owned, castle.under_way))


class Prerequisites:
    """What jobs need first, beyond `owned`.

    Any copy can meet a requirement. So copies are ranked, the highest first, and the job of the k-th stands for
    whichever copy is the k-th to reach that level.
    """

    def __init__(self, rules: Rules, owned: Sequence[int]) -> None:
        self.rules, self.owned = rules, owned
        self._ranked: dict[range, list[int]] = {}

    def meeting(self, need: Requirement) -> dict[Job, int]:
        """The last job of each holding that it takes, and how many times that runs."""
        jobs = {}
        for number in self._by_rank(need.holdings)[: need.copies]:
            holding = self.rules.holdings[number]
            if self.owned[number] < need.low <= holding.top:
                count = need.low - self.owned[number] if holding.kind == TRAIN else 1
                jobs[holding.job_from(need.low - 1)] = count
        return jobs

    def of(self, job: Job) -> Iterator[Job]:
        if job.to_level > 1 and job.to_level - 1 > self.owned[job.holding]:
            yield self.rules.holdings[job.holding].jobs[job.to_level - 2]
        for need in self._shared_by_later_copies(job) if job.copy else job.requires:
            yield from self.meeting(need)

    def _by_rank(self, holdings: range) -> Sequence[int]:
        if len(holdings) == 1:
            return holdings
        if holdings not in self._ranked:

            def rank(number: int) -> tuple[int, int]:
                requires = self.rules.holdings[number].jobs[0].requires
                return -self.owned[number], sum(need.low for need in requires)

            self._ranked[holdings] = sorted(holdings, key=rank)
        return self._ranked[holdings]

    def _shared_by_later_copies(self, job: Job) -> Iterator[Requirement]:
        """Of any k copies, one has this rank or a later one, so what all of those require must be met."""
        holdings = self.rules.holdings
        ranked = self._by_rank(holdings[job.holding].siblings)
        has_gates = self.rules.economy.buildings[job.index].copy_requirements
        later = ranked[ranked.index(job.holding) :] if has_gates else [job.holding]
        lists = {holdings[number].jobs[job.to_level - 1].requires for number in later}
        for need in job.requires:
            alike = [
                [each.low for each in others if each.holdings == need.holdings and each.copies >= need.copies]
                for others in lists
            ]
            yield need._replace(low=min(max(lows, default=0) for lows in alike))


class Needs:
    """`counts` holds each job that the wanted ones cannot do without, and `earlier` what must end before each."""

    def __init__(self, prerequisites: Prerequisites, wanted: dict[Job, int]) -> None:
        self.rules, self.owned = prerequisites.rules, prerequisites.owned
        self._prerequisites = prerequisites
        self.counts: dict[Job, int] = {}
        self.earlier: dict[Job, list[Job]] = {}
        self.add(wanted)

    def add(self, wanted: dict[Job, int]) -> None:
        unvisited = [job for job in wanted if job not in self.counts]
        self.counts |= {job: max(count, self.counts.get(job, 0)) for job, count in wanted.items()}
        for job in unvisited:
            self.earlier[job] = list(self._prerequisites.of(job))
            for earlier in self.earlier[job]:
                if earlier not in self.counts:
                    self.counts[earlier] = 1
                    unvisited.append(earlier)

    def with_room(self, population: int) -> Needs:
        """Adds the store and housing levels without which the jobs could not start, whatever else is built."""
        effects, size = self.rules.effects, -1
        while size < len(self.counts):
            size = len(self.counts)
            largest = dict(self.rules.target_stock)
            for resource, amount in (pair for job in self.counts for pair in job.cost):
                largest[resource] = max(amount, largest.get(resource, 0))
            for resource, amount in largest.items():
                if self.rules.capped[resource]:
                    self._force(effects.capacity[resource], amount)
            if taken := self.population():
                self._force(effects.housing, population + taken)
        return self

    def population(self) -> int:
        return sum(job.population * count for job, count in self.counts.items())

    def bill(self) -> list[int]:
        bill = [0] * len(self.rules.resources)
        for job, count in self.counts.items():
            for resource, amount in job.cost:
                bill[resource] += amount * count
        return bill

    def bill_with_targets(self) -> list[int]:
        """With the stocks that must be left at the finish."""
        kept = dict(self.rules.target_stock)
        return [amount + kept.get(resource, 0) for resource, amount in enumerate(self.bill())]

    def goal(self) -> list[int]:
        """What is owned once all has ended."""
        goal = list(self.owned)
        for job, count in self.counts.items():
            if job.holding >= 0:
                goal[job.holding] += count
        return goal

    def _force(self, slot: int, amount: int) -> None:
        """Each building must supply what the others, at their very best, cannot; of its copies, one its share."""
        rules = self.rules
        room = {
            each.siblings: [dict(gives.adds).get(slot, 0) for gives in each.gives]
            for each in rules.holdings
            if each.jobs[0].copy <= 1 and slot in each.slots
        }
        # A level that is under way may hold less than the one that stands now.
        lowest = {group: max(0, min(self.owned[number] for number in group) - 1) for group in room}
        best = {group: max(room[group][lowest[group] :]) * len(group) for group in room}
        spare = sum(best.values()) - amount
        for group, by_level in room.items():
            share = best[group] - spare
            if spare >= 0 and share > 0:
                levels = range(lowest[group], len(by_level))
                level = next(at for at in levels if by_level[at] * len(group) >= share)
                self.add(self._prerequisites.meeting(Requirement(group, level)))


def target_jobs(prerequisites: Prerequisites) -> dict[Job, int]:
    return {
        job: count
        for need in prerequisites.rules.target_needs
        for job, count in prerequisites.meeting(need).items()
    }


def needs_of(castle: Castle) -> Needs:
    prerequisites = Prerequisites(castle.rules, committed(castle))
    return Needs(prerequisites, target_jobs(prerequisites)).with_room(castle.population)

"""What a castle could ever start, judged generously, so that whatever falls outside is proven impossible."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from playproof_runtime.castle.play.jobs import MISSION, NO_LIMIT, RESEARCH, TRAIN, Job, Requirement
from playproof_runtime.castle.play.staffing import fill
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.play.wording import amount, requirement_name
from playproof_runtime.castle.solver.best_case import climb
from playproof_runtime.castle.solver.needs import Needs, Prerequisites, committed, needs_of

Cause = Literal["requirement", "range", "queue", "store", "source", "power", "upkeep", "housing", "crew"]


@dataclass(frozen=True)
class Blocker:
    """Why `job`, or without one a target of stock, is impossible. `remedy` would lift it, but is out of reach."""

    job: Job | None
    cause: Cause
    detail: str
    remedy: Job | None = None
    resource: int | None = None
    need: Requirement | None = None  # the job's requirement that is at fault


class Reach:
    """Grows the set of possible jobs until nothing more fits. Time is free, and nothing else is spent.

    `levels` are the highest that can be had, and `totals` the most generous that those could give.
    """

    def __init__(self, castle: Castle, *, missions: bool = True) -> None:
        self.castle = castle
        self.rules = rules = castle.rules
        self.missions = rules.missions if missions else ()
        self.prerequisites = Prerequisites(rules, committed(castle))
        self.possible: set[Job] = set()
        self.levels = castle.owned[:]
        self.totals = castle.totals[:]
        self.opening_stock = castle.stock[:]
        self._best = [each.gives_at(level) for each, level in zip(rules.holdings, self.levels, strict=True)]
        self._chain_population = [0] * len(self.levels)
        self._renewable: set[int] = set()
        self._has_new_totals = True
        for job in (run.job for run in castle.pending):
            if job.to_level:
                self._raise(job)
            for resource, reward in job.reward:
                self.opening_stock[resource] += reward
        self._is_growing = True
        while self._is_growing:
            self._is_growing = self._grow()

    @cached_property
    def needs(self) -> Needs:
        return needs_of(self.castle)

    @property
    def housing(self) -> int:
        housing: int = self.totals[self.rules.effects.housing]
        return housing

    def cap(self, resource: int) -> int | None:
        return self.totals[self.rules.effects.capacity[resource]] if self.rules.capped[resource] else None

    def is_renewable(self, resource: int) -> bool:
        if resource not in self._renewable and self._has_new_totals:
            rates = self.rules.effects.rates(self.totals)
            self._renewable.update(each for each, rate in enumerate(rates) if rate > 0)
            self._has_new_totals = False
        return resource in self._renewable

    def frontier(self) -> Iterator[Job]:
        """The impossible jobs; of a holding's levels, only the first."""
        rows = zip(self.rules.holdings, self.levels, strict=True)
        jobs = (holding.job_from(level) for holding, level in rows if level < holding.top)
        yield from (job for job in (*jobs, *self.missions) if job not in self.possible)

    def lacking(self, need: Requirement) -> Job | None:
        """An impossible job that a requirement or a target needs."""
        holding = self.rules.holdings[need.holdings[0]]
        if holding.kind == TRAIN:
            is_met = (
                holding.jobs[0] in self.possible or self.prerequisites.owned[need.holdings[0]] >= need.low
            )
            return None if is_met else holding.jobs[0]
        best = sorted(need.holdings, key=lambda number: -self.levels[number])[: need.copies]
        if len(best) < need.copies or need.low > holding.top or self.levels[best[-1]] >= need.low:
            return None
        return self.rules.holdings[best[-1]].jobs[need.low - 1]

    def blocker(self, job: Job) -> Blocker | None:
        if job.to_level and job.to_level > self.levels[job.holding] + 1:
            first = self.rules.holdings[job.holding].jobs[self.levels[job.holding]]
            return Blocker(job, "requirement", f"{job.name} comes after {first.name}", first)
        for need in job.requires:
            if earlier := self.lacking(need):
                name = requirement_name(self.rules, need._replace(high=NO_LIMIT))
                return Blocker(job, "requirement", f"{job.full_name} requires {name}", earlier, need=need)
        if job.kind != MISSION and not self.rules.slots[job.queue_index]:
            queue = self.rules.queues[job.queue_index]
            return Blocker(job, "queue", f"{job.name} is on the {queue} queue, which has no slot")
        return (
            self._range(job)
            or self._cost(job)
            or self._crew(job)
            or self._housing(job)
            or self._first_source(job)
        )

    def too_much(self, job: Job | None, resource: int, cost: int, subject: str) -> Blocker | None:
        """The blocker if a stock can never be that large."""
        if (cap := self.cap(resource)) is not None and cost > cap:
            remedy = self._first_with_more(self.rules.effects.capacity[resource])
            detail = (
                f"{subject} {amount(self.rules, cost)} {self.rules.resources[resource]}, "
                f"and the store holds {amount(self.rules, cap)} at most"
            )
            return Blocker(job, "store", detail + _before(remedy), remedy, resource)
        return self.short_of(job, resource, cost, subject)

    def short_of(self, job: Job | None, resource: int, cost: int, subject: str) -> Blocker | None:
        """The blocker if `cost` is more than the opening stock of something that never rises."""
        if cost <= self.opening_stock[resource] or self.is_renewable(resource):
            return None
        rules, name, effects = self.rules, self.rules.resources[resource], self.rules.effects
        slots = {slot: source for source, slot in effects.sources.items() if source.resource == resource}
        standing = [source for slot, source in slots.items() if self.totals[slot]]
        remedy = self._first_with_more(*slots)
        cause: Cause = "source"
        why = f"nothing gives {name}"
        if any(source.draws for source in standing) and not self.totals[effects.supply]:
            cause, remedy = "power", self._first_with_more(effects.supply)
            why = f"what gives {name} draws {rules.economy.power}, which nothing supplies"
        elif standing:
            cause, why = "upkeep", f"upkeep takes all the {name} that can be produced"
        remedy = remedy or next((job for job in self.missions if job.net(resource) > 0), None)
        opening = amount(rules, self.opening_stock[resource])
        detail = f"{subject} {amount(rules, cost)} {name}, the castle starts with {opening}, and {why}"
        return Blocker(job, cause, detail + _before(remedy), remedy, resource)

    def crowded(self, job: Job, population: int, subject: str) -> Blocker | None:
        """The blocker if `population` is more than can ever be housed."""
        if population <= self.housing:
            return None
        remedy = self._first_with_more(self.rules.effects.housing)
        name = self.rules.economy.population
        detail = f"{subject} {population:,} {name} in all, and housing holds {self.housing:,} at most"
        return Blocker(job, "housing", detail + _before(remedy), remedy)

    def _grow(self) -> bool:
        """A job that waits for a holding is tried again as soon as that rises, so a long chain takes one pass."""
        size, jobs = len(self.possible), list(self.frontier())
        waiting: dict[range, list[Job]] = defaultdict(list)
        for job in jobs:
            if blocker := self.blocker(job):
                if blocker.cause == "requirement" and blocker.remedy:
                    waiting[self.rules.holdings[blocker.remedy.holding].siblings].append(job)
                continue
            self.possible.add(job)
            self._renewable.update(resource for resource, _ in job.reward if job.net(resource) > 0)
            if job.to_level:
                self._raise(job)
                self._chain_population[job.holding] += job.population
                holding = self.rules.holdings[job.holding]
                jobs += [*holding.jobs[job.to_level : job.to_level + 1], *waiting.pop(holding.siblings, ())]
        return len(self.possible) > size

    def _raise(self, job: Job) -> None:
        self._best[job.holding], gain = climb(self.rules, self._best[job.holding], job)
        gain.apply(self.totals)
        self.levels[job.holding] = job.to_level
        self._has_new_totals |= any(gain)

    def _range(self, job: Job) -> Blocker | None:
        rules = self.rules
        for need in job.requires:
            holding, wanted = rules.holdings[need.holdings[0]], requirement_name(rules, need)
            if need.low > holding.top or need.copies > len(need.holdings):
                has = f"its top level is {holding.top}" if need.low > holding.top else "it has fewer copies"
                return Blocker(job, "range", f"{job.full_name} requires {wanted}, and {has}", need=need)
            if need.high == NO_LIMIT:
                continue
            # What is under way may still be below the range's end when the job starts.
            level = start = sorted(self.castle.owned[number] for number in need.holdings)[need.copies - 1]
            if len(need.holdings) == 1:
                earlier = Needs(self.prerequisites, dict.fromkeys(self.prerequisites.of(job), 1)).counts
                level = max([start, *(each.to_level for each in earlier if each.holding in need.holdings)])
            if max(level, need.low) > need.high:
                when = "from the start" if level == start else "by then"
                detail = f"{job.full_name} requires {wanted}, and {holding.id} is at {level} {when}"
                return Blocker(job, "range", detail, need=need)
        return None

    def _cost(self, job: Job) -> Blocker | None:
        blockers = (self.too_much(job, resource, cost, f"{job.name} costs") for resource, cost in job.cost)
        return next(filter(None, blockers), None)

    def _crew(self, job: Job) -> Blocker | None:
        if job.kind != MISSION:
            return None
        rules, plenty = self.rules, sum(count for count, _ in job.places)
        army = [plenty if unit in self.possible else self._army(unit.index) for unit in rules.units]
        crews = rules.economy.missions[job.index].crews
        for crew, (_, units), empty in zip(crews, job.places, fill(job.places, army)[1], strict=True):
            if empty:
                detail = f"{job.name} needs {crew.count:,} {crew.name}"
                return Blocker(job, "crew", detail, rules.units[units[0]])
        return None

    def _army(self, unit: int) -> int:
        return self.prerequisites.owned[self.rules.first_unit + unit]

    def _housing(self, job: Job) -> Blocker | None:
        recruits = (
            max(0, count - sum(map(self._army, units)))
            * min(self.rules.units[unit].population for unit in units)
            for count, units in job.places
        )
        taken = job.population + sum(recruits)
        if not taken:
            return None
        taken += self.castle.population + (self._chain_population[job.holding] if job.to_level else 0)
        verb = {MISSION: "staffing", RESEARCH: "researching", TRAIN: "training"}.get(job.kind, "reaching")
        return self.crowded(job, taken, f"{verb} {job.name} takes")

    def _first_source(self, job: Job) -> Blocker | None:
        """The first source of a resource must be paid for out of the opening stock, with all that it needs."""
        added = {slot for slot, gain in job.change.adds if gain > 0}
        given = {source.resource for source, slot in self.rules.effects.sources.items() if slot in added}
        given.update(resource for resource, _ in job.reward if job.net(resource) > 0)
        for resource in sorted(given):
            if not self.is_renewable(resource):
                fixed = ((units[0], count) for count, units in job.places if len(units) == 1)
                recruits = {self.rules.units[unit]: count - self._army(unit) for unit, count in fixed}
                wanted = {job: 1} | {unit: count for unit, count in recruits.items() if count > 0}
                cost = Needs(self.prerequisites, wanted).bill()[resource]
                if blocker := self.short_of(job, resource, cost, f"{job.name} and all that it needs cost"):
                    return blocker
        return None

    def _first_with_more(self, *slots: int) -> Job | None:
        """The first level out of reach that would add to one of these totals."""
        if self._is_growing:  # only a final blocker is shown, and this search is slow
            return None
        for holding, best, level in zip(self.rules.holdings, self._best, self.levels, strict=True):
            for job in holding.jobs[level:] if holding.kind != TRAIN else ():
                if any(
                    slot in slots and gain > 0 for slot, gain in holding.gives[job.to_level].after(best).adds
                ):
                    return job
        return None


def _before(remedy: Job | None) -> str:
    return f" before {remedy.name}" if remedy else ""

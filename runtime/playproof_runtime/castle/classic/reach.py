"""What a castle could ever start, judged generously, so that whatever falls outside is proven impossible."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from playproof_runtime.castle.classic.needs import Needs, prerequisites
from playproof_runtime.castle.classic.rules import BUILD, MISSION, RESEARCH, TRAIN, Job, Rules
from playproof_runtime.castle.play.staffing import fill

Cause = Literal["requirement", "range", "store", "source", "housing", "crew"]


def amount(rules: Rules, grains: int) -> str:
    whole, hundredths = divmod(grains * 100 // rules.grains, 100)
    return f"{whole:,}.{hundredths:02}".rstrip("0") if hundredths else f"{whole:,}"


def level_range(rules: Rules, building: int, lowest: int, highest: int) -> str:
    name = rules.economy.buildings[building].id
    return f"{name} {lowest}" if highest >= len(rules.upgrades[building]) else f"{name} {lowest}..{highest}"


@dataclass(frozen=True)
class Blocker:
    """Why `job` can never start. `remedy` would lift it, but is out of reach itself."""

    job: Job
    cause: Cause
    detail: str
    remedy: Job | None = None
    resource: int | None = None


class Reach:
    """Grows the set of possible jobs until nothing more fits. Time is free, and nothing else is spent."""

    def __init__(self, rules: Rules, *, missions: bool = True) -> None:
        self.rules = rules
        self.missions = rules.missions if missions else ()
        self.possible: set[Job] = set()
        self.levels = list(rules.start.levels)
        self.caps = [0] * len(rules.resources)
        self.housing = 0
        self.renewable = [False] * len(rules.resources)
        self._best = [([0] * len(rules.resources), [0]) for _ in rules.upgrades]
        self._chain_population = [0] * len(rules.upgrades)
        for building, level in enumerate(self.levels):
            self._count_output(building, level)
        self._opening_stock = [
            min(stock, cap) if capped else stock
            for stock, cap, capped in zip(rules.start_stock, self.caps, rules.capped, strict=True)
        ]
        while self._grow():
            pass

    def frontier(self) -> Iterator[Job]:
        """The impossible jobs; of a building's levels, only the first."""
        rules = self.rules
        for upgrades, level in zip(rules.upgrades, self.levels, strict=True):
            yield from upgrades[level : level + 1]
        techs = (job for job in rules.techs if not rules.start.techs[job.index])
        yield from (job for job in (*techs, *rules.units, *self.missions) if job not in self.possible)

    def blocker(self, job: Job) -> Blocker | None:
        if job.queue == BUILD and job.level > self.levels[job.index] + 1:
            first = self.rules.upgrades[job.index][self.levels[job.index]]
            return Blocker(job, "requirement", f"{job.name} comes after {first.name}", first)
        for earlier in prerequisites(self.rules, job):
            if earlier not in self.possible:
                return Blocker(job, "requirement", f"{job.name} requires {earlier.name}", earlier)
        return (
            self._range(job) or self._cost(job) or self._crew(job) or self._housing(job) or self._stake(job)
        )

    def short_of(self, job: Job, resource: int, cost: int, subject: str) -> Blocker | None:
        """The blocker if `cost` is more than the opening stock of something that never comes in."""
        if self.renewable[resource] or cost <= self._opening_stock[resource]:
            return None
        rules, name = self.rules, self.rules.resources[resource]
        sources = [
            *(up for ups, outputs in zip(rules.upgrades, rules.outputs, strict=True) for up in ups
              if outputs[up.level].rates[resource] and up.level > self.levels[up.index]),
            *(mission for mission in self.missions if mission.net(resource) > 0),
        ]  # fmt: skip
        remedy = sources[0] if sources else None
        gives = f"nothing gives {name}" + (f" before {remedy.name}" if remedy else "")
        opening = amount(rules, self._opening_stock[resource])
        detail = f"{subject} {amount(rules, cost)} {name}, the castle starts with {opening}, and {gives}"
        return Blocker(job, "source", detail, remedy, resource)

    def crowded(self, job: Job, population: int, subject: str) -> Blocker | None:
        """The blocker if `population` is more than can ever be housed."""
        if population <= self.housing:
            return None
        remedy = self._first_with_more(self.rules.housing)
        name = self.rules.economy.population
        detail = f"{subject} {population:,} {name} in all, and housing holds {self.housing:,} at most"
        return Blocker(job, "housing", detail + (f" before {remedy.name}" if remedy else ""), remedy)

    def _grow(self) -> bool:
        size = len(self.possible)
        for job in list(self.frontier()):
            run: Sequence[Job] = (
                self.rules.upgrades[job.index][job.level - 1 :] if job.queue == BUILD else [job]
            )
            for step in run:
                if self.blocker(step):
                    break
                self._admit(step)
        return len(self.possible) > size

    def _admit(self, job: Job) -> None:
        self.possible.add(job)
        if job.queue == BUILD:
            self.levels[job.index] = job.level
            self._chain_population[job.index] += job.population
            self._count_output(job.index, job.level)
        for resource, _ in job.reward:
            self.renewable[resource] |= job.net(resource) > 0

    def _count_output(self, building: int, level: int) -> None:
        output = self.rules.outputs[building][level]
        capacities, housing = self._best[building]
        for resource, capacity in enumerate(output.capacities):
            gain = max(0, capacity - capacities[resource])
            capacities[resource] += gain
            self.caps[resource] += gain
            self.renewable[resource] |= output.rates[resource] > 0
        self.housing += max(0, output.housing - housing[0])
        housing[0] = max(housing[0], output.housing)

    def _range(self, job: Job) -> Blocker | None:
        rules = self.rules
        for building, lowest, highest in job.levels:
            top, name = len(rules.upgrades[building]), rules.economy.buildings[building].id
            if lowest > top:
                return Blocker(
                    job, "range", f"{job.name} requires {name} {lowest}, and its top level is {top}"
                )
            if highest >= top:
                continue
            level = Needs(rules, dict.fromkeys(prerequisites(rules, job), 1)).levels()[building]
            if max(level, lowest) > highest:
                when = "from the start" if level == rules.start.levels[building] else "by then"
                wanted = level_range(rules, building, lowest, highest)
                return Blocker(job, "range", f"{job.name} requires {wanted}, and {name} is at {level} {when}")
        return None

    def _cost(self, job: Job) -> Blocker | None:
        rules = self.rules
        for resource, cost in job.cost:
            if rules.capped[resource] and cost > self.caps[resource]:
                remedy = self._first_with_more([by_level[resource] for by_level in rules.capacities])
                detail = (
                    f"{job.name} costs {amount(rules, cost)} {rules.resources[resource]}, "
                    f"and the store holds {amount(rules, self.caps[resource])} at most"
                )
                detail += f" before {remedy.name}" if remedy else ""
                return Blocker(job, "store", detail, remedy, resource)
            if blocker := self.short_of(job, resource, cost, f"{job.name} costs"):
                return blocker
        return None

    def _crew(self, job: Job) -> Blocker | None:
        if job.queue != MISSION:
            return None
        rules, plenty = self.rules, sum(count for count, _ in job.places)
        army = [plenty if unit in self.possible else rules.start.units[unit.index] for unit in rules.units]
        crews = rules.economy.missions[job.index].crews
        for crew, (_, units), empty in zip(crews, job.places, fill(job.places, army)[1], strict=True):
            if empty:
                detail = f"{job.name} needs {crew.count:,} {crew.name}"
                return Blocker(job, "crew", detail, rules.units[units[0]])
        return None

    def _housing(self, job: Job) -> Blocker | None:
        taken = job.population + self._crew_population(job)
        if not taken:
            return None
        taken += self.rules.castle.population_used
        if job.queue == BUILD:
            return self.crowded(job, taken + self._chain_population[job.index], f"reaching {job.name} takes")
        verb = {MISSION: "staffing", RESEARCH: "researching", TRAIN: "training"}[job.queue]
        return self.crowded(job, taken, f"{verb} {job.name} takes")

    def _crew_population(self, job: Job) -> int:
        """No more than the population of the units that a mission still needs trained."""
        rules = self.rules
        return sum(
            max(0, count - sum(rules.start.units[unit] for unit in units))
            * min(rules.units[unit].population for unit in units)
            for count, units in job.places
        )

    def _stake(self, job: Job) -> Blocker | None:
        """The first source of a resource must be paid for out of the opening stock, with all that it needs."""
        if all(self.renewable):
            return None
        rates = self.rules.outputs[job.index][job.level].rates if job.queue == BUILD else None
        for resource, renewable in enumerate(self.renewable):
            if not renewable and (rates[resource] if rates else job.net(resource)) > 0:
                cost = Needs(self.rules, {job: 1} | self._recruits(job)).bill()[resource]
                if blocker := self.short_of(job, resource, cost, f"{job.name} and all that it needs cost"):
                    return blocker
        return None

    def _recruits(self, job: Job) -> dict[Job, int]:
        """The units that a mission cannot do without, and that the castle does not start with."""
        fixed = ((units[0], count) for count, units in job.places if len(units) == 1)
        lacking = ((unit, count - self.rules.start.units[unit]) for unit, count in fixed)
        return {self.rules.units[unit]: count for unit, count in lacking if count > 0}

    def _first_with_more(self, room: Sequence[Sequence[int]]) -> Job | None:
        """The first level out of reach that would add room. `room` is by building and level."""
        for upgrades, by_level, reached in zip(self.rules.upgrades, room, self.levels, strict=True):
            for job in upgrades[reached:]:
                if by_level[job.level] > by_level[reached]:
                    return job
        return None

"""What a castle will have once its running jobs end, and what it still owes to its targets."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.castle.classic.planner.survey import Survey
from playproof_runtime.castle.classic.rules import Job
from playproof_runtime.castle.classic.state import Castle


class Ledger:
    """`future` is a castle in which every job ends as it starts; only its buildings, techs and army count.

    `bill` (by resource), `load` (seconds, by queue) and `population` are for needed jobs that have not started.
    """

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.rules = survey.rules
        self.future = Castle(survey.rules)
        self.owed = dict(survey.needs.counts)
        self.bill = survey.needs.bill()
        self.population = survey.needs.population() - self.future.population
        self.load = [0] * 4
        for job, count in self.owed.items():
            self.load[job.queue] += job.seconds * count

    def note_start(self, job: Job) -> None:
        self.future.complete(job)
        if job in self.owed:
            self.owed[job] -= 1
            if not self.owed[job]:
                del self.owed[job]
            for resource, amount in job.cost:
                self.bill[resource] -= amount
            self.load[job.queue] -= job.seconds
            self.population -= job.population

    def next_level(self, building: int) -> Job:
        return self.rules.upgrades[building][self.future.levels[building]]

    def owed_next(self) -> Iterator[Job]:
        """The needed jobs that have not started; of a building's levels, only the next."""
        levels, rules = self.future.levels, self.rules
        for building, needed in enumerate(self.survey.needed_levels):
            if levels[building] < needed:
                yield rules.upgrades[building][levels[building]]
        yield from (rules.techs[tech] for tech in self.survey.needed_techs if not self.future.techs[tech])
        yield from (job for job in rules.units if job in self.owed)

    def rises(self, buildings: dict[int, list[Job | None]]) -> list[Job]:
        """The next upgrade of each building that would give more."""
        levels = self.future.levels
        return [job for building, by_level in buildings.items() if (job := by_level[levels[building]])]

    def chain(self, job: Job) -> list[Job]:
        """The upgrades and techs still to start before a job can; with itself, if it is one."""
        chain, future = self.survey.chain(job), self.future
        jobs = [self.rules.techs[tech] for tech in chain.techs if not future.techs[tech]]
        for building, level in chain.levels:
            jobs += self.rules.upgrades[building][future.levels[building] : level]
        return jobs

"""What every plan must buy: the targets, all that they require, and the stores and housing that those force."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from playproof_runtime.castle.classic.rules import BUILD, RESEARCH, Job, Rules


def prerequisites(rules: Rules, job: Job) -> Iterator[Job]:
    """The upgrades and techs that a job directly requires, without those that the castle starts with."""
    start = rules.start
    if job.queue == BUILD and job.level - 1 > start.levels[job.index]:
        yield rules.upgrades[job.index][job.level - 2]
    for building, lowest, _ in job.levels:
        if start.levels[building] < lowest <= len(rules.upgrades[building]):
            yield rules.upgrades[building][lowest - 1]
    yield from (rules.techs[tech] for tech in job.techs if not start.techs[tech])


def target_jobs(rules: Rules) -> dict[Job, int]:
    """The job that completes each unmet target, and how many times it must run."""
    start, targets = rules.start, rules.targets
    jobs = {
        upgrades[wanted - 1]: 1
        for upgrades, level, wanted in zip(rules.upgrades, start.levels, targets.levels, strict=True)
        if wanted > level
    }
    jobs |= {job: 1 for job in rules.techs if targets.techs[job.index] and not start.techs[job.index]}
    missing = ((job, targets.units[job.index] - start.units[job.index]) for job in rules.units)
    return jobs | {job: count for job, count in missing if count > 0}


class Needs:
    """`counts` holds each job that the wanted ones cannot do without; `wanted_by` says which job asked for it."""

    def __init__(self, rules: Rules, wanted: dict[Job, int]) -> None:
        self.rules = rules
        self.counts = dict(wanted)
        self.wanted_by: dict[Job, Job] = {}
        self._add_prerequisites(wanted)

    def with_room(self) -> Needs:
        """Adds the store and housing levels without which the jobs could not start, whatever else is built."""
        size = 0
        while size < len(self.counts):
            size = len(self.counts)
            for resource, (cost, job) in self._dearest().items():
                self._force([by_level[resource] for by_level in self.rules.capacities], cost, job)
            if job_with_people := next((job for job in self.counts if job.population), None):
                self._force(self.rules.housing, self.population(), job_with_people)
        return self

    def population(self) -> int:
        """The population in use once all has started."""
        taken = sum(job.population * count for job, count in self.counts.items())
        return self.rules.castle.population_used + taken

    def bill(self) -> list[int]:
        bill = [0] * len(self.rules.resources)
        for job, count in self.counts.items():
            for resource, amount in job.cost:
                bill[resource] += amount * count
        return bill

    def levels(self) -> list[int]:
        levels = list(self.rules.start.levels)
        for job in self.counts:
            if job.queue == BUILD and job.level > levels[job.index]:
                levels[job.index] = job.level
        return levels

    def techs(self) -> list[int]:
        return sorted(job.index for job in self.counts if job.queue == RESEARCH)

    def _add_prerequisites(self, jobs: Iterable[Job]) -> None:
        unvisited = list(jobs)
        for job in unvisited:
            for earlier in prerequisites(self.rules, job):
                if earlier not in self.counts:
                    self.counts[earlier] = 1
                    self.wanted_by[earlier] = job
                    unvisited.append(earlier)

    def _dearest(self) -> dict[int, tuple[int, Job]]:
        dearest: dict[int, tuple[int, Job]] = {}
        for job in self.counts:
            for resource, amount in job.cost:
                if resource not in dearest or amount > dearest[resource][0]:
                    dearest[resource] = amount, job
        return dearest

    def _force(self, room: Sequence[Sequence[int]], amount: int, reason: Job) -> None:
        """Each building must supply what the others, at their very best, cannot. `room` is by building and level."""
        start = self.rules.start.levels
        best = [max(by_level[level:]) for by_level, level in zip(room, start, strict=True)]
        spare = sum(best) - amount
        for building, by_level in enumerate(room):
            share = best[building] - spare
            if spare >= 0 and by_level[start[building]] < share:
                level = next(at for at in range(start[building], len(by_level)) if by_level[at] >= share)
                job = self.rules.upgrades[building][level - 1]
                if job not in self.counts:
                    self.counts[job] = 1
                    self.wanted_by[job] = reason
                    self._add_prerequisites([job])


def needs_of(rules: Rules) -> Needs:
    return Needs(rules, target_jobs(rules)).with_room()

"""Prerequisites worked backwards: from a job that is wanted to the jobs that can be started for it."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.castle.classic.planner.ledger import Ledger
from playproof_runtime.castle.classic.planner.roster import crew_from
from playproof_runtime.castle.classic.rules import BUILD, MISSION, Job
from playproof_runtime.castle.classic.state import Castle

_MAX_DEPTH = 150


class Steps:
    """For one decision. `starved` gathers the resources that are lacking and that only missions give now."""

    def __init__(self, castle: Castle, ledger: Ledger) -> None:
        self._castle = castle
        self._ledger = ledger
        self._known: dict[Job, list[Job] | None] = {}
        self.starved: list[int] = []

    def towards(self, job: Job, depth: int = 0) -> list[Job] | None:
        """Jobs that wait only for a queue, for resources or for work under way. None if there is no way."""
        if job.queue == BUILD:
            job = self._ledger.next_level(job.index)
        if job not in self._known and depth < _MAX_DEPTH:
            self._known[job] = None  # so that a job that leads back to itself is no way
            self._known[job] = self._work_back(job, depth + 1)
        return self._known.get(job)

    def _work_back(self, job: Job, depth: int) -> list[Job] | None:
        steps: list[Job] = []
        for ways in self._obstacles(job):
            found = self._first_way(ways, depth)
            if found is None:
                return None
            steps += found
        if not steps and job.population:
            return self._first_way(self._houses_first(job), depth) or [job]
        return list(dict.fromkeys(steps)) or [job]

    def _first_way(self, ways: list[Job], depth: int) -> list[Job] | None:
        for way in ways if len(ways) < 2 else sorted(ways, key=self._chain_cost):
            if steps := self.towards(way, depth):
                return steps
        return None

    def _chain_cost(self, job: Job) -> int:
        return sum(amount for step in {job, *self._ledger.chain(job)} for _, amount in step.cost)

    def _obstacles(self, job: Job) -> Iterator[list[Job]]:
        """For each thing in the way, the jobs of which any one would help."""
        ledger = self._ledger
        future, survey, rules = ledger.future, ledger.survey, ledger.rules
        for building, lowest, highest in job.levels:
            if future.levels[building] > highest:
                yield []
            elif future.levels[building] < lowest:
                yield [ledger.next_level(building)]
        for tech in job.techs:
            if not future.techs[tech]:
                yield [rules.techs[tech]]
        for due in survey.due_before.get(job, ()):
            if due in ledger.owed:
                yield [due]
        if job.queue == MISSION and crew_from(job, future.army) is None:
            yield from [[unit] for unit in survey.recruits([job], future.army) or ()] or [[]]
        if job.population and self._castle.population + job.population > future.housing:
            yield ledger.rises(survey.houses)
        for resource, amount in job.cost:
            cap = future.caps[resource]
            if cap is not None and amount > cap:
                yield ledger.rises(survey.stores[resource])
            elif not future.rates[resource] and amount > self._castle.stock[resource]:
                yield from self._sources(resource)

    def _sources(self, resource: int) -> Iterator[list[Job]]:
        ledger = self._ledger
        if resource not in self.starved:
            self.starved.append(resource)
        missions = [job for job in ledger.survey.missions if job.net(resource) > 0]
        future = ledger.future
        if not any(
            job.is_free and future.unlocked(job) and future.crew_for(job) is not None for job in missions
        ):
            yield [*ledger.rises(ledger.survey.producers[resource]), *missions]

    def _houses_first(self, job: Job) -> list[Job]:
        """Housing may take population itself, so a job must not use up the room that the next house needs."""
        ledger = self._ledger
        free = ledger.future.housing - self._castle.population - job.population
        if free >= ledger.population - (job.population if job in ledger.owed else 0):
            return []
        houses = ledger.rises(ledger.survey.houses)
        for house in houses:
            if sum([step.population for step in ledger.chain(house) if step is not job]) <= free:
                return []
        return houses

"""What a castle could invest in: producers, bonus techs and missions, each with its whole chain of prerequisites."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playproof_runtime.castle.classic.planner.ledger import Ledger
from playproof_runtime.castle.classic.planner.roster import crew_from, is_open
from playproof_runtime.castle.classic.rules import BUILD, HOUR, TRAIN, Job


class Outlay(NamedTuple):
    cost: list[int]  # by resource
    seconds: list[int]  # by queue
    population: int


class Project(NamedTuple):
    """`extra` is the part of the outlay that no target needs; None if there is no such part."""

    goal: Job
    jobs: dict[Job, int]
    outlay: Outlay
    extra: Outlay | None
    hourly_gain: list[int]
    training_gain: int  # seconds of training gained each hour


class Projects:
    """Follows a ledger. A project is worked out again only when a job that bears on it starts."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.survey = ledger.survey
        self.rules = ledger.rules
        self._upgrades: dict[Job, Project] = {}
        self._missions: list[Project] | None = None
        self._closes: dict[Job, bool] = {}
        self._mission_income: list[int] | None = None

    def mission_income(self) -> list[int]:
        if self._mission_income is None:
            future = self.ledger.future
            self._mission_income = self.survey.rosters.income(future.levels, future.techs, future.army)
        return self._mission_income

    def note_start(self, job: Job) -> None:
        self._upgrades = {
            goal: project for goal, project in self._upgrades.items() if job not in project.jobs
        }
        if job.queue != BUILD or job.index in self.survey.gates:
            self._missions = self._mission_income = None
            self._closes.clear()
        elif self._missions and any(job in project.jobs for project in self._missions):
            self._missions = [self._without(project, job) for project in self._missions]

    def upgrades(self) -> Iterator[Project]:
        for job in self.ledger.rises(self.survey.earners):
            if job not in self._upgrades:
                self._upgrades[job] = self._upgrade(job)
            yield self._upgrades[job]
        future, scale = self.ledger.future, self.rules.bonus_scale
        for job in self.survey.bonus_techs:
            if not future.techs[job.index]:
                if job not in self._upgrades:
                    self._upgrades[job] = self._project(job, dict.fromkeys(self.ledger.chain(job), 1), [])
                gain = [rate * HOUR * self.rules.bonuses[job.index] // scale for rate in future.rates]
                yield self._upgrades[job]._replace(hourly_gain=gain)

    def missions(self) -> list[Project]:
        if self._missions is None:
            self._missions = [project for job in self.survey.missions for project in self._mission(job)]
        return self._missions

    def closes_mission(self, job: Job) -> bool:
        """Whether the army would earn less of something after this upgrade."""
        if job.queue != BUILD or job.index not in self.survey.gates:
            return False
        if job not in self._closes:
            future = self.ledger.future
            levels = list(future.levels)
            levels[job.index] = job.level
            after = self.survey.rosters.income(levels, future.techs, future.army)
            self._closes[job] = any(new < old for new, old in zip(after, self.mission_income(), strict=True))
        return self._closes[job]

    def _upgrade(self, job: Job) -> Project:
        outputs = self.rules.outputs[job.index]
        now, then = outputs[self.ledger.future.levels[job.index]], outputs[job.level]
        gain = [(new - old) * HOUR for new, old in zip(then.rates, now.rates, strict=True)]
        training = int((then.training_bonus - now.training_bonus) * HOUR) if then.training_bonus else 0
        return self._project(job, dict.fromkeys(self.ledger.chain(job), 1), gain, training)

    def _mission(self, job: Job) -> Iterator[Project]:
        """Opening a mission for the army to take turns on, and also staffing it beside those that stay open."""
        future, rosters = self.ledger.future, self.survey.rosters
        if any(future.levels[building] > highest for building, _, highest in job.levels):
            return
        if rosters.worth[job] <= 0 or self._crew_cost(job) > sum(self.ledger.bill):
            return
        jobs = dict.fromkeys(self.ledger.chain(job), 1)
        levels, techs = self._after(jobs)
        if not is_open(job, levels, techs):
            return
        if jobs and crew_from(job, future.army) is not None:
            yield self._mission_project(job, jobs, rosters.income(levels, techs, future.army))
        roster = rosters.best(levels, techs, future.army)
        if job in roster or not (units := self.survey.recruits([*roster, job], future.army)):
            return
        for unit in units:
            jobs = jobs | dict.fromkeys(self.ledger.chain(unit), 1)
        levels, techs = self._after(jobs)
        if is_open(job, levels, techs):
            army = [
                count + units.get(unit, 0) for unit, count in zip(self.rules.units, future.army, strict=True)
            ]
            yield self._mission_project(job, jobs | units, rosters.income(levels, techs, army))

    def _mission_project(self, job: Job, jobs: dict[Job, int], income: list[int]) -> Project:
        return self._project(
            job, jobs, [new - old for new, old in zip(income, self.mission_income(), strict=True)]
        )

    def _crew_cost(self, mission: Job) -> int:
        """Roughly what its crew adds to the bill: enough to pass quickly over missions that are far too grand."""
        army, wanted = self.ledger.future.army, self.rules.targets.units
        return sum(
            (count - max(army[unit], wanted[unit])) * amount
            for unit, count in mission.fixed_crew or ()
            if count > max(army[unit], wanted[unit])
            for _, amount in self.rules.units[unit].cost
        )

    def _after(self, jobs: dict[Job, int]) -> tuple[list[int], list[bool]]:
        levels, techs = list(self.ledger.future.levels), list(self.ledger.future.techs)
        for job in jobs:
            if job.queue == BUILD:
                levels[job.index] = max(levels[job.index], job.level)
            elif job.queue != TRAIN:
                techs[job.index] = True
        return levels, techs

    def _without(self, project: Project, started: Job) -> Project:
        if started not in project.jobs:
            return project
        jobs = {job: count for job, count in project.jobs.items() if job is not started}
        return self._project(project.goal, jobs, project.hourly_gain)

    def _project(self, goal: Job, jobs: dict[Job, int], gain: list[int], training: int = 0) -> Project:
        owed = self.ledger.owed
        extra = {job: count - owed.get(job, 0) for job, count in jobs.items() if count > owed.get(job, 0)}
        return Project(goal, jobs, self._outlay(jobs), self._outlay(extra) if extra else None, gain, training)

    def _outlay(self, jobs: dict[Job, int]) -> Outlay:
        cost, seconds, population = [0] * len(self.rules.resources), [0] * 4, 0
        for job, count in jobs.items():
            for resource, amount in job.cost:
                cost[resource] += amount * count
            seconds[job.queue] += job.seconds * count
            population += job.population * count
        return Outlay(cost, seconds, population)

"""Sending idle units on the missions that help most now."""

from __future__ import annotations

from collections.abc import Callable
from operator import mul

from playproof_runtime.castle.classic.planner.outlook import ONE, Outlook
from playproof_runtime.castle.classic.planner.roster import best_roster, crew_from
from playproof_runtime.castle.classic.planner.sketch import Sketch
from playproof_runtime.castle.classic.planner.survey import Survey
from playproof_runtime.castle.classic.rules import Job

_AWAITED = 4  # how much more a resource counts while the next job waits for it


class Dispatcher:
    """`contested` says whether the army has more paying missions than it can staff."""

    def __init__(self, castle: Sketch, survey: Survey) -> None:
        self._castle = castle
        self._survey = survey
        self._seen: object = None
        self._open: list[Job] = []
        self.contested = False

    def dispatch(
        self, outlook: Outlook, awaited: Job | None, starved: list[int], may_spend: Callable[[Job], bool]
    ) -> list[int]:
        """Starts missions. Returns the times at which one that pays could start, if nothing else happens."""
        castle = self._castle
        missions = self._open_missions()
        self.contested = False
        if len(missions) > 1 or (missions and not _repeats(missions[0])):
            prices = self._prices(outlook, awaited, starved)
            worth = {job: sum(map(mul, self._survey.hourly[job], prices)) for job in missions}
            missions = [job for job in missions if worth[job] > 0]
            ready = {job: worth[job] for job in missions if self._is_ready(job, starved, may_spend)}
            roster = best_roster(ready, castle.army)
            self.contested = len(roster) < len(ready)
        else:
            roster = missions
        for job in roster:
            if castle.ready_at[job.index] <= castle.now and castle.obstacle(job) is None:
                castle.start(job, castle.crew_for(job) or ())
        castle.standing = [job for job in roster if _repeats(job) and castle.ready_at[job.index] > castle.now]
        return [time for job in missions if not _repeats(job) and (time := self._chance(job))]

    def _open_missions(self) -> list[Job]:
        castle = self._castle
        state = [castle.levels[building] for building in self._survey.gates], castle.techs[:], castle.army[:]
        if state != self._seen:
            self._seen = state
            self._open = [
                job
                for job in self._survey.missions
                if castle.unlocked(job) and crew_from(job, castle.army) is not None
            ]
        return self._open

    def _prices(self, outlook: Outlook, awaited: Job | None, starved: list[int]) -> list[int]:
        castle = self._castle
        scale = max(outlook.income) * ONE
        prices = [
            (now + lasting + 1) * scale // max(income, castle.rules.grains)
            for now, lasting, income in zip(
                outlook.scarcity, outlook.lasting_scarcity, outlook.income, strict=True
            )
        ]
        for resource, amount in awaited.cost if awaited else ():
            if castle.stock[resource] < amount:
                prices[resource] *= _AWAITED
        for resource in reversed(starved):
            prices[resource] = max(prices) * ONE
        return prices

    def _is_ready(self, job: Job, starved: list[int], may_spend: Callable[[Job], bool]) -> bool:
        """Whether a mission is running, or could start once it had its crew."""
        castle = self._castle
        if castle.ready_at[job.index] > castle.now:
            return castle.ready_at[job.index] - job.cooldown > castle.now
        if job.is_free:
            return True
        if not castle.can_pay(job) or (
            job.population and castle.population + job.population > castle.housing
        ):
            return False
        return any(job.net(resource) > 0 for resource in starved) or may_spend(job)

    def _chance(self, job: Job) -> int | None:
        castle = self._castle
        if castle.ready_at[job.index] > castle.now:
            return castle.ready_at[job.index]
        times = [castle.time_of(*cost) for cost in job.cost if castle.stock[cost[0]] < cost[1]]
        return None if None in times else max(filter(None, times), default=None)


def _repeats(job: Job) -> bool:
    return job.is_free and not job.cooldown

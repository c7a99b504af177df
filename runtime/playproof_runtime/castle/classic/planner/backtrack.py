"""The last resort: a search over orders of purchase that ignores speed, for goals with narrow ways through."""

from __future__ import annotations

from collections.abc import Iterator
from operator import ge

from playproof_runtime.castle.classic.needs import Needs
from playproof_runtime.castle.classic.planner.attempt import MAX_ACTIONS
from playproof_runtime.castle.classic.planner.sketch import Sketch
from playproof_runtime.castle.classic.planner.survey import Survey
from playproof_runtime.castle.classic.rules import BUILD, TRAIN, Job

_MAX_PURCHASES = 5000
_GATHERING_ROUNDS = 4


class Backtrack:
    """Buys one thing at a time, and takes a purchase back when it leads nowhere."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._rules = rules = survey.rules
        self._helpful = Needs(rules, self._helpers()).counts
        wanted = Needs(rules, {**self._helpful, **survey.needs.counts})
        self._levels, self._most = wanted.levels(), wanted.bill()
        self._others = [job for job in wanted.counts if job.queue != BUILD]
        self._mission_runs = 0

    def search(self) -> Sketch | None:
        return self._search(targets_first=True) or self._search(targets_first=False)

    def _helpers(self) -> dict[Job, int]:
        """Whatever could bring in, store or house something."""
        survey = self._survey
        groups = (survey.houses, *survey.stores, *survey.producers)
        helpers = {job: 1 for group in groups for by_level in group.values() for job in by_level if job}
        for mission in survey.missions:
            helpers |= dict.fromkeys(Needs(self._rules, {mission: 1}).counts.keys() - {mission}, 1)
            for unit in (self._rules.units[unit] for _, units in mission.places for unit in units):
                helpers[unit] = max(helpers.get(unit, 0), sum(count for count, _ in mission.places))
        jobs = sorted(
            helpers.keys() & survey.reach.possible, key=lambda job: (job.queue, job.index, job.level)
        )
        return {job: helpers[job] for job in jobs}

    def _search(self, targets_first: bool) -> Sketch | None:
        seen: dict[tuple[int, ...], list[list[int]]] = {}
        stack = [self._successors(Sketch(self._rules), targets_first)]
        self._mission_runs = 0
        for _ in range(_MAX_PURCHASES + len(self._survey.needs.counts)):
            while stack and (castle := next(stack[-1], None)) is None:
                stack.pop()
            if not stack or castle is None:
                break
            if castle.finish is not None:
                return castle
            # What is produced can be had again by waiting, so only the other stocks tell two castles apart.
            scarce = [0 if rate else stock for stock, rate in zip(castle.stock, castle.rates, strict=True)]
            rivals = seen.setdefault((*castle.levels, *castle.techs, *castle.army, castle.population), [])
            if not any(all(map(ge, rival, scarce)) for rival in rivals) and not self._is_lost(castle):
                rivals.append(scarce)
                stack.append(self._successors(castle, targets_first))
        return None

    def _owed(self, castle: Sketch, job: Job) -> int:
        count = self._survey.needs.counts.get(job, 0)
        if job.queue == TRAIN:
            return max(0, count + self._rules.start.units[job.index] - castle.army[job.index])
        return count if (castle.levels[job.index] < job.level if job.level else castle.is_next(job)) else 0

    def _is_lost(self, castle: Sketch) -> bool:
        owed = {job: count for job in self._survey.needs.counts if (count := self._owed(castle, job))}
        population = sum(job.population * count for job, count in owed.items())
        if population and castle.population + population > self._survey.reach.housing:
            return True
        for resource, renewable in enumerate(self._survey.reach.renewable):
            if (
                not renewable
                and castle.stock[resource] + sum(j.net(resource) * n for j, n in owed.items()) < 0
            ):
                return True
        return any(castle.levels[building] > highest for job in owed for building, _, highest in job.levels)

    def _successors(self, castle: Sketch, targets_first: bool) -> Iterator[Sketch]:
        levels = zip(self._rules.upgrades, castle.levels, self._levels, strict=True)
        jobs = [upgrades[level] for upgrades, level, most in levels if level < most]
        jobs += [
            job
            for job in self._others
            if job.queue != TRAIN
            or self._owed(castle, job)
            or castle.army[job.index] < self._helpful.get(job, 0)
        ]
        preferred = (lambda job: self._owed(castle, job) > 0) if targets_first else self._helpful.__contains__
        for job in sorted(jobs, key=lambda job: (self._may_cut_income(job), not preferred(job))):
            if castle.obstacle(job) in (None, "insufficient"):
                for hoard in (False, True)[
                    : 1 + (self._may_cut_income(job) or self._spends_stake(castle, job))
                ]:
                    if self._buy(after := castle.copy(), job, hoard):
                        yield after

    def _may_cut_income(self, job: Job) -> bool:
        if job.queue != BUILD:
            return False
        before, after = self._rules.outputs[job.index][job.level - 1 : job.level + 1]
        ranges = (limits for mission in self._survey.missions for limits in mission.levels)
        closes = any(building == job.index and highest == job.level - 1 for building, _, highest in ranges)
        return closes or any(old and not new for old, new in zip(before.rates, after.rates, strict=True))

    def _spends_stake(self, castle: Sketch, job: Job) -> bool:
        """Whether it spends something that is not produced, and that a mission takes to bring in more."""
        stakes = {resource for mission in self._survey.missions for resource, _ in mission.cost}
        return any(resource in stakes and not castle.rates[resource] for resource, _ in job.cost)

    def _buy(self, castle: Sketch, job: Job, hoard: bool) -> bool:
        if hoard:
            self._hoard(castle)
        if not self._afford(castle, job, frozenset()) or castle.obstacle(job):
            return False
        end = castle.start(job).end
        if hoard and castle.finish is None:
            self._hoard(castle)
        castle.advance(end)
        return True

    def _hoard(self, castle: Sketch) -> None:
        for resource in sorted(range(len(castle.stock)), key=lambda resource: castle.rates[resource] > 0):
            cap, most = castle.caps[resource], self._most[resource]
            self._gather(castle, resource, most if cap is None else min(cap, most), frozenset())

    def _afford(self, castle: Sketch, job: Job, gathering: frozenset[int]) -> bool:
        """Gathering one resource may spend another, so it can take several rounds."""
        for _ in range(_GATHERING_ROUNDS):
            if not all(self._gather(castle, resource, amount, gathering) for resource, amount in job.cost):
                return False
            if castle.can_pay(job):
                return True
        return False

    def _gather(self, castle: Sketch, resource: int, amount: int, gathering: frozenset[int]) -> bool:
        while (lacking := amount - castle.stock[resource]) > 0:
            cap, rate = castle.caps[resource], castle.rates[resource]
            if (cap is not None and amount > cap) or castle.finish is not None:
                return False
            if rate:
                castle.advance(castle.now - -lacking // rate)
            elif resource in gathering or not self._run_mission_for(castle, resource, gathering | {resource}):
                return False
        return True

    def _run_mission_for(self, castle: Sketch, resource: int, gathering: frozenset[int]) -> bool:
        self._mission_runs += 1
        missions = [job for job in self._survey.missions if job.net(resource) > 0]
        for job in sorted(missions, key=lambda job: (job.population, len(job.cost), -job.net(resource))):
            if self._mission_runs > MAX_ACTIONS or castle.obstacle(job) not in (
                None,
                "cooldown",
                "insufficient",
            ):
                continue
            castle.advance(castle.ready_at[job.index])
            if self._afford(castle, job, gathering) and castle.obstacle(job) is None:
                castle.advance(castle.start(job, castle.crew_for(job) or ()).end)
                return True
        return False

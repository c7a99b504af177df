"""The last resort: a search over orders of purchase that ignores speed, for goals that few orders reach."""

from __future__ import annotations

from collections.abc import Iterator
from operator import ge

from playproof_runtime.castle.play.effects import Exact
from playproof_runtime.castle.play.jobs import TRAIN, Amounts, Job
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.needs import Needs
from playproof_runtime.castle.solver.planner.benefits import Benefits
from playproof_runtime.castle.solver.planner.problem import Problem

_MOST_STEPS = 25_000  # purchases and runs of missions, in each of two searches
_GATHERING_ROUNDS = 4


class Backtrack:
    """Buys one thing at a time on the real castle, and takes a purchase back when it leads nowhere."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._rules = problem, problem.rules
        helpful = Needs(problem.reach.prerequisites, self._helpful_jobs())
        self._helpful = helpful.goal()
        helpful.add(problem.needs.counts)
        self._goal = helpful.goal()
        self._most = helpful.bill_with_targets()
        self._steps = 0

    def search(self) -> Castle | None:
        return self._search(targets_first=True) or self._search(targets_first=False)

    def _helpful_jobs(self) -> dict[Job, int]:
        """Whatever could bring in, store or house something, or unlock a copy."""
        problem, rules = self._problem, self._rules
        prerequisites, useful = problem.reach.prerequisites, Benefits(problem).raisers.values()
        jobs = {
            rules.holdings[holding].jobs[levels[-1] - 1]: 1
            for each in useful
            for holding, levels in each.items()
        }
        for job in (*problem.mission_sets.missions, *(job for job in problem.jobs if job.copy)):
            for need in job.requires:
                jobs |= prerequisites.meeting(need)
            for unit in (rules.units[unit] for _, units in job.places for unit in units):
                jobs[unit] = max(jobs.get(unit, 0), sum(count for count, _ in job.places))
        jobs |= {
            rules.holdings[each].jobs[job.to_level - 1]: 1
            for job in problem.needs.counts
            if job.copy
            for each in rules.holdings[job.holding].siblings
        }
        return {job: count for job, count in jobs.items() if job in problem.reach.possible}

    def _search(self, targets_first: bool) -> Castle | None:
        seen: dict[tuple[int, ...], list[list[Exact]]] = {}
        start = self._problem.castle.copy()
        start.runs, start.starved, self._steps = [], None, 0
        stack = [iter([start])]
        while stack and self._steps < _MOST_STEPS:
            if (castle := next(stack[-1], None)) is None:
                stack.pop()
            elif castle.finish is not None:
                return castle
            else:
                # What is produced can be had again by waiting, so only the other stocks tell two castles apart.
                scarce = [
                    0 if rate > 0 else stock for stock, rate in zip(castle.stock, castle.rates, strict=True)
                ]
                rivals = seen.setdefault((*castle.owned, castle.population, len(castle.pending)), [])
                if not any(all(map(ge, rival, scarce)) for rival in rivals) and not self._is_lost(castle):
                    rivals.append(scarce)
                    stack.append(self._successors(castle, targets_first))
        return None

    def _is_lost(self, castle: Castle) -> bool:
        least, reach = self._problem.least, self._problem.reach
        owed = {
            job: count
            for job in self._problem.needs.counts
            if not job.copy and (count := self._owed(castle, job, least)) > 0
        }
        self._steps += len(owed) // 20
        population = sum(job.population * count for job, count in owed.items())
        if population and castle.population + population > reach.housing:
            return True
        ranges = (need for job in owed for need in job.requires)
        return any(all(castle.owned[each] > need.high for each in need.holdings) for need in ranges)

    def _owed(self, castle: Castle, job: Job, goal: list[int]) -> int:
        started = castle.owned[job.holding] + castle.under_way[job.holding]
        if job.kind == TRAIN:
            return goal[job.holding] - started
        return started < job.to_level <= goal[job.holding]

    def _successors(self, castle: Castle, targets_first: bool) -> Iterator[Castle]:
        if self._rules.target_stock and all(need.is_met(castle.owned) for need in self._rules.target_needs):
            self._afford(after := castle.copy(), self._rules.target_stock, frozenset())
            if after.finish is not None and not after.starved:
                yield after
        rows = zip(self._rules.holdings, castle.owned, self._goal, strict=True)
        jobs = [holding.job_from(owned) for holding, owned, most in rows if owned < most]
        preferred = self._problem.least if targets_first else self._helpful
        for job in sorted(
            jobs, key=lambda job: (self._may_cut_income(job), self._owed(castle, job, preferred) <= 0)
        ):
            if castle.obstacle(job) in (None, "insufficient", "offline"):
                is_risky = self._may_cut_income(job) or self._spends_mission_cost(castle, job)
                for save_up in (False, True) if is_risky else (False,):
                    self._steps += 1 + len(castle.runs) // 200
                    if self._buy(after := castle.copy(), job, save_up) and not after.starved:
                        yield after
        if castle.pending:
            (after := castle.copy()).advance(after.pending[0].end)
            yield from () if after.starved else (after,)

    def _may_cut_income(self, job: Job) -> bool:
        ranges = (need for mission in self._problem.mission_sets.missions for need in mission.requires)
        burdens = self._rules.effects.burdens
        return (
            any(job.holding in need.holdings and need.high == job.to_level - 1 for need in ranges)
            or any((by > 0) == (slot in burdens) for slot, by in job.change.adds)
            or any(by < 1 for _, by in job.change.scales)
        )

    def _spends_mission_cost(self, castle: Castle, job: Job) -> bool:
        """Whether it spends something that is not produced, and that a mission takes to bring in more."""
        inputs = {resource for mission in self._problem.mission_sets.missions for resource, _ in mission.cost}
        return any(resource in inputs and castle.rates[resource] <= 0 for resource, _ in job.cost)

    def _buy(self, castle: Castle, job: Job, save_up: bool) -> bool:
        if save_up:
            self._save_up(castle)
        if not self._start(castle, job, frozenset()):
            return castle.finish is not None
        end = castle.runs[-1].end
        if save_up and castle.finish is None:
            self._save_up(castle)
        _wait(castle, end)
        return True

    def _start(self, castle: Castle, job: Job, gathering: frozenset[int]) -> bool:
        if not self._afford(castle, job.cost, gathering):
            return False
        _wait(castle, self._rules.visits.next_online(castle.now))
        if castle.obstacle(job) or castle.finish is not None:
            return False
        castle.start(job, castle.crew_for(job) or ())
        return True

    def _save_up(self, castle: Castle) -> None:
        for resource in sorted(range(len(castle.stock)), key=lambda resource: castle.rates[resource] > 0):
            cap, most = castle.caps[resource], self._most[resource]
            self._gather(
                castle,
                resource,
                most if cap is None else cap if self._rules.has_upkeep else min(cap, most),
                frozenset(),
            )

    def _afford(self, castle: Castle, cost: Amounts, gathering: frozenset[int]) -> bool:
        """Gathering one resource may spend another, so it can take several rounds."""
        for _ in range(_GATHERING_ROUNDS):
            if not all(self._gather(castle, resource, amount, gathering) for resource, amount in cost):
                return False
            if castle.has(cost):
                return True
        return False

    def _gather(self, castle: Castle, resource: int, amount: int, gathering: frozenset[int]) -> bool:
        while castle.stock[resource] < amount:
            cap = castle.caps[resource]
            if (cap is not None and amount > cap) or castle.finish is not None or castle.starved:
                return False
            if (second := castle.time_of(((resource, amount),))) is not None:
                _wait(castle, second)
            elif resource in gathering or not self._run_mission_for(castle, resource, gathering | {resource}):
                return False
        return True

    def _run_mission_for(self, castle: Castle, resource: int, gathering: frozenset[int]) -> bool:
        self._steps += 1
        missions = [job for job in self._problem.mission_sets.missions if job.net(resource) > 0]
        for job in sorted(missions, key=lambda job: (job.population, len(job.cost), -job.net(resource))):
            if self._steps < _MOST_STEPS and castle.unlocked(job) and castle.crew_for(job) is not None:
                _wait(castle, castle.ready_at[job.index])
                if self._start(castle, job, gathering):
                    _wait(castle, castle.runs[-1].end)
                    return True
        return False


def _wait(castle: Castle, until: int) -> None:
    """No longer than to the finish."""
    while castle.now < until and castle.finish is None:
        event = castle.next_event()
        castle.advance(until if event is None else min(until, event))

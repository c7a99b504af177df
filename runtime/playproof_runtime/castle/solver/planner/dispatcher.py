"""Sending idle units on the missions that help most now."""

from __future__ import annotations

from heapq import heappush
from math import inf

from playproof_runtime.castle.play.jobs import MISSION, Amounts, Job
from playproof_runtime.castle.play.staffing import crew_from
from playproof_runtime.castle.play.state import Run
from playproof_runtime.castle.solver.planner.mission_sets import NONE, MissionSet, Priority
from playproof_runtime.castle.solver.planner.problem import Problem
from playproof_runtime.castle.solver.planner.timeline import Repeat, Time, Timeline


class Dispatcher(Timeline):
    """`bill` is what is left to pay in all, and `stopped` holds the repeats that have been ended."""

    def __init__(self, problem: Problem, *, is_estimate: bool) -> None:
        super().__init__(problem, is_estimate=is_estimate)
        self.bill: list[float] = [inf] * len(self.stock)
        self.stopped: list[Repeat] = []
        self._mission_set: MissionSet | None = None
        self._one_by_one: tuple[Job, ...] = ()

    def dispatch(self, cost: Amounts, due: Time) -> Time:
        """For a next purchase that could start at `due` if it were paid for. Says when to think again."""
        mission_sets = self.problem.mission_sets
        priority = self._priority(cost)
        mission_set = mission_sets.best(self.owned, priority)
        if mission_set is not self._mission_set:
            self._switch_to(mission_set)
        self.are_missions_settled = self.is_estimate and mission_set.is_steady
        wake = inf
        for job in self._one_by_one:
            if self.ready_at[job.index] < inf:
                wake = min(wake, self._send(job, cost, due, priority.wanted))
        if priority.wanted != NONE and (mission_set.is_contested or self._one_by_one):
            # Once there is enough of this, the army can go after something else.
            enough = self._time_of_one(cost, priority.wanted)
            wake = min(wake, enough) if enough > self.now else wake
        return wake

    def _time_of_one(self, cost: Amounts, resource: int) -> Time:
        for pair in cost:
            if pair[0] == resource:
                return self.time_of((pair,))
        return self.now

    def _priority(self, cost: Amounts) -> Priority:
        """It wants what the next purchase waits for longest, or else what the whole bill does."""
        stock, unproduced, covered = self.stock, 0, 0
        wanted, longest = NONE, 0.0
        for resource, rate in enumerate(self.produced):
            unproduced |= (rate <= 0) << resource
            if rate >= 0 and stock[resource] >= self.bill[resource]:
                covered |= 1 << resource
            elif rate > 0 and (wait := (self.bill[resource] - stock[resource]) / rate) > longest:
                wanted, longest = resource, wait
        longest = 0.0
        for resource, amount in cost:
            if amount > stock[resource]:
                rate = self.produced[resource]
                if (wait := (amount - stock[resource]) / rate if rate > 0 else inf) > longest:
                    wanted, longest = resource, wait
        priority = Priority(wanted, unproduced, covered)
        return self._for_inputs(priority) if longest == inf else priority

    def _for_inputs(self, priority: Priority) -> Priority:
        """A mission that gives what is wanted may itself lack something that only missions give."""
        for _ in self.stock:
            missions = self.problem.mission_sets.best(self.owned, priority).missions
            givers = [job for job in missions if job.net(priority.wanted) > 0]
            if not givers or any(self.time_of(job.cost) < inf for job in givers):
                break
            lacking = next(pair[0] for pair in givers[0].cost if self.time_of((pair,)) == inf)
            priority = priority._replace(wanted=lacking)
        return priority

    def _switch_to(self, mission_set: MissionSet) -> None:
        self._mission_set = mission_set
        self._one_by_one = mission_set.uneven if self.is_estimate else mission_set.missions
        if len(self._one_by_one) < len(mission_set.missions) or self.even_income:
            self.earn_evenly(mission_set.even_income)
        for repeat in self.repeats[:]:
            if repeat.job not in self._one_by_one:
                self.stop(repeat)

    def stop(self, repeat: Repeat) -> None:
        """A run that has left still goes on to its end."""
        job, crew, first, end = repeat
        self.repeats.remove(repeat)
        start = end - job.seconds
        if start < self.now:
            heappush(self.pending, Run(end, MISSION, job.index, start, job, crew))
            self.ready_at[job.index] = end + job.cooldown
            self.stopped.append(repeat)
        else:
            self.assign(crew, 1)
            self.ready_at[job.index] = start
            self.stopped.append(Repeat(job, crew, first, start - job.cooldown))

    def _send(self, job: Job, cost: Amounts, due: Time, wanted: int) -> Time:
        """Starts it if it can and should, or says when it might."""
        start = max(self.ready_at[job.index], self.time_of(job.cost))
        if start < inf:
            start = self.problem.rules.visits.next_online(start)
        if start > self.now:
            return start
        crew = crew_from(job, self.idle)
        if crew is None or not (job.is_free or self._is_worth_paying(job, cost, due, wanted)):
            return inf
        if job in self.problem.mission_sets.repeating:
            self.assign(crew, -1)
            self.ready_at[job.index] = inf
            self.repeats.append(Repeat(job, crew, self.now, self.now + job.seconds))
        else:
            self.start(job, crew)
        return inf

    def _is_worth_paying(self, job: Job, cost: Amounts, due: Time, wanted: int) -> bool:
        """If the next purchase waits for what it gives, or can spare what it takes."""
        if job.population and self.population + job.population > self.totals[self.effects.housing]:
            return False
        if all(self.stock[each] >= self.caps[each] for each, _ in job.reward if job.net(each) > 0):
            return False
        paid = self.time_of(cost)
        if wanted != NONE and job.net(wanted) > 0 and paid > self.now + job.seconds:
            return True
        wait, kept = max(paid, due) - self.now, dict(cost)
        return all(
            self.stock[each] - amount + (self.rates[each] and self.rates[each] * wait) >= kept.get(each, 0)
            and self.stock[each] - amount + self.rates[each] * job.seconds >= 0
            for each, amount in job.cost
        )

"""Sending idle units on the missions that help most now."""

from __future__ import annotations

from heapq import heappush
from math import inf

from playproof_runtime.castle.play.jobs import MISSION, Amounts, Job
from playproof_runtime.castle.play.state import Run
from playproof_runtime.castle.solver.planner.rosters import NONE, Roster, Wish, crew_from
from playproof_runtime.castle.solver.planner.survey import Survey
from playproof_runtime.castle.solver.planner.timeline import Repeat, Time, Timeline


class Errands(Timeline):
    """`bill` is what is left to pay in all, and `stopped` holds the repeats that have been ended."""

    def __init__(self, survey: Survey, *, is_estimate: bool) -> None:
        super().__init__(survey, is_estimate=is_estimate)
        self.bill: list[float] = [inf] * len(self.stock)
        self.stopped: list[Repeat] = []
        self._roster: Roster | None = None
        self._one_by_one: tuple[Job, ...] = ()

    def dispatch(self, cost: Amounts, due: Time) -> Time:
        """For a next purchase that could start at `due` if it were paid for. Says when to think again."""
        rosters = self.survey.rosters
        wish = self._wish(cost)
        roster = rosters.best(self.owned, wish)
        if roster is not self._roster:
            self._take_up(roster)
        self.is_roster_settled = self.is_estimate and roster.is_steady
        wake = inf
        for job in self._one_by_one:
            if self.ready_at[job.index] < inf:
                wake = min(wake, self._send(job, cost, due, wish.leaning))
        if wish.leaning != NONE and (roster.is_contested or self._one_by_one):
            # Once there is enough of this, the army can go after something else.
            enough = self._time_of_one(cost, wish.leaning)
            wake = min(wake, enough) if enough > self.now else wake
        return wake

    def _time_of_one(self, cost: Amounts, resource: int) -> Time:
        for pair in cost:
            if pair[0] == resource:
                return self.time_of((pair,))
        return self.now

    def _wish(self, cost: Amounts) -> Wish:
        """It leans to what the next purchase waits for longest, or else to what the whole bill does."""
        stock, unproduced, covered = self.stock, 0, 0
        leaning, longest = NONE, 0.0
        for resource, rate in enumerate(self.produced):
            unproduced |= (rate <= 0) << resource
            if rate >= 0 and stock[resource] >= self.bill[resource]:
                covered |= 1 << resource
            elif rate > 0 and (wait := (self.bill[resource] - stock[resource]) / rate) > longest:
                leaning, longest = resource, wait
        longest = 0.0
        for resource, amount in cost:
            if amount > stock[resource]:
                rate = self.produced[resource]
                if (wait := (amount - stock[resource]) / rate if rate > 0 else inf) > longest:
                    leaning, longest = resource, wait
        wish = Wish(leaning, unproduced, covered)
        return self._for_inputs(wish) if longest == inf else wish

    def _for_inputs(self, wish: Wish) -> Wish:
        """A mission that gives what is wanted may itself lack something that only missions give."""
        for _ in self.stock:
            missions = self.survey.rosters.best(self.owned, wish).missions
            givers = [job for job in missions if job.net(wish.leaning) > 0]
            if not givers or any(self.time_of(job.cost) < inf for job in givers):
                break
            lacking = next(pair[0] for pair in givers[0].cost if self.time_of((pair,)) == inf)
            wish = wish._replace(leaning=lacking)
        return wish

    def _take_up(self, roster: Roster) -> None:
        self._roster = roster
        self._one_by_one = roster.uneven if self.is_estimate else roster.missions
        if len(self._one_by_one) < len(roster.missions) or self.even_income:
            self.earn_evenly(roster.even_income)
        for repeat in self.repeats[:]:
            if repeat.job not in self._one_by_one:
                self.stop(repeat)

    def stop(self, repeat: Repeat) -> None:
        """A run that has left is seen to its end."""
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

    def _send(self, job: Job, cost: Amounts, due: Time, leaning: int) -> Time:
        """Starts it if it can and should, or says when it might."""
        start = max(self.ready_at[job.index], self.time_of(job.cost))
        if start < inf:
            start = self.survey.rules.visits.next_online(start)
        if start > self.now:
            return start
        crew = crew_from(job, self.idle)
        if crew is None or not (job.is_free or self._is_worth_paying(job, cost, due, leaning)):
            return inf
        if job in self.survey.rosters.repeating:
            self.assign(crew, -1)
            self.ready_at[job.index] = inf
            self.repeats.append(Repeat(job, crew, self.now, self.now + job.seconds))
        else:
            self.start(job, crew)
        return inf

    def _is_worth_paying(self, job: Job, cost: Amounts, due: Time, leaning: int) -> bool:
        """If the next purchase waits for what it gives, or can spare what it takes."""
        if job.population and self.population + job.population > self.totals[self.effects.housing]:
            return False
        if all(self.stock[each] >= self.caps[each] for each, _ in job.reward if job.net(each) > 0):
            return False
        paid = self.time_of(cost)
        if leaning != NONE and job.net(leaning) > 0 and paid > self.now + job.seconds:
            return True
        wait, kept = max(paid, due) - self.now, dict(cost)
        return all(
            self.stock[each] - amount + (self.rates[each] and self.rates[each] * wait) >= kept.get(each, 0)
            and self.stock[each] - amount + self.rates[each] * job.seconds >= 0
            for each, amount in job.cost
        )

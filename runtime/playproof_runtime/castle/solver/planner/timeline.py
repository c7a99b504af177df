"""A castle without its checks, for trying orders quickly. Every plan that comes of it is replayed on the real one."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf
from operator import add
from typing import Any, NamedTuple, Self

from playproof_runtime.castle.play.effects import Totals, simplest
from playproof_runtime.castle.play.jobs import MISSION, TRAIN, Amounts, Job
from playproof_runtime.castle.play.state import Run
from playproof_runtime.castle.solver.needs import committed
from playproof_runtime.castle.solver.planner.problem import Problem

Time = Any  # whole seconds, as an int or a float; or infinity, for never


class Repeat(NamedTuple):
    """A mission that has run without a pause since `first`. Its present run, or its next, ends at `end`."""

    job: Job
    crew: Amounts
    first: Time
    end: Time


def covers(stock: Totals, cost: Iterable[tuple[int, int]]) -> bool:
    for resource, amount in cost:  # noqa: SIM110 (as in `all_met`)
        if amount > stock[resource]:
            return False
    return True


class Timeline:
    """An estimate works in floats, and takes frequent missions as an even income. Otherwise all is exact.

    `owned` has ended, and `started` includes what is under way. `runs` holds all that was started, but for repeats.
    """

    def __init__(self, problem: Problem, *, is_estimate: bool) -> None:
        castle, number = problem.castle, float if is_estimate else lambda amount: amount
        self.problem, self.is_estimate = problem, is_estimate
        self.effects = problem.rules.effects
        self.changes = problem.floats if is_estimate else problem.exact
        self.now: Time = castle.now
        self.finish: Time | None = castle.finish
        self.owned, self.started = castle.owned[:], committed(castle)
        self.population, self.free_slots = castle.population, castle.free_slots[:]
        self.totals: Totals = [number(amount) for amount in castle.totals]
        self.stock: Totals = [number(amount) for amount in castle.stock]
        self.pending, self.runs = castle.pending[:], list[Run]()
        self.unmet = [need for need in problem.rules.target_needs if not need.is_met(self.owned)]
        self.idle, self.ready_at = castle.idle[:], list[Time](castle.ready_at)
        self.repeats: list[Repeat] = []
        self.even_income: list[float] | None = None
        self.are_missions_settled = not problem.mission_sets.missions
        self._read_rates()
        self._read_caps()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value[:] if type(value) is list else value)
        return twin

    def earn_evenly(self, income: list[float] | None) -> None:
        self.even_income = income
        self.rates: Totals = self.produced
        if income:
            self.rates = list(map(add, self.produced, income))

    def time_of(self, amounts: Amounts) -> Time:
        """The first second by which each stock has come to its amount, if nothing else starts or ends."""
        wait = 0
        for resource, amount in amounts:
            lacking = amount - self.stock[resource]
            if lacking > 0:
                rate = self.rates[resource]
                if amount > self.caps[resource]:
                    return inf
                if self.repeats:
                    seconds = self._wait_with_repeats(resource, lacking)
                else:
                    seconds = -(-lacking // rate) if rate > 0 else inf
                if seconds > wait:
                    wait = seconds
        return self.now + wait

    def start(self, job: Job, crew: Amounts = ()) -> Run:
        for resource, amount in job.cost:
            self.stock[resource] -= amount
        self.population += job.population
        if job.kind == MISSION:
            end, position = self.now + job.seconds, job.index
            self.ready_at[position] = end + job.cooldown
            self.assign(crew, -1)
        else:
            end, position = (
                self.now + self.effects.duration(self.totals, job.queue_index, job.seconds),
                job.holding,
            )
            self.free_slots[job.queue_index] -= 1
            self.started[position] += 1
        run = Run(end, job.kind, position, self.now, job, crew)
        self.runs.append(run)
        heappush(self.pending, run)
        if end == self.now:
            self.advance(end)
        return run

    def assign(self, crew: Amounts, sign: int) -> None:
        for unit, count in crew:
            self.idle[unit] += sign * count

    def advance(self, until: Time) -> bool:
        """To the end of the next job at the latest. False if a stock falls below zero."""
        stock, caps, seconds = self.stock, self.caps, until - self.now
        if self.repeats:
            self._pay_repeats(until)
        for resource, rate in enumerate(self.rates):
            amount = stock[resource] + rate * seconds
            if amount < 0:
                return False
            stock[resource] = amount if amount < caps[resource] else caps[resource]
        if self.reserves and self.is_estimate and seconds and not covers(stock, self.reserves.items()):
            return False
        self.now = until
        while self.pending and self.pending[0][0] <= until:
            self._end(heappop(self.pending))
        if not self.unmet and self.finish is None and self.time_of(self.problem.rules.target_stock) <= until:
            self.finish = until
        return True

    def _end(self, run: Run) -> None:
        job = run.job
        if job.kind == MISSION:
            self.assign(run.crew, 1)
            for resource, amount in job.reward:
                self.stock[resource] = min(self.stock[resource] + amount, self.caps[resource])
            return
        self.free_slots[job.queue_index] += 1
        self.owned[job.holding] += 1
        if job.holding in self.problem.mission_sets.holdings:
            self.are_missions_settled = False
        if job.kind == TRAIN:
            self.idle[job.index] += 1
        gives, moves_rates, moves_caps = self.changes[job]
        gives.apply(self.totals)
        if moves_rates:
            self._read_rates()
        if moves_caps:
            self._read_caps()
        while self.unmet and self.unmet[-1].is_met(self.owned):
            self.unmet.pop()

    def _read_rates(self) -> None:
        rates = self.effects.rates(self.totals)
        self.produced = rates if self.is_estimate else [simplest(rate) for rate in rates]
        self.earn_evenly(self.even_income)
        # Where missions pay for upkeep, a stock must last from one reward to the next.
        gaps = self.problem.mission_sets.gaps
        self.reserves = {each: -rates[each] * int(gap) for each, gap in gaps.items() if rates[each] < 0}

    def _read_caps(self) -> None:
        self.caps: Totals = [none or self.totals[slot] for slot, none in enumerate(self.problem.no_caps)]
        self.stock = list(map(min, self.stock, self.caps))

    def _pay_repeats(self, until: Time) -> None:
        for place, (job, crew, first, end) in enumerate(self.repeats):
            if end <= until:
                period = job.seconds + job.cooldown
                count = (until - end) // period + 1
                for resource, amount in job.reward:
                    self.stock[resource] += amount * count
                self.repeats[place] = Repeat(job, crew, first, end + count * period)

    def _wait_with_repeats(self, resource: int, lacking: Any) -> Time:
        rate = self.rates[resource]
        payouts = [
            (end - self.now, job.seconds + job.cooldown, reward)
            for job, _, _, end in self.repeats
            for given, reward in job.reward
            if given == resource
        ]
        if not payouts:
            return -(-lacking // rate) if rate > 0 else inf
        # Were each reward paid out evenly from now, with one run in hand, it would still take this long.
        generous, in_hand = rate, 0
        for _, period, reward in payouts:
            generous, in_hand = generous + reward / period, in_hand + reward
        wait = max(0, int((lacking - in_hand) / generous) - 1)
        while True:
            short: Any = lacking - rate * wait
            step: Time = inf
            for first, period, reward in payouts:
                paid, since = divmod(wait - first + period, period)
                short -= reward * paid
                step = min(step, period - since)
            if short <= 0:
                return wait
            wait += min(step, -(-short // rate)) if rate > 0 else step

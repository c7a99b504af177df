"""How long the rest of a plan is likely to take, and what an investment would do to that."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

from playproof_runtime.castle.play.jobs import Job
from playproof_runtime.castle.solver.planner.bundle import Bundle
from playproof_runtime.castle.solver.planner.goal import Goal

_TO_SPARE = 0.6  # income is to spare if it pays the bill in this share of the time of the slowest queue


class Strategy(NamedTuple):
    """The choices that one draft makes differently from another."""

    # How many times its price an investment that no target needs must save.
    caution: float = 1.0
    # How much more the resources that are slowest to earn count when investments are ranked, from 0 to 2.
    focus: int = 1
    # How fully a gain counts that multiplies an income, from 0 to 2.
    boldness: int = 1
    # What the slowest part of a price counts for, beside the mean of its parts.
    impatience: float = 0.5
    # What a resource counts for in addition, if it is what the best investments are waiting for.
    pressure: float = 1.0
    # A lesser investment goes first if this many of the best ones can then be paid for sooner.
    foresight: int = 1
    # A lesser job may go first if it delays a better one by at most this share of its own duration.
    tolerance: float = 0.3
    # A needed job goes before investments when its queue, or what waits for it, takes this share of the time left.
    urgency: float = 1.0
    # How needed jobs that earn nothing are ordered: a key of `draft.ORDERS`.
    order: str = "cheapest"
    # What the gain of a mission counts for.
    missions: float = 2.5
    # What each load counts for: the resources, then the queues.
    biases: tuple[float, ...] = ()


class Offer(NamedTuple):
    """A bundle, with its whole price, the seconds that its longest queue takes, and the income after it."""

    rank: float
    bundle: Bundle
    cost: list[float]
    seconds: float
    income: list[float]


class Forecast:
    """A load is the seconds that one resource takes to pay the bill, or one queue to do its work, as things stand."""

    def __init__(
        self, base: Bundle, goal: Goal, bill: Sequence[float], work: Sequence[float], strategy: Strategy
    ) -> None:
        self._base, self._goal, self._strategy, self._work = base, goal, strategy, work
        self._rules = base.problem.rules
        self.income = base.income()
        self._lacking = [owed - stock for owed, stock in zip(bill, base.stock, strict=True)]
        for made, taken, amount in goal.inputs:
            self._lacking[taken] += max(0.0, self._lacking[made]) * amount
        self._speeds = self._speeds_of(base)
        self.queue_loads = [seconds / speed for seconds, speed in zip(work, self._speeds, strict=True)]
        rows = zip(self._lacking, self.income, strict=True)
        waits = [lacking / rate if lacking > 0 and rate > 0 else 0.0 for lacking, rate in rows]
        self._biases = strategy.biases or (1.0,) * (len(waits) + len(work))
        self._loads = [*waits, *self.queue_loads]
        self.time_left = max(1.0, *self._loads)
        self._norm = self._combined(self._loads)
        shares = [load * bias for load, bias in zip(self._loads, self._biases, strict=True)]
        shares = [share / max(1.0, *shares) for share in shares]
        self._weights = [(1.0, sqrt(share), share)[strategy.focus] if share > 0 else 0.0 for share in shares]

    def prefer(self, cost: Sequence[float]) -> None:
        """Gives more weight to the resources of this price that are slowest to earn."""
        waits = [amount / rate if rate > 0 else 0.0 for amount, rate in zip(cost, self.income, strict=True)]
        for resource, wait in enumerate(waits):
            share = wait / (max(waits) or 1)
            self._weights[resource] += self._strategy.pressure * share * share

    def is_queue_bound(self) -> bool:
        """Whether the present income pays the bill well before the slowest queue is done."""
        return max(self._loads[: len(self.income)], default=0) < _TO_SPARE * max(self.queue_loads)

    def seconds(self, job: Job) -> float:
        """How long it keeps a slot, in a plan that goes on after it."""
        return self._base.benefits.held(
            job.seconds / self._speeds[job.queue_index] * self._rules.slots[job.queue_index]
        )

    def wait_for(self, cost: Sequence[float]) -> float:
        wait = 0.0
        for amount, stock, rate in zip(cost, self._base.stock, self.income, strict=True):
            if amount > stock and rate > 0:
                wait = max(wait, (amount - stock) / rate)
        return wait

    def wait_after(self, cost: Sequence[float], job: Job, start: float, income: Sequence[float]) -> float:
        """The same if a job goes first, and leaves that income once it ends."""
        wait, spent, end = 0.0, dict(job.cost), start + self.seconds(job)
        for resource, rate in enumerate(self.income):
            lacking = cost[resource] + spent.get(resource, 0) - self._base.stock[resource]
            if lacking > 0 and rate > 0 and cost[resource]:
                rest, after = lacking - rate * end, income[resource]
                wait = max(wait, lacking / rate if rest <= 0 else end + rest / after if after > 0 else inf)
        return wait

    def offer(self, bundle: Bundle) -> Offer:
        """Its rank is its gain for its price: 0 if it does not pay, and below 0 if it only does harm."""
        strategy, count = self._strategy, len(self.income)
        self._base.problem.spent += 3
        cost, extra = [0.0] * count, [0.0] * count
        busy, extra_work = [0.0] * len(self._work), [0.0] * len(self._work)
        effort = 0.0
        for job, times in bundle.jobs:
            wanted = self._goal.owned[job.holding]
            surplus = bundle.owned[job.holding] - wanted
            unneeded = job.to_level > wanted if job.to_level else max(0, min(times, surplus))
            for resource, amount in job.cost:
                cost[resource] += amount * times
                extra[resource] += amount * unneeded
            seconds = self.seconds(job) / self._rules.slots[job.queue_index]
            busy[job.queue_index] += seconds * times
            extra_work[job.queue_index] += seconds * unneeded
            effort += seconds * times * self._base.benefits.queue_weights[job.kind]
        income, speeds = bundle.income(), self._speeds_of(bundle)
        delay = max(self.wait_for(cost), *busy)
        loads, gain, longest, total, saved, paid = [], 0.0, 0.0, 0.0, 0.0, 0.0
        for resource, rate in enumerate(self.income):
            lacking, after = self._lacking[resource] + extra[resource] * strategy.caution, income[resource]
            if rate <= 0:
                loads.append(0.0)
                continue
            rest = lacking - rate * delay
            loads.append(
                max(0.0, lacking / rate) if rest <= 0 else delay + rest / after if after > 0 else inf
            )
            gain += self._weights[resource] * (after - rate) / self._scale(rate, after)
            saved, paid = saved + after / rate - 1, paid + extra[resource] / rate
            longest, total = max(longest, cost[resource] / rate), total + cost[resource] / rate
        for queue, (before, after) in enumerate(zip(self._speeds, speeds, strict=True)):
            loads.append(self._work[queue] / after + extra_work[queue] * strategy.caution)
            gain += self._weights[count + queue] * (after - before) / max(after, before)
        horizon = self._rules.castle.planner.horizon
        is_needed = not any(extra) and not any(extra_work)
        pays = is_needed or (
            self._combined(loads) < self._norm and (horizon is None or saved * horizon > paid)
        )
        effort += strategy.impatience * longest + (1 - strategy.impatience) * total / count
        return Offer(gain / (effort + 1) if pays else 0.0, bundle, cost, max(busy), income)

    def _scale(self, before: float, after: float) -> float:
        return (after, sqrt(before * after), before)[self._strategy.boldness] if after > before else before

    def _speeds_of(self, bundle: Bundle) -> list[float]:
        speed, totals = self._rules.effects.speed, bundle.totals
        return [speed(totals, queue) * (slots or 1) for queue, slots in enumerate(self._rules.slots)]

    def _combined(self, loads: Sequence[float]) -> float:
        """The sum of their squares, so that the largest count most."""
        total = 0.0
        for load, bias in zip(loads, self._biases, strict=True):
            part = load * bias / self.time_left
            total += part * part
        return total

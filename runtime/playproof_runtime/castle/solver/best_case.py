"""The fastest queues and the highest income that a castle could have.

Each effect is taken at its most generous, slot by slot, and given to the rules' own functions. So a mechanic
that this module knows nothing of cannot make it promise too little.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from playproof_runtime.castle.play.effects import Exact, Gives, Totals
from playproof_runtime.castle.play.jobs import NO_LIMIT, TRAIN, Job
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle


def climb(rules: Rules, best: Gives, job: Job) -> tuple[Gives, Gives]:
    """The most generous of a holding's levels once this one counts too, and what that adds to `best`."""
    effects, gives = rules.effects, rules.holdings[job.holding].gives
    adds, scales = job.change
    if (
        best is gives[job.to_level - 1]
        and not scales
        and all(by > 0 and slot not in effects.burdens for slot, by in adds)
    ):
        return gives[job.to_level], job.change
    better = effects.best_of([best, gives[job.to_level]])
    return better, better.after(best)


class BestCase:
    """`tops` are the highest levels that count, and `missions` those that may run."""

    def __init__(self, castle: Castle, tops: Sequence[int], missions: Sequence[Job]) -> None:
        self.castle, self._effects = castle, castle.rules.effects
        self._gains: list[list[tuple[Job, Gives]]] = []  # by holding: each job, and what it improves
        self.totals: Totals = castle.totals[:]
        for holding, owned, top in zip(castle.rules.holdings, castle.owned, tops, strict=True):
            self._gains.append([])
            best = holding.gives_at(owned)
            for job in holding.jobs[owned:top] if holding.kind != TRAIN else ():
                best, gain = climb(castle.rules, best, job)
                self._gains[-1].append((job, gain))
                gain.apply(self.totals)
        self.from_missions: list[Exact] = [
            sum(Fraction(job.net(resource), job.seconds) for job in missions if job.net(resource) > 0)
            for resource in range(len(castle.stock))
        ]
        self.stock = castle.stock[:]
        for resource, amount in (pair for run in castle.pending for pair in run.job.reward):
            self.stock[resource] += amount

    def duration(self, job: Job) -> int:
        seconds: int = self._effects.duration(self.totals, job.queue_index, job.seconds)
        return seconds

    def income(self) -> list[Exact]:
        """The most that can ever come in a second, before upkeep."""
        made = self._effects.production(self.totals)
        return [rate + earned for rate, earned in zip(made, self.from_missions, strict=True)]

    def rates(self) -> Iterator[tuple[int, list[Exact]]]:
        """From each second on, were every holding to climb on a queue of its own, with all the income to itself."""
        now, totals, earned = self.castle.now, self.castle.totals[:], [ceil(each) for each in self.stock]
        ladders = [_Ladder(self, gains) for gains in self._gains]
        yield now, (rates := self._rates_of(totals))
        while ladders := [ladder for ladder in ladders if ladder.steps]:
            income = [max(0, ceil(rate)) for rate in rates]
            ends = [ladder.next_end(now, earned, income) for ladder in ladders]
            if (soonest := min(ends)) >= NO_LIMIT:
                return
            earned = [had + rate * (soonest - now) for had, rate in zip(earned, income, strict=True)]
            now = soonest
            gains = [ladder.advance(now, end) for ladder, end in zip(ladders, ends, strict=True)]
            for gain in gains:
                if gain is not None:
                    gain.apply(totals)
            yield now, (rates := self._rates_of(totals))

    def _rates_of(self, totals: Totals) -> list[Exact]:
        made = self._effects.rates(totals)
        return [rate + earned for rate, earned in zip(made, self.from_missions, strict=True)]


class _Ladder:
    """The levels of one holding that are still to come, up to the last that changes a rate."""

    def __init__(self, best: BestCase, gains: Sequence[tuple[Job, Gives]]) -> None:
        moves_rates = best.castle.rules.effects.moves_rates
        self.steps = deque((job, gain, best.duration(job)) for job, gain in gains)
        while self.steps and not moves_rates(self.steps[-1][1]):
            self.steps.pop()
        first = self.steps[0][0] if self.steps else None
        self._end = next((run.end for run in best.castle.pending if run.job is first), None)
        # The price of all its levels so far, with the next one. A job that is under way has been paid for.
        self._bill = Counter(dict(first.cost) if first and self._end is None else {})

    def next_end(self, now: int, earned: Sequence[int], income: Sequence[int]) -> int:
        """When its next level ends, if the income stays as it is."""
        if self._end is not None:
            return self._end
        wait = 0
        for resource, amount in self._bill.items():
            if (lacking := amount - earned[resource]) > 0:
                wait = max(wait, -(-lacking // income[resource]) if income[resource] else NO_LIMIT)
        return now + wait + self.steps[0][2]

    def advance(self, second: int, end: int) -> Gives | None:
        """Move on to a second that is no later than `end`. If the next level ends there, what it gives."""
        _, gain, duration = self.steps[0]
        if end > second:
            if end - duration <= second:
                self._end = end
            return None
        self.steps.popleft()
        self._end = None
        if self.steps:
            self._bill.update(dict(self.steps[0][0].cost))
        return gain

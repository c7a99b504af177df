"""The fastest queues and the highest income that a castle could have.

Each effect is taken at its most generous, slot by slot, and given to the rules' own functions. So a mechanic
that this module knows nothing of cannot make it promise too little.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from playproof_runtime.castle.play.effects import Exact, Gives, Totals
from playproof_runtime.castle.play.jobs import TRAIN, Job
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle


def climb(rules: Rules, best: Gives, job: Job) -> tuple[Gives, Gives]:
    """The most generous of a holding's levels once this one counts too, and what that adds to `best`."""
    effects, gives = rules.effects, rules.holdings[job.holding].gives
    adds, scales = job.change
    if (
        best is gives[job.level - 1]
        and not scales
        and all(by > 0 and slot not in effects.burdens for slot, by in adds)
    ):
        return gives[job.level], job.change
    better = effects.best_of([best, gives[job.level]])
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
        """From each second on, were every holding to climb on a queue of its own and at no cost."""
        castle, changes = self.castle, [(self.castle.now, Gives())]
        ends = {run.job: run.end for run in castle.pending}
        for gains in self._gains:
            second = castle.now
            for job, gain in gains:
                second = ends.get(job, second + self.duration(job))
                if self._effects.moves_rates(gain):
                    changes.append((second, gain))
        totals = castle.totals[:]
        for second, group in groupby(sorted(changes, key=lambda pair: pair[0]), key=lambda pair: pair[0]):
            for _, gain in group:
                gain.apply(totals)
            rates = zip(self._effects.rates(totals), self.from_missions, strict=True)
            yield second, [rate + earned for rate, earned in rates]

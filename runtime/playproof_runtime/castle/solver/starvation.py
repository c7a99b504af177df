"""Proofs that upkeep empties a stock before the targets are met, whatever is built."""

from __future__ import annotations

from collections.abc import Iterator
from graphlib import TopologicalSorter
from typing import NamedTuple

from playproof_runtime.castle.play.effects import HOUR, Exact
from playproof_runtime.castle.play.jobs import TRAIN, Job
from playproof_runtime.castle.play.wording import amount
from playproof_runtime.castle.solver.best_case import BestCase
from playproof_runtime.castle.solver.bound import lower_bound
from playproof_runtime.castle.solver.needs import Needs
from playproof_runtime.castle.solver.reach import Blocker, Reach


class Deficit(NamedTuple):
    """The least upkeep once the targets are met, and the most income. `job` adds the most to that upkeep."""

    resource: int
    upkeep: Exact
    income: Exact
    job: Job | None


class Starvation:
    """For targets whose jobs can all start."""

    def __init__(self, reach: Reach) -> None:
        self._reach, self._rules = reach, reach.rules
        self._needs = reach.needs
        self._best = BestCase(
            reach.castle, reach.levels, [job for job in reach.missions if job in reach.possible]
        )

    def deficits(self) -> Iterator[Deficit]:
        counts = self._needs.counts
        for resource, income in enumerate(self._best.income()):
            if (upkeep := self._least_upkeep(resource, self._needs)) > income:
                slot = self._rules.effects.upkeep[resource]
                added = {job: dict(job.change.adds).get(slot, 0) * count for job, count in counts.items()}
                job = max((job for job in added if added[job] > 0), key=added.__getitem__, default=None)
                yield Deficit(resource, upkeep, income, job)

    def blockers(self) -> Iterator[Blocker]:
        yield from filter(None, map(self._drained, self.deficits()))
        yield from self._starves_at_once()

    def hourly(self, rate: Exact) -> str:
        return f"{amount(self._rules, rate * HOUR)}/h"

    def _least_upkeep(self, resource: int, needs: Needs) -> Exact:
        """From the second at which all of `needs` has ended. A higher level may take less, and a copy may lag."""
        rules, slot, total = self._rules, self._rules.effects.upkeep[resource], 0
        rows = zip(rules.holdings, self._reach.castle.owned, needs.owned, needs.goal(), strict=True)
        for holding, now, promised, goal in rows:
            if slot in holding.slots:
                least = goal if goal > promised else now
                levels = [now + goal - promised] if holding.kind == TRAIN else range(least, holding.top + 1)
                total += min(dict(holding.gives_at(level).adds).get(slot, 0) for level in levels)
        return total

    def _drained(self, deficit: Deficit) -> Blocker | None:
        """Once upkeep is above the most income, the stock only falls, for as long as the jobs after that take."""
        reach, rules, (resource, _, income, _) = self._reach, self._rules, deficit
        most: Exact | None = (
            reach.cap(resource) if reach.is_renewable(resource) else reach.opening_stock[resource]
        )
        if most is None:
            return None
        # A run that left earlier may bring its whole reward at once.
        most += sum(dict(job.reward).get(resource, 0) for job in rules.missions)
        slot, drains = rules.effects.upkeep[resource], dict[Job, Exact]()
        for job in TopologicalSorter(self._needs.earlier).static_order():
            earlier = self._needs.earlier[job]
            upkeep = self._least_upkeep(resource, Needs(reach.prerequisites, dict.fromkeys(earlier, 1)))
            each, count = dict(job.change.adds).get(slot, 0), self._needs.counts[job]
            slots = rules.slots[job.queue_index]
            waves = (upkeep + each * max(0, done) - income for done in range(count - slots, -slots, -slots))
            drain = sum(max(0, excess) for excess in waves) * self._best.duration(job)
            drains[job] = drain + max((drains[before] for before in earlier), default=0)
            if drains[job] > most:
                name = rules.resources[resource]
                detail = (
                    f"the targets have an upkeep of {self.hourly(deficit.upkeep)} {name} or more, "
                    f"{self.hourly(income)} at most comes in, and no stock lasts until {job.name} ends"
                )
                return Blocker(deficit.job or job, "upkeep", detail, resource=resource)
        return None

    def _starves_at_once(self) -> Iterator[Blocker]:
        """The opening stock runs out before anything that would stop that can end."""
        castle, rates = self._reach.castle, list(self._best.rates())
        for resource, stock in enumerate(self._best.stock):
            for (now, row), later in zip(rates, [*rates[1:], None], strict=True):
                if (rate := row[resource]) >= 0:
                    break
                empty = now + stock // -rate + 1
                if later is None or empty <= later[0]:
                    if empty <= lower_bound(castle, missions=bool(self._reach.missions)):
                        detail = (
                            f"the castle starts with {amount(self._rules, castle.stock[resource])} "
                            f"{self._rules.resources[resource]} and loses {self.hourly(-castle.rates[resource])} "
                            f"to upkeep, so it runs out by {empty:,} s whatever is built"
                        )
                        yield Blocker(None, "upkeep", detail, resource=resource)
                    break
                stock += rate * (later[0] - now)

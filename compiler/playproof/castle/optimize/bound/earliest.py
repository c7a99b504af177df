"""How soon each purchase could start if it alone, with what it requires, had to be paid for.

Everything else is taken as free, and stands from the first second at which it could. So no real castle ever
owns more, earns more or works faster than this one.
"""

from bisect import bisect_right
from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from playproof.castle.optimize.bound.lots import Lot, Lots
from playproof_runtime.castle.play.effects import Totals
from playproof_runtime.castle.play.jobs import MISSION, TRAIN, Job
from playproof_runtime.castle.solver.needs import Needs


class _Moment(NamedTuple):
    second: int
    totals: Totals
    earned: list[int]  # the starting stock included
    rates: list[int]  # from then on

    def earned_by(self, second: int) -> list[int]:
        return [
            had + rate * (second - self.second) for had, rate in zip(self.earned, self.rates, strict=True)
        ]


class Earliest:
    """`starts` and `openings` leave out the lots and the missions that cannot start by the horizon."""

    def __init__(self, lots: Lots, missions: Mapping[Job, Needs], horizon: int) -> None:
        self._lots, self._rules, self._missions = lots, lots.rules, missions
        self._never = horizon + 1
        self.starts: dict[Lot, int] = {}
        self.openings: dict[Job, int] = {}
        self.stock = [ceil(amount) for amount in lots.catalog.castle.stock]
        for run in lots.catalog.castle.pending:
            for resource, amount in run.job.reward if run.kind == MISSION else ():
                self.stock[resource] += amount
        self._best = {
            group.siblings[0]: self._rules.effects.best_of(
                group.gives[lots.lowest(group) : 1 + max(lots.catalog.start[at] for at in group.siblings)]
            )
            for group in lots.groups
            if group.kind != TRAIN
        }
        self._above = {lot.below: lot for lot in lots.all if lot.below}
        self._locked = [lot for lot in lots.all if not lot.below or lot.below.owned]
        self._closed = list(missions)
        self._bills: dict[Lot | Job, list[int]] = {}
        self._ends: dict[Lot, int] = {}
        self._complete: set[Lot] = set()
        self._moments: list[_Moment] = []
        self._note(0, self.stock)
        while (second := self._next_second()) <= horizon:
            self._step(second)

    def totals_at(self, second: int) -> Totals:
        return self._moment(second).totals

    def earned_by(self, second: int) -> list[int]:
        return self._moment(second).earned_by(second)

    def shortest(self, job: Job, second: int) -> int:
        """The least time of a job that starts by that second."""
        seconds: int = self._rules.effects.duration(self.totals_at(second), job.queue_index, job.seconds)
        return seconds

    def _moment(self, second: int) -> _Moment:
        return self._moments[bisect_right(self._moments, second, key=lambda each: each.second) - 1]

    def _note(self, second: int, earned: list[int]) -> None:
        effects = self._rules.effects
        given = (self._best[each.siblings[0]] for each in self._rules.holdings[: self._rules.first_unit])
        totals = effects.totals(given)
        rates = [ceil(rate) for rate in effects.production(totals)]
        for mission in self.openings:
            for resource, _ in mission.reward:
                rates[resource] += max(0, -(-mission.net(resource) // mission.seconds))
        self._moments.append(_Moment(second, totals, earned, rates))
        # A job that waits for a higher speed may end sooner.
        for lot, end in self._ends.items():
            self._ends[lot] = min(end, second + self.shortest(lot.job, second))
        self._unlock()

    def _unlock(self) -> None:
        lots = self._lots
        for lot in list(self._locked):
            has_slot = self._rules.slots[lot.job.queue_index]
            if has_slot and all(needed in self._complete for needed, _ in lots.awaited(lot.requires)):
                self._locked.remove(lot)
                self._bills[lot] = lots.needs_of_first(lot).bill()
        for mission in list(self._closed):
            needs = self._missions[mission]
            if all(lots.of(job) in self._complete for job in needs.counts):
                self._closed.remove(mission)
                self._bills[mission] = needs.bill()

    def _affordable(self, bill: list[int]) -> int:
        now, _, earned, rates = self._moments[-1]
        wait = 0
        for amount, had, rate in zip(bill, earned, rates, strict=True):
            if amount > had:
                if rate <= 0:
                    return self._never
                wait = max(wait, -((had - amount) // rate))
        return self._rules.visits.next_online(now + wait)

    def _next_second(self) -> int:
        return min([*self._ends.values(), *map(self._affordable, self._bills.values())], default=self._never)

    def _step(self, second: int) -> None:
        for wish in [wish for wish, bill in self._bills.items() if self._affordable(bill) <= second]:
            del self._bills[wish]
            if isinstance(wish, Lot):
                self.starts[wish], self._ends[wish] = second, second + self.shortest(wish.job, second)
            else:
                self.openings[wish] = second
        for lot in [lot for lot, end in self._ends.items() if end <= second]:
            del self._ends[lot]
            self._complete.add(lot)
            if lot.job.kind != TRAIN:
                first = lot.job.holding
                level = self._rules.holdings[first].gives[lot.job.to_level]
                self._best[first] = self._rules.effects.best_of([self._best[first], level])
            if lot in self._above and not lot.owned:
                self._locked.append(self._above[lot])
        self._note(second, self.earned_by(second))

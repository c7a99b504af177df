"""A purchase together with all that it needs first: requirements, stores, housing, sources and income for upkeep."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf

from playproof_runtime.castle.play.effects import Totals
from playproof_runtime.castle.play.jobs import TRAIN, Amounts, Job, Requirement, all_met
from playproof_runtime.castle.play.staffing import fill
from playproof_runtime.castle.play.visits import DAY
from playproof_runtime.castle.solver.planner.benefits import Benefits
from playproof_runtime.castle.solver.planner.mission_sets import Priority
from playproof_runtime.castle.solver.planner.timeline import Timeline

_DEEPEST = 12
_MOST_JOBS = 150
_MOST_OPTIONS = 4
_KEPT_FROM_UPKEEP = 0.1  # the share of production that upkeep should leave


class Bundle:
    """What a castle would own and have once `jobs`, each so many times, had ended.

    Each method that adds says whether it could. After a failure the bundle is of no use.
    """

    def __init__(
        self, benefits: Benefits, owned: list[int], totals: Totals, population: int, stock: Totals
    ) -> None:
        self.benefits, self.problem = benefits, benefits.problem
        self.owned, self.totals, self.population, self.stock = owned, totals, population, stock
        self.jobs: list[tuple[Job, int]] = []
        self._open: tuple[object, ...] = ()  # what is being added, so that nothing waits for itself
        self._rates: Totals | None = None

    @classmethod
    def after(cls, benefits: Benefits, timeline: Timeline) -> Bundle:
        """Empty, with all that is under way counted as owned."""
        totals = timeline.totals[:]
        for run in timeline.pending:
            if run.job.holding >= 0:
                timeline.changes[run.job].gives.apply(totals)
        return cls(benefits, timeline.started[:], totals, timeline.population, timeline.stock[:])

    def copy(self) -> Bundle:
        twin = Bundle(self.benefits, self.owned[:], self.totals[:], self.population, self.stock[:])
        twin.jobs, twin._open, twin._rates = self.jobs[:], self._open, self._rates
        return twin

    def order(self) -> list[int]:
        return [job.holding for job, count in self.jobs for _ in range(count)]

    def rates(self) -> Totals:
        if self._rates is None:
            self.problem.spent += 1
            self._rates = self.problem.rules.effects.rates(self.totals)
        return self._rates

    def income(self) -> Totals:
        """With missions. A player who is away collects no more than the stores hold."""
        rates, problem = self.rates(), self.problem
        if problem.mission_sets.missions:
            earned = problem.mission_sets.best(self.owned, self._priority()).income
            rates = [rate + more for rate, more in zip(rates, earned, strict=True)]
        if gaps := self.benefits.absences:
            rates = [
                rate if none or rate <= 0 else rate - _overflow(rate, self.totals[slot], gaps) / DAY
                for slot, (rate, none) in enumerate(zip(rates, problem.no_caps, strict=True))
            ]
        return rates

    def missions(self) -> tuple[Job, ...]:
        """Those that its army would run."""
        return (
            self.problem.mission_sets.best(self.owned, self._priority()).missions
            if self.problem.mission_sets.missions
            else ()
        )

    def raise_to(self, holding: int, level: int) -> bool:
        if self.owned[holding] >= level:
            return True
        if level > self.problem.tops[holding] or holding in self._open or len(self._open) > _DEEPEST:
            return False
        before, self._open = self._open, (*self._open, holding)
        while self.owned[holding] < level:
            job = self.problem.rules.holdings[holding].job_from(self.owned[holding])
            if not self._add(job, level - self.owned[holding] if job.kind == TRAIN else 1):
                return False
        self._open = before
        return True

    def staff(self, mission: Job) -> bool:
        """Unlocks a mission, and trains a crew for it beside the missions that already run."""
        if not all(map(self._meet, mission.requires)):
            return False
        problem = self.problem
        mission_set = problem.mission_sets.best(self.owned, self._priority())
        empty = fill(mission.places, mission_set.idle)[1] if mission not in mission_set.missions else ()
        for (_, units), count in zip(mission.places, empty, strict=False):
            holdings = [problem.rules.first_unit + unit for unit in units]
            if count and not self._cheapest([(each, self.owned[each] + count) for each in holdings]):
                return False
        return self.afford(mission.cost) and all_met(mission.requires, self.owned)

    def afford(self, cost: Amounts, count: int = 1) -> bool:
        """Adds stores that can hold a cost, and a source of whatever it lacks."""
        for resource, amount in cost:
            if (
                amount > self.totals[resource]
                and self.problem.rules.capped[resource]
                and not self._enlarge(resource, amount)
            ):
                return False
            if (
                amount * count > self.stock[resource]
                and self.rates()[resource] <= 0
                and not self.supply(resource)
            ):
                return False
        return True

    def supply(self, resource: int) -> bool:
        """Adds some income of a resource, if there is none."""
        if self.income()[resource] > 0:
            return True
        if (key := ("source", resource)) in self._open:
            return False
        before, self._open = self._open, (*self._open, key)
        for _ in range(_MOST_JOBS):
            rate = self.income()[resource]
            if rate > 0 or not self._raise_income(resource, rate):
                break
        self._open = before
        return bool(self.income()[resource] > 0)

    def add_power(self) -> bool:
        effects = self.problem.rules.effects
        return self._enlarge(effects.supply, self.totals[effects.draw])

    def _add(self, job: Job, count: int) -> bool:
        problem = self.problem
        problem.spent += 1
        if len(self.jobs) > _MOST_JOBS or not all(map(self._meet, job.requires)):
            return False
        for needed, ceiling in problem.ceilings.get(job.holding, ()):
            is_owed = needed is not job and self.owned[needed.holding] < (
                needed.to_level or problem.least[needed.holding]
            )
            if is_owed and job.to_level > ceiling:
                return False
        if not self.afford(job.cost, count):
            return False
        gives, moves_rates, _ = problem.floats[job]
        for resource, rise in problem.upkeep.get(job, ()):
            self._pay_upkeep(resource, rise * count)
        if job.population and not self._house(job.population * count):
            return False
        if job.requires and not all_met(job.requires, self.owned):
            return False
        self.owned[job.holding] += count
        self.population += job.population * count
        for resource, amount in job.cost:
            self.stock[resource] -= amount * count
        (gives if count == 1 else gives.times(count)).apply(self.totals)
        if moves_rates:
            self._rates = None
        self.jobs.append((job, count))
        return True

    def _meet(self, need: Requirement) -> bool:
        if need.is_met(self.owned):
            return True
        for _ in range(need.copies):
            below = [each for each in need.holdings if self.owned[each] < need.low <= self.problem.tops[each]]
            below.sort(key=lambda each: -self.owned[each])
            if need.is_met(self.owned) or not below or not self.raise_to(below[0], need.low):
                break
        return need.is_met(self.owned)

    def _house(self, people: int) -> bool:
        """Housing may take population itself."""
        slot = self.problem.rules.effects.housing
        while self.population + people > self.totals[slot]:
            if not self._enlarge(slot, self.population + people):
                return False
        return True

    def _enlarge(self, slot: int, amount: float) -> bool:
        while self.totals[slot] < amount:
            if not self._cheapest(self.benefits.steps(self.benefits.raisers.get(slot, {}), self.owned)):
                return False
        return True

    def _pay_upkeep(self, resource: int, upkeep: float) -> None:
        """Raises income to pay more upkeep, as far as it can. If it cannot, the stock may still last."""
        if (key := ("upkeep", resource)) in self._open:
            return
        before, self._open = self._open, (*self._open, key)
        slot = self.problem.rules.effects.upkeep[resource]
        while (rate := self.income()[resource]) - upkeep < (rate + self.totals[slot]) * _KEPT_FROM_UPKEEP:
            if not self._raise_income(resource, rate):
                break
        self._open = before

    def _raise_income(self, resource: int, rate: float) -> bool:
        def gain(bundle: Bundle) -> float:
            if bundle.income()[resource] <= rate and bundle.problem.rules.economy.power:
                powered = bundle.copy()
                if powered.add_power():
                    bundle._become(powered)
            return float(bundle.income()[resource] - rate)

        bundles = self._raised(self.benefits.steps(self.benefits.producers[resource], self.owned))
        for mission in self.problem.mission_sets.missions:
            if mission.net(resource) > 0 and (bundle := self.copy()).staff(mission):
                bundles.append(bundle)
        return self._take_best(bundles, gain)

    def _cheapest(self, options: Sequence[tuple[int, int]]) -> bool:
        return self._take_best(self._raised(options), lambda _: 1.0)

    def _raised(self, options: Iterable[tuple[int, int]]) -> list[Bundle]:
        bundles: list[Bundle] = []
        for holding, level in options:
            if (bundle := self.copy()).raise_to(holding, level):
                bundles.append(bundle)
                if len(bundles) >= (_MOST_OPTIONS if len(self._open) < 4 else 1):
                    break
        return bundles

    def _take_best(self, bundles: Iterable[Bundle], gain: Callable[[Bundle], float]) -> bool:
        best, least = None, inf
        for bundle in bundles:
            if (gained := gain(bundle)) > 0:
                added = bundle.jobs[len(self.jobs) :]
                price = 1 + sum(count * amount for job, count in added for _, amount in job.cost)
                if price / gained < least:
                    best, least = bundle, price / gained
        if best:
            self._become(best)
        return best is not None

    def _become(self, other: Bundle) -> None:
        self.owned, self.totals, self.population = other.owned, other.totals, other.population
        self.stock, self.jobs, self._open, self._rates = other.stock, other.jobs, other._open, other._rates

    def _priority(self) -> Priority:
        return Priority(unproduced=sum((rate <= 0) << resource for resource, rate in enumerate(self.rates())))


def _overflow(rate: float, cap: float, absences: Iterable[int]) -> float:
    lost = 0.0
    for seconds in absences:
        if rate * seconds > cap:
            lost += rate * seconds - cap
    return lost

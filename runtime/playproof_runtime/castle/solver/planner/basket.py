"""A purchase together with all that it needs first: requirements, stores, housing, sources and income for upkeep."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf

from playproof_runtime.castle.play.effects import Totals
from playproof_runtime.castle.play.jobs import TRAIN, Amounts, Job, Requirement, all_met
from playproof_runtime.castle.play.staffing import fill
from playproof_runtime.castle.play.visits import DAY
from playproof_runtime.castle.solver.planner.helpers import Helpers
from playproof_runtime.castle.solver.planner.rosters import Wish
from playproof_runtime.castle.solver.planner.timeline import Timeline

_DEEPEST = 12
_MOST_JOBS = 150
_MOST_OPTIONS = 4
_KEPT_FROM_UPKEEP = 0.1  # the share of production that upkeep should leave


class Basket:
    """What a castle would own and have once `jobs`, each so many times, had ended.

    Each method that adds says whether it could. After a failure the basket is of no use.
    """

    def __init__(
        self, helpers: Helpers, owned: list[int], totals: Totals, population: int, stock: Totals
    ) -> None:
        self.helpers, self.survey = helpers, helpers.survey
        self.owned, self.totals, self.population, self.stock = owned, totals, population, stock
        self.jobs: list[tuple[Job, int]] = []
        self._open: tuple[object, ...] = ()  # what is being seen to, so that nothing waits for itself
        self._rates: Totals | None = None

    @classmethod
    def after(cls, helpers: Helpers, timeline: Timeline) -> Basket:
        """Empty, with all that is under way counted as owned."""
        totals = timeline.totals[:]
        for run in timeline.pending:
            if run.job.holding >= 0:
                timeline.changes[run.job].gives.apply(totals)
        return cls(helpers, timeline.started[:], totals, timeline.population, timeline.stock[:])

    def copy(self) -> Basket:
        twin = Basket(self.helpers, self.owned[:], self.totals[:], self.population, self.stock[:])
        twin.jobs, twin._open, twin._rates = self.jobs[:], self._open, self._rates
        return twin

    def order(self) -> list[int]:
        return [job.holding for job, count in self.jobs for _ in range(count)]

    def rates(self) -> Totals:
        if self._rates is None:
            self.survey.spent += 1
            self._rates = self.survey.rules.effects.rates(self.totals)
        return self._rates

    def income(self) -> Totals:
        """With missions. A player who is away collects no more than the stores hold."""
        rates, survey = self.rates(), self.survey
        if survey.rosters.missions:
            earned = survey.rosters.best(self.owned, self._wish()).income
            rates = [rate + more for rate, more in zip(rates, earned, strict=True)]
        if gaps := self.helpers.absences:
            rates = [
                rate if none or rate <= 0 else rate - _overflow(rate, self.totals[slot], gaps) / DAY
                for slot, (rate, none) in enumerate(zip(rates, survey.no_caps, strict=True))
            ]
        return rates

    def missions(self) -> tuple[Job, ...]:
        """Those that its army would run."""
        return (
            self.survey.rosters.best(self.owned, self._wish()).missions
            if self.survey.rosters.missions
            else ()
        )

    def raise_to(self, holding: int, level: int) -> bool:
        if self.owned[holding] >= level:
            return True
        if level > self.survey.tops[holding] or holding in self._open or len(self._open) > _DEEPEST:
            return False
        before, self._open = self._open, (*self._open, holding)
        while self.owned[holding] < level:
            job = self.survey.rules.holdings[holding].job_from(self.owned[holding])
            if not self._add(job, level - self.owned[holding] if job.kind == TRAIN else 1):
                return False
        self._open = before
        return True

    def staff(self, mission: Job) -> bool:
        """Unlocks a mission, and trains a crew for it beside the missions that already run."""
        if not all(map(self._meet, mission.requires)):
            return False
        survey = self.survey
        roster = survey.rosters.best(self.owned, self._wish())
        empty = fill(mission.places, roster.idle)[1] if mission not in roster.missions else ()
        for (_, units), count in zip(mission.places, empty, strict=False):
            holdings = [survey.rules.first_unit + unit for unit in units]
            if count and not self._cheapest([(each, self.owned[each] + count) for each in holdings]):
                return False
        return self.afford(mission.cost) and all_met(mission.requires, self.owned)

    def afford(self, cost: Amounts, count: int = 1) -> bool:
        """Sees to stores that can hold a cost, and to a source of whatever it lacks."""
        for resource, amount in cost:
            if (
                amount > self.totals[resource]
                and self.survey.rules.capped[resource]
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
        """Sees to some income of a resource."""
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
        effects = self.survey.rules.effects
        return self._enlarge(effects.supply, self.totals[effects.draw])

    def _add(self, job: Job, count: int) -> bool:
        survey = self.survey
        survey.spent += 1
        if len(self.jobs) > _MOST_JOBS or not all(map(self._meet, job.requires)):
            return False
        for needed, ceiling in survey.ceilings.get(job.holding, ()):
            is_owed = needed is not job and self.owned[needed.holding] < (
                needed.level or survey.least[needed.holding]
            )
            if is_owed and job.level > ceiling:
                return False
        if not self.afford(job.cost, count):
            return False
        gives, moves_rates, _ = survey.floats[job]
        for resource, rise in self.helpers.upkeep.get(job, ()):
            self._carry(resource, rise * count)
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
            below = [each for each in need.holdings if self.owned[each] < need.low <= self.survey.tops[each]]
            below.sort(key=lambda each: -self.owned[each])
            if need.is_met(self.owned) or not below or not self.raise_to(below[0], need.low):
                break
        return need.is_met(self.owned)

    def _house(self, people: int) -> bool:
        """Housing may take population itself."""
        slot = self.survey.rules.effects.housing
        while self.population + people > self.totals[slot]:
            if not self._enlarge(slot, self.population + people):
                return False
        return True

    def _enlarge(self, slot: int, amount: float) -> bool:
        while self.totals[slot] < amount:
            if not self._cheapest(self.helpers.steps(self.helpers.raisers.get(slot, {}), self.owned)):
                return False
        return True

    def _carry(self, resource: int, upkeep: float) -> None:
        """Raises income to bear more upkeep, as far as it can. If it cannot, the stock may still last."""
        if (key := ("upkeep", resource)) in self._open:
            return
        before, self._open = self._open, (*self._open, key)
        slot = self.survey.rules.effects.upkeep[resource]
        while (rate := self.income()[resource]) - upkeep < (rate + self.totals[slot]) * _KEPT_FROM_UPKEEP:
            if not self._raise_income(resource, rate):
                break
        self._open = before

    def _raise_income(self, resource: int, rate: float) -> bool:
        def gain(basket: Basket) -> float:
            if basket.income()[resource] <= rate and basket.survey.rules.economy.power:
                powered = basket.copy()
                if powered.add_power():
                    basket._become(powered)
            return float(basket.income()[resource] - rate)

        baskets = self._raised(self.helpers.steps(self.helpers.producers[resource], self.owned))
        for mission in self.survey.rosters.missions:
            if mission.net(resource) > 0 and (basket := self.copy()).staff(mission):
                baskets.append(basket)
        return self._take_best(baskets, gain)

    def _cheapest(self, options: Sequence[tuple[int, int]]) -> bool:
        return self._take_best(self._raised(options), lambda _: 1.0)

    def _raised(self, options: Iterable[tuple[int, int]]) -> list[Basket]:
        baskets: list[Basket] = []
        for holding, level in options:
            if (basket := self.copy()).raise_to(holding, level):
                baskets.append(basket)
                if len(baskets) >= (_MOST_OPTIONS if len(self._open) < 4 else 1):
                    break
        return baskets

    def _take_best(self, baskets: Iterable[Basket], gain: Callable[[Basket], float]) -> bool:
        best, least = None, inf
        for basket in baskets:
            if (gained := gain(basket)) > 0:
                added = basket.jobs[len(self.jobs) :]
                price = 1 + sum(count * amount for job, count in added for _, amount in job.cost)
                if price / gained < least:
                    best, least = basket, price / gained
        if best:
            self._become(best)
        return best is not None

    def _become(self, other: Basket) -> None:
        self.owned, self.totals, self.population = other.owned, other.totals, other.population
        self.stock, self.jobs, self._open, self._rates = other.stock, other.jobs, other._open, other._rates

    def _wish(self) -> Wish:
        return Wish(unproduced=sum((rate <= 0) << resource for resource, rate in enumerate(self.rates())))


def _overflow(rate: float, cap: float, absences: Iterable[int]) -> float:
    lost = 0.0
    for seconds in absences:
        if rate * seconds > cap:
            lost += rate * seconds - cap
    return lost

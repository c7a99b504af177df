"""Return on investment: what is scarce now, how long is left, and so what a project is worth."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import mul

from playproof_runtime.castle.classic.planner.ledger import Ledger
from playproof_runtime.castle.classic.planner.projects import Outlay, Project
from playproof_runtime.castle.classic.planner.strategy import Strategy
from playproof_runtime.castle.classic.rules import HOUR, TRAIN, Amounts
from playproof_runtime.castle.classic.state import Castle

ONE = 1 << 30  # shares are whole numbers of these, so that every machine ranks alike
_QUEUE_FOCUS = 4


def shares(weights: Sequence[int]) -> list[int]:
    total = sum(weights) or 1
    return [weight * ONE // total for weight in weights]


class Outlook:
    """The view from one moment. Incomes are grains an hour, and never zero, so that they can divide."""

    def __init__(
        self,
        castle: Castle,
        ledger: Ledger,
        mission_income: list[int],
        final_rates: list[int],
        strategy: Strategy,
    ) -> None:
        self._castle = castle
        self._ledger = ledger
        rates = ledger.future.rates
        self.income = [max(1, rate * HOUR + more) for rate, more in zip(rates, mission_income, strict=True)]
        # Over the rest of the plan, the producers that the targets name are half built, on average.
        self._mean_income = [
            max(expected, income + max(0, final - rate) * HOUR // 2)
            for income, rate, final, expected in zip(
                self.income, rates, final_rates, ledger.survey.expected, strict=True
            )
        ]
        earning = [
            max(0, owed - stock) * HOUR // income
            for owed, stock, income in zip(ledger.bill, castle.stock, self._mean_income, strict=True)
        ]
        # Investments are paid in all that comes in, so the ranking weighs resources alike; whether one is worth
        # making at all depends on the resource that is slowest to earn.
        flowing = [time > 0 or income > 1 for time, income in zip(earning, self.income, strict=True)]
        rows = list(zip(flowing, earning, strict=True))
        self.scarcity = shares([flows * (4 if time else 1) for flows, time in rows])
        self.lasting_scarcity = shares([flows * (time + 1) ** strategy.focus for flows, time in rows])
        self._impatience = strategy.impatience * ONE // 100
        self._training_speed = HOUR + int(ledger.future.training_bonus * HOUR)
        # Seconds of work left: first for earning the bill, then for each queue.
        self.work = [max(earning, default=0), *ledger.load[1:]]
        self.work[TRAIN] = self.work[TRAIN] * HOUR // self._training_speed
        self.time_left = max(self.work)
        self._pressure = shares([(time + 1) ** _QUEUE_FOCUS for time in self.work])
        settings = castle.rules.castle.planner
        weights = (0, 1), settings.build_weight, settings.research_weight, settings.train_weight
        self._queue_weights = [top * ONE // bottom for top, bottom in weights]
        self._horizon = self.time_left if settings.horizon is None else min(settings.horizon, self.time_left)

    def wants_income(self) -> bool:
        """Whether earning the bill at today's income would keep the busiest queue waiting, or nearly."""
        rows = zip(self._ledger.bill, self.income, strict=True)
        return any(owed * HOUR * 3 > income * max(self.work[1:]) * 2 for owed, income in rows)

    def pay_time(self, cost: Amounts) -> int:
        """Seconds of income that a cost takes, by scarcity, in ONEs."""
        scarcity, income = self.scarcity, self.income
        return sum([scarcity[resource] * amount * HOUR // income[resource] for resource, amount in cost])

    def rank(self, project: Project) -> int:
        """The share of later time that a project saves, for each second that it takes now."""
        outlay = project.outlay
        time = self._earning_time(outlay, self.scarcity, self.income) + sum(
            map(mul, outlay.seconds, self._queue_weights)
        )
        rows = zip(outlay.cost, self._castle.stock, self.income, strict=True)
        time += (
            max([0, *[(cost - stock) * HOUR // income for cost, stock, income in rows]]) * self._impatience
        )
        return self._saving(project, self.scarcity, self.income) * ONE * ONE // (time + ONE)

    def pays_back(self, project: Project, percent: int) -> bool:
        """Whether the part that no target needs is won back within a share of the horizon."""
        extra = project.extra
        if extra is None:
            return True
        if not (project.training_gain or self.wants_income()) or not self._can_spare(extra):
            return False
        earning = self._earning_time(extra, self.lasting_scarcity, self._mean_income)
        lost = self._pressure[0] * earning // ONE + sum(map(mul, extra.seconds, self._pressure))
        working = self._horizon - max(project.outlay.seconds)
        return (
            self._saving(project, self.lasting_scarcity, self._mean_income) * working * percent > lost * 100
        )

    def shortcuts(self, goal: Project, upgrades: Iterable[Project]) -> list[Project]:
        """The producers that would let a project be paid for sooner, even with their own cost."""
        stock = self._castle.stock
        lacking = [(cost - held) * HOUR for cost, held in zip(goal.outlay.cost, stock, strict=True)]
        waits = [amount // income for amount, income in zip(lacking, self.income, strict=True)]
        wait = max(waits)
        if wait <= max(goal.outlay.seconds):
            return []
        return [
            upgrade
            for upgrade in upgrades
            if upgrade.hourly_gain[waits.index(wait)] > 0
            and self._wait_with(upgrade, lacking) < min(wait, self._horizon)
            and (upgrade.extra is None or self._can_spare(upgrade.extra))
        ]

    def _wait_with(self, upgrade: Project, lacking: list[int]) -> int:
        delay = sum(upgrade.outlay.seconds)
        rows = zip(lacking, upgrade.outlay.cost, self.income, upgrade.hourly_gain, strict=True)
        return max(
            (amount + cost * HOUR + gain * delay) // max(1, income + gain)
            for amount, cost, income, gain in rows
        )

    def _can_spare(self, extra: Outlay) -> bool:
        """Whether the targets would still have enough of what cannot be had again."""
        castle, ledger, reach = self._castle, self._ledger, self._ledger.survey.reach
        if extra.population and castle.population + ledger.population + extra.population > reach.housing:
            return False
        rows = zip(reach.renewable, ledger.bill, extra.cost, castle.stock, strict=True)
        return all(renewable or owed + cost <= stock for renewable, owed, cost, stock in rows)

    def _earning_time(self, outlay: Outlay, scarcities: list[int], incomes: list[int]) -> int:
        rows = zip(scarcities, outlay.cost, incomes, strict=True)
        return sum([scarcity * cost * HOUR // income for scarcity, cost, income in rows])

    def _saving(self, project: Project, scarcities: list[int], incomes: list[int]) -> int:
        rows = zip(scarcities, project.hourly_gain, incomes, strict=True)
        earning = sum([scarcity * gain // (income + max(gain, 0)) for scarcity, gain, income in rows if gain])
        saving = self._pressure[0] * earning // ONE
        if project.training_gain > 0:
            faster = self._training_speed + project.training_gain
            saving += self._pressure[TRAIN] * project.training_gain // faster
        return saving

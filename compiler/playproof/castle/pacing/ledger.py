"""What a plan's missions, units and techs earn and cost. Amounts are summed where several resources are compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from playproof.castle.pacing.findings import Dominance, Loss, Shortfall
from playproof.castle.wording import Names
from playproof_runtime.castle.play.effects import HOUR, Exact, Gives, Totals
from playproof_runtime.castle.play.jobs import MISSION, RESEARCH, TRAIN, Amounts, Job
from playproof_runtime.castle.play.state import Castle, Run

_LEAST_LOSS_PERCENT = 1
_DOMINANT_FACTOR = 2


def _total(amounts: Amounts) -> int:
    return sum(amount for _, amount in amounts)


def _gain(mission: Job) -> int:
    return _total(mission.reward) - _total(mission.cost)


class Ledger:
    """The books of a plan that has been played to its finish, in grains."""

    def __init__(self, castle: Castle, finish: int, names: Names) -> None:
        self._castle, self._rules, self._finish, self._names = castle, castle.rules, finish, names
        self._targeted = {holding for need in castle.rules.target_needs for holding in need.holdings}
        self._runs: dict[Job, list[Run]] = {}  # those that end by the finish
        for run in (*Castle(castle.rules).pending, *castle.runs):
            if run.end <= finish:
                self._runs.setdefault(run.job, []).append(run)
        levels = (runs[0] for job, runs in self._runs.items() if job.to_level)
        changes = (run for run in levels if castle.rules.effects.moves_rates(run.job.change))
        self._changes = sorted(changes, key=lambda run: run.end)

    def losses(self) -> Iterator[Loss]:
        for resource, (lost, earned) in enumerate(zip(self._castle.spilled, self._earned(), strict=True)):
            if lost >= self._rules.grains and 100 * lost >= _LEAST_LOSS_PERCENT * earned:
                yield Loss(self._rules.resources[resource], self._whole(lost), self._whole(earned))

    def dominant_missions(self) -> Iterator[Dominance]:
        """Each mission that, on its first run, earns a multiple of what all buildings then produce."""
        rules = self._rules
        for mission, runs in self._runs.items():
            if mission.kind != MISSION:
                continue
            rates, period = self._rates_at(runs[0].start), mission.seconds + mission.cooldown
            beaten = [
                resource
                for resource, rate in enumerate(rates)
                if rate and mission.net(resource) >= _DOMINANT_FACTOR * rate * period
            ]
            if beaten:
                resource = max(beaten, key=lambda each: Fraction(mission.net(each), rates[each]))
                rate = Fraction(mission.net(resource), period)
                crews = rules.economy.missions[mission.index].crews
                yield Dominance(
                    self._names.job(mission),
                    tuple((crew.count, self._names.of(TRAIN, crew.name)) for crew in crews),
                    rules.resources[resource],
                    hourly=rate * HOUR / rules.grains,
                    hourly_production=Fraction(rates[resource] * HOUR, rules.grains),
                    beats=self._best_level_below(resource, rate),
                )

    def unpaid_missions(self) -> Iterator[tuple[Job, Shortfall]]:
        """Those that would not earn the price of their crew even if they ran from the first second on."""
        for mission in self._rules.missions:
            cost = self._crew_price(mission)
            runs = self._most_runs(mission)
            if _gain(mission) <= 0:
                yield self._shortfall(mission, _total(mission.cost), _total(mission.reward))
            elif runs * _gain(mission) < cost:
                yield self._shortfall(mission, cost, runs * _gain(mission))

    def unpaid_units(self) -> Iterator[tuple[Job, Shortfall]]:
        """Those in the plan by their share of its missions' gains; the others by the most that one could earn."""
        shares = [Fraction(0)] * len(self._rules.units)
        for mission, runs in self._runs.items():
            for crew, times in Counter(run.crew for run in runs).items():
                for index, count in crew:
                    shares[index] += Fraction(times * _gain(mission) * count, _total(crew))
        # Without missions no unit is meant to pay.
        for unit in self._rules.units if self._rules.missions else ():
            trained = len(self._runs.get(unit, ()))
            owned = trained + self._rules.start_owned[unit.holding]
            earned = shares[unit.index] / owned if trained else self._most_for_one_unit(unit)
            if earned < _total(unit.cost) and unit.holding not in self._targeted:
                yield self._shortfall(unit, _total(unit.cost), max(0, int(earned)))

    def unpaid_techs(self, unpaid: set[Job]) -> Iterator[tuple[Job, Shortfall]]:
        """Those that add less production than they cost, but for any that unlock more than `unpaid` jobs."""
        rules = self._rules
        jobs = (*rules.missions, *(job for holding in rules.holdings for job in holding.jobs))
        required = {need.holdings[0] for job in jobs if job not in unpaid for need in job.requires}
        for number, holding in enumerate(rules.holdings):
            tech = holding.jobs[0]
            is_optional = not (number in required or number in self._targeted or rules.start_owned[number])
            # What a tech gives in room or speed has no price, and a later level may be what pays.
            if holding.kind == RESEARCH and is_optional and holding.top == 1 and self._is_priced(tech):
                since = self._runs[tech][0].end if tech in self._runs else min(tech.seconds, self._finish)
                if (earned := self._added_by(tech, since)) < _total(tech.cost):
                    yield self._shortfall(tech, _total(tech.cost), earned)

    def _is_priced(self, tech: Job) -> bool:
        slots = (slot for slot, _ in (*tech.change.adds, *tech.change.scales))
        return all(self._rules.effects.moves_rates(Gives(((slot, 1),))) for slot in slots)

    def _shortfall(self, job: Job, cost: int, earned: Exact) -> tuple[Job, Shortfall]:
        crews = (mission.places for mission in self._rules.missions if job.kind == TRAIN)
        missions = sum(any(job.index in units for _, units in places) for places in crews)
        return job, Shortfall(
            self._names.job(job), self._whole(cost), self._whole(earned), job in self._runs, missions
        )

    def _whole(self, grains: Exact) -> int:
        return grains // self._rules.grains

    def _periods(self, without: Job | None = None) -> Iterator[tuple[int, int, Totals]]:
        """The plan from one change of production to the next: its start, its end, and the totals meanwhile."""
        start, totals = 0, self._rules.totals(self._rules.start_owned)
        for run in self._changes:
            if run.job is not without:
                yield start, run.end, totals[:]
                run.job.change.apply(totals)
                start = run.end
        yield start, self._finish, totals

    def _earned(self) -> list[Exact]:
        """All that came in of each resource, kept or not."""
        earned: list[Exact] = [0] * len(self._rules.resources)
        for start, end, totals in self._periods():
            for resource, rate in enumerate(self._rules.effects.production(totals)):
                earned[resource] += rate * (end - start)
        for job, runs in self._runs.items():
            for resource, amount in job.reward:
                earned[resource] += amount * len(runs)
        return earned

    def _most_runs(self, mission: Job) -> int:
        return (self._finish + mission.cooldown) // (mission.seconds + mission.cooldown)

    def _crew_price(self, mission: Job) -> int:
        """Of the cheapest units for the places that the castle cannot fill at its start."""
        rules = self._rules
        return sum(
            max(0, count - sum(rules.start_owned[rules.first_unit + unit] for unit in units))
            * min(_total(rules.units[unit].cost) for unit in units)
            for count, units in mission.places
        )

    def _most_for_one_unit(self, unit: Job) -> Fraction:
        """What one unit's share would come to if it spent the whole plan on its best-paid mission."""
        shares = (
            Fraction(_gain(job) * self._finish, job.seconds * sum(count for count, _ in job.places))
            for job in self._rules.missions
            if any(unit.index in units for _, units in job.places)
        )
        return max(shares, default=Fraction(0))

    def _rates_at(self, second: int) -> list[Exact]:
        return self._rules.effects.production(
            next(totals for _, end, totals in self._periods() if end > second)
        )

    def _added_by(self, tech: Job, since: int) -> Exact:
        """The production of all resources that a tech adds from that second to the finish."""
        production = self._rules.effects.production
        added: Exact = 0
        for start, end, totals in self._periods(without=tech) if any(tech.change) else ():
            if end > since:
                tech.change.apply(boosted := totals[:])
                added += (sum(production(boosted)) - sum(production(totals))) * (end - max(start, since))
        return added

    def _best_level_below(self, resource: int, rate: Fraction) -> tuple[str, int] | None:
        """The building and level with the greatest output that is still less than this rate."""
        slots = {slot for source, slot in self._rules.effects.sources.items() if source.resource == resource}
        outputs = [
            (amount, self._names.of(holding.kind, holding.id), level)
            for holding in self._rules.holdings
            for level, gives in enumerate(holding.gives)
            for slot, amount in gives.adds
            if slot in slots and amount < rate
        ]
        return max(outputs)[1:] if outputs else None

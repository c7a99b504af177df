"""What a plan's missions, units and techs earn and cost. Amounts are summed where several resources are compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from playproof.castle.pacing.findings import Dominance, Loss, Shortfall
from playproof_runtime.castle.play.effects import HOUR, Exact, Gives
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

    def __init__(self, castle: Castle, finish: int) -> None:
        self._castle, self._rules, self._finish = castle, castle.rules, finish
        self._targeted = {holding for need in castle.rules.target_needs for holding in need.holdings}
        self._runs: dict[Job, list[Run]] = {}  # those that end by the finish
        for run in (*Castle(castle.rules).pending, *castle.runs):
            if run.end <= finish:
                self._runs.setdefault(run.job, []).append(run)

    def losses(self) -> Iterator[Loss]:
        for resource, lost in enumerate(self._castle.spilled):
            earned = self._earned(resource)
            if lost >= self._rules.grains and 100 * lost >= _LEAST_LOSS_PERCENT * earned:
                yield Loss(self._rules.resources[resource], self._whole(lost), self._whole(earned))

    def dominant_missions(self) -> Iterator[Dominance]:
        """Each mission that, on its first run, earns a multiple of what all buildings then produce."""
        rules = self._rules
        for mission, runs in self._runs.items():
            if mission.kind != MISSION:
                continue
            rates, period = self._rates_at(runs[0].start), mission.seconds + mission.cooldown
            outearned = [
                resource
                for resource, rate in enumerate(rates)
                if rate and mission.net(resource) >= _DOMINANT_FACTOR * rate * period
            ]
            if outearned:
                resource = max(outearned, key=lambda each: Fraction(mission.net(each), rates[each]))
                rate = Fraction(mission.net(resource), period)
                yield Dominance(
                    mission.id,
                    tuple((crew.count, crew.name) for crew in rules.economy.missions[mission.index].crews),
                    rules.resources[resource],
                    hourly=rate * HOUR / rules.grains,
                    hourly_production=Fraction(rates[resource] * HOUR, rules.grains),
                    outearns=self._best_level_below(resource, rate),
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
            is_optional = (
                number not in required and number not in self._targeted and not rules.start_owned[number]
            )
            # What a tech gives in room or speed has no price, and a later level may be what pays.
            if (
                holding.kind == RESEARCH
                and is_optional
                and holding.top == 1
                and self._is_priced(holding.jobs[0])
            ):
                tech = holding.jobs[0]
                since = self._runs[tech][0].end if tech in self._runs else min(tech.seconds, self._finish)
                if (earned := self._added_by(tech, since)) < _total(tech.cost):
                    yield self._shortfall(tech, _total(tech.cost), earned)

    def _is_priced(self, tech: Job) -> bool:
        slots = (slot for slot, _ in (*tech.change.adds, *tech.change.scales))
        return all(self._rules.effects.moves_rates(Gives(((slot, 1),))) for slot in slots)

    def _shortfall(self, job: Job, cost: int, earned: Exact) -> tuple[Job, Shortfall]:
        crews = (mission.places for mission in self._rules.missions if job.kind == TRAIN)
        missions = sum(any(job.index in units for _, units in places) for places in crews)
        return job, Shortfall(job.id, self._whole(cost), self._whole(earned), job in self._runs, missions)

    def _whole(self, grains: Exact) -> int:
        return grains // self._rules.grains

    def _earned(self, resource: int) -> Exact:
        """All that came in, kept or not."""
        castle = self._castle
        spent = sum(dict(run.job.cost).get(resource, 0) for run in castle.runs if run.job.cost)
        start, slot = Castle(self._rules), self._rules.effects.upkeep[resource]
        upkeep: Exact = start.totals[slot] * castle.now
        for run in (*start.pending, *castle.runs) if self._rules.has_upkeep else ():
            upkeep += dict(run.job.change.adds).get(slot, 0) * max(0, castle.now - run.end)
        return castle.stock[resource] + castle.spilled[resource] + spent + upkeep - start.stock[resource]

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
        totals = self._rules.totals(self._rules.start_owned)
        for job, runs in self._runs.items():
            job.change.times(sum(run.end <= second for run in runs)).apply(totals)
        return self._rules.effects.production(totals)

    def _added_by(self, tech: Job, since: int) -> Exact:
        """The production of all resources that a tech adds from that second to the finish."""
        effects, totals = self._rules.effects, self._rules.totals(self._rules.start_owned)
        ends = [(runs[0].end, job) for job, runs in self._runs.items() if job.level and job is not tech]
        added: Exact = 0
        for end, job in (
            [*sorted(ends, key=lambda pair: pair[0]), (self._finish, tech)] if any(tech.change) else ()
        ):
            if end > since:
                tech.change.apply(boosted := totals[:])
                added += (sum(effects.rates(boosted)) - sum(effects.rates(totals))) * (end - since)
                since = end
            job.change.apply(totals)
        return added

    def _best_level_below(self, resource: int, rate: Fraction) -> tuple[str, int]:
        """The building and level with the greatest output that is still less than this rate."""
        slots = {slot for source, slot in self._rules.effects.sources.items() if source.resource == resource}
        outputs = [
            (amount, holding.id, level)
            for holding in self._rules.holdings
            for level, gives in enumerate(holding.gives)
            for slot, amount in gives.adds
            if slot in slots
        ]
        return max([each for each in outputs if each[0] < rate] or [min(outputs)])[1:]

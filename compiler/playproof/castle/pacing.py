"""What a plan shows about its economy's pacing. Amounts are whole resources, summed where several are compared."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from playproof.castle.pacing_findings import (
    Dominance,
    DominantMissions,
    Finding,
    LongWait,
    LongWaits,
    Loss,
    LostProduction,
    NoPayback,
    Shortfall,
)
from playproof.castle.waits import Wait, waits
from playproof_runtime.castle.play.effects import HOUR, Exact
from playproof_runtime.castle.play.jobs import MISSION, RESEARCH, Amounts, Job
from playproof_runtime.castle.play.plan import Plan, job_of, replay
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle, Run

__all__ = ["Finding", "findings"]

_LONGEST_WAITS = 3
_LEAST_LOSS_PERCENT = 1
_DWARFING_FACTOR = 2


def findings(rules: Rules, plan: Plan) -> list[Finding]:
    """The longest waits, missions that dwarf production, losses to full stores, and what never pays back."""
    if not plan.finish:
        return []
    ledger = _Ledger(replay(rules, plan.actions), plan.finish)
    missions, units = dict(ledger.unpaid_missions()), dict(ledger.unpaid_units())
    unpaid = {"mission": missions, "unit": units, "tech": dict(ledger.unpaid_techs({*missions, *units}))}
    found: list[Finding] = []
    if longest := _longest_waits(rules, plan):
        found.append(LongWaits(tuple(longest)))
    if dominant := sorted(ledger.dominant_missions(), key=lambda each: each.hourly_production / each.hourly):
        found.append(DominantMissions(tuple(dominant)))
    if losses := tuple(ledger.losses()):
        found.append(LostProduction(losses))
    for kind, shortfalls in unpaid.items():
        if nearest := sorted(shortfalls.values(), key=lambda each: -Fraction(each.earned, each.cost or 1)):
            found.append(NoPayback(kind, tuple(nearest)))
    return found


def _longest_waits(rules: Rules, plan: Plan) -> list[LongWait]:
    """An unbroken wait for one job counts once, under the resource that held it up longest."""
    stretches: list[list[Wait]] = []
    for wait in _waits_for_next_purchase(rules, plan):
        if wait.cause in ("resource", "store"):
            last = stretches[-1][-1] if stretches else None
            if last and (last.queue, last.before, last.end) == (wait.queue, wait.before, wait.start):
                stretches[-1].append(wait)
            else:
                stretches.append([wait])
    found = []
    for stretch in stretches:
        blame: Counter[tuple[str, bool]] = Counter()
        for wait in stretch:
            blame[wait.subject or "", wait.cause == "store"] += wait.seconds
        first, cause = stretch[0], blame.most_common(1)[0][0]
        found.append(LongWait(first.queue, first.before or "", first.start, blame.total(), *cause))
    return sorted(found, key=lambda wait: -wait.seconds)[:_LONGEST_WAITS]


def _waits_for_next_purchase(rules: Rules, plan: Plan) -> Iterator[Wait]:
    """While a plan still buys other things first, a queue's job is put off by choice, which is no wait."""
    starts: dict[str, list[int]] = {queue: [] for queue in rules.queues}
    for action in sorted(plan.actions, key=lambda action: action.start):
        if action.kind != "mission":
            starts[rules.queues[job_of(rules, action).queue]].append(action.start)
    purchases = sorted(start for row in starts.values() for start in row)
    for wait in waits(rules, plan.actions):
        if wait.before is not None:
            own = starts[wait.queue]
            earlier = bisect_left(purchases, own[bisect_left(own, wait.end)])
            since = max(wait.start, purchases[earlier - 1]) if earlier else wait.start
            if since < wait.end:
                yield replace(wait, start=since)


def _total(amounts: Amounts) -> int:
    return sum(amount for _, amount in amounts)


def _gain(mission: Job) -> int:
    return _total(mission.reward) - _total(mission.cost)


class _Ledger:
    """The books of a plan that has been played to its finish, in grains."""

    def __init__(self, castle: Castle, finish: int) -> None:
        self._castle, self._rules, self._finish = castle, castle.rules, finish
        self._targeted = {holding for need in castle.rules.targets for holding in need.holdings}
        self._runs: dict[Job, list[Run]] = {}  # those that end by the finish
        for run in castle.runs:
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
            dwarfed = [
                resource
                for resource, rate in enumerate(rates)
                if rate and mission.net(resource) >= _DWARFING_FACTOR * rate * period
            ]
            if dwarfed:
                resource = max(dwarfed, key=lambda each: Fraction(mission.net(each), rates[each]))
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
        for unit in self._rules.units:
            trained = len(self._runs.get(unit, ()))
            owned = trained + self._rules.start[unit.holding]
            earned = shares[unit.index] / owned if trained else self._most_a_head(unit)
            if earned < _total(unit.cost) and unit.holding not in self._targeted:
                yield self._shortfall(unit, _total(unit.cost), max(0, int(earned)))

    def unpaid_techs(self, unpaid: set[Job]) -> Iterator[tuple[Job, Shortfall]]:
        """Those that add less production than they cost, but for any that unlock more than `unpaid` jobs."""
        rules = self._rules
        jobs = (*rules.missions, *(job for holding in rules.holdings for job in holding.jobs))
        required = {need.holdings[0] for job in jobs if job not in unpaid for need in job.requires}
        for number, holding in enumerate(rules.holdings):
            is_optional = number not in required and number not in self._targeted and not rules.start[number]
            if holding.kind == RESEARCH and is_optional and not rules.economy.techs[holding.index].levels:
                tech = holding.jobs[0]
                since = self._runs[tech][0].end if tech in self._runs else min(tech.seconds, self._finish)
                if (earned := self._added_by(tech, since)) < _total(tech.cost):
                    yield self._shortfall(tech, _total(tech.cost), earned)

    def _shortfall(self, job: Job, cost: int, earned: Exact) -> tuple[Job, Shortfall]:
        return job, Shortfall(job.id, self._whole(cost), self._whole(earned), in_plan=job in self._runs)

    def _whole(self, grains: Exact) -> int:
        return grains // self._rules.grains

    def _earned(self, resource: int) -> Exact:
        """All that came in, kept or not."""
        castle = self._castle
        spent = sum(dict(run.job.cost).get(resource, 0) for run in castle.runs if run.job.cost)
        return castle.stock[resource] + castle.spilled[resource] + spent - Castle(self._rules).stock[resource]

    def _most_runs(self, mission: Job) -> int:
        return (self._finish + mission.cooldown) // (mission.seconds + mission.cooldown)

    def _crew_price(self, mission: Job) -> int:
        """Of the cheapest units for the places that the castle cannot fill at its start."""
        rules = self._rules
        return sum(
            max(0, count - sum(rules.start[rules.first_unit + unit] for unit in units))
            * min(_total(rules.units[unit].cost) for unit in units)
            for count, units in mission.places
        )

    def _most_a_head(self, unit: Job) -> Fraction:
        """What one unit's share would come to if it spent the whole plan on its best-paid mission."""
        shares = (
            Fraction(_gain(job) * self._finish, job.seconds * sum(count for count, _ in job.places))
            for job in self._rules.missions
            if any(unit.index in units for _, units in job.places)
        )
        return max(shares, default=Fraction(0))

    def _rates_at(self, second: int) -> list[Exact]:
        totals = self._rules.totals(self._rules.start)
        for job, runs in self._runs.items():
            job.change.times(sum(run.end <= second for run in runs)).apply(totals)
        return self._rules.effects.production(totals)

    def _added_by(self, tech: Job, since: int) -> Exact:
        """The production of all resources that a tech adds from that second to the finish."""
        effects, totals = self._rules.effects, self._rules.totals(self._rules.start)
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

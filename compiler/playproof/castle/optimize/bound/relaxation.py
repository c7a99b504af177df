"""The time-indexed linear programme that every plan satisfies, and the two things that it is asked."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from playproof.castle.optimize.bound.earliest import Earliest
from playproof.castle.optimize.bound.lots import Goal, Lot, Lots
from playproof.castle.optimize.bound.programme import ONE, Allowance, Term, scaled
from playproof.castle.optimize.bound.purchases import NOT_YET, Purchases
from playproof.castle.optimize.bound.runs import Runs
from playproof.castle.optimize.bound.yields import Yields
from playproof_runtime.castle.play.jobs import TRAIN, Job

WHOLE = 1 << 24  # a share of the goal is counted in these


Limit = tuple[Literal["resource", "speed"], int]


class Deadline(NamedTuple):
    """A lot must be bought this many times more by these seconds."""

    lot: Lot
    start: int
    end: int
    times: int


class Setting(NamedTuple):
    """`openings` holds the second before which each mission cannot start. Any other mission does not run.

    The `likely` lots, if any, are followed in detail. Only the `counted` resources and speeds limit a plan.
    Any choice of these two is sound.
    """

    lots: Lots
    earliest: Earliest
    goal: Goal
    openings: Mapping[Job, int]
    counted: frozenset[Limit]
    likely: frozenset[Lot] = frozenset()

    def worth_having(self, horizon: int) -> Goal:
        """The goal, and all that could help before the horizon. Buying more only costs."""
        lots, effects = self.lots, self.lots.rules.effects
        idle = {*effects.capacity, *effects.upkeep, effects.housing}
        for queue, slot in enumerate(effects.speeds):
            idle |= set() if ("speed", queue) in self.counted else {slot, slot + 1}
        for resource, slot in enumerate(effects.resource_factors):
            idle |= set() if ("resource", resource) in self.counted else {slot, slot + 1}
        idle |= {
            at for source, at in effects.sources.items() if ("resource", source.resource) not in self.counted
        }
        powered = {effects.draw, *(slot for source, slot in effects.sources.items() if source.draws)}
        pending = [
            lot
            for lot, start in self.earliest.starts.items()
            if start + self.earliest.shortest(lot.job, horizon) <= horizon
            and (lot.gains.keys() - idle or powered & dict(lot.job.change.adds).keys())
        ]
        places: Counter[Lot] = Counter()
        for mission in (mission for mission, second in self.openings.items() if second < horizon):
            pending += [lot for lot, _ in lots.awaited(mission.requires)]
            for count, units in mission.places:
                places.update({lots.of(lots.rules.units[unit]): count for unit in units})
        pending += [*self.goal, *places]
        most: Goal = {}
        while pending:
            if (lot := pending.pop()) not in most:
                crews = places[lot] - lots.catalog.start[lot.job.holding]
                most[lot] = max(crews, self.goal.get(lot, 0)) if lot.job.kind == TRAIN else lot.lacking
                pending += [each for each, _ in lots.awaited(lot.requires) if most[lot]]
                pending += [lot.below] if lot.below else []
        return {lot: most[lot] for lot in lots.all if most.get(lot)}


class Relaxation:
    """Plans as they stand at a few *ticks* up to a horizon, with every purchase divisible.

    No plan ends before `lasts`. Upkeep is charged only until then, since a plan that has ended need not pay it.
    """

    def __init__(self, setting: Setting, times: list[int], lasts: int) -> None:
        lots, self._earliest, self._goal, openings, counted, likely = self._setting = setting
        self._resources = sorted(number for kind, number in counted if kind == "resource")
        self._rules, self._times, self._lasts = lots.rules, times, lasts
        most = setting.worth_having(times[-1])
        self._purchases = Purchases(lots, self._earliest, most, times, likely)
        self._programme = self._purchases.programme
        self._runs = Runs(self._purchases, {job: at for job, at in openings.items() if at < times[-1]})
        self._stocks: list[Term] = [(amount, ONE) for amount in self._earliest.stock]
        for tick in range(1, len(times)):
            self._add_tick(tick)

    def work_left(self, ceiling: int, allowance: Allowance) -> int:
        """Seconds that some queue must still work at the horizon, in any plan that ends by the ceiling."""
        programme, work = self._programme, queue_work(self._goal, self._earliest, ceiling)
        left = programme.variable(max(work.values(), default=0))
        done: dict[int, list[Term]] = {queue: [] for queue in work}
        for lot, times in self._goal.items():
            counted = programme.variable(times)
            programme.at_most([(1, counted), (-1, self._purchases.at(lot, -1).worked)])
            done[lot.job.queue_index].append((-self._earliest.shortest(lot.job, ceiling), counted))
        for queue, seconds in work.items():
            programme.at_most([(-self._rules.slots[queue], left), *done[queue]], -seconds)
        return programme.proven_minimum(left, allowance)

    def shortfall(self, deadlines: Sequence[Deadline], allowance: Allowance) -> int:
        """The share of the goal, out of WHOLE, that any plan has missed at the horizon or at a deadline."""
        programme = self._programme
        short = programme.variable(WHOLE)

        def require(amount: int, term: Term) -> None:
            programme.at_most([(-WHOLE * term[0], term[1]), (-amount, short)], -amount * WHOLE)

        started: Counter[Lot] = Counter()
        ended: Counter[Lot] = Counter()
        for tick in range(1, len(self._times)):
            before, time = self._times[tick - 1] if tick > 1 else None, self._times[tick]
            for lot, start, end, count in deadlines:
                shares = self._purchases.at(lot, tick)
                if start <= time and (before is None or start > before):
                    started[lot] += count
                    if shares.paid != shares.worked or shares is NOT_YET:
                        require(started[lot], (1, shares.paid))
                if end <= time and (before is None or end > before):
                    ended[lot] += count
                    require(ended[lot], (1, shares.worked))
        for resource, amount in self._rules.target_stock:
            if resource in self._resources:
                require(amount, self._stocks[resource])
        return programme.proven_minimum(short, allowance)

    def binding(self) -> frozenset[Limit]:
        """The resources and speeds that the last answer rests on."""
        return self._setting.counted & self._programme.binding

    def _add_tick(self, tick: int) -> None:
        purchases, programme, rules = self._purchases, self._programme, self._rules
        yields = Yields(purchases, tick)
        production = yields.production(self._resources)
        if purchases.detailed and purchases.is_online(tick):
            # Power can move production to the start of the interval, so that case needs variables of its own.
            early = (
                yields.production(self._resources)
                if any(source.draws for source in rules.effects.sources)
                else production
            )
            for resource, made in early.items():
                self._limit_early_spending(resource, made, yields, tick)
        for resource, made in production.items():
            # Costs are charged no sooner than the rules charge them, and rewards are credited no later.
            stock = self._new_stock(resource, tick)
            income = [self._stocks[resource], *made, *self._earned_by_missions(resource, tick)]
            outgoings = list(self._upkeep(resource, yields, tick, of_new=True))
            for lot, cost in self._costs(resource, tick):
                outgoings += [(cost, purchases.at(lot, tick).paid), (-cost, purchases.at(lot, tick - 1).paid)]
            programme.at_most([(1, stock), *outgoings, *scaled(-1, income)], about=("resource", resource))
            self._stocks[resource] = 1, stock
        for queue, slots in enumerate(rules.slots):
            if ("speed", queue) in self._setting.counted and (speed := yields.speed(queue)):
                # A job runs at the speed of its start, which is at most what the levels that stand give.
                lots = (lot for lot in purchases.begun(tick) if lot.job.queue_index == queue)
                work = (term for lot in lots for term in scaled(lot.job.seconds, purchases.work(lot, tick)))
                programme.at_most([*work, *scaled(-slots, speed)], about=("speed", queue))

    def _limit_early_spending(self, resource: int, made: list[Term], yields: Yields, tick: int) -> None:
        """The stock is not negative on average, and production that only grows has come at most halfway on average.

        This row makes a dozen intervals enough.
        """
        purchases = self._purchases
        outgoings = list(self._upkeep(resource, yields, tick, of_new=False))
        for lot, cost in self._costs(resource, tick):
            if (now := purchases.at(lot, tick)).mean != now.worked:
                outgoings += [(2 * cost, now.mean), (-2 * cost, purchases.at(lot, tick - 1).paid)]
        rewards = [term for term in self._earned_by_missions(resource, tick) if term[0] > 0]
        income = [*made, *scaled(2, [self._stocks[resource], *rewards])]
        self._programme.at_most([*outgoings, *scaled(-1, income)], about=("resource", resource))

    def _upkeep(self, resource: int, yields: Yields, tick: int, *, of_new: bool) -> Iterator[Term]:
        if self._rules.has_upkeep and self._times[tick] <= self._lasts:
            yield from yields.upkeep(resource, of_new=of_new)

    def _costs(self, resource: int, tick: int) -> Iterator[tuple[Lot, int]]:
        return (
            (lot, cost) for lot in self._purchases.begun(tick) for at, cost in lot.job.cost if at == resource
        )

    def _earned_by_missions(self, resource: int, tick: int) -> list[Term]:
        return [(mission.net(resource), runs) for mission, runs in self._runs.by_tick[tick].items()]

    def _new_stock(self, resource: int, tick: int) -> int:
        """A stock is never negative. What is above all that could still be spent need not be counted."""
        most = self._earliest.earned_by(self._times[tick])[resource]
        if not self._rules.has_upkeep:
            counts = [(lot.job, count) for lot, count in self._purchases.most.items()]
            counts += [(mission, 1 + self._times[-1] // mission.seconds) for mission in self._runs.by_tick[0]]
            spendable = sum(dict(job.cost).get(resource, 0) * count for job, count in counts)
            most = min(most, spendable + dict(self._rules.target_stock).get(resource, 0))
        return self._programme.variable(most)


def queue_work(goal: Goal, earliest: Earliest, ceiling: int) -> dict[int, int]:
    """The seconds that the slots of each queue must work for a goal, in a plan that ends by the ceiling."""
    work: dict[int, int] = Counter()
    for lot, times in goal.items():
        work[lot.job.queue_index] += times * earliest.shortest(lot.job, ceiling)
    return work

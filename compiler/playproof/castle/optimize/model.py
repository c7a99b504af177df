"""Packs a castle's rules into the fast model's records, in numbers that cannot overflow."""

from collections.abc import Iterator
from math import lcm

from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.goals import needed_goal, queue_work
from playproof.castle.optimize.layout import (
    MASK_BITS,
    NEVER,
    NO_JOB,
    Model,
    Sizes,
    State,
    model_fields,
    new_records,
    state_fields,
)
from playproof_runtime.castle.rules import BUILD, MISSION, RESEARCH, TRAIN, Job
from playproof_runtime.castle.state import Castle

# Every figure in the model stays under this, so that a few of them can be added up in 64 bits.
_LARGEST = NEVER >> 4


class TooLarge(Exception):
    """The economy's times or head counts do not fit in the fast model."""


class FastModel:
    """The records `models` and `start`, and the numbering of jobs that they use.

    The model is exact where `coarseness` is 1. Where stocks would overflow, it counts in lots of that many
    grains and rounds against the player, so what it finds is still legal.
    """

    def __init__(self, catalog: Catalog, *, missions: bool, horizon: int, steps: int) -> None:
        rules = catalog.rules
        self.catalog = catalog
        self.horizon = horizon
        self.missions = rules.missions if missions else ()
        self.jobs = (*self.missions, *(job for holding in catalog.holdings for job in holding.jobs))
        self.numbers = {job: number for number, job in enumerate(self.jobs)}
        self.sizes = Sizes.fitting(self._wanted_sizes(steps))
        self._training_scale = lcm(*(at.training_bonus.denominator for row in rules.outputs for at in row))
        if max(self._counted_figures()) >= _LARGEST:
            raise TooLarge
        self.coarseness = 1 + self._largest_stock() // _LARGEST
        self.models = new_records(1, model_fields(self.sizes))
        self.start = new_records(1, state_fields(self.sizes))
        self._pack_rules(self.models[0])
        self.models.most_steps = steps
        self._pack_start(self.start[0], Castle(rules))

    def _wanted_sizes(self, steps: int) -> Sizes:
        rules = self.catalog.rules
        return Sizes(
            rooms=len(rules.resources) + 1,
            holdings=len(self.catalog.holdings),
            jobs=len(self.jobs),
            missions=len(self.missions),
            units=len(rules.units),
            needs=max((len(self.catalog.needs(job)) for job in self.jobs), default=0),
            seats=max((sum(len(units) for _, units in job.places) for job in self.missions), default=0),
            steps=steps,
        )

    def _counted_figures(self) -> Iterator[int]:
        """The largest sums and products of times, people and bonuses that play can come to."""
        rules = self.catalog.rules
        speed_up = 1 + int(sum(at.training_bonus for row in rules.outputs for at in row))
        longest = max([self.horizon, *(job.seconds + job.cooldown for job in self.jobs)])
        yield longest * self.sizes.steps
        yield (1 + max((job.seconds for job in rules.units), default=0)) * self._training_scale * speed_up
        yield longest * (rules.bonus_scale + sum(rules.bonuses))
        yield sum(at.housing for row in rules.outputs for at in row) + rules.castle.population_used
        yield sum(job.population for job in self.jobs) + sum(rules.start.units)
        yield from (max(need.low, need.high) for job in self.jobs for need in self.catalog.needs(job))

    def _largest_stock(self) -> int:
        rules = self.catalog.rules
        base_rate = sum(max(sum(at.rates) for at in row) for row in rules.outputs) // rules.bonus_scale
        longest = self.horizon + max((job.seconds + job.cooldown for job in self.missions), default=1)
        income = base_rate * (rules.bonus_scale + sum(rules.bonuses)) * longest
        for mission in self.missions:
            income += sum(amount for _, amount in mission.reward) * (1 + self.horizon // mission.seconds)
        room = sum(max(sum(at.capacities) for at in row) for row in rules.outputs)
        dearest = max((amount for job in self.jobs for _, amount in job.cost), default=0)
        return sum(rules.start_stock) + income + room + dearest

    def _pack_rules(self, model: Model) -> None:
        catalog = self.catalog
        model.resources, model.units = len(catalog.rules.resources), len(catalog.rules.units)
        model.holdings, model.missions = len(catalog.holdings), len(self.missions)
        model.training_scale = self._training_scale
        model.most_ticks = NEVER
        model.shares[:] = [35, 45, 55, 63, 75, 85, 91, 95, 98]
        for number, holding in enumerate(catalog.holdings):
            model.first_job[number] = self.numbers[holding.jobs[0]]
            model.top[number] = NEVER if holding.queue == TRAIN else len(holding.jobs)
            model.start[number], model.target[number] = holding.start, holding.target
            model.needed[number] = holding.needed
            model.gates_missions[number] = holding.queue == TRAIN
        for number, job in enumerate(self.jobs):
            self._pack_price(model, number, job)
            if job.queue == MISSION:
                self._pack_mission(model, number, job)
            else:
                self._pack_purchase(model, number, job)
        if any(mission.population for mission in self.missions):
            model.gates_missions[:] |= model.last_room_gain[:, model.resources] > 0
        useful = [number for number in range(model.holdings) if self._is_useful(model, number)]
        model.useful, model.useful_holding[: len(useful)] = len(useful), useful

    def _is_useful(self, model: Model, number: int) -> bool:
        """Whether more of a holding does any good, other than by unlocking purchases, which brings it anyway."""
        holding, first = self.catalog.holdings[number], model.first_job[number]
        if holding.needed > holding.start:
            return True
        if holding.queue == TRAIN:
            return any(number in units for mission in self.missions for _, units in mission.places)
        ahead = slice(first + holding.start, first + len(holding.jobs))
        gains = (model.rate_gain, model.room_gain, model.bonus_gain, model.training_gain)
        return bool(model.gates_missions[number] or any((gain[ahead] > 0).any() for gain in gains))

    def _pack_price(self, model: Model, number: int, job: Job) -> None:
        model.queue[number], model.population[number] = job.queue, job.population
        model.seconds[number], model.least_seconds[number] = job.seconds, self.catalog.least_seconds(job)
        for resource, amount in job.cost:
            model.cost[number, resource] = -(-amount // self.coarseness)
        needs = self.catalog.needs(job)
        model.needs[number] = len(needs)
        for slot, need in enumerate(needs):
            model.need_holding[number, slot] = need.holding
            model.need_low[number, slot], model.need_high[number, slot] = need.low, need.high

    def _pack_mission(self, model: Model, number: int, job: Job) -> None:
        for resource, amount in job.reward:
            model.reward[number, resource] = amount // self.coarseness
            model.gives[number] |= (job.net(resource) > 0) << resource % MASK_BITS
        model.period[number] = job.seconds + job.cooldown
        model.reward_rate[number] = -(-model.reward[number] // model.period[number])
        model.paid[number] = bool(job.cost or job.population)
        model.headcount[number] = sum(count for count, _ in job.places)
        # Places with little choice are filled first, so that the others do not take their units.
        for count, units in sorted(job.places, key=lambda place: len(place[1])):
            first = model.seats[number]
            model.seats[number] += len(units)
            model.seat_places[number, first] = count
            model.seat_unit[number, first : first + len(units)] = units
        for need in self.catalog.needs(job):
            model.gates_missions[need.holding] = 1

    def _pack_purchase(self, model: Model, number: int, job: Job) -> None:
        rules = self.catalog.rules
        holding = model.holding[number] = self.catalog.holding_of(job)
        if job.queue == RESEARCH:
            model.level[number], model.bonus_gain[number] = 1, rules.bonuses[job.index]
        elif job.queue == BUILD:
            model.level[number] = job.level
            before, after = (self._output(job.index, level) for level in (job.level - 1, job.level))
            for resource, (old, new) in enumerate(zip(before[0], after[0], strict=True)):
                model.rate_gain[number, resource] = new - old
            for room, (old, new) in enumerate(zip(before[1], after[1], strict=True)):
                model.room_gain[number, room] = new - old
                if new > old:
                    model.last_room_gain[holding, room] = job.level
            old_bonus, new_bonus = rules.outputs[job.index][job.level - 1 : job.level + 1]
            gain = new_bonus.training_bonus - old_bonus.training_bonus
            model.training_gain[number] = int(gain * self._training_scale)

    def _output(self, building: int, level: int) -> tuple[list[int], list[int]]:
        """A building's base rates and its room."""
        rules = self.catalog.rules
        output = rules.outputs[building][level]
        rates = [rate // rules.bonus_scale // self.coarseness for rate in output.rates]
        return rates, [*(capacity // self.coarseness for capacity in output.capacities), output.housing]

    def _pack_start(self, state: State, castle: Castle) -> None:
        rules, model = castle.rules, self.models[0]
        for building, level in enumerate(castle.levels):
            rates, room = self._output(building, level)
            state.base_rate[: len(rates)] += rates
            state.room[: len(room)] += room
        for resource, capped in enumerate(rules.capped):
            if not capped:
                state.room[resource] = NEVER
            state.stock[resource] = min(castle.stock[resource] // self.coarseness, state.room[resource])
        state.bought_room[:] = state.room
        known = (bonus for bonus, known in zip(rules.bonuses, castle.techs, strict=True) if known)
        state.bonus = rules.bonus_scale + sum(known)
        state.training_bonus = int(castle.training_bonus * self._training_scale)
        state.population, state.headcount = castle.population, sum(castle.army)
        state.idle[: len(castle.army)] = castle.army
        state.owned[:] = state.bought[:] = model.start
        state.targets_left = sum(max(0, each.target - each.start) for each in self.catalog.holdings)
        state.working[:], state.working_until[:], state.ends[:] = NO_JOB, NEVER, NEVER
        for queue, seconds in queue_work(self.catalog, needed_goal(self.catalog)).items():
            state.work_left[queue] = seconds
        ranked = sorted(self.missions, key=_gain_by_head_and_second, reverse=True)
        state.priority[: len(ranked)] = [mission.index for mission in ranked]
        # A paid mission runs only once an order asks for it.
        state.allowed[:] = 1 - model.paid
        state.stale = 1


def _gain_by_head_and_second(mission: Job) -> int:
    gain = sum(amount for _, amount in mission.reward) - sum(amount for _, amount in mission.cost)
    return (gain << 32) // (mission.seconds * max(1, sum(count for count, _ in mission.places)))

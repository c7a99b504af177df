"""Packs a castle's rules into the fast model's records."""

from collections.abc import Sequence
from math import lcm

from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.goals import needed_goal, queue_work
from playproof.castle.optimize.layout import (
    MODEL_FIELDS,
    NEVER,
    NO_JOB,
    STATE_FIELDS,
    Model,
    State,
    new_records,
)
from playproof.castle.optimize.limits import check_size, coarseness
from playproof_runtime.castle.classic.rules import BUILD, MISSION, RESEARCH, TRAIN, Job
from playproof_runtime.castle.classic.state import Castle


class FastModel:
    """The records `models` and `start`, and the numbering of jobs that they use.

    The model is exact where `coarseness` is 1. Where stocks would overflow, it counts in lots of that many
    grains and rounds against the player, so what it finds is still legal.
    """

    def __init__(self, catalog: Catalog, missions: Sequence[Job], *, horizon: int, steps: int) -> None:
        """`missions` are in their first order of priority. Raises `TooLarge`."""
        rules = catalog.rules
        self.catalog, self.missions, self.horizon = catalog, missions, horizon
        self.jobs = (*missions, *(job for holding in catalog.holdings for job in holding.jobs))
        self.numbers = {job: number for number, job in enumerate(self.jobs)}
        self._training_scale = lcm(*(at.training_bonus.denominator for row in rules.outputs for at in row))
        check_size(catalog, self.jobs, horizon, self._training_scale)
        self.coarseness = coarseness(rules, self.jobs, horizon)
        self.models = new_records(1, MODEL_FIELDS)
        self.start = new_records(1, STATE_FIELDS)
        self._pack_rules(self.models[0])
        self.models.most_steps = steps
        self._pack_start(self.start[0], Castle(rules))

    def _pack_rules(self, model: Model) -> None:
        catalog = self.catalog
        model.resources, model.units = len(catalog.rules.resources), len(catalog.rules.units)
        model.holdings, model.missions = len(catalog.holdings), len(self.missions)
        model.training_scale = self._training_scale
        model.most_ticks = NEVER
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
        model.first_need[number + 1] = model.first_need[number] + len(needs)
        for slot, need in enumerate(needs, model.first_need[number]):
            model.need_holding[slot] = need.holding
            model.need_low[slot], model.need_high[slot] = min(need.low, NEVER), min(need.high, NEVER)

    def _pack_mission(self, model: Model, number: int, job: Job) -> None:
        for resource, amount in job.reward:
            model.reward[number, resource] = amount // self.coarseness
            model.gives[number] |= (job.net(resource) > 0) << resource
        model.period[number] = job.seconds + job.cooldown
        model.reward_rate[number] = -(-model.reward[number] // model.period[number])
        model.paid[number] = bool(job.cost or job.population)
        model.headcount[number] = sum(count for count, _ in job.places)
        seat = model.first_seat[number]
        # Places with little choice are filled first, so that the others do not take their units.
        for count, units in sorted(job.places, key=lambda place: len(place[1])):
            model.seat_places[seat] = count
            model.seat_unit[seat : seat + len(units)] = units
            seat += len(units)
        model.first_seat[number + 1] = seat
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
        state.priority[: len(self.missions)] = range(len(self.missions))
        # A paid mission runs only once an order asks for it.
        state.allowed[:] = 1 - model.paid
        state.stale = 1

"""Packs a castle's rules into the fast model's records."""

from collections.abc import Sequence

from playproof.castle.optimize.catalog import Catalog, count_at_level
from playproof.castle.optimize.layout import (
    LONGEST,
    MODEL_FIELDS,
    NEVER,
    PLENTY,
    STATE_FIELDS,
    Model,
    State,
    new_records,
)
from playproof.castle.optimize.limits import check_size
from playproof_runtime.castle.play.effects import Exact
from playproof_runtime.castle.play.jobs import BUILD, MISSION, TRAIN, Job
from playproof_runtime.castle.play.state import Run


def _amount(exact: Exact) -> float:
    return float(max(-PLENTY, min(exact, PLENTY)))


class FastModel:
    """The records `models` and `start`, and the numbering of jobs that they use."""

    def __init__(
        self, catalog: Catalog, missions: Sequence[Job], tops: Sequence[int], *, horizon: int, steps: int
    ) -> None:
        """`missions` are in their first order of priority. No level above `tops` is bought. Raises `TooLarge`."""
        rules = catalog.rules
        self.catalog, self.horizon, self._tops = catalog, horizon, tops
        # A mission that is out at second 0 comes back, even if it may not be sent again.
        away = (run.job for run in catalog.castle.pending if run.kind == MISSION)
        self._barred = [job for job in away if job not in missions]
        self.missions = (*missions, *self._barred)
        levels = (each.jobs[:top] for each, top in zip(rules.holdings, tops, strict=True))
        self.jobs = (*self.missions, *(job for jobs in levels for job in jobs))
        self.numbers = {job: number for number, job in enumerate(self.jobs)}
        self._goal = Job(BUILD, 0, "", rules.target_stock, 0, 0, rules.target_needs)
        check_size(catalog, [*self.jobs, self._goal], len(self.missions), horizon)
        self._best = catalog.best_totals(tops)
        self._rooms = [*rules.effects.capacity, rules.effects.housing]
        self._targets = list(catalog.start)
        for need in rules.target_needs:
            for number in sorted(need.holdings, key=lambda number: -catalog.start[number])[: need.copies]:
                self._targets[number] = max(self._targets[number], need.low)
        self.models = new_records(1, MODEL_FIELDS)
        self.start = new_records(1, STATE_FIELDS)
        self._pack_effects(self.models[0])
        self._pack_jobs(self.models[0])
        self.models.most_steps, self.models.most_ticks = steps, NEVER
        self._pack_start(self.start[0])

    def _pack_effects(self, model: Model) -> None:
        rules = self.catalog.rules
        effects = rules.effects
        model.resources, model.queues = len(rules.resources), len(rules.queues)
        model.supply_slot, model.draw_slot = effects.supply, effects.draw
        model.upkeep_slot[: model.resources] = effects.upkeep
        model.factor_slot[: model.resources] = effects.resource_factors
        model.speed_slot[: model.queues], model.slots[: model.queues] = effects.speeds, rules.slots
        model.sources, model.visits = len(effects.sources), len(rules.visits.windows)
        for number, (source, slot) in enumerate(effects.sources.items()):
            model.source_slot[number], model.source_resource[number] = slot, source.resource
            model.source_factor[number], model.source_draws[number] = source.factor, source.draws
        for number, (first, last) in enumerate(rules.visits.windows):
            model.visit_first[number], model.visit_last[number] = first, last

    def _pack_jobs(self, model: Model) -> None:
        rules = self.catalog.rules
        model.holdings, model.first_unit = len(rules.holdings), rules.first_unit
        model.missions, model.goal = len(self.missions), len(self.jobs)
        for number, holding in enumerate(rules.holdings):
            model.first_job[number] = self.numbers[holding.jobs[0]]
            model.top[number] = NEVER if holding.kind == TRAIN else self._tops[number]
            model.start[number] = self.catalog.start[number]
            model.first_copy[number], model.copies[number] = holding.siblings[0], len(holding.siblings)
            model.gates_missions[number] = holding.kind == TRAIN
        for number, job in enumerate(self.jobs):
            self._pack_price(model, number, job)
            if job.kind == MISSION:
                self._pack_mission(model, number, job)
            else:
                self._pack_purchase(model, number, job)
        self._pack_price(model, model.goal, self._goal)
        if any(mission.population for mission in self.missions):
            model.gates_missions[:] |= model.last_room_gain[:, model.resources] > 0
        useful = [number for number in range(model.holdings) if self._is_useful(model, number)]
        model.useful, model.useful_holding[: len(useful)] = len(useful), useful

    def _is_useful(self, model: Model, number: int) -> bool:
        """Whether more of a holding does any good, other than by unlocking purchases, which brings it anyway."""
        catalog = self.catalog
        holding, burdens = catalog.rules.holdings[number], catalog.rules.effects.burdens
        if any(catalog.needed[copy] > catalog.start[copy] for copy in holding.siblings):
            return True
        if holding.kind == TRAIN:
            return any(holding.index in units for mission in self.missions for _, units in mission.places)
        return bool(model.gates_missions[number]) or any(
            any((amount < 0) == (slot in burdens) for slot, amount in job.change.adds)
            or any(scale > 1 for _, scale in job.change.scales)
            for job in holding.jobs[catalog.start[number] : self._tops[number]]
        )

    def _pack_price(self, model: Model, number: int, job: Job) -> None:
        model.queue[number], model.population[number] = job.queue_index, _amount(job.population)
        model.seconds[number] = min(job.seconds, LONGEST)
        for resource, amount in job.cost:
            model.cost[number, resource] = _amount(amount)
        model.first_need[number + 1] = model.first_need[number] + len(job.requires)
        for slot, need in enumerate(job.requires, model.first_need[number]):
            model.need_holding[slot], model.need_copies[slot] = need.holdings[0], need.copies
            model.need_low[slot], model.need_high[slot] = min(need.low, NEVER), min(need.high, NEVER)

    def _pack_mission(self, model: Model, number: int, job: Job) -> None:
        for resource, amount in job.reward:
            model.reward[number, resource] = _amount(amount)
            model.gives[number] |= (job.net(resource) > 0) << resource
        model.period[number] = model.seconds[number] + min(job.cooldown, LONGEST)
        model.reward_rate[number] = model.reward[number] / model.period[number]
        model.paid[number] = not job.is_free
        heads = sum(count for count, _ in job.places)
        model.headcount[number] = NEVER if job in self._barred else min(heads, NEVER)
        seat = model.first_seat[number]
        # Places with little choice are filled first, so that the others do not take their units.
        for count, units in sorted(job.places, key=lambda place: len(place[1])):
            model.seat_places[seat] = min(count, LONGEST)
            model.seat_unit[seat : seat + len(units)] = units
            seat += len(units)
        model.first_seat[number + 1] = seat
        for need in job.requires:
            model.gates_missions[need.holdings.start : need.holdings.stop] = 1

    def _pack_purchase(self, model: Model, number: int, job: Job) -> None:
        effects, holding = self.catalog.rules.effects, self.catalog.rules.holdings[job.holding]
        model.holding[number], model.level[number] = job.holding, job.to_level
        model.target[number] = count_at_level(holding, job.to_level, self._targets)
        model.needed[number] = count_at_level(holding, job.to_level, self.catalog.needed)
        model.seconds_at_speed_1[number] = _amount(job.seconds)
        model.least_seconds[number] = min(effects.duration(self._best, job.queue_index, job.seconds), LONGEST)
        model.moves_rates[number] = effects.moves_rates(job.change)
        adds = dict(job.change.adds)
        for room, slot in enumerate(self._rooms):
            gain = model.room_gain[number, room] = _amount(adds.pop(slot, 0))
            if gain > 0:
                model.last_room_gain[job.holding, room] = job.to_level
        model.first_scale[number] = model.first_change[number] + len(adds)
        model.first_change[number + 1] = model.first_scale[number] + len(job.change.scales)
        for at, (slot, amount) in enumerate([*adds.items(), *job.change.scales], model.first_change[number]):
            model.change_slot[at], model.change[at] = slot, _amount(amount)

    def _pack_start(self, state: State) -> None:
        catalog, model = self.catalog, self.models[0]
        castle = catalog.castle
        room = [*(PLENTY if cap is None else cap for cap in castle.caps), castle.housing]
        amounts = {"stock": castle.stock, "rate": castle.rates, "totals": castle.totals, "room": room}
        for name, values in amounts.items():
            state[name][: len(values)] = [_amount(value) for value in values]
        state.falling = sum((rate < 0) << resource for resource, rate in enumerate(castle.rates))
        state.bought_room[:] = state.room
        state.housed, state.headcount = _amount(castle.population), sum(castle.army)
        state.idle[: len(castle.idle)] = castle.idle
        state.owned[: model.holdings], state.bought[:] = castle.owned, model.start
        state.targets_left = sum(self._targets) - sum(catalog.start)
        state.working_until[0] = state.ends[:] = NEVER
        for run in sorted(castle.pending, key=lambda run: run[:3], reverse=True):
            self._pack_run(state, run)
        for job, times in catalog.purchases(catalog.needed):
            state.work_left[job.queue_index] += times * model.least_seconds[self.numbers[job]]
        state.priority[: len(self.missions)] = range(len(self.missions))
        # A paid mission runs only once an order asks for it.
        state.allowed[:] = 1 - model.paid
        state.stale = 1

    def _pack_run(self, state: State, run: Run) -> None:
        model, number, end = self.models[0], self.numbers[run.job], min(run.end, LONGEST)
        if run.kind == MISSION:
            state.ends[number], state.inherited[number] = end, 1
            first = model.first_seat[number]
            for unit, count in run.crew:
                state.crew[first + model.seat_unit[first:].tolist().index(unit)] = count
            return
        state.under_way += 1
        state.working[state.under_way], state.working_until[state.under_way] = number, end
        state.busy[run.job.queue_index] += 1
        state.last_end[run.job.queue_index] = max(end, state.last_end[run.job.queue_index])
        state.bought_room[:] += model.room_gain[number]

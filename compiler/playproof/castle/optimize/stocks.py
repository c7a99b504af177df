"""The fast model's clock: what time does to stocks and queues. Repeating missions are stepped over in bulk."""

from playproof.castle.optimize.jit import compiled
from playproof.castle.optimize.layout import (
    LOG_HEADER,
    NEVER,
    NO_JOB,
    QUEUES,
    Counts,
    Log,
    Model,
    State,
)
from playproof_runtime.castle.classic.rules import BUILD, TRAIN


@compiled
def advance(model: Model, state: State, until: int, log: Log) -> None:
    """Move to `until`, which is no later than the next completion or review.

    Stocks only grow on the way, so capping them once at the end is exact.
    """
    state.ticks += state.running >> 1
    for slot in range(state.running):
        mission = state.running_mission[slot]
        if state.ends[mission] <= until:
            _collect_rewards(model, state, mission, until, log)
    growth = (until - state.now) * state.bonus
    for resource in range(model.resources):
        grown = state.stock[resource] + state.base_rate[resource] * growth
        state.stock[resource] = min(grown, state.room[resource])
    state.now = until
    for queue in range(BUILD, QUEUES):
        if state.working_until[queue] <= until:
            complete(model, state, queue)


@compiled
def _collect_rewards(model: Model, state: State, mission: int, until: int, log: Log) -> None:
    period, ends = model.period[mission], state.ends[mission]
    start = ends - model.seconds[mission]
    runs = 1
    if state.repeats[mission]:
        if until - ends >= period:
            runs += (until - ends) // period
        state.ends[mission] += runs * period
    else:
        state.ends[mission], state.ready_at[mission] = NEVER, start + period
        move_units(model, mission, state.crew, state.idle, 1)
    for resource in range(model.resources):
        state.stock[resource] += runs * model.reward[mission, resource]
    row = state.logged
    state.logged += 1
    if row < len(log):
        log[row, 0], log[row, 1], log[row, 2] = mission, start, runs
        for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
            log[row, LOG_HEADER + model.seat_unit[seat]] += state.crew[seat]


@compiled
def move_units(model: Model, mission: int, crew: Counts, pool: Counts, sign: int) -> None:
    """Add a crew, which is counted by seat, to a pool of units. With a sign of -1, take it out."""
    for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
        pool[model.seat_unit[seat]] += sign * crew[seat]


@compiled
def complete(model: Model, state: State, queue: int) -> None:
    job = state.working[queue]
    holding = model.holding[job]
    state.working[queue] = NO_JOB
    state.working_until[queue] = NEVER
    state.owned[holding] += 1
    if model.gates_missions[holding]:
        state.review, state.stale = state.now, 1
    if queue == TRAIN:
        state.idle[holding] += 1
        state.headcount += 1
        return
    state.bonus += model.bonus_gain[job]
    state.training_bonus += model.training_gain[job]
    state.room[model.resources] += model.room_gain[job, model.resources]
    for resource in range(model.resources):
        state.base_rate[resource] += model.rate_gain[job, resource]
        state.room[resource] += model.room_gain[job, resource]
        state.stock[resource] = min(state.stock[resource], state.room[resource])


@compiled
def is_open(model: Model, state: State, job: int) -> bool:
    """Whether the job's requirements and housing are in place."""
    for need in range(model.first_need[job], model.first_need[job + 1]):
        owned = state.owned[model.need_holding[need]]
        if owned < model.need_low[need] or owned > model.need_high[need]:
            return False
    population: int = model.population[job]
    return population == 0 or state.population + population <= state.room[model.resources]


@compiled
def pay(model: Model, state: State, job: int) -> None:
    state.population += model.population[job]
    for resource in range(model.resources):
        state.stock[resource] -= model.cost[job, resource]


@compiled
def soonest_affordable(model: Model, state: State, job: int) -> int:
    """Now if the job can be paid for. Otherwise a later second, before which present incomes cannot pay."""
    soonest: int = state.now
    for resource in range(model.resources):
        cost = model.cost[job, resource]
        if cost > state.stock[resource]:
            if cost > state.room[resource]:
                return NEVER
            soonest = max(soonest, _soonest_gain(model, state, resource, cost - state.stock[resource]))
    return soonest


@compiled
def lacking_for(model: Model, state: State, job: int) -> int:
    """The resources of which the job needs more, as a mask."""
    lacking = 0
    for resource in range(model.resources):
        lacking |= (model.cost[job, resource] > state.stock[resource]) << resource
    return lacking


@compiled
def soonest_relief(model: Model, state: State, job: int) -> int:
    """A later second, before which the job goes on lacking all that it lacks now."""
    soonest = NEVER
    for resource in range(model.resources):
        cost = model.cost[job, resource]
        if state.stock[resource] < cost <= state.room[resource]:
            soonest = min(soonest, _soonest_gain(model, state, resource, cost - state.stock[resource]))
    return soonest


@compiled
def _soonest_gain(model: Model, state: State, resource: int, lacking: int) -> int:
    rate = state.base_rate[resource] * state.bonus
    next_reward, reward_rate, accrued = NEVER, 0, 0
    for slot in range(state.running):
        mission = state.running_mission[slot]
        slope, ends = model.reward_rate[mission, resource], state.ends[mission]
        if slope and ends != NEVER:
            next_reward = min(next_reward, ends)
            reward_rate += slope
            accrued += slope * (state.now + model.period[mission] - ends)
    if rate and (next_reward == NEVER or rate * (next_reward - state.now) >= lacking):
        return int(state.now + (lacking + rate - 1) // rate)
    if next_reward == NEVER or lacking <= accrued:
        return next_reward
    # Rewards come no sooner than if they were paid out evenly during each run.
    return max(next_reward, int(state.now + (lacking - accrued) // (rate + reward_rate)))

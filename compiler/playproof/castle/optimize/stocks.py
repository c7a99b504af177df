"""The fast model's clock: what time does to stocks and queues. Repeating missions are stepped over in bulk."""

from math import ceil

from playproof.castle.optimize.jit import compiled
from playproof.castle.optimize.layout import LOG_HEADER, LONGEST, NEARLY, NEVER, Counts, Log, Model, State
from playproof_runtime.castle.play.visits import DAY


@compiled
def next_event(model: Model, state: State) -> int:
    """The furthest that `advance` may go. A stock that falls must not run out between two rewards."""
    until: int = min(state.review, state.working_until[state.under_way])
    if state.falling:
        for slot in range(state.running):
            mission = state.running_mission[slot]
            for resource in range(model.resources):
                if state.rate[resource] < 0 < model.reward[mission, resource]:
                    until = min(until, state.ends[mission])
    return until


@compiled
def advance(model: Model, state: State, until: int, log: Log) -> None:
    """A stock that is rewarded on the way only grows, so capping it once at the end is exact."""
    state.ticks += state.running >> 1
    for resource in range(model.resources):
        growth = state.rate[resource] * (until - state.now)
        state.starved |= state.stock[resource] < -growth * NEARLY
        state.stock[resource] = max(0.0, state.stock[resource] + growth)
    for slot in range(state.running):
        mission = state.running_mission[slot]
        if state.ends[mission] <= until:
            _collect_rewards(model, state, mission, until, log)
    for resource in range(model.resources):
        state.stock[resource] = min(state.stock[resource], state.room[resource])
    state.now = until
    while state.working_until[state.under_way] <= until:
        complete(model, state)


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
        log[row, 0], log[row, 1], log[row, 2] = mission, start, runs - state.inherited[mission]
        for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
            log[row, LOG_HEADER + model.seat_unit[seat]] += state.crew[seat]
    state.inherited[mission] = 0


@compiled
def move_units(model: Model, mission: int, crew: Counts, pool: Counts, sign: int) -> None:
    """Add a crew, which is counted by seat, to a pool of units. With a sign of -1, take it out."""
    for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
        pool[model.seat_unit[seat]] += sign * crew[seat]


@compiled
def complete(model: Model, state: State) -> None:
    """End the job that is next to end."""
    job = state.working[state.under_way]
    holding = model.holding[job]
    state.under_way -= 1
    state.busy[model.queue[job]] -= 1
    state.owned[holding] += 1
    if model.gates_missions[holding] and model.missions:
        state.review, state.stale = state.now, 1
    if holding >= model.first_unit:
        state.idle[holding - model.first_unit] += 1
        state.headcount += 1
    for room in range(model.resources + 1):
        state.room[room] += model.room_gain[job, room]
        state.stock[room] = min(state.stock[room], state.room[room])
    for change in range(model.first_change[job], model.first_scale[job]):
        state.totals[model.change_slot[change]] += model.change[change]
    for change in range(model.first_scale[job], model.first_change[job + 1]):
        state.totals[model.change_slot[change]] *= model.change[change]
    if model.moves_rates[job]:
        _read_rates(model, state)


@compiled
def _read_rates(model: Model, state: State) -> None:
    """`Effects.rates`, in floats."""
    supply, draw = state.totals[model.supply_slot], state.totals[model.draw_slot]
    for resource in range(model.resources):
        state.rate[resource] = 0
    for source in range(model.sources):
        amount = state.totals[model.source_slot[source]]
        if model.source_factor[source]:
            amount *= factor(state, model.source_factor[source])
        if model.source_draws[source] and draw > supply:
            amount *= supply / draw
        state.rate[model.source_resource[source]] += amount
    state.falling = 0
    for resource in range(model.resources):
        made = state.rate[resource] * factor(state, model.factor_slot[resource])
        upkeep = state.totals[model.upkeep_slot[resource]]
        state.rate[resource] = 0.0 if upkeep * NEARLY <= made and made * NEARLY <= upkeep else made - upkeep
        state.falling |= (state.rate[resource] < 0) << resource


@compiled
def factor(state: State, slot: int) -> float:
    value: float = state.totals[slot] * state.totals[slot + 1]
    return value


@compiled
def whole_seconds(seconds: float) -> int:
    return ceil(min(seconds, LONGEST))


@compiled
def next_online(model: Model, second: int) -> int:
    if not model.visits or second >= NEVER:
        return second
    of_day = second % DAY
    for visit in range(model.visits):
        if of_day <= model.visit_last[visit]:
            return int(second + max(0, model.visit_first[visit] - of_day))
    return second - of_day + DAY


@compiled
def next_offline(model: Model, second: int) -> int:
    """The second after the visit that is going on."""
    for visit in range(model.visits):
        if second % DAY <= model.visit_last[visit]:
            return int(second - second % DAY + model.visit_last[visit] + 1)
    return NEVER


@compiled
def copies_within(model: Model, counts: Counts, first: int, low: int, high: int) -> int:
    within = 0
    for holding in range(first, first + model.copies[first]):
        within += (low <= counts[holding]) & (counts[holding] <= high)
    return within


@compiled
def is_open(model: Model, state: State, job: int) -> bool:
    """Whether the job's requirements and housing are in place."""
    for need in range(model.first_need[job], model.first_need[job + 1]):
        first, low, high = model.need_holding[need], model.need_low[need], model.need_high[need]
        if copies_within(model, state.owned, first, low, high) < model.need_copies[need]:
            return False
    population: float = model.population[job]
    return population == 0 or state.housed + population <= state.room[model.resources]


@compiled
def pay(model: Model, state: State, job: int) -> None:
    state.housed += model.population[job]
    for resource in range(model.resources):
        state.stock[resource] = max(0.0, state.stock[resource] - model.cost[job, resource])


@compiled
def soonest_affordable(model: Model, state: State, job: int) -> int:
    """Now if the job can be paid for. Otherwise a later second, before which present incomes cannot pay."""
    soonest: int = state.now
    for resource in range(model.resources):
        cost = model.cost[job, resource] * NEARLY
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
        lacking |= (model.cost[job, resource] * NEARLY > state.stock[resource]) << resource
    return lacking


@compiled
def soonest_relief(model: Model, state: State, job: int) -> int:
    """A later second, before which the job goes on lacking all that it lacks now."""
    soonest = NEVER
    for resource in range(model.resources):
        cost = model.cost[job, resource] * NEARLY
        if state.stock[resource] < cost <= state.room[resource]:
            soonest = min(soonest, _soonest_gain(model, state, resource, cost - state.stock[resource]))
    return soonest


@compiled
def _soonest_gain(model: Model, state: State, resource: int, lacking: float) -> int:
    rate = max(0.0, state.rate[resource])
    next_reward, reward_rate, accrued = NEVER, 0.0, 0.0
    for slot in range(state.running):
        mission = state.running_mission[slot]
        slope, ends = model.reward_rate[mission, resource], state.ends[mission]
        if slope and ends != NEVER:
            next_reward = min(next_reward, ends)
            reward_rate += slope
            accrued += slope * (state.now + model.period[mission] - ends)
    if rate and rate * (next_reward - state.now) >= lacking:
        return int(state.now + whole_seconds(lacking / rate))
    if next_reward == NEVER or lacking <= accrued:
        return next_reward
    # Rewards come no sooner than if they were paid out evenly during each run.
    return max(next_reward, int(state.now + whole_seconds((lacking - accrued) / (rate + reward_rate)) - 1))

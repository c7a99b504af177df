"""The fast model: takes the steps of an order one by one, each at the first second at which it is legal."""

from playproof.castle.optimize.jit import compiled
from playproof.castle.optimize.layout import MAX_WORKING, NEARLY, NEVER, NO_JOB, Log, Model, Order, State
from playproof.castle.optimize.missions import direct, review
from playproof.castle.optimize.stocks import (
    advance,
    complete,
    copies_within,
    factor,
    is_open,
    lacking_for,
    next_event,
    next_online,
    pay,
    soonest_affordable,
    soonest_relief,
    whole_seconds,
)

PAUSED = -1
_READY, _FINISHED, _STUCK = range(3)


@compiled
def play(model: Model, state: State, order: Order, stop: int, limit: int, played: Order, log: Log) -> int:
    """Follow an order from the step that `state` has reached, and write the steps really taken to `played`.

    What a step needs is bought first, what is already there is skipped, and targets that the order leaves
    out come last. Gives the finish, or NEVER if that is after `limit`. At step `stop` it gives PAUSED.
    """
    while state.played < model.most_steps:
        if state.position == stop:
            return PAUSED
        step = order.steps[state.position] if state.position < order.length else model.goal
        if step < model.missions:
            state.position += 1
            if direct(model, state, step):
                _record(model, state, step, played)
        elif 0 < model.level[step] <= state.bought[model.holding[step]]:
            state.position += 1
        else:
            job = _first_to_buy(model, state, step)
            outcome = _STUCK if job == NO_JOB else _wait_for(model, state, job, limit, log)
            if outcome == _STUCK:
                break
            if outcome == _FINISHED:
                played.length, played.finish = state.played, state.now
                return int(state.now)
            played.ends[state.played] = _buy(model, state, job)
            if _record(model, state, job, played) > limit:
                break
            state.position += job == step
    return NEVER


@compiled
def _record(model: Model, state: State, step: int, played: Order) -> int:
    outlook: int = state.finish
    for queue in range(model.queues):
        work, slots = state.work_left[queue], model.slots[queue]
        if work and slots == 1:
            outlook = max(outlook, max(state.now, state.last_end[queue]) + work)
        elif work:
            outlook = max(outlook, state.now + work // slots)
    played.steps[state.played] = step
    played.starts[state.played] = state.now
    played.outlook[state.played] = outlook
    state.played += 1
    return outlook


@compiled
def _next_job(model: Model, state: State, holding: int) -> int:
    if state.bought[holding] >= model.top[holding]:
        return NO_JOB
    return int(model.first_job[holding] + (0 if holding >= model.first_unit else state.bought[holding]))


@compiled
def _first_to_buy(model: Model, state: State, step: int) -> int:
    """The job itself, or the deepest thing that it still needs. NO_JOB if its needs go round in a circle."""
    job = step if step == model.goal else _next_job(model, state, model.holding[step])
    for _ in range(model.holdings + 1):
        if job == NO_JOB:
            break
        holding = _lacking_holding(model, state, job)
        if holding == NO_JOB:
            return job
        job = _next_job(model, state, holding)
    return NO_JOB


@compiled
def _lacking_holding(model: Model, state: State, job: int) -> int:
    for need in range(model.first_need[job], model.first_need[job + 1]):
        first, low = model.need_holding[need], model.need_low[need]
        lacking, nearest = model.need_copies[need], NO_JOB
        for holding in range(first, first + model.copies[first]):
            if state.bought[holding] >= low:
                lacking -= 1
            elif nearest == NO_JOB or state.bought[holding] > state.bought[nearest]:
                nearest = holding
        if lacking > 0:
            return nearest
    for room in range(model.resources + 1):
        wanted = model.cost[job, room]
        if room == model.resources and model.population[job]:
            wanted = state.housed + model.population[job]
        if wanted * NEARLY > state.bought_room[room]:
            return _quickest_room(model, state, room)
    return NO_JOB


@compiled
def _quickest_room(model: Model, state: State, room: int) -> int:
    """Of the buildings that can still add this room, the one whose next level is built soonest."""
    quickest, least = NO_JOB, NEVER
    for holding in range(model.first_unit):
        if state.bought[holding] < model.last_room_gain[holding, room]:
            seconds = model.seconds[model.first_job[holding] + state.bought[holding]]
            if seconds < least:
                quickest, least = holding, seconds
    return quickest


@compiled
def _has_slot(model: Model, state: State, job: int) -> bool:
    queue, holding = model.queue[job], model.holding[job]
    if job == model.goal or state.busy[queue] >= model.slots[queue] or state.under_way == MAX_WORKING:
        return False
    return bool(holding >= model.first_unit or state.owned[holding] == state.bought[holding])


@compiled
def _wait_for(model: Model, state: State, job: int, limit: int, log: Log) -> int:
    """Let time pass until the job can start, or the targets are met. Missions start last in each second."""
    reviewed = False
    while state.ticks < model.most_ticks and not state.starved:
        state.ticks += 1
        finish = until = NEVER
        if not state.targets_left and is_open(model, state, model.goal):
            finish = soonest_affordable(model, state, model.goal)
            if finish == state.now:
                return _FINISHED
        if _has_slot(model, state, job) and is_open(model, state, job):
            until = next_online(model, max(soonest_affordable(model, state, job), state.paused_until))
            if until == state.now and not state.pauses:
                return _READY
        lacking = lacking_for(model, state, job) if state.contested and not state.by_priority else 0
        changed = state.held_back or (lacking and lacking != state.wanted)
        if min(until, state.review) <= state.now or (changed and not reviewed):
            review(model, state, job)
            reviewed = True
            if until == state.now:
                _take_pause(state)
            continue
        if lacking & (lacking - 1):
            until = min(until, soonest_relief(model, state, job))
        until = min(until, finish, next_event(model, state))
        if until > limit:
            break
        advance(model, state, until, log)
        reviewed = False
    return _STUCK


@compiled
def _take_pause(state: State) -> None:
    state.pauses -= 1
    until = state.working_until[state.under_way]
    for slot in range(state.running):
        until = min(until, state.ends[state.running_mission[slot]])
    if until != NEVER:
        state.paused_until = until


@compiled
def _buy(model: Model, state: State, job: int) -> int:
    """Start the job, and say when it ends."""
    holding, queue = model.holding[job], model.queue[job]
    speed = factor(state, model.speed_slot[queue])
    end: int = state.now + model.seconds[job]
    if speed != 1:
        end = state.now + whole_seconds(model.seconds_at_speed_1[job] / speed * NEARLY)
    pay(model, state, job)
    state.bought[holding] += 1
    for room in range(model.resources + 1):
        state.bought_room[room] += model.room_gain[job, room]
    rank = state.bought[holding]
    if holding < model.first_unit:
        rank = copies_within(model, state.bought, model.first_copy[holding], rank, NEVER)
    if rank <= model.needed[job]:
        state.work_left[queue] -= model.least_seconds[job]
    if rank <= model.target[job]:
        state.targets_left -= 1
        state.finish = max(state.finish, end)
    state.busy[queue] += 1
    state.last_end[queue] = end
    _enqueue(state, job, end)
    if end == state.now:
        complete(model, state)
    return end


@compiled
def _enqueue(state: State, job: int, end: int) -> None:
    """Jobs that end in one second do so in the order of their numbers, as in the rules."""
    place = state.under_way
    while state.working_until[place] < end or (
        state.working_until[place] == end and state.working[place] < job
    ):
        state.working[place + 1] = state.working[place]
        state.working_until[place + 1] = state.working_until[place]
        place -= 1
    state.working[place + 1], state.working_until[place + 1] = job, end
    state.under_way += 1

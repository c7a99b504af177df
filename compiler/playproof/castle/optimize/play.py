"""The fast model: takes the steps of an order one by one, each at the first second at which it is legal."""

from playproof.castle.optimize.jit import compiled
from playproof.castle.optimize.layout import NEVER, NO_JOB, QUEUES, Log, Model, Order, State
from playproof.castle.optimize.missions import direct, review
from playproof.castle.optimize.stocks import (
    advance,
    complete,
    is_open,
    lacking_for,
    pay,
    soonest_affordable,
    soonest_relief,
)
from playproof_runtime.castle.classic.rules import BUILD, TRAIN

PAUSED = -1


@compiled
def play(model: Model, state: State, order: Order, stop: int, limit: int, played: Order, log: Log) -> int:
    """Follow an order from the step that `state` has reached, and write the steps really taken to `played`.

    What a step needs is bought first, what is already there is skipped, and targets that the order leaves
    out come last. Gives the finish, or NEVER if that is after `limit`. At step `stop` it gives PAUSED.
    """
    while state.targets_left:
        if state.position == stop:
            return PAUSED
        if state.played >= model.most_steps:
            return NEVER
        step = order.steps[state.position] if state.position < order.length else _next_target(model, state)
        if step < model.missions:
            state.position += 1
            if direct(model, state, step):
                _record(state, step, played)
        elif 0 < model.level[step] <= state.bought[model.holding[step]]:
            state.position += 1
        else:
            job = _first_to_buy(model, state, step)
            if job == NO_JOB or not _wait_for(model, state, job, limit, log):
                return NEVER
            played.ends[state.played] = _buy(model, state, job)
            if _record(state, job, played) > limit:
                return NEVER
            state.position += job == step
    played.length = state.played
    played.finish = state.finish
    return int(state.finish)


@compiled
def _record(state: State, step: int, played: Order) -> int:
    outlook: int = state.finish
    for queue in range(BUILD, QUEUES):
        if state.work_left[queue]:
            free_at = state.now if state.working[queue] == NO_JOB else state.working_until[queue]
            outlook = max(outlook, free_at + state.work_left[queue])
    played.steps[state.played] = step
    played.starts[state.played] = state.now
    played.outlook[state.played] = outlook
    state.played += 1
    return outlook


@compiled
def _next_job(model: Model, state: State, holding: int) -> int:
    if state.bought[holding] >= model.top[holding]:
        return NO_JOB
    return int(model.first_job[holding] + (0 if holding < model.units else state.bought[holding]))


@compiled
def _next_target(model: Model, state: State) -> int:
    holding = 0
    while state.bought[holding] >= model.target[holding]:
        holding += 1
    return _next_job(model, state, holding)


@compiled
def _first_to_buy(model: Model, state: State, job: int) -> int:
    """The job itself, or the deepest thing that it still needs. NO_JOB if its needs go round in a circle."""
    holding = model.holding[job]
    for _ in range(model.holdings):
        job = _next_job(model, state, holding)
        if job == NO_JOB:
            break
        holding = _lacking_holding(model, state, job)
        if holding == NO_JOB:
            return job
    return NO_JOB


@compiled
def _lacking_holding(model: Model, state: State, job: int) -> int:
    for need in range(model.first_need[job], model.first_need[job + 1]):
        if state.bought[model.need_holding[need]] < model.need_low[need]:
            return int(model.need_holding[need])
    for room in range(model.resources + 1):
        wanted = model.cost[job, room]
        if room == model.resources and model.population[job]:
            wanted = state.population + model.population[job]
        if wanted > state.bought_room[room]:
            return _quickest_room(model, state, room)
    return NO_JOB


@compiled
def _quickest_room(model: Model, state: State, room: int) -> int:
    """Of the buildings that can still add this room, the one whose next level is built soonest."""
    quickest, least = NO_JOB, NEVER
    for holding in range(model.units, model.holdings):
        if state.bought[holding] < model.last_room_gain[holding, room]:
            seconds = model.seconds[model.first_job[holding] + state.bought[holding]]
            if seconds < least:
                quickest, least = holding, seconds
    return quickest


@compiled
def _wait_for(model: Model, state: State, job: int, limit: int, log: Log) -> bool:
    """Let time pass until the job can start. Missions start last in each second."""
    queue = model.queue[job]
    reviewed = False
    while state.ticks < model.most_ticks:
        state.ticks += 1
        until = NEVER
        if state.working[queue] == NO_JOB and is_open(model, state, job):
            until = max(soonest_affordable(model, state, job), state.paused_until)
            if until == state.now and not state.pauses:
                return True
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
        until = min(until, state.review)
        for other in range(BUILD, QUEUES):
            until = min(until, state.working_until[other])
        if until > limit:
            break
        advance(model, state, until, log)
        reviewed = False
    return False


@compiled
def _take_pause(state: State) -> None:
    state.pauses -= 1
    until = NEVER
    for queue in range(BUILD, QUEUES):
        until = min(until, state.working_until[queue])
    for slot in range(state.running):
        until = min(until, state.ends[state.running_mission[slot]])
    if until != NEVER:
        state.paused_until = until


@compiled
def _buy(model: Model, state: State, job: int) -> int:
    """Start the job, and say when it ends."""
    holding, queue, seconds = model.holding[job], model.queue[job], model.seconds[job]
    if queue == TRAIN and state.training_bonus:
        speed = model.training_scale + state.training_bonus
        seconds = (seconds * model.training_scale + speed - 1) // speed
    pay(model, state, job)
    state.bought[holding] += 1
    for room in range(model.resources + 1):
        state.bought_room[room] += model.room_gain[job, room]
    state.working[queue] = job
    state.working_until[queue] = state.now + seconds
    if state.bought[holding] <= model.needed[holding]:
        state.work_left[queue] -= model.least_seconds[job]
    if state.bought[holding] <= model.target[holding]:
        state.targets_left -= 1
        state.finish = max(state.finish, state.now + seconds)
    if seconds == 0:
        complete(model, state, queue)
    return int(state.now + seconds)

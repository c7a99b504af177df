"""Which missions the fast model runs. Units are dealt out, and keep their mission until the next review.

Missions go by priority, and unless the order has switched that off, those that give what the next purchase
lacks go before the rest. That suits short missions, and makes crews miss their turn at long ones.
"""

from playproof.castle.optimize.jit import compiled
from playproof.castle.optimize.layout import NEARLY, NEVER, PAUSE, SWITCH, Model, State
from playproof.castle.optimize.stocks import (
    copies_within,
    is_open,
    lacking_for,
    move_units,
    next_offline,
    next_online,
    pay,
    soonest_affordable,
)


@compiled
def direct(model: Model, state: State, step: int) -> bool:
    """Take a step that buys nothing. Says whether that changed anything."""
    if step == PAUSE:
        state.pauses += 1
        return True
    if step == SWITCH:
        state.by_priority, state.review = 1 - state.by_priority, state.now
        return True
    mission = step if step >= 0 else ~step
    allowed = int(step >= 0)
    if state.allowed[mission] == allowed and (step < 0 or state.priority[0] == mission):
        return False
    if not _within_reach(model, state, mission):
        return False
    state.allowed[mission] = allowed
    rank, carried = 0, mission
    while allowed and (rank == 0 or carried != mission):
        carried, state.priority[rank] = state.priority[rank], carried
        rank += 1
    state.review, state.stale = state.now, 1
    return True


@compiled
def _within_reach(model: Model, state: State, mission: int) -> bool:
    """Whether what has been bought, complete or not, could run the mission."""
    for need in range(model.first_need[mission], model.first_need[mission + 1]):
        first, low, high = model.need_holding[need], model.need_low[need], model.need_high[need]
        if not copies_within(model, state.bought, first, low, NEVER):
            return False
        if not copies_within(model, state.owned, first, 0, high):
            return False
    heads = 0
    for unit in range(model.first_unit, model.holdings):
        heads += state.bought[unit]
    return bool(model.headcount[mission] <= heads)


@compiled
def review(model: Model, state: State, wish: int) -> None:
    """Deal the army out again, start what can start, and note when to look next.

    `wish` is the purchase that is being saved for.
    """
    for unit in range(model.holdings - model.first_unit):
        state.unassigned[unit] = state.owned[model.first_unit + unit]
    if state.stale:
        _draw_up_shortlist(model, state)
    visit = next_online(model, state.now)
    state.review = NEVER
    if state.listed:
        state.review = next_offline(model, state.now) if visit == state.now else visit
    state.held_back = state.contested = state.running = 0
    state.wanted = 0 if state.by_priority else lacking_for(model, state, wish) or state.wanted
    state.ticks += 1 + state.listed
    for turn in range(2):
        for slot in range(state.listed):
            mission = state.shortlist[slot]
            if (model.gives[mission] & state.wanted == 0) == turn:
                _deal(model, state, mission, wish, visit == state.now)
    for slot in range(state.listed):
        mission = state.shortlist[slot]
        if state.ends[mission] != NEVER:
            state.running_mission[state.running] = mission
            state.running += 1
            # Units rest through a cooldown only while no other mission could use them.
            if model.paid[mission] or (state.contested and model.period[mission] > model.seconds[mission]):
                state.repeats[mission] = 0
            if not state.repeats[mission]:
                state.review = min(state.review, state.ends[mission])
        elif state.held_back and model.paid[mission]:
            affordable = soonest_affordable(model, state, mission)
            if affordable > state.now:
                state.review = min(state.review, affordable)


@compiled
def _draw_up_shortlist(model: Model, state: State) -> None:
    """The missions that the whole army could run, and those still out, by priority."""
    state.stale = state.listed = 0
    state.ticks += model.missions >> 2
    for rank in range(model.missions):
        mission = state.priority[rank]
        eligible = False
        if model.headcount[mission] <= state.headcount and state.allowed[mission]:
            eligible = is_open(model, state, mission) and _assign(model, state, mission)
        if eligible:
            move_units(model, mission, state.picked, state.unassigned, 1)
        state.eligible[mission] = eligible
        if eligible or state.ends[mission] != NEVER:
            state.shortlist[state.listed] = mission
            state.listed += 1


@compiled
def _deal(model: Model, state: State, mission: int, wish: int, online: bool) -> None:
    running = state.ends[mission] != NEVER
    staffed = False
    if online and state.eligible[mission] and (running or _is_due(model, state, mission, wish)):
        staffed = _assign(model, state, mission)
        state.contested |= not staffed
    if running:
        _keep_or_stop(model, state, mission, staffed)
    elif staffed:
        _start_if_home(model, state, mission)


@compiled
def _assign(model: Model, state: State, mission: int) -> bool:
    """Move a whole crew from `unassigned` to `picked`, or none."""
    empty = unfilled = 0
    for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
        if model.seat_places[seat]:
            unfilled += empty
            empty = model.seat_places[seat]
        unit = model.seat_unit[seat]
        taken = state.picked[seat] = min(empty, state.unassigned[unit])
        state.unassigned[unit] -= taken
        empty -= taken
    if unfilled + empty:
        move_units(model, mission, state.picked, state.unassigned, 1)
    return unfilled + empty == 0


@compiled
def _keep_or_stop(model: Model, state: State, mission: int, staffed: bool) -> None:
    if state.inherited[mission]:
        return
    keep = staffed
    for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
        keep &= state.crew[seat] == state.picked[seat]
    state.repeats[mission] = keep
    start = state.ends[mission] - model.seconds[mission]
    if start >= state.now and not (keep or model.paid[mission]):
        # The run would begin by itself in this second or after its cooldown, so it can still be taken back.
        state.ends[mission], state.ready_at[mission], state.review = NEVER, start, state.now
        move_units(model, mission, state.crew, state.idle, 1)


@compiled
def _is_due(model: Model, state: State, mission: int, wish: int) -> bool:
    """Outside a pause, a paid mission must give what the wish lacks, or take only what it can spare."""
    if state.ready_at[mission] > state.now:
        state.review = min(state.review, state.ready_at[mission])
        return False
    if not model.paid[mission]:
        return True
    helps = state.pauses or model.gives[mission] & lacking_for(model, state, wish)
    due = is_open(model, state, mission) and (helps != 0 or model.population[mission] == 0)
    for resource in range(model.resources):
        cost = model.cost[mission, resource] * NEARLY
        if cost and cost > state.stock[resource] - (0 if helps else model.cost[wish, resource]):
            due = False
    state.held_back |= not due
    return due


@compiled
def _start_if_home(model: Model, state: State, mission: int) -> None:
    move_units(model, mission, state.picked, state.idle, -1)
    for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
        state.crew[seat] = state.picked[seat]
        if state.idle[model.seat_unit[seat]] < 0:
            move_units(model, mission, state.picked, state.idle, 1)
            return
    pay(model, state, mission)
    state.ends[mission] = state.now + model.seconds[mission]
    state.repeats[mission] = 1

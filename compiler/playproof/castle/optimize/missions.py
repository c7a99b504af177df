"""Which missions the fast model runs: units are dealt out by priority, and keep their mission until that changes."""

from playproof.castle.optimize.jit import compiled
from playproof.castle.optimize.layout import NEVER, NO_JOB, Model, State
from playproof.castle.optimize.stocks import is_open, pay, release_crew, soonest_affordable
from playproof_runtime.castle.rules import TRAIN


@compiled
def direct(model: Model, state: State, step: int) -> bool:
    """Put a mission first, or call it off. Says whether that changed anything."""
    mission = step if step >= 0 else ~step
    if not _within_reach(model, state, mission):
        return False
    if step < 0:
        changed = state.allowed[mission] == 1
        state.allowed[mission] = 0
    else:
        changed = state.allowed[mission] == 0 or state.priority[0] != mission
        state.allowed[mission] = 1
        _promote(state, mission, 0)
    if changed:
        state.review = state.now
    return bool(changed)


@compiled
def _promote(state: State, mission: int, rank: int) -> None:
    carried, state.priority[rank] = state.priority[rank], mission
    while carried != mission:
        rank += 1
        carried, state.priority[rank] = state.priority[rank], carried


@compiled
def _within_reach(model: Model, state: State, mission: int) -> bool:
    """Whether what has been bought, complete or not, could run the mission."""
    for need in range(model.needs[mission]):
        holding = model.need_holding[mission, need]
        if state.bought[holding] < model.need_low[mission, need]:
            return False
        if state.owned[holding] > model.need_high[mission, need]:
            return False
    return bool(model.headcount[mission] <= state.headcount + (state.working[TRAIN] != NO_JOB))


@compiled
def review(model: Model, state: State, wish: int) -> None:
    """Deal the army out again, start what can start, and note when to look next.

    `wish` is the purchase that is being saved for.
    """
    state.review = NEVER
    state.held_back = model.by_need
    state.running = 0
    state.ticks += model.missions >> 2
    if model.by_need:
        _promote_helpers(model, state, wish)
    for unit in range(model.units):
        state.unassigned[unit] = state.owned[unit]
    for rank in range(model.missions):
        mission = state.priority[rank]
        possible = state.allowed[mission] and model.headcount[mission] <= state.headcount
        staffed = bool(possible and is_open(model, state, mission) and _pick_crew(model, state, mission))
        if state.ends[mission] != NEVER:
            _keep_or_stop(model, state, mission, staffed)
        elif staffed:
            staffed = _start_when_due(model, state, mission, wish)
        if staffed:
            for unit in range(model.units):
                state.unassigned[unit] -= state.picked[unit]
        if state.ends[mission] != NEVER:
            state.running_mission[state.running] = mission
            state.running += 1
            if not state.repeats[mission]:
                state.review = min(state.review, state.ends[mission])
    if state.held_back:
        _wake_for_held_missions(model, state)


@compiled
def _promote_helpers(model: Model, state: State, wish: int) -> None:
    helpers = 0
    for rank in range(model.missions):
        if _helps(model, state, state.priority[rank], wish):
            _promote(state, state.priority[rank], helpers)
            helpers += 1


@compiled
def _helps(model: Model, state: State, mission: int, wish: int) -> bool:
    for resource in range(model.resources):
        lacking = state.stock[resource] < model.cost[wish, resource]
        if lacking and model.reward[mission, resource] > model.cost[mission, resource]:
            return True
    return False


@compiled
def _pick_crew(model: Model, state: State, mission: int) -> bool:
    """Fill `picked` from the unassigned units."""
    for unit in range(model.units):
        state.picked[unit] = 0
    for place in range(model.places[mission]):
        empty = model.place_count[mission, place]
        for choice in range(model.place_choices[mission, place]):
            unit = model.place_unit[mission, place, choice]
            taken = min(empty, state.unassigned[unit] - state.picked[unit])
            state.picked[unit] += taken
            empty -= taken
        if empty:
            return False
    return True


@compiled
def _keep_or_stop(model: Model, state: State, mission: int, staffed: bool) -> None:
    keep = staffed
    for unit in range(model.units):
        keep = keep and state.crew[mission, unit] == state.picked[unit]
    state.repeats[mission] = keep and _can_repeat(model, mission)
    if not (keep or model.paid[mission]) and state.ends[mission] - model.seconds[mission] == state.now:
        # The run began by itself in this very second, so it can still be taken back.
        release_crew(model, state, mission)
        state.review = state.now


@compiled
def _start_when_due(model: Model, state: State, mission: int, wish: int) -> bool:
    """Start the mission if its crew is home. Says whether the crew is spoken for."""
    if state.ready_at[mission] > state.now:
        state.review = min(state.review, state.ready_at[mission])
        return False
    if model.paid[mission] and not _worth_paying(model, state, mission, wish):
        state.held_back = 1
        return False
    for unit in range(model.units):
        if state.idle[unit] < state.picked[unit]:
            return True
    for unit in range(model.units):
        state.crew[mission, unit] = state.picked[unit]
        state.idle[unit] -= state.picked[unit]
    pay(model, state, mission)
    state.ends[mission] = state.now + model.seconds[mission]
    state.repeats[mission] = _can_repeat(model, mission)
    return True


@compiled
def _can_repeat(model: Model, mission: int) -> bool:
    """Whether one run follows another with nothing to decide in between."""
    return not (model.paid[mission] or model.cooldown[mission] or model.by_need)


@compiled
def _worth_paying(model: Model, state: State, mission: int, wish: int) -> bool:
    """A paid mission runs if it gives what the wish lacks, or takes only what the wish can spare."""
    harms = False
    for resource in range(model.resources):
        cost = model.cost[mission, resource]
        if cost > state.stock[resource]:
            return False
        harms = harms or (cost > 0 and cost > state.stock[resource] - model.cost[wish, resource])
    return not harms or _helps(model, state, mission, wish)


@compiled
def _wake_for_held_missions(model: Model, state: State) -> None:
    for mission in range(model.missions):
        if model.paid[mission] and state.allowed[mission] and state.ends[mission] == NEVER:
            affordable = soonest_affordable(model, state, mission)
            if affordable > state.now:
                state.review = min(state.review, affordable)

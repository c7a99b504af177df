"""The small changes that the search makes to an order. Any result can be played, since `play` fixes it."""

from playproof.castle.optimize.jit import compiled
from playproof.castle.optimize.layout import PAUSE, SWITCH, Chain, Model, Order

RANDOM_MODULUS = (1 << 31) - 1
_RANDOM_MULTIPLIER = 48271  # Park and Miller's generator, whose products fit in 64 bits


@compiled
def below(chain: Chain, bound: int) -> int:
    chain.random = chain.random * _RANDOM_MULTIPLIER % RANDOM_MODULUS
    return int(chain.random * bound >> 31)


@compiled
def mutate(model: Model, chain: Chain, draft: Order) -> None:
    """Make one change, somewhere before the point from which the order loses no more time."""
    if not draft.length:
        _invest(model, chain, draft, draft.length, 1 + draft.length)
        return
    position = below(chain, min(chain.focus, draft.length))
    # Short reaches are the most likely to help, and each doubling is as likely as the last.
    reach = 1 + below(chain, 1 << below(chain, 6))
    offset = reach if chain.random & 16 else -reach
    percent = below(chain, 100)
    if percent < 28:
        _move(draft, position, position + offset)
    elif percent < 34:
        _swap(draft, position, position + offset)
    elif percent < 42:
        _move_block(draft, position, 2 + below(chain, reach + 4), offset)
    elif percent < 48:
        _move_holding(model, draft, position, 2 + below(chain, reach + 16), offset)
    elif percent < 52:
        _lower_by_one(model, draft, position)
        if chain.random & 32:
            _raise_by_one(model, draft, position, model.useful_holding[below(chain, model.useful)])
    elif percent < 55:
        _raise_by_one(model, draft, position, model.useful_holding[below(chain, model.useful)])
    elif percent < 62:
        _drop_extras(model, draft, below(chain, draft.length), reach)
    elif percent < 63:
        _insert(draft, position, PAUSE)
    elif percent < 66:
        _remove(draft, position)  # if it is needed, it comes back at the last moment
    else:
        # An investment pays most near the start.
        _invest(model, chain, draft, position >> below(chain, 5), reach)


@compiled
def _invest(model: Model, chain: Chain, draft: Order, position: int, reach: int) -> None:
    if not model.useful:
        return
    holding = model.useful_holding[below(chain, model.useful)]
    percent = below(chain, 100 if model.missions else 64)
    if percent < 35:
        _buy_several(model, draft, position, holding, 1 if percent < 21 else 1 + reach // 2, percent & 3)
    elif percent < 48:
        _substitute(model, draft, position, holding, reach)
    elif percent < 64:
        _repeat_holding(model, draft, position, reach)
    else:
        one, other = below(chain, model.missions), below(chain, model.missions)
        # Large crews seldom pay.
        mission = one if model.headcount[one] <= model.headcount[other] else other
        if percent < 85:
            _staff_mission(model, chain, draft, position, mission)
        else:
            _insert(draft, position, mission if percent < 95 else ~mission if percent < 98 else SWITCH)


@compiled
def _buy_several(model: Model, draft: Order, position: int, holding: int, count: int, gap: int) -> None:
    for number in range(count):
        _buy_sooner(model, draft, min(position + number * (1 + gap), draft.length), holding)


@compiled
def _substitute(model: Model, draft: Order, position: int, holding: int, count: int) -> None:
    """Put the holding's next purchases in the place of up to `count` of what is bought here."""
    replaced = _holding_at(model, draft, position)
    while count and position < draft.length and draft.length > 1:
        if _holding_at(model, draft, position) == replaced:
            _remove(draft, position)
            _buy_sooner(model, draft, position, holding)
            count -= 1
        position += 1


@compiled
def _holding_at(model: Model, draft: Order, position: int) -> int:
    step = draft.steps[position] if position < draft.length else -1
    return -1 if step < model.missions else int(model.holding[step])


@compiled
def _move(draft: Order, source: int, target: int) -> None:
    target = max(0, min(target, draft.length - 1))
    direction = 1 if target > source else -1
    step, start = draft.steps[source], draft.starts[target]
    while source != target:
        draft.steps[source] = draft.steps[source + direction]
        draft.starts[source] = draft.starts[source + direction]
        source += direction
    draft.steps[target], draft.starts[target] = step, start


@compiled
def _insert(draft: Order, position: int, step: int) -> None:
    if draft.length < len(draft.steps):
        draft.steps[draft.length], draft.starts[draft.length] = step, draft.finish
        draft.length += 1
        _move(draft, draft.length - 1, position)


@compiled
def _remove(draft: Order, position: int) -> None:
    _move(draft, position, draft.length - 1)
    draft.length -= 1


@compiled
def _swap(draft: Order, one: int, other: int) -> None:
    other = max(0, min(other, draft.length - 1))
    draft.steps[one], draft.steps[other] = draft.steps[other], draft.steps[one]


@compiled
def _move_block(draft: Order, position: int, size: int, offset: int) -> None:
    last = min(position + size, draft.length) - 1
    offset = max(-position, min(offset, draft.length - 1 - last))
    for moved in range(last - position + 1):
        source = last - moved if offset > 0 else position + moved
        _move(draft, source, source + offset)


@compiled
def _move_holding(model: Model, draft: Order, position: int, size: int, offset: int) -> None:
    """Within a window, shift every purchase of one holding against the rest."""
    holding = _holding_at(model, draft, position)
    last = min(position + size, draft.length) - 1
    for moved in range(last - position + 1):
        source = last - moved if offset > 0 else position + moved
        if _holding_at(model, draft, source) == holding:
            _move(draft, source, source + offset)


@compiled
def _buy_sooner(model: Model, draft: Order, position: int, holding: int) -> None:
    """Bring the holding's next purchase forward to here, or add one if there is none."""
    for later in range(position, draft.length):
        if _holding_at(model, draft, later) == holding:
            _move(draft, later, position)
            return
    _buy_another(model, draft, position, holding)


@compiled
def _buy_another(model: Model, draft: Order, position: int, holding: int) -> None:
    job = model.first_job[holding]
    if 0 <= holding < model.first_unit:
        level = model.start[holding]
        for other in range(draft.length):
            level += _holding_at(model, draft, other) == holding
        if level >= model.top[holding]:
            return
        job += level
    _insert(draft, position, job)


@compiled
def _raise_by_one(model: Model, draft: Order, position: int, holding: int) -> None:
    """Buy one more here, and let each later purchase of the holding be the level above."""
    _buy_another(model, draft, position, holding)
    _renumber(model, draft, holding)


@compiled
def _lower_by_one(model: Model, draft: Order, position: int) -> None:
    holding = _holding_at(model, draft, position)
    _remove(draft, position)
    _renumber(model, draft, holding)


@compiled
def _renumber(model: Model, draft: Order, holding: int) -> None:
    if 0 <= holding < model.first_unit:
        job = model.first_job[holding] + model.start[holding]
        for position in range(draft.length):
            if _holding_at(model, draft, position) == holding:
                draft.steps[position] = job
                job += 1


@compiled
def _repeat_holding(model: Model, draft: Order, position: int, reach: int) -> None:
    """Buy one more of what is bought here, a little after its last level."""
    holding = _holding_at(model, draft, position)
    if 0 <= holding < model.first_unit:
        for later in range(position, draft.length):
            if _holding_at(model, draft, later) == holding:
                position = later
    if holding >= 0:
        _buy_another(model, draft, position + reach, holding)


@compiled
def _drop_extras(model: Model, draft: Order, position: int, count: int) -> None:
    """Find the next step that no target forces, and drop up to `count` of its holding from there on."""
    while position < draft.length and _is_needed(model, draft.steps[position]):
        position += 1
    if position == draft.length:
        return
    holding = _holding_at(model, draft, position)
    while count and position < draft.length:
        if _holding_at(model, draft, position) == holding:
            _remove(draft, position)
            count -= 1
        else:
            position += 1


@compiled
def _is_needed(model: Model, step: int) -> bool:
    return bool(
        step >= model.missions
        and model.level[step]
        and model.needed[step] == model.copies[model.holding[step]]
    )


@compiled
def _staff_mission(model: Model, chain: Chain, draft: Order, position: int, mission: int) -> None:
    """From here on, train a crew for a mission between the other purchases, then buy what it requires."""
    own_crew = chain.random & 32  # or else top up the units that are there
    slowness = below(chain, 1 + below(chain, 5))
    due = draft.starts[position]
    for seat in range(model.first_seat[mission], model.first_seat[mission + 1]):
        count, choices = model.seat_places[seat], 1
        while (
            count and seat + choices < model.first_seat[mission + 1] and not model.seat_places[seat + choices]
        ):
            choices += 1
        unit = model.first_unit + model.seat_unit[seat + below(chain, choices)]
        if count and not own_crew:
            count -= model.start[unit]
            for earlier in range(position):
                count -= _holding_at(model, draft, earlier) == unit
        for _ in range(min(count, model.most_steps - draft.length)):
            chain.ticks -= draft.length >> 4
            while position < draft.length - 1 and draft.starts[position] < due:
                position += 1
            if own_crew:
                _buy_another(model, draft, position, unit)
            else:
                _buy_sooner(model, draft, position, unit)
            position += 1
            due += model.least_seconds[model.first_job[unit]] * slowness
    for need in range(model.first_need[mission], model.first_need[mission + 1]):
        holding, low = model.need_holding[need], model.need_low[need]
        if 0 < low <= model.top[holding]:
            _insert(draft, position, model.first_job[holding] + low - 1)
    if model.paid[mission]:
        _insert(draft, position, mission)

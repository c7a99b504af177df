"""Simulated annealing over orders. A changed order is played from the last checkpoint before the change."""

from playproof.castle.optimize.jit import compiled, entry
from playproof.castle.optimize.layout import NEVER, Chain, Log, Order, Records
from playproof.castle.optimize.moves import below, mutate
from playproof.castle.optimize.play import PAUSED, play

CURRENT, DRAFT, PLAYED, BEST = range(4)
ORDERS = 4
CHECKPOINTS = 16  # `states` holds these, and last the state that is being played
_FOCUS_MARGIN = 6
_FRACTION = 1 << 10
_SETUP_TICKS = 40
_STEPS_COPIED_IN_A_TICK = 16


@entry
def anneal(models: Records, chains: Records, orders: Records, states: Records, log: Log) -> None:
    """Try changes until the chain's evaluations or ticks run out. With no current order, take up the draft."""
    model, chain, current, draft = models[0], chains[0], orders[CURRENT], orders[DRAFT]
    while chain.evaluations > 0 and chain.ticks > 0:
        chain.evaluations -= 1
        chain.ticks -= _SETUP_TICKS + current.length // _STEPS_COPIED_IN_A_TICK
        limit = chain.horizon
        if current.finish != NEVER:
            _copy(current, draft, 0)
            mutate(model, chain, draft)
            limit = min(limit, current.finish + _tolerance(chain))
        shared = _shared_steps(current, draft)
        if current.finish != NEVER and shared == current.length:
            continue
        # Checkpoints are made on the way through the steps that both orders share.
        last = min(shared // chain.stride, CHECKPOINTS - 1)
        first = min(chain.checkpoints - 1, last)
        states[CHECKPOINTS] = states[first]
        checkpoint, finish = first, PAUSED
        while finish == PAUSED:
            checkpoint += 1
            stop = checkpoint * chain.stride if checkpoint <= last else NEVER
            finish = play(model, states[CHECKPOINTS], draft, stop, limit, orders[PLAYED], log)
            if finish == PAUSED:
                states[checkpoint] = states[CHECKPOINTS]
                chain.checkpoints = checkpoint + 1
        if finish != NEVER:
            _accept(chain, orders, checkpoint - 1)
        chain.ticks -= states[CHECKPOINTS].ticks - states[first].ticks


@compiled
def _tolerance(chain: Chain) -> int:
    """How many seconds worse the next order may be. Each further `temperature` is half as likely."""
    halvings = 0
    fraction = below(chain, _FRACTION)
    bits = chain.random
    while bits & 1:
        halvings += 1
        bits >>= 1
    return int(chain.temperature * (halvings * _FRACTION + fraction) // _FRACTION)


@compiled
def _shared_steps(one: Order, other: Order) -> int:
    shared = 0
    while shared < min(one.length, other.length) and one.steps[shared] == other.steps[shared]:
        shared += 1
    return shared


@compiled
def _accept(chain: Chain, orders: Records, checkpoint: int) -> None:
    current = orders[CURRENT]
    _copy(orders[PLAYED], current, checkpoint * chain.stride)
    chain.checkpoints = checkpoint + 1
    settled = current.length
    while settled and current.outlook[settled - 1] >= current.finish:
        settled -= 1
    chain.focus = settled + _FOCUS_MARGIN
    if current.finish < orders[BEST].finish:
        _copy(current, orders[BEST], 0)


@compiled
def _copy(source: Order, target: Order, first: int) -> None:
    target.length, target.finish = source.length, source.finish
    for position in range(first, source.length):
        target.steps[position] = source.steps[position]
        target.starts[position] = source.starts[position]
        target.ends[position] = source.ends[position]
        target.outlook[position] = source.outlook[position]

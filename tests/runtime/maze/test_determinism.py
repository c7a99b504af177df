from collections import Counter
from random import Random

import pytest

from playproof_runtime.maze import EAST, SeekerInput, TrapperInput, advance, set_up, step
from playproof_runtime.maze.play import tick
from tests.runtime.maze.builders import DEFAULT, corridor, crowded, random_inputs


def check_advance_against_step(seed, make=crowded):
    random = Random(seed)
    jumping = set_up(make(random), seed)
    stepping, seen = jumping.copy(), Counter()
    while not jumping.outcome:
        inputs = random_inputs(random, jumping)
        for _ in range(random.choice([1, 1, 4])):
            most = random.choice([1, 2, 9, 40, 300])
            if jumping.outcome:
                break
            played, ignored = advance(jumping, inputs, most), stepping.ignored
            for number in range(1, played + 1):
                step(stepping, *inputs)
                news = bool(stepping.events or (stepping.ignored and stepping.ignored != ignored))
                assert news == (number == played) or number == most, "it stops at the first event, no sooner"
                ignored = stepping.ignored
            assert jumping == stepping
            seen.update(event.kind for event in jumping.events)
    assert jumping.checksum() == stepping.checksum()
    return seen


def test_advance_equals_repeated_step_on_random_inputs():
    seen = sum((check_advance_against_step(seed) for seed in range(150)), Counter())
    wanted = (
        "exit capture timer trapped freed vault slide landed dash exhausted rested arrived lock decoy heard"
    )
    assert not [kind for kind in wanted.split() if not seen[kind]]


def test_advance_jumps_over_quiet_ticks(monkeypatch):
    state, steps = corridor("S . . . . . E#T", maze__cell=100_000), []
    monkeypatch.setattr(tick, "step", lambda *arguments: steps.append(step(*arguments)))
    assert advance(state, (SeekerInput(EAST), TrapperInput()), 1000) == 334  # 50 m at 4.5 m/s
    assert len(steps) == 1


@pytest.mark.parametrize("seed", range(12))
def test_rolling_back_at_every_tick_gives_the_same_checksums(seed):
    check_rollback(seed, crowded)


def check_rollback(seed, make):
    random = Random(seed)
    state = set_up(make(random), seed)
    history = []
    while not state.outcome and state.tick < 150:
        if state.tick % 6 == 0:
            inputs = random_inputs(random, state)
        before = state.copy()
        step(state, *inputs)
        history = [*history[-3:], (before, inputs, state.checksum())]
        state.restore(history[0][0])
        for _, past_inputs, checksum in history:
            step(state, *past_inputs)
            assert state.checksum() == checksum


def test_a_copy_shares_nothing_that_changes():
    state = set_up(DEFAULT, 3)
    snapshot, checksum, random = state.copy(), state.checksum(), Random(1)
    for _ in range(40):
        advance(state, random_inputs(random, state), 30)
    assert snapshot.checksum() == checksum != state.checksum()


@pytest.mark.parametrize(
    "change",
    [
        lambda state: setattr(state, "seed", 4),
        lambda state: setattr(state.seeker, "stamina", 1),
        lambda state: setattr(state.trapper, "offset", 1),
        lambda state: state.ready_at.update(scan=9),
        lambda state: state.heat.update({0: (1, 0)}),
    ],
)
def test_the_checksum_notices_any_change(change):
    state = set_up(DEFAULT, 3)
    checksum = state.checksum()
    change(state)
    assert state.checksum() != checksum

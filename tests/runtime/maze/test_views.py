"""Twins of one match differ in something that a role cannot perceive, and must look the same to it."""

from dataclasses import replace
from random import Random

import pytest

from playproof_runtime.maze import (
    EAST,
    SeekerInput,
    TrapperInput,
    advance,
    seeker_view,
    set_up,
    step,
    trapper_view,
)
from playproof_runtime.maze.play.as_json import seeker_json, trapper_json
from playproof_runtime.maze.play.knowledge import KnownMap
from playproof_runtime.maze.play.layout import Layout
from tests.runtime.maze.builders import DEFAULT, corridor, crowded, match, play, random_inputs, use


def shown_to_seeker(state):
    return seeker_view(state), seeker_json(state.rules, seeker_view(state))


def shown_to_trapper(state):
    return trapper_view(state), trapper_json(state.rules, trapper_view(state), with_map=not state.tick)


def metres_apart(state, cell):
    (y, x), (other_y, other_x) = divmod(state.seeker.cell, 15), divmod(cell, 15)
    return 4 * ((x - other_x) ** 2 + (y - other_y) ** 2) ** 0.5


def ticks_alike(twins, inputs_for, shown, noticeable):
    """Plays the twins, comparing their views, until something could be noticed in either."""
    for tick in range(400):
        if any(state.outcome or noticeable(state) for state in twins):
            return tick
        assert shown(twins[0]) == shown(twins[1])
        if tick % 10 == 0:
            inputs = inputs_for()
        for state, pair in zip(twins, inputs, strict=True):
            step(state, *pair)
    return 400


def test_the_seeker_learns_nothing_of_a_trapper_out_of_sight_and_hearing():
    def noticeable(state):
        places = [state.trapper.cell]
        for ability, target, _ in state.effects:
            if ability != "trap" and target is not None:
                places += state.layout.chart.doors[target] if ability == "lock" else [target]
        return state.seeker.held or any(metres_apart(state, cell) <= 16 for cell in places)

    def compared(seed):
        random, one = Random(seed), set_up(match(seeker__hearing=16_000, trapper__trap__range=None), seed)
        chart = one.layout.chart
        moved = replace(chart, cameras=tuple(random.sample(range(225), 9)))
        other = set_up(one.rules.match, seed + 1, Layout(moved, one.seeker.cell, random.randrange(225)))

        def inputs_for():
            seeker, trapper = random_inputs(random, one)
            return (seeker, trapper), (seeker, random_inputs(random, other)[1])

        return ticks_alike((one, other), inputs_for, shown_to_seeker, noticeable)

    assert sum(compared(seed) for seed in range(40)) > 1500


def test_the_trapper_learns_nothing_of_a_far_seeker_who_sneaks():
    def noticeable(state):
        chart, cell = state.layout.chart, state.seeker.cell
        filmed = any(cell in chart.grid.cross(camera, 3) for camera in chart.cameras)
        return state.seeker.held or filmed or metres_apart(state, state.trapper.cell) <= 16

    def compared(seed):
        random = Random(seed)
        one = set_up(match(trapper__scan=None, seeker__vault=None, seeker__slide=None), seed)
        other = set_up(one.rules.match, seed, replace(one.layout, seeker_spawn=random.randrange(225)))

        def inputs_for():
            trapper = random_inputs(random, one)[1]
            wishes = [random_inputs(random, state)[0] for state in (one, other)]
            return [(replace(wish, gait="sneak", dash=False), trapper) for wish in wishes]

        return ticks_alike((one, other), inputs_for, shown_to_trapper, noticeable)

    assert sum(compared(seed) for seed in range(8)) > 1000


def test_walls_and_exits_in_the_dark_are_not_in_the_seekers_view():
    one, other = corridor("S . .#E . . . T"), corridor("S . EV.#.D. . T")
    assert shown_to_seeker(one) == shown_to_seeker(other)
    for state in (one, other):
        play(state, 1, SeekerInput(light=True))
    assert shown_to_seeker(one) != shown_to_seeker(other)


def test_a_trap_in_the_beam_is_unseen():
    one, other = (corridor("S . . E#. . . T", trapper__trap__range=None) for _ in range(2))
    step(one, SeekerInput(EAST, light=True), TrapperInput(None, "trap", 1))
    step(other, SeekerInput(EAST, light=True))
    assert one.effects
    assert shown_to_seeker(one) == shown_to_seeker(other)


def test_a_decoy_cannot_be_told_from_the_trapper():
    one, other = corridor("S E#T . . . . ."), corridor("S E#. . . . . T")
    use(other, "decoy", 2)
    play(one, 2)
    play(other, 1)
    assert seeker_view(one).sounds == (2,)
    assert shown_to_seeker(one) == shown_to_seeker(other)


def test_a_view_is_a_copy():
    state = set_up(DEFAULT, 1)
    checksum = state.checksum()
    seeker_view(state).body.stamina = trapper_view(state).body.cell = 1
    trapper_view(state).ready_at["scan"] = 1
    assert state.checksum() == checksum


@pytest.mark.parametrize("seed", range(8))
def test_the_known_map_holds_only_true_passages_and_exits(seed):
    random = Random(seed)
    state = set_up(crowded(random), seed)
    chart = state.layout.chart
    known = KnownMap(chart.grid.width, chart.grid.height)
    while not state.outcome:
        advance(state, random_inputs(random, state), 30)
        known.learn(seeker_view(state).seen)
    assert set() < set(known.grid.passages()) <= set(chart.grid.passages())
    assert known.exits == set(chart.exits) & set(known.cells)

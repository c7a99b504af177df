"""Scripted matches, in cells of 4 m at 30 ticks a second unless they say otherwise."""

import pytest

from playproof_runtime import Refused
from playproof_runtime.maze import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    SeekerInput,
    TrapperInput,
    seeker_view,
    statistics,
    trapper_view,
)
from playproof_runtime.maze.play.movement import coordinates
from tests.runtime.maze.builders import corridor, drawn, play

LONG = "S " + ". " * 40 + "E#T"
WALK, SPRINT, SNEAK = (SeekerInput(EAST, gait) for gait in ("walk", "sprint", "sneak"))


def metres_east(state):
    """From the centre of the first column."""
    rules = state.rules
    x, _ = coordinates(state.seeker, rules.match.maze.width, rules.half_cell)
    return (x - rules.half_cell) / rules.millimetre / 1000


def reasons(state):
    return [(ignored.input, ignored.reason) for ignored in state.ignored]


@pytest.mark.parametrize("rate", [1, 7, 20, 30, 60, 64, 144, 1000])
@pytest.mark.parametrize(("wish", "metres"), [(SPRINT, 9), (WALK, 4.5), (SNEAK, 2.2)])
def test_a_second_covers_the_speed_exactly_at_any_tick_rate(rate, wish, metres):
    state = corridor(LONG, tick=rate)
    play(state, rate, wish)
    assert metres_east(state) == metres
    assert statistics(state).distances[wish.gait] == metres * 1000


def test_a_corner_loses_no_distance():
    state = drawn("#######\n#S .#T#\n### ###\n#.#. E#\n#######")
    play(state, 7, SPRINT)  # 2.1 m, just inside the next cell
    play(state, 10, SeekerInput(SOUTH, "sprint"))
    assert (state.seeker.cell, state.seeker.side) == (1, SOUTH)
    assert state.seeker.offset == 1100 * state.rules.millimetre


def test_stamina_runs_out_and_the_seeker_walks_until_the_second_wind():
    state = corridor(LONG)
    assert play(state, 210, SPRINT)["exhausted"] == 180
    assert metres_east(state) == 6 * 9 + 4.5
    assert reasons(state) == [("gait", "exhausted")]
    assert play(state, 60, SPRINT)["rested"] == 180 + 90  # a quarter of 12 s
    play(state, 269)
    assert state.seeker.stamina < state.rules.full_stamina
    play(state, 1)
    assert state.seeker.stamina == state.rules.full_stamina


def test_a_dash_covers_its_distance_and_then_cools_down():
    state = corridor(LONG)
    play(state, 1, SeekerInput(face=EAST, dash=True))
    assert play(state, 20)["dash_over"] == 6
    assert metres_east(state) == 6
    play(state, 1, SeekerInput(dash=True))
    assert reasons(state) == [("dash", "cooldown")]
    assert play(state, 279, SeekerInput(dash=True))["dash"] == 301


def test_a_dash_stops_at_a_wall():
    state = corridor("S .#E T")
    play(state, 10, SeekerInput(EAST, dash=True))
    assert metres_east(state) == 4


@pytest.mark.parametrize(("mark", "kind", "ticks"), [("V", "vault", 18), ("L", "slide", 12)])
def test_the_seeker_crosses_an_obstacle_in_its_time(mark, kind, ticks):
    state = corridor(f"S{mark}. . E#T")
    first = play(state, 14 + ticks, WALK)  # 14 ticks up to it
    assert (first[kind], first["landed"], metres_east(state)) == (15, 14 + ticks, 2)
    play(state, 100, WALK)
    assert (state.outcome, statistics(state).uses[kind]) == ("exit", 1)


@pytest.mark.parametrize("mark", "VL")
def test_an_obstacle_stops_the_trapper_and_their_reach(mark):
    state = corridor(f"E S{mark}T", seeker__vault=None, seeker__slide=None)
    play(state, 60, WALK, TrapperInput(WEST))
    assert (state.outcome, state.seeker.cell, state.trapper.cell) == (None, 1, 2)
    assert reasons(state) == [("move", "obstacle")] * 2


def test_louder_gaits_leave_more_heat_and_sneaking_leaves_none():
    levels = []
    for wish in (SNEAK, WALK, SPRINT):
        state = corridor(LONG, trapper__heatmap__floor=0)
        while not state.seeker.cell:
            play(state, 1, wish)
        levels.append([heat.level for heat in trapper_view(state).heat])
    assert levels == [[], [12_000], [32_000]]


def test_heat_adds_up_shows_above_the_floor_and_fades():
    state = corridor(LONG, trapper__heatmap__floor=40_000, trapper__heatmap__fade=6000)
    assert play(state, 20, SPRINT)["heat"] == 20  # on entering the second cell, not the first
    (heat,) = trapper_view(state).heat
    play(state, 45)
    assert trapper_view(state).heat[0].level == heat.level * 3 // 4
    play(state, 45)
    assert not trapper_view(state).heat


@pytest.mark.parametrize(("wish", "heard"), [(SNEAK, False), (WALK, False), (SPRINT, True)])
def test_noise_gives_the_cell_away_to_a_trapper_within_its_distance(wish, heard):
    state = corridor("S .#. . . T E")
    assert ("heard" in play(state, 60, wish)) == heard


def test_the_seeker_sees_only_what_the_beam_lights():
    state = corridor(". . S . . . . . E#T")

    def seen(wish):
        play(state, 1, wish)
        return [sight.cell for sight in seeker_view(state).seen]

    assert seen(SeekerInput(face=EAST)) == [2]
    assert seen(SeekerInput(light=True)) == [2, 3, 4, 5, 6]
    assert seen(SeekerInput(light=True, face=WEST)) == [2, 1, 0]
    assert seen(SeekerInput(EAST, light=True, face=NORTH)) == [2]


@pytest.mark.parametrize(("picture", "sense"), [("E S#. T", "light"), ("E S#. . . T", None)])
def test_the_light_gives_the_seeker_away_within_its_glow(picture, sense):
    state = corridor(picture, seeker__flashlight__glow=12_000)
    assert trapper_view(state).seeker is None
    play(state, 1, SeekerInput(light=True))
    assert trapper_view(state).tracked_by == sense


def test_a_beam_on_the_trapper_shows_each_to_the_other():
    state = corridor("E S . . . T", seeker__flashlight__glow=0)
    play(state, 1, SeekerInput(light=True, face=EAST))
    assert (seeker_view(state).trapper.cell, trapper_view(state).seeker.cell) == (5, 1)


@pytest.mark.parametrize(
    ("wish", "lacking", "reason"),
    [
        (SeekerInput(NORTH), {}, ("move", "wall")),
        (SeekerInput(dash=True), {"seeker__dash": None}, ("dash", "no_such_ability")),
        (SeekerInput(light=True), {"seeker__flashlight": None}, ("light", "no_such_ability")),
    ],
)
def test_an_illegal_input_is_ignored_with_a_reason(wish, lacking, reason):
    state = corridor(LONG, **lacking)
    play(state, 3, wish)
    assert reasons(state) == [reason]
    assert (metres_east(state), state.seeker.light, state.tick) == (0, False, 3)


@pytest.mark.parametrize(
    "make",
    [
        lambda: SeekerInput(4),
        lambda: SeekerInput("east"),
        lambda: SeekerInput(gait="fly"),
        lambda: TrapperInput(ability=3),
        lambda: TrapperInput(ability="trap", target="3"),
    ],
)
def test_a_malformed_input_cannot_be_made(make):
    with pytest.raises(Refused):
        make()

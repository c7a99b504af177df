import pytest
from hypothesis import given
from hypothesis import strategies as st

from playproof_runtime import Refused
from playproof_runtime.maze import EAST, NORTH, SOUTH, WEST, SeekerInput, TrapperInput, statistics, step
from playproof_runtime.maze.play.tick import hold
from tests.runtime.maze.builders import corridor, drawn, play

SPRINT = SeekerInput(EAST, "sprint")


def ending(state):
    figures = statistics(state)
    return figures.outcome, figures.winner, figures.ticks


def test_the_seeker_wins_at_the_edge_of_an_exit():
    state = corridor("S . E#T")
    play(state, 100, SPRINT)
    assert ending(state) == ("exit", "seeker", 20)  # 6 m at 9 m/s


def test_the_trapper_wins_on_coming_within_reach():
    state = corridor("E S . T")
    play(state, 100, trapper=TrapperInput(WEST))
    assert ending(state) == ("capture", "trapper", 60)  # 7 m at 3.5 m/s


def test_the_trapper_wins_when_the_timer_ends_and_nothing_can_be_played_after():
    state = corridor("E S . T", timer=1050)
    play(state, 100)
    assert ending(state) == ("timer", "trapper", 32)  # 31.5 ticks, rounded up
    with pytest.raises(Refused, match="ended at tick 32, by timer"):
        step(state)


@pytest.mark.parametrize(
    ("picture", "outcome"), [("S . E T", "exit"), ("S . . T#E", "capture"), ("S . . . T#E", "timer")]
)
def test_on_one_tick_an_exit_beats_a_capture_which_beats_the_timer(picture, outcome):
    state = corridor(picture, timer=667, trapper__reach=6000)
    play(state, 100, SPRINT)
    assert (state.outcome, state.tick) == (outcome, 20)


@given(
    rate=st.sampled_from([1, 2, 7, 30]),
    sprint=st.integers(1000, 90_000),
    speed=st.integers(1, 90_000),
    reach=st.sampled_from([0, 1, 1000]),
    dash=st.booleans(),
)
def test_two_bodies_never_pass_through_each_other(rate, sprint, speed, reach, dash):
    numbers = {"seeker__sprint__speed": sprint, "trapper__speed": speed, "trapper__reach": reach}
    state = corridor(". . S . . . T . . .#E", tick=rate, **numbers)
    hold(state, (SeekerInput(EAST, "sprint", dash=dash), TrapperInput(WEST)), 20 * rate)
    assert state.outcome == "capture"


def test_running_past_a_trapper_in_a_side_passage_is_a_capture_only_within_reach():
    picture = "#########\n#S . . .#\n### #####\n#.#T#.#E#\n#########"
    outcomes = []
    for reach in (499, 500):
        state = drawn(picture, tick=1, trapper__reach=reach)
        play(state, 1, trapper=TrapperInput(NORTH))  # to 0.5 m from the junction
        play(state, 1, SPRINT)
        outcomes.append(state.outcome)
    assert outcomes == [None, "capture"]


def test_reach_does_not_go_through_a_wall():
    state = drawn("#####\n#S E#\n#####\n#T .#\n#####", trapper__reach=9000)
    play(state, 30, SeekerInput(SOUTH), TrapperInput(NORTH))
    assert state.outcome is None

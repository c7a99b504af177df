"""Scripted matches, in cells of 4 m at 30 ticks a second."""

import pytest

from playproof_runtime.maze import EAST, WEST, SeekerInput, TrapperInput, seeker_view, trapper_view
from tests.runtime.maze.builders import corridor, play, use

WALK = SeekerInput(EAST)


def targets(state):
    return [effect.target for effect in state.effects]


def test_a_trap_holds_the_seeker_alerts_the_trapper_and_is_used_up():
    state = corridor("S . . . . . . E#T", trapper__trap__range=None)
    assert use(state, "trap", 1) is None
    assert play(state, 14, WALK)["trapped"] == 15
    view = trapper_view(state)
    assert (view.tracked_by, view.seeker.cell, view.effects) == ("trap", 1, ())
    assert "trapped" in [event.kind for event in view.events]
    place = state.seeker.place()
    assert play(state, 120, SeekerInput(EAST, dash=True))["freed"] == 135
    assert state.seeker.place() == place
    assert {ignored.reason for ignored in state.ignored} == {"held"}
    assert "exit" in play(state, 200, WALK)


def test_a_dash_does_not_jump_a_trap():
    state = corridor("S . . . . E#T", tick=1, trapper__trap__range=None, seeker__dash__distance=30_000)
    use(state, "trap", 2)
    play(state, 1, SeekerInput(EAST, dash=True))
    assert (state.seeker.cell, state.seeker.held) == (2, 4)


def test_a_trap_laid_under_the_seeker_waits_until_they_enter_again():
    state = corridor("S . . E#T", trapper__trap__range=None)
    use(state, "trap", 0)
    assert "trapped" not in play(state, 20, WALK)
    assert "trapped" in play(state, 20, SeekerInput(WEST))


def test_a_trap_over_the_limit_removes_the_oldest():
    state = corridor("S E#. . . T", trapper__trap__range=None)
    for cell in (2, 3, 4, None):
        assert use(state, "trap", cell) is None
        play(state, 599)
    assert targets(state) == [3, 4, 5]


def test_a_scan_shows_the_seeker_for_its_duration():
    state = corridor("S . E#. . . T")
    use(state, "scan")
    play(state, 59)
    assert (trapper_view(state).tracked_by, trapper_view(state).seeker.cell) == ("scan", 0)
    play(state, 1)
    assert (trapper_view(state).seeker, trapper_view(state).last_seen.cell) == (None, 0)


def test_a_scan_misses_a_seeker_beyond_its_range():
    state = corridor("S . E#. . . T", trapper__scan__range=20_000)
    assert use(state, "scan") is None
    assert trapper_view(state).last_seen is None


def test_a_lock_stops_the_seeker_for_its_duration():
    state = corridor("SD. E#T")
    use(state, "lock", 0)
    assert seeker_view(state).seen[0].barriers[EAST] == "locked"
    play(state, 239, SeekerInput(EAST, dash=True))
    assert (state.seeker.cell, state.ignored[-1].reason) == (0, "locked")
    play(state, 1, WALK)
    assert state.seeker.cell == 1


def test_the_trapper_walks_through_their_own_lock():
    state = corridor("E S .DT")
    use(state, "lock", 0)
    assert play(state, 100, trapper=TrapperInput(WEST))["capture"] == 1 + 60  # 7 m at 3.5 m/s


def test_a_decoy_sounds_for_its_duration_and_only_within_hearing():
    state = corridor("S . . . . . E#. . . T", trapper__decoy__cooldown=100, seeker__hearing=16_000)
    use(state, "decoy", 4)
    play(state, 2)
    assert use(state, "decoy", 5) is None
    play(state, 146)
    assert seeker_view(state).sounds == (4,)
    play(state, 1)
    assert seeker_view(state).sounds == ()


def test_a_teleport_winds_up_and_is_heard_where_it_will_land():
    state = corridor("E S N . . . . . . t")
    assert use(state, "teleport", 2) is None
    assert seeker_view(state).sounds == (2,)
    assert use(state, "scan") == "teleporting"
    play(state, 58, trapper=TrapperInput(WEST))
    assert (state.trapper.cell, state.trapper.offset, state.ignored[0].reason) == (9, 0, "teleporting")
    assert play(state, 1)["arrived"] == 61
    assert state.trapper.cell == 2


def test_landing_on_the_seeker_is_a_capture():
    state = corridor("E S N . . t")
    use(state, "teleport", 2)
    play(state, 27, WALK)
    assert play(state, 60)["capture"] == 61


def test_a_camera_shows_the_corridors_within_its_range():
    state = corridor("S . . . C . . . . E#. . . T", maze__camera_range=8000)
    watched = set()
    while play(state, 1, SeekerInput(EAST, "sneak")).get("exit") is None:
        if (view := trapper_view(state)).seeker:
            watched.add((view.seeker.cell, view.tracked_by))
    assert watched == {(cell, "camera") for cell in (2, 3, 4, 5, 6)}


@pytest.mark.parametrize(("picture", "sense"), [("E S . T", "sight"), ("E S .#T", None), ("E S . . T", None)])
def test_the_trapper_sees_a_short_way_along_a_corridor(picture, sense):
    assert trapper_view(corridor(picture)).tracked_by == sense


@pytest.mark.parametrize(
    ("ability", "target", "seconds"),
    [("trap", None, 20), ("scan", None, 30), ("lock", 0, 25), ("decoy", 1, 20)],
)
def test_a_cooldown_runs_from_the_use(ability, target, seconds):
    state = corridor("S E#.D. T")
    use(state, ability, target)
    play(state, seconds * 30 - 2)
    assert use(state, ability, target) == "cooldown"
    assert use(state, ability, 3 if ability == "trap" else target) is None


@pytest.mark.parametrize(
    ("ability", "target", "reason"),
    [
        ("trap", 99, "bad_target"),
        ("trap", -1, "bad_target"),
        ("trap", 6, "bad_target"),  # the exit
        ("trap", 0, "out_of_range"),
        ("lock", 1, "bad_target"),
        ("lock", None, "bad_target"),
        ("teleport", 2, "bad_target"),
        ("teleport", 1, "not_at_node"),
        ("decoy", 1, "no_such_ability"),
    ],
)
def test_an_illegal_ability_is_ignored_and_costs_nothing(ability, target, reason):
    state = corridor("S N .D. N T E", trapper__decoy=None, trapper__trap__range=8000)
    assert use(state, ability, target) == reason
    assert (state.effects, state.ready_at) == ((), {})

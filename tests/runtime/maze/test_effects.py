"""Each effect, target and trigger, on drawn mazes, against figures worked out by hand."""

import pytest

from playproof_runtime import Refused
from playproof_runtime.maze import (
    EAST,
    WEST,
    SeekerInput,
    TrapperInput,
    seeker_view,
    set_up,
    statistics,
    step,
    trapper_view,
)
from tests.runtime.maze.builders import ability, corridor, match, play

LONG = "T . . . . S . . . . . . . . . . . . . . . E"


def covered(state, name):
    return statistics(state).distances[name]


def test_tar_lies_unseen_and_then_slows_for_its_duration_wherever_the_seeker_goes():
    tar = ability("tar", "slow", target="cell", trigger="entry", strength=600_000, duration=2000)
    state = corridor(LONG, trapper__abilities=(tar,))
    step(state, trapper_input=TrapperInput(None, "tar", 6))
    assert "trapped" in play(state, 14, SeekerInput(EAST))
    assert (covered(state, "walk"), seeker_view(state).body.pace) == (2000, 400_000)
    assert trapper_view(state).seeker is None
    play(state, 90, SeekerInput(EAST))
    assert covered(state, "walk") == 2000 + 2 * 1800 + 4500


def test_a_slow_that_is_used_on_a_cell_works_only_there():
    state = corridor(LONG, trapper__abilities=(ability("mud", "slow", target="cell", duration=60_000),))
    step(state, trapper_input=TrapperInput(None, "mud", 6))
    paces = {}
    for _ in range(100):
        step(state, SeekerInput(EAST))
        paces[state.seeker.cell] = state.seeker.pace
    assert paces == {5: 1_000_000, 6: 500_000, 7: 1_000_000, 8: 1_000_000}


def test_haste_and_slow_multiply_and_only_the_strongest_slow_counts():
    slows = (ability("cold", "slow", strength=200_000), ability("ice", "slow", strength=500_000))
    state = corridor(LONG, trapper__abilities=slows, seeker__abilities=(ability("rush", "haste"),))
    step(state, SeekerInput(ability="rush"), TrapperInput(None, "cold"))
    step(state, trapper_input=TrapperInput(None, "ice"))
    assert state.seeker.pace == 750_000


def test_smoke_hides_from_every_sense_and_silences_for_just_its_duration():
    state = corridor("T . S . . . . . . . . . . . E", seeker__abilities=(ability("smoke", "hide"),))
    assert trapper_view(state).tracked_by == "sight"
    step(state, SeekerInput(ability="smoke"), TrapperInput(None, "scan"))
    for _ in range(29):
        step(state, SeekerInput(EAST, "sprint", light=True))
        view = trapper_view(state)
        assert (view.seeker, view.heat, view.last_seen.cell, view.events) == (None, (), 2, ())
    step(state)
    assert trapper_view(state).tracked_by == "scan"


def test_a_hidden_trapper_is_neither_heard_nor_seen_nor_revealed_and_still_captures():
    both = {
        "trapper__abilities": (ability("veil", "hide", duration=9000),),
        "seeker__abilities": (ability("ping", "reveal"),),
    }
    state = corridor("T . S . E", **both)
    step(state, SeekerInput(light=True, face=WEST, ability="ping"), TrapperInput(None, "veil"))
    assert (seeker_view(state).sounds, seeker_view(state).trapper) == ((), None)
    assert "capture" in play(state, 90, trapper=TrapperInput(EAST))


@pytest.mark.parametrize(("reach", "is_shown"), [(20_000, True), (19_000, False)])
def test_reveal_shows_the_opponent_within_range(reach, is_shown):
    state = corridor(LONG, seeker__abilities=(ability("ping", "reveal", range=reach),))
    step(state, SeekerInput(ability="ping"))
    assert (seeker_view(state).trapper is not None) == is_shown


def test_a_held_trapper_cannot_move_act_or_capture():
    state = corridor("S . T . . . E", seeker__abilities=(ability("flash", "hold", duration=3000),))
    step(state, SeekerInput(ability="flash"))
    first = play(state, 90, SeekerInput(EAST), TrapperInput(WEST, "scan"))
    assert (state.outcome, state.seeker.cell, first["freed"], "scan" in first) == (None, 3, 91, False)
    assert covered(state, "trapper") == 0


def test_a_block_on_a_cell_shuts_it_to_the_opponent_alone_and_is_seen_only_from_near():
    wall = ability("wall", "block", target="cell", duration=6000)
    state = corridor(LONG, seeker__abilities=(wall,))
    step(state, SeekerInput(ability="wall", target=4))
    assert trapper_view(state).shut == ()
    play(state, 170, trapper=TrapperInput(EAST))
    assert (state.trapper.cell, state.ignored[0].reason) == (3, "locked")
    assert trapper_view(state).shut == ((3, 4), (4, 5))
    assert "capture" in play(state, 90, trapper=TrapperInput(EAST))


def test_a_seekers_sound_is_a_sprint_to_the_trapper():
    state = corridor(LONG, seeker__abilities=(ability("stone", "sound", target="cell"),))
    step(state, SeekerInput(ability="stone", target=8))
    view = trapper_view(state)
    assert (view.last_seen, [heat.level for heat in view.heat]) == ((8, 1, "noise"), [32_000])
    assert play(state, 60)["heard"] == 14 and trapper_view(state).last_seen.tick == 27


def test_a_jump_winds_up_crosses_walls_and_sets_off_what_lies_there():
    state = corridor(
        "T#S .#. . E",
        seeker__abilities=(ability("leap", "jump", target="cell", range=8000),),
        trapper__trap__range=None,
    )
    step(state, SeekerInput(ability="leap", target=4))
    assert state.ignored[0].reason == "out_of_range"
    step(state, SeekerInput(ability="leap", target=3), TrapperInput(None, "trap", 3))
    first = play(state, 30, SeekerInput(EAST))
    assert (first["arrived"], first["trapped"], state.seeker.cell) == (32, 32, 3)


def test_an_ability_at_a_door_waits_for_the_door_to_be_crossed():
    bell = ability("bell", "reveal", target="door", trigger="entry")
    state = corridor("T#S . .D. . E", trapper__abilities=(bell,))
    step(state, trapper_input=TrapperInput(None, "bell", 0))
    while trapper_view(state).tracked_by != "bell":
        step(state, SeekerInput(EAST))
    assert (state.seeker.cell, trapper_view(state).effects) == (4, ())


def test_the_seeker_can_aim_only_at_doors_and_nodes_that_they_have_seen():
    kit = (ability("wedge", "block", target="door"), ability("mark", "sound", target="node"))
    state = corridor("TD.#S . .DN E", seeker__abilities=kit)
    step(state, SeekerInput(ability="wedge", target=0))
    assert (state.ignored[0].reason, seeker_view(state).kit.landmarks) == ("bad_target", ((), (), ()))
    step(state, SeekerInput(light=True, face=EAST))
    assert seeker_view(state).kit.landmarks == (((4, 5),), (5,), ())


def test_both_roles_may_have_an_ability_of_one_id():
    state = corridor(LONG, seeker__abilities=(ability("scan", "reveal"),))
    step(state, SeekerInput(ability="scan"))
    assert (trapper_view(state).ready_at, trapper_view(state).seeker) == ({}, None)
    assert (statistics(state).uses["seeker.scan"], statistics(state).uses["scan"]) == (1, 0)


@pytest.mark.parametrize(
    "rows",
    [
        (ability("x", "jump"),),
        (ability("x", "slow", strength=1_000_001),),
        (ability("exit", "hide"),),
        (ability("speed", "hide"),),
        (ability("scan", "hide"),),
        (ability("x", "hide", cooldown=-1),),
        tuple(ability(f"x{number}", "hide") for number in range(28)),
    ],
)
def test_tables_with_an_ability_that_has_no_meaning_are_refused(rows):
    with pytest.raises(Refused, match="match `wood`"):
        set_up(match(trapper__abilities=rows), 0)

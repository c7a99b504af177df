from collections import Counter
from functools import cache
from random import Random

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
from playproof_runtime.maze.bots import SKILLS, Lineup, SeekerBot, TrapperBot, play_match
from playproof_runtime.maze.bots.possible_exits import PossibleExits
from playproof_runtime.maze.bots.threats import Threats
from playproof_runtime.maze.play.grid import Grid
from playproof_runtime.maze.play.released import RELEASED
from playproof_runtime.maze.play.variants import removable, without
from tests.runtime.maze.builders import ability, corridor, crowded, drawn, match, play

SMALL = match(
    timer=60_000,
    maze__width=9,
    maze__height=8,
    maze__route=(32_000, 64_000),
    maze__loops=200_000,
    maze__cameras=1,
    maze__shadow_nodes=3,
)
ABILITIES = removable(SMALL)


def played(table, matches, **skills):
    return [play_match(table, seed, Lineup.mixed(seed, **skills)) for seed in range(matches)]


def seeker_wins(table, **skills):
    return sum(result.outcome == "exit" for result in played(table, 90, **skills)) / 90


@cache
def usual_wins():
    return seeker_wins(SMALL)


def alone_in(picture, skill, style, **changes):
    """The Seeker's bot against a Trapper who does nothing."""
    state = drawn(picture, **changes)
    bot = SeekerBot(state.rules.match, style, skill, 0)
    while not state.outcome:
        step(state, bot.act(seeker_view(state)), TrapperInput())
    return state


def test_a_much_faster_seeker_wins_more():
    fast = match(SMALL, seeker__sneak__speed=6000, seeker__walk__speed=12_000, seeker__sprint__speed=24_000)
    assert seeker_wins(fast) > usual_wins() + 0.15


def test_a_much_faster_trapper_wins_more():
    assert seeker_wins(match(SMALL, trapper__speed=8000)) < usual_wins() - 0.1


def test_a_much_shorter_timer_favours_the_trapper():
    assert seeker_wins(match(SMALL, timer=12_000)) < usual_wins() - 0.15


def test_a_better_seeker_wins_more():
    assert seeker_wins(SMALL, seeker_skill="expert") > seeker_wins(SMALL, seeker_skill="novice") + 0.15


def test_a_better_trapper_wins_more():
    assert seeker_wins(SMALL, trapper_skill="expert") < seeker_wins(SMALL, trapper_skill="novice") - 0.1


def test_bots_use_every_ability_and_gait():
    results, used = played(SMALL, 24), Counter()
    for result in results:
        used.update({**result.uses, **result.distances, "flashlight": result.lit_ticks})
    assert not [name for name in (*ABILITIES, "sneak", "walk") if not used[name]]


@pytest.mark.parametrize("seed", range(12))
def test_asking_at_every_tick_plays_the_same_match_with_no_illegal_ability(seed):
    table, lineup = crowded(Random(seed)), Lineup.mixed(seed, *Random(seed).choices(list(SKILLS), k=2))
    state = set_up(table, seed)
    seeker = SeekerBot(state.rules.match, lineup.seeker_style, lineup.seeker_skill, seed)
    trapper = TrapperBot(state.rules.match, lineup.trapper_style, lineup.trapper_skill, seed)
    while not state.outcome:
        step(state, seeker.act(seeker_view(state)), trapper.act(trapper_view(state)))
        assert not [ignored for ignored in state.ignored if ignored.input in (*RELEASED, "dash")]
    assert statistics(state) == play_match(table, seed, lineup)


@pytest.mark.parametrize("ability", ABILITIES)
def test_bots_play_on_without_any_one_ability(ability):
    outcomes = {result.outcome for result in played(without(SMALL, ability), 6)}
    assert outcomes & {"exit", "capture"}


@pytest.mark.parametrize(("width", "height"), [(2, 1), (1, 2), (1, 9), (2, 2), (30, 1)])
def test_bots_end_a_match_in_the_smallest_mazes(width, height):
    bare = {f"maze__{name}": 0 for name in ("doors", "obstacles", "shadow_nodes", "cameras", "separation")}
    table = match(SMALL, maze__width=width, maze__height=height, maze__route=None, maze__exits=1, **bare)
    assert {result.outcome for result in played(table, 6)} & {"exit", "capture"}


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("style", ["rush", "stealth"])
@pytest.mark.parametrize("changes", [{}, {"seeker__flashlight": None}, {"tick": 2}])
def test_the_seeker_finds_a_way_round_a_trapper_to_an_exit_it_has_not_seen(skill, style, changes):
    picture = """
        ###############
        #S . . T . . .#
        # ########### #
        #.#. . .#. .#.#
        # # ### # # # #
        #. .#. .V.#. .#
        # # ######### #
        #.#. . . . .#E#
        ###############
    """
    assert alone_in(picture, skill, style, **changes).outcome == "exit"


def test_the_trapper_goes_round_a_block():
    picture = """
        #########
        #T .D. S#
        # ##### #
        #. . . .#
        ####### #
        #.#.#.#E#
        #########
    """
    wedge = ability("wedge", "block", target="door", duration=60_000)
    state = drawn(picture, seeker__abilities=(wedge,), trapper__sight=40_000, trapper__scan__duration=60_000)
    bot = TrapperBot(state.rules.match, "chase", "expert")
    step(state, SeekerInput(light=True, face=WEST), TrapperInput(None, "scan"))
    step(state, SeekerInput(ability="wedge", target=0))
    while not state.outcome:
        step(state, trapper_input=bot.act(trapper_view(state)))
    assert (state.outcome, state.tick < 10 * 30) == ("capture", True)


def test_a_trapper_seen_beyond_earshot_is_forgotten_in_time():
    state = corridor("E . S . . T", seeker__hearing=0)
    threats, feared = Threats(state.rules, state.layout.chart.grid, spots_false_sounds=False), []
    for face, ticks in ((EAST, 1), (WEST, 30), (WEST, 300)):
        play(state, ticks, SeekerInput(light=True, face=face))
        threats.review(seeker_view(state), exit_known=False)
        feared.append(threats.cells)
    assert feared == [(5,), (5,), ()]


@pytest.mark.parametrize("seed", range(20))
def test_possible_exits_agree_with_a_plain_search_over_unseen_cells(seed):
    random = Random(seed)
    width, height = random.randint(1, 6), random.randint(2, 6)
    grid = Grid.unwalled(width, height)
    maze = match(maze__width=width, maze__height=height, maze__route=None).maze
    possible_exits = PossibleExits(maze, grid, spawn=0)
    seen = set(random.sample(range(width * height), width * height // 2))
    for cell in seen:
        possible_exits.rule_out(cell)
        for neighbour in grid.neighbours(cell):
            grid.close(cell, neighbour)
    unseen = [cell for cell in range(width * height) if cell not in seen]
    steps = grid.distances([cell for cell in unseen if not grid.depth(cell)])
    assert [possible_exits.steps_from(cell) for cell in unseen] == [steps.get(cell) for cell in unseen]


@pytest.mark.parametrize(
    "lineup", [Lineup("fly", "chase"), Lineup("rush", "nap"), Lineup("rush", "chase", "god")]
)
def test_an_unknown_style_or_skill_is_refused(lineup):
    with pytest.raises(Refused, match="choose from"):
        play_match(SMALL, 0, lineup)

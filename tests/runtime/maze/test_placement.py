from random import Random

import pytest

from playproof_runtime import Refused
from playproof_runtime.maze import EAST, WEST, SeekerInput, TrapperInput, set_up
from playproof_runtime.maze.play.limits import room
from playproof_runtime.maze.play.placement import lay_out
from playproof_runtime.maze.play.tick import hold
from tests.runtime.maze.builders import DEFAULT, match

PLACED = ("doors", "obstacles", "shadow_nodes", "cameras")


def steps_from(start, passages):
    """Apart from the grid's own search, so that it checks that too."""
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for passage in passages:
            if cell in passage and (other := sum(passage) - cell) not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def bare(width, height, **changes):
    nothing = {f"maze__{name}": 0 for name in (*PLACED, "separation")}
    sized = match(maze__width=width, maze__height=height, maze__route=None, maze__exits=1, **nothing)
    return match(sized, **changes)


def random_maze(random):
    table = bare(
        random.randint(1, 7),
        random.randint(2, 7),
        maze__generator=random.choice(["wilson", "prim"]),
        maze__loops=random.choice([0, 150_000, 1_000_000]),
    )
    for name in ("exits", *PLACED):
        most = room(table.maze)[name]
        count = random.choice([most, random.randint(name == "exits", most)])
        table = match(table, **{f"maze__{name}": min(count, 3) if name == "exits" else count})
    return table.maze


@pytest.mark.parametrize("seed", range(60))
def test_everything_is_placed_and_nothing_cuts_a_cell_off(seed):
    maze = random_maze(Random(seed))
    layout = lay_out(maze, seed)
    chart, passages = layout.chart, set(layout.chart.grid.passages())
    for name in ("exits", *PLACED):
        assert len(set(getattr(chart, name))) == getattr(maze, name)
    blocked = {obstacle.passage for obstacle in chart.obstacles}
    assert blocked | set(chart.doors) <= passages
    assert not blocked & set(chart.doors)
    assert len(steps_from(layout.seeker_spawn, passages - blocked)) == maze.width * maze.height
    assert layout.seeker_spawn not in (layout.trapper_spawn, *chart.exits, *chart.shadow_nodes)
    for y, x in (divmod(cell, maze.width) for cell in chart.exits):
        assert x in (0, maze.width - 1) or y in (0, maze.height - 1)


@pytest.mark.parametrize("seed", range(12))
def test_the_route_and_the_separation_hold(seed):
    layout = lay_out(match(maze__route=(81_000, 99_000), maze__separation=70_000).maze, seed)
    steps = steps_from(layout.seeker_spawn, list(layout.chart.grid.passages()))
    assert all(81 <= 4 * steps[cell] <= 99 for cell in layout.chart.exits)
    assert 4 * steps[layout.trapper_spawn] >= 70


def test_doors_stand_on_the_way_out_more_often_than_chance_would_put_them():
    on_the_way = by_chance = 0
    for seed in range(30):
        layout = lay_out(DEFAULT.maze, seed)
        chart, way = layout.chart, [layout.seeker_spawn]
        while way[-1] not in chart.exits:
            way.append(min(chart.grid.neighbours(way[-1]), key=chart.exit_distances.get))
        on_the_way += sum(set(door) <= set(way) for door in chart.doors)
        by_chance += len(chart.doors) * (len(way) - 1) / len(list(chart.grid.passages()))
    assert on_the_way > 2 * by_chance


def test_the_seed_alone_fixes_the_layout():
    digests = [lay_out(DEFAULT.maze, seed).digest for seed in (0, 1, -1, 2**60, 0)]
    assert digests[0] == digests[-1]
    assert len(set(digests)) == 4


def test_a_match_of_two_cells_can_be_played():
    state = set_up(bare(2, 1), 0)
    hold(state, (SeekerInput(WEST if state.seeker.cell else EAST), TrapperInput()), 100)
    assert state.outcome == "exit"


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (bare(1, 1), "the maze is 1x1, and a match needs 2 to"),
        (bare(3, 3, maze__exits=9), "`exits` is 9, and a 3x3 maze has room for 8"),
        (bare(1, 9, maze__obstacles=1), "`obstacles` is 1, and a 1x9 maze has room for 0"),
        (bare(3, 3, maze__route=(36_000, 50_500)), "100 mazes had an exit on the border at 36m to 50.5m"),
        (bare(3, 3, maze__separation=36_000), "100 mazes had a place for the Trapper 36m or more"),
    ],
)
def test_set_up_fails_with_the_reason(table, reason):
    with pytest.raises(Refused, match=reason):
        set_up(table, 0)

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playproof_runtime import Refused
from playproof_runtime.maze.play.generators import GENERATORS, generate, open_loops
from playproof_runtime.maze.play.grid import Grid
from playproof_runtime.rng import Random, derive

CHI_SQUARE_LIMIT = 257.1  # 191 degrees of freedom: a uniform generator exceeds it one time in a thousand


def joins_every_cell(cells, passages):
    groups = list(range(cells))
    for one, other in passages:
        groups = [groups[one] if group == groups[other] else group for group in groups]
    return len(set(groups)) == 1


def chi_square_over_three_by_three(generator):
    across = [(cell, cell + 1) for cell in range(9) if cell % 3 < 2]
    down = [(cell, cell + 3) for cell in range(6)]
    trees = [tree for tree in combinations(sorted(across + down), 8) if joins_every_cell(9, tree)]
    assert len(trees) == 192
    each = 50
    randoms = (Random(derive("maze", seed)) for seed in range(192 * each))
    counts = Counter(tuple(generate(generator, 3, 3, random).passages()) for random in randoms)
    assert set(counts) <= set(trees)
    return sum((counts[tree] - each) ** 2 / each for tree in trees)


def test_wilson_makes_the_192_mazes_of_three_by_three_equally_often():
    assert chi_square_over_three_by_three("wilson") < CHI_SQUARE_LIMIT


def test_the_same_test_finds_prim_biased():
    assert chi_square_over_three_by_three("prim") > 2 * CHI_SQUARE_LIMIT


@pytest.mark.parametrize(("generator", "share"), [("wilson", 0.293), ("prim", 0.356)])
def test_dead_ends_have_their_known_share(generator, share):
    dead_ends = sum(generate(generator, 100, 100, Random(seed)).dead_ends() for seed in range(6))
    assert dead_ends / 60_000 == pytest.approx(share, abs=0.004)


@given(st.sampled_from(sorted(GENERATORS)), st.integers(1, 9), st.integers(1, 9), st.integers(0, 2**32))
def test_every_maze_is_a_spanning_tree(generator, width, height, seed):
    grid = generate(generator, width, height, Random(seed))
    passages = list(grid.passages())
    assert len(passages) == width * height - 1
    assert set(passages) <= set(Grid.unwalled(width, height).passages())
    assert joins_every_cell(width * height, passages)
    assert all(cell in grid.neighbours(other) for cell, other in passages)


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize(
    ("width", "height", "passages"),
    [(1, 1, []), (2, 1, [(0, 1)]), (1, 2, [(0, 1)]), (1, 3, [(0, 1), (1, 2)])],
)
def test_the_smallest_mazes(generator, width, height, passages):
    assert list(generate(generator, width, height, Random(0)).passages()) == passages


@pytest.mark.parametrize(
    ("generator", "width", "height", "code"),
    [
        ("wilson", 0, 3, "bad_size"),
        ("prim", -2, -2, "bad_size"),
        ("prim", 1001, 1000, "bad_size"),
        ("kruskal", 3, 3, "unknown_generator"),
    ],
)
def test_what_cannot_be_made_is_refused(generator, width, height, code):
    with pytest.raises(Refused) as refusal:
        generate(generator, width, height, Random(0))
    assert refusal.value.code == code


@pytest.mark.parametrize(("share", "opened"), [(0, 0), (120_000, 12), (125_000, 13), (1_000_000, 100)])
def test_loops_open_their_share_of_the_remaining_walls(share, opened):
    grid = generate("wilson", 11, 11, Random(1))  # which leaves 100 inner walls
    tree = set(grid.passages())
    loops = open_loops(grid, share, Random(2))
    assert set(grid.passages()) - tree == set(loops)
    assert len(loops) == opened


@pytest.mark.parametrize(("width", "height"), [(1, 4), (4, 1), (5, 4)])
def test_two_cells_are_in_line_just_when_one_is_seen_from_the_other(width, height):
    grid = generate("wilson", width, height, Random(0))
    open_loops(grid, 500_000, Random(0))
    cells = range(width * height)
    for cell in cells:
        assert {other for other in cells if grid.in_line(cell, other)} == set(grid.cross(cell, 5))

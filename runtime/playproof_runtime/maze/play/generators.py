"""The maze generators. Each makes a spanning tree: exactly one way between any two cells."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.grid import OPEN_SIDES, Grid, Passage
from playproof_runtime.maze.play.limits import MAX_CELLS, MAX_WILSON_SIDE
from playproof_runtime.maze.play.tables import MILLION
from playproof_runtime.rng import Random

_DIRECTIONS_OF_BYTE = [tuple(byte >> shift & 3 for shift in (0, 2, 4, 6)) for byte in range(256)]


def generate(generator: str, width: int, height: int, random: Random) -> Grid:
    if generator not in GENERATORS:
        raise Refused("unknown_generator", f"`{generator}` is no generator; use {' or '.join(GENERATORS)}")
    if width < 1 or height < 1 or width * height > MAX_CELLS:
        raise Refused(
            "bad_size", f"a maze of {width}x{height} cannot be made: it needs 1 to {MAX_CELLS:,} cells"
        )
    if width == 1 or height == 1:
        # A corridor is the only such maze, and a random walk along one takes quadratic time.
        return Grid.unwalled(width, height)
    if generator == "wilson" and max(width, height) > MAX_WILSON_SIDE:
        raise Refused("bad_size", f"`wilson` makes mazes up to {MAX_WILSON_SIDE:,} cells long; use `prim`")
    return GENERATORS[generator](width, height, random)


def open_loops(grid: Grid, share: int, random: Random) -> list[Passage]:
    """Opens that many parts per million of the inner walls, to the nearest wall, and returns them."""
    if not share:
        return []
    walls = grid.inner_walls()
    count = (len(walls) * share + MILLION // 2) // MILLION
    for place in range(count):
        other = place + random.below(len(walls) - place)
        walls[place], walls[other] = walls[other], walls[place]
        grid.open(*walls[place])
    return walls[:count]


def _random_directions(random: Random) -> Iterator[int]:
    """Sixteen from each draw, lowest bits first."""
    table = _DIRECTIONS_OF_BYTE
    while True:
        bits = random.next()
        yield from table[bits & 255] + table[bits >> 8 & 255] + table[bits >> 16 & 255] + table[bits >> 24]


def _wilson(width: int, height: int, random: Random) -> Grid:
    """Loop-erased random walks, which make every spanning tree equally likely."""
    grid = Grid.walled(width, height)
    openings, strides = grid.openings, grid.strides
    inside = Grid.unwalled(width, height).openings
    joined = [False] * len(openings)
    joined[height // 2 * width + width // 2] = True  # any root is as fair; walks find the middle soonest
    left_by = [0] * len(openings)  # remembering only the last way out of a cell erases the loops
    directions = _random_directions(random)
    for start in range(len(openings)):
        if joined[start]:
            continue
        cell = start
        for direction in directions:
            if inside[cell] >> direction & 1:
                left_by[cell] = direction
                cell += strides[direction]
                if joined[cell]:
                    break
        cell = start
        while not joined[cell]:
            joined[cell] = True
            direction = left_by[cell]
            openings[cell] |= 1 << direction
            cell += strides[direction]
            openings[cell] |= 1 << (direction ^ 2)
    return grid


def _prim(width: int, height: int, random: Random) -> Grid:
    """A random frontier cell, joined to a random neighbour in the maze."""
    grid = Grid.walled(width, height)
    openings, strides, below = grid.openings, grid.strides, random.below
    inside = Grid.unwalled(width, height).openings
    towards_maze = [0] * len(openings)  # for each cell, the sides on which the maze has reached it
    frontier: list[int] = []
    cell = below(len(openings))
    while True:
        for side in OPEN_SIDES[inside[cell] & ~towards_maze[cell]]:
            neighbour = cell + strides[side]
            if not towards_maze[neighbour]:
                frontier.append(neighbour)
            towards_maze[neighbour] |= 1 << (side ^ 2)
        if not frontier:
            return grid
        # One draw picks both: 12 divides evenly among one to four neighbours.
        place, pick = divmod(below(len(frontier) * 12), 12)
        cell = frontier[place]
        frontier[place] = frontier[-1]
        frontier.pop()
        sides = OPEN_SIDES[towards_maze[cell]]
        side = sides[pick % len(sides)]
        openings[cell] |= 1 << side
        openings[cell + strides[side]] |= 1 << (side ^ 2)


GENERATORS = {"wilson": _wilson, "prim": _prim}

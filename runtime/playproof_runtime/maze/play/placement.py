"""From a seed to a layout: generate the maze, choose spawns and exits, and place things where they matter."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.generators import generate, open_loops
from playproof_runtime.maze.play.grid import UNREACHED, Grid, Passage
from playproof_runtime.maze.play.layout import Chart, Layout, Obstacle
from playproof_runtime.maze.play.limits import room
from playproof_runtime.maze.play.tables import Maze
from playproof_runtime.rng import Random, derive

MAZE_ATTEMPTS = 100
_CELLS_OF_ALL_ATTEMPTS = 500_000
_TRIAL_SEEDS = 20
_TRIAL_CELLS = 200_000  # over all seeds, so that checking a huge maze takes seconds and not minutes
_SPAWNS_PER_MAZE = 6
_CANDIDATES_PER_PLACE = 6


def lay_out(maze: Maze, seed: int) -> Layout:
    """The same layout for the same seed. Refuses, with the reason, where nothing fits.

    An unlucky seed takes the layout of one that `check` has tried, so a match that passes always starts.
    """
    if maze.map is not None:
        return maze.map.layout
    return _generated(maze, seed) if maze.seed is None else _pinned(maze, maze.seed)


def _generated(maze: Maze, seed: int) -> Layout:
    for attempt in dict.fromkeys((seed, seed % trial_seeds(maze))):
        try:
            return _own_layout(maze, attempt)
        except Refused as refusal:
            code, reason = refusal.code, refusal.detail
    raise Refused(code, f"seed {seed} cannot be set up: {reason}")


_pinned = lru_cache(maxsize=8)(_generated)


def trial_seeds(maze: Maze) -> int:
    """How many seeds, from 0, `check` sets up for a generated maze."""
    return max(2, min(_TRIAL_SEEDS, _TRIAL_CELLS // generation_cost(maze)))


def _own_layout(maze: Maze, seed: int) -> Layout:
    for name, most in room(maze).items():
        if (wanted := getattr(maze, name)) > most:
            raise Refused(
                "setup_failed",
                f"`{name}` is {wanted}, and a {maze.width}x{maze.height} maze has room for {most}",
            )
    random = Random(derive("maze", seed))
    exits_fitted = False
    attempts = max(2, min(MAZE_ATTEMPTS, _CELLS_OF_ALL_ATTEMPTS // generation_cost(maze)))
    for _ in range(attempts):
        tree = generate(maze.generator, maze.width, maze.height, random)
        grid = tree.copy()
        obstacles = _place_obstacles(maze, tree, grid, open_loops(grid, maze.loops, random), random)
        for _ in range(_SPAWNS_PER_MAZE):
            if not (found := _spawn_and_exits(maze, grid, random)):
                continue
            exits_fitted = True
            spawn, exits = found
            if (trapper_cell := _trapper_spawn(maze, grid, spawn, exits, random)) is not None:
                return Layout(_place_things(maze, grid, obstacles, spawn, exits, random), spawn, trapper_cell)
    raise Refused("setup_failed", f"none of {attempts} mazes had {_what_is_missing(maze, exits_fitted)}")


def generation_cost(maze: Maze) -> int:
    """In cells. A long, narrow maze costs as much as one a twentieth as high as it is long."""
    longer, shorter = sorted((maze.width, maze.height), reverse=True)
    return longer * max(shorter, longer // 20)


def _what_is_missing(maze: Maze, exits_fitted: bool) -> str:
    if exits_fitted:
        return f"a place for the Trapper {_metres(maze.separation)} or more from the Seeker's spawn"
    exits = "an exit" if maze.exits == 1 else f"{maze.exits} exits"
    way = f"{_metres(maze.route[0])} to {_metres(maze.route[1])}" if maze.route else "any way"
    return f"{exits} on the border at {way} from one spawn, in cells of {_metres(maze.cell)}"


def _metres(millimetres: int) -> str:
    return f"{millimetres // 1000}.{millimetres % 1000:03}".rstrip("0").rstrip(".") + "m"


def _spawn_and_exits(maze: Maze, grid: Grid, random: Random) -> tuple[int, list[int]] | None:
    """Starts from a border cell, so that a short route finds its spawn in a large maze too."""
    least, most = (
        (-(-maze.route[0] // maze.cell), maze.route[1] // maze.cell) if maze.route else (1, UNREACHED)
    )
    least = max(least, 1)
    while grid.depth(anchor := random.below(len(grid.openings))):
        pass
    spawns = [cell for cell, steps in grid.distances([anchor], most).items() if steps >= least]
    if not spawns:
        return None
    spawn = random.choice(spawns)
    reached = grid.distances([spawn], most)
    fitting = [cell for cell, steps in reached.items() if steps >= least and not grid.depth(cell)]
    if len(fitting) < maze.exits:
        return None
    if maze.route is None:
        fitting = fitting[-max(maze.exits, len(fitting) // 2) :]
    return spawn, _spread(grid, fitting, maze.exits, random)


def _trapper_spawn(maze: Maze, grid: Grid, spawn: int, exits: list[int], random: Random) -> int | None:
    """Somewhere in the farther half of the maze, and on an exit only if there is no other place."""
    reached = list(grid.distances([spawn]).items())
    far = [cell for cell, steps in reached[len(reached) // 2 :] if steps * maze.cell >= maze.separation]
    return random.choice([cell for cell in far if cell not in exits] or far) if far else None


def _place_obstacles(
    maze: Maze, tree: Grid, grid: Grid, loops: list[Passage], random: Random
) -> tuple[Obstacle, ...]:
    """On the loops with the longest way round. None is on the tree, so there is always a way round."""
    if not maze.obstacles:
        return ()
    candidates = loops[: maze.obstacles * _CANDIDATES_PER_PLACE]
    if len(candidates) < maze.obstacles:
        walls = grid.inner_walls()
        random.shuffle(walls)
        for wall in walls[: maze.obstacles - len(candidates)]:
            grid.open(*wall)
            candidates.append(wall)
    depths = tree.distances([0])
    candidates.sort(key=lambda passage: -_way_round(tree, depths, *passage))
    chosen = candidates[: maze.obstacles]
    return tuple(Obstacle(passage, "slide" if place % 2 else "vault") for place, passage in enumerate(chosen))


def _way_round(tree: Grid, depths: dict[int, int], cell: int, other: int) -> int:
    steps = 0
    while cell != other:
        if depths[cell] < depths[other]:
            cell, other = other, cell
        cell = tree.nearest_neighbour(cell, depths)
        steps += 1
    return steps


def _place_things(
    maze: Maze, grid: Grid, obstacles: tuple[Obstacle, ...], spawn: int, exits: list[int], random: Random
) -> Chart:
    traffic = _traffic(grid, exits)
    blocked = {obstacle.passage for obstacle in obstacles}
    passages = [passage for passage in grid.passages() if passage not in blocked]
    passages.sort(key=lambda passage: -traffic.get(passage, 0))
    busy = passages[: maze.doors * _CANDIDATES_PER_PLACE]
    doors = [busy[place] for place in _spread_places(grid, [door[0] for door in busy], maze.doors, random)]

    passing = [0] * len(grid.openings)
    for (cell, other), count in traffic.items():
        passing[cell] += count
        passing[other] += count
    cells = sorted(range(len(passing)), key=passing.__getitem__, reverse=True)
    cells.remove(spawn)
    cameras = _spread(grid, cells[: maze.cameras * _CANDIDATES_PER_PLACE * 2], maze.cameras, random)
    free = [cell for cell in cells if cell not in exits][: maze.shadow_nodes * _CANDIDATES_PER_PLACE * 3]
    nodes = _spread(grid, free, maze.shadow_nodes, random)
    return Chart(grid, tuple(exits), tuple(sorted(doors)), obstacles, tuple(nodes), tuple(cameras))


def _traffic(grid: Grid, exits: list[int]) -> dict[Passage, int]:
    """For each passage, how many cells' shortest ways to an exit lead through it. Choke points have most."""
    traffic: dict[Passage, int] = {}
    steps = grid.distances(exits)
    behind = dict.fromkeys(steps, 1)
    for cell in reversed(steps):
        if steps[cell]:
            onward = grid.nearest_neighbour(cell, steps)
            behind[onward] += behind[cell]
            traffic[(cell, onward) if cell < onward else (onward, cell)] = behind[cell]
    return traffic


def _spread(grid: Grid, cells: Sequence[int], count: int, random: Random) -> list[int]:
    return sorted(cells[place] for place in _spread_places(grid, cells, count, random))


def _spread_places(grid: Grid, cells: Sequence[int], count: int, random: Random) -> list[int]:
    """Places in `cells`: one at random, then each time the one farthest from all those chosen."""
    chosen: list[int] = []
    clearance = [UNREACHED**2] * len(cells)
    points = [divmod(cell, grid.width) for cell in cells]
    while len(chosen) < count:
        place = clearance.index(max(clearance)) if chosen else random.below(len(cells))
        chosen.append(place)
        row, column = points[place]
        for other, (y, x) in enumerate(points):
            if (apart := (y - row) * (y - row) + (x - column) * (x - column)) < clearance[other]:
                clearance[other] = apart
        clearance[place] = -1
    return chosen

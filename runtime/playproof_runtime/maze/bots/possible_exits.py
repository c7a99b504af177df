"""Where an exit could still be, from what the Seeker has seen and what the rules say of exits.

Sets of cells are integers with bit `cell` set, so that a whole ring of cells grows in a few shifts.
"""

from __future__ import annotations

from playproof_runtime.maze.play.grid import UNREACHED, Grid
from playproof_runtime.maze.play.tables import Maze

_RINGS = 8  # from farther in than this, the straight way to the border is a good enough guess


class PossibleExits:
    def __init__(self, maze: Maze, grid: Grid, spawn: int) -> None:
        width, cells = maze.width, maze.width * maze.height
        self._grid = grid
        self._unseen = everywhere = (1 << cells) - 1
        west = everywhere // ((1 << width) - 1)
        self._not_west, self._not_east = everywhere ^ west, everywhere ^ west << width - 1
        farthest = maze.route[1] // maze.cell if maze.route else UNREACHED
        border = {*range(width), *range(cells - width, cells), *range(0, cells, width)}
        border.update(range(width - 1, cells, width))
        if maze.map and not border.issuperset(maze.map.exits):
            border = {*range(cells)}  # the bot is told only that this map has exits inside it
        self._candidates = sum(
            1 << cell
            for cell in border
            if abs(cell % width - spawn % width) + abs(cell // width - spawn // width) <= farthest
        )
        self._rings: list[int] = []  # the unseen cells within 0, 1, 2... steps of a possible exit

    def rule_out(self, cell: int) -> None:
        self._unseen &= ~(1 << cell)
        self._rings.clear()

    def steps_from(self, cell: int) -> int | None:
        """The fewest steps over unseen ground to a possible exit. None in a pocket that holds none."""
        rings, width, bit = self._rings, self._grid.width, 1 << cell
        if not rings:
            rings.append(self._candidates & self._unseen)
        for steps, ring in enumerate(rings):
            if ring & bit:
                return steps
        ring, unseen = rings[-1], self._unseen
        while len(rings) < _RINGS:
            wider = (
                ring | ring << 1 & self._not_west | ring >> 1 & self._not_east | ring << width | ring >> width
            ) & unseen
            if wider == ring:
                return None
            rings.append(ring := wider)
            if ring & bit:
                return len(rings) - 1
        return max(_RINGS, self._grid.depth(cell))

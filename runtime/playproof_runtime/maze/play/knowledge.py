"""The maze as the Seeker has come to know it, from views alone."""

from __future__ import annotations

from collections.abc import Iterable

from playproof_runtime.maze.play.grid import OPEN_SIDES, Grid, edge, opposite
from playproof_runtime.maze.play.layout import Barrier
from playproof_runtime.maze.play.movement import Terrain
from playproof_runtime.maze.play.state import SeenCell


class KnownMap:
    """`terrain` is what `move_seeker` takes. A side never seen counts as a wall; a door is as last seen."""

    def __init__(self, width: int, height: int) -> None:
        self.cells: dict[int, SeenCell] = {}
        self.exits: set[int] = set()
        self.grid = Grid.walled(width, height)
        self.barriers: dict[int, Barrier] = {}
        self.terrain = Terrain(self.grid, self.barriers, self.exits)

    def learn(self, seen: Iterable[SeenCell]) -> bool:
        """Takes in a view's `seen`, and tells whether anything in it was news."""
        news = False
        for sight in seen:
            # A cell with a barrier is always read: its door may have been seen since from the other side.
            if self.cells.get(sight.cell) != sight or any(sight.barriers):
                news |= self._record(sight)
        return news

    def _record(self, sight: SeenCell) -> bool:
        cell, grid = sight.cell, self.grid
        news = cell not in self.cells
        self.cells[cell] = sight
        grid.openings[cell] = sight.openings
        if sight.exit:
            self.exits.add(cell)
        for side in OPEN_SIDES[sight.openings]:
            neighbour = cell + grid.strides[side]
            grid.openings[neighbour] |= 1 << opposite(side)
            if (barrier := sight.barriers[side]) and self.barriers.get(edge(cell, side)) != barrier:
                self.barriers[edge(cell, side)] = self.barriers[edge(neighbour, opposite(side))] = barrier
                news = True
        return news

"""The maze as the Seeker has come to know it, from views alone."""

from __future__ import annotations

from collections.abc import Iterable

from playproof_runtime.maze.play.grid import OPEN_SIDES, Grid, edge, opposite
from playproof_runtime.maze.play.layout import Barrier
from playproof_runtime.maze.play.movement import Terrain
from playproof_runtime.maze.play.state import SeenCell


class KnownMap:
    """`terrain` is what `move_seeker` takes. A side never seen counts as a wall; a barrier is as last seen."""

    def __init__(self, width: int, height: int) -> None:
        self.cells: dict[int, SeenCell] = {}
        self.exits: set[int] = set()
        self.grid = Grid.walled(width, height)
        self.barriers: dict[int, Barrier] = {}
        self._outdated: set[int] = set()  # cells with a barrier that has since been seen from the other side
        self.terrain = Terrain(self.grid, self.barriers, self.exits)

    def learn(self, seen: Iterable[SeenCell]) -> bool:
        """Takes in a view's `seen`, and tells whether anything in it was news."""
        news = False
        for sight in seen:
            if self.cells.get(sight.cell) != sight or sight.cell in self._outdated:
                news |= self._record(sight)
        return news

    def _record(self, sight: SeenCell) -> bool:
        cell, grid = sight.cell, self.grid
        news = cell not in self.cells
        self.cells[cell] = sight
        self._outdated.discard(cell)
        grid.openings[cell] = sight.openings
        if sight.exit:
            self.exits.add(cell)
        for side in OPEN_SIDES[sight.openings]:
            neighbour = cell + grid.strides[side]
            grid.openings[neighbour] |= 1 << (side ^ 2)
            if (barrier := sight.barriers[side]) != self.barriers.get(cell * 4 + side):
                for each in (edge(cell, side), edge(neighbour, opposite(side))):
                    if barrier:
                        self.barriers[each] = barrier
                    else:
                        del self.barriers[each]
                self._outdated.add(neighbour)
                news = True
        return news

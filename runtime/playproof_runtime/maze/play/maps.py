"""A drawn map as a table stores it, and the layout that it stands for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from playproof_runtime.maze.play.grid import EAST, SOUTH, Grid, Passage
from playproof_runtime.maze.play.layout import PLACED, Chart, Layout, Obstacle

DRAWN_NUMBERS = ("width", "height", *PLACED)


@dataclass(frozen=True)
class Map:
    rows: tuple[str, ...]  # a digit for each cell: 1 if it is open to the east, plus 2 if to the south
    seeker_spawn: int
    trapper_spawn: int
    exits: tuple[int, ...]
    doors: tuple[Passage, ...]
    obstacles: tuple[Obstacle, ...]
    shadow_nodes: tuple[int, ...]
    cameras: tuple[int, ...]

    @classmethod
    def of(cls, layout: Layout) -> Map:
        chart, width = layout.chart, layout.chart.grid.width
        digits = "".join(str((mask >> EAST & 1) + 2 * (mask >> SOUTH & 1)) for mask in chart.grid.openings)
        rows = tuple(digits[start : start + width] for start in range(0, len(digits), width))
        placed = (chart.exits, chart.doors, chart.obstacles, chart.shadow_nodes, chart.cameras)
        return cls(rows, layout.seeker_spawn, layout.trapper_spawn, *placed)

    @cached_property
    def layout(self) -> Layout:
        grid = Grid.walled(len(self.rows[0]), len(self.rows))
        for cell, digit in enumerate("".join(self.rows)):
            if digit in "13":
                grid.open(cell, cell + 1)
            if digit in "23":
                grid.open(cell, cell + grid.width)
        chart = Chart(grid, self.exits, self.doors, self.obstacles, self.shadow_nodes, self.cameras)
        return Layout(chart, self.seeker_spawn, self.trapper_spawn)

    def numbers(self) -> dict[str, int]:
        """The fields of a `Maze` that follow from its map."""
        size = {"width": len(self.rows[0]) if self.rows else 0, "height": len(self.rows)}
        return size | {name: len(getattr(self, name)) for name in PLACED}

    def faults(self) -> Iterator[str]:
        """What the rules could not run on. The first fault makes those after it meaningless."""
        width = self.numbers()["width"]
        if not width or any(len(row) != width or row.strip("0123") for row in self.rows):
            yield "its rows must be equally long, and hold only the digits 0 to 3"
        if any(row[-1] in "13" for row in self.rows) or self.rows[-1].strip("01"):
            yield "its outer wall has a gap"
        grid, spawns = self.layout.chart.grid, (self.seeker_spawn, self.trapper_spawn)
        for cells in (spawns, (self.seeker_spawn, *self.exits), self.shadow_nodes, self.cameras):
            if len(set(cells)) < len(cells) or not all(0 <= cell < len(grid.openings) for cell in cells):
                yield "something stands outside it, or in a cell that is taken"
        barriers = [*self.doors, *(obstacle.passage for obstacle in self.obstacles)]
        if len(set(barriers)) < len(barriers) or not set(barriers) <= set(grid.passages()):
            yield "each door and obstacle needs a passage of its own"
        if not grid.openings[self.seeker_spawn]:
            yield "the Seeker's spawn has walls on all sides"

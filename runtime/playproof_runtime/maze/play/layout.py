"""One maze with everything placed in it, and the look-up tables that follow from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from playproof_runtime.json_codec import JsonObject, digest, encode
from playproof_runtime.maze.play.grid import UNREACHED, Grid, Passage

Barrier = Literal["door", "locked", "vault", "slide"]

PLACED = ("exits", "doors", "obstacles", "shadow_nodes", "cameras")
_REMEMBERED_CELLS = 500_000  # across all distance fields of one chart


@dataclass(frozen=True)
class Obstacle:
    passage: Passage
    kind: Literal["vault", "slide"]


@dataclass(frozen=True)
class Chart:
    """The Trapper's map: all of the maze but the spawns. A door's number is its place in `doors`."""

    grid: Grid
    exits: tuple[int, ...]
    doors: tuple[Passage, ...]
    obstacles: tuple[Obstacle, ...]
    shadow_nodes: tuple[int, ...]
    cameras: tuple[int, ...]
    _fields: dict[tuple[int, int], dict[int, int]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @cached_property
    def barriers(self) -> dict[int, Barrier]:
        """What stands in a passage, under both of its edges."""
        found: dict[int, Barrier] = {side: "door" for door in self.doors for side in self.grid.edges(door)}
        for obstacle in self.obstacles:
            found.update(dict.fromkeys(self.grid.edges(obstacle.passage), obstacle.kind))
        return found

    def barriers_with(self, shut: Sequence[Passage]) -> dict[int, Barrier]:
        """Not to be changed."""
        locked: dict[int, Barrier] = {side: "locked" for passage in shut for side in self.grid.edges(passage)}
        return self.barriers | locked if shut else self.barriers

    @cached_property
    def footpaths(self) -> Grid:
        """The maze as the Trapper walks it, with obstacles as walls."""
        grid = self.grid.copy()
        for obstacle in self.obstacles:
            grid.close(*obstacle.passage)
        return grid

    @cached_property
    def exit_distances(self) -> dict[int, int]:
        """The Seeker's steps from every cell to the nearest exit."""
        return self.grid.distances(self.exits)

    def on_foot(self, cell: int, most: int = UNREACHED) -> dict[int, int]:
        """The Trapper's steps from a cell to every other, or to those within `most`. Not to be changed."""
        if (steps := self._fields.get((cell, most))) is None:
            if len(self._fields) * len(self.grid.openings) > _REMEMBERED_CELLS:
                self._fields.clear()
            steps = self._fields[cell, most] = self.footpaths.distances([cell], most)
        return steps

    def to_json(self) -> JsonObject:
        return {
            "width": self.grid.width,
            "height": self.grid.height,
            "passages": [list(passage) for passage in self.grid.passages()],
            **{name: encode(getattr(self, name)) for name in PLACED},
        }


@dataclass(frozen=True)
class Layout:
    chart: Chart
    seeker_spawn: int
    trapper_spawn: int

    @cached_property
    def digest(self) -> str:
        return digest(self.to_json())

    def to_json(self) -> JsonObject:
        spawns = {"seeker_spawn": self.seeker_spawn, "trapper_spawn": self.trapper_spawn}
        return {**self.chart.to_json(), **spawns}

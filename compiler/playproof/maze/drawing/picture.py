"""One maze to draw, with or without the things that a match places in it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze.play.faults import require_playable
from playproof_runtime.maze.play.generators import generate, open_loops
from playproof_runtime.maze.play.grid import Grid, Passage
from playproof_runtime.maze.play.layout import Barrier, Layout
from playproof_runtime.maze.play.placement import lay_out
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.rng import Random, derive

Mark = Literal["seeker", "trapper", "exit", "shadow_node", "camera"]


@dataclass(frozen=True)
class Picture:
    grid: Grid
    title: str
    layout: Layout | None = None

    @classmethod
    def of(cls, layout: Layout, title: str) -> Picture:
        return cls(layout.chart.grid, title, layout)

    @classmethod
    def of_match(cls, match: Match, changes: dict[str, Any], seed: int) -> Picture:
        """The maze that the match has on that seed, after any changes to its `maze` that are not None."""
        changes = {name: value for name, value in changes.items() if value is not None}
        maze, title = replace(match.maze, **changes), match.title or match.id
        if maze.map is not None:
            if changes:
                raise Refused(
                    "bad_option", f"`{match.id}` has a drawn map, so only its file can change the maze"
                )
            return cls.of(maze.map.layout, f"{title}, drawn map")
        seed = seed if maze.seed is None else maze.seed
        require_playable(replace(match, maze=maze))
        return cls.of(lay_out(maze, seed), f"{title}, seed {seed}")

    @classmethod
    def bare(cls, generator: str, width: int, height: int, loops: int, seed: int) -> Picture:
        random = Random(derive("maze", seed))
        grid = generate(generator, width, height, random)
        open_loops(grid, loops, random)
        return cls(grid, f"{generator} {width}x{height}, seed {seed}")

    def marks(self) -> list[tuple[Mark, int]]:
        """What stands in cells, the most important first. A cell may hold several."""
        if self.layout is None:
            return []
        chart = self.layout.chart
        cells: dict[Mark, tuple[int, ...]] = {
            "seeker": (self.layout.seeker_spawn,),
            "trapper": (self.layout.trapper_spawn,),
            "exit": chart.exits,
            "shadow_node": chart.shadow_nodes,
            "camera": chart.cameras,
        }
        return [(mark, cell) for mark in cells for cell in cells[mark]]

    def barriers(self) -> list[tuple[Barrier, Passage]]:
        if self.layout is None:
            return []
        doors: list[tuple[Barrier, Passage]] = [("door", door) for door in self.layout.chart.doors]
        return doors + [(obstacle.kind, obstacle.passage) for obstacle in self.layout.chart.obstacles]

    def routes(self) -> list[list[int]]:
        """A shortest way back to the Seeker's spawn from each exit that has one."""
        if self.layout is None:
            return []
        steps = self.grid.distances([self.layout.seeker_spawn])
        routes = [[cell] for cell in self.layout.chart.exits if cell in steps]
        for route in routes:
            while steps[route[-1]]:
                route.append(self.grid.nearest_neighbour(route[-1], steps))
        return routes

    def to_json(self) -> JsonObject:
        if self.layout:
            return self.layout.to_json()
        return {"width": self.grid.width, "height": self.grid.height, "passages": list(self.grid.passages())}

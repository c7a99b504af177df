"""A map as it is being read, and the faults that both formats can have.

A spot is a place on the drawing's own grid: cell (x, y) is spot (2x + 1, 2y + 1), with its sides around it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, get_args

from playproof.maze.drawing.picture import Mark
from playproof_dsl.diagnostics import Diagnostic, Fault, counted
from playproof_dsl.source import Span
from playproof_runtime.maze.play.grid import DIRECTIONS, STEPS, Grid, Passage
from playproof_runtime.maze.play.layout import Chart, Layout, Obstacle
from playproof_runtime.maze.play.limits import MAX_MATCH_CELLS, MAX_PLACED
from playproof_runtime.maze.play.maps import Map

Spot = tuple[int, int]

MARKS: tuple[Mark, ...] = get_args(Mark)
OBSTACLES: tuple[Literal["vault", "slide"], ...] = ("vault", "slide")
KINDS = (*MARKS, "door", *OBSTACLES)
MAX_FAULTS = 20
MAX_IN_A_CELL = 3  # as many letters as a cell has room for

_NOUNS = {"seeker": "spawn for the Seeker", "trapper": "spawn for the Trapper", "shadow_node": "shadow node"}


def noun(kind: str) -> str:
    return _NOUNS.get(kind, kind)


class MapBuilder:
    """`locate` gives the place in a file for a spot or for the whole map, and words to put before a message."""

    def __init__(self, width: int, height: int, locate: Callable[[Spot | None], tuple[Span, str]]) -> None:
        if not 2 <= width * height <= MAX_MATCH_CELLS:
            span, prefix = locate(None)
            message = f"the map has {width}x{height} cells, and a match needs 2 to {MAX_MATCH_CELLS:,}"
            raise Fault("bad-map", prefix + message, span)
        self.grid = Grid.walled(width, height)
        self.diagnostics: list[Diagnostic] = []
        self.locate = locate
        self._faults = 0
        self._gaps: list[Spot] = []
        self._marks: dict[str, list[Spot]] = {mark: [] for mark in MARKS}
        self._barriers: dict[Spot, str] = {}

    def fault(self, spot: Spot | None, message: str, help: str = "") -> None:
        self._faults += 1
        if self._faults <= MAX_FAULTS:
            span, prefix = self.locate(spot)
            last = (f"only a map's first {MAX_FAULTS} faults are shown",) * (self._faults == MAX_FAULTS)
            self.diagnostics.append(Diagnostic("bad-map", prefix + message, span, help=help, notes=last))

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] <= 2 * self.grid.width and 0 <= spot[1] <= 2 * self.grid.height

    def cells_at(self, spot: Spot) -> list[int]:
        """One for a cell or the outer wall, two for a side between cells, and up to four for a corner."""
        columns, rows = (sorted({(each - 1) // 2, each // 2}) for each in spot)
        width, height = self.grid.width, self.grid.height
        return [y * width + x for y in rows if 0 <= y < height for x in columns if 0 <= x < width]

    def name(self, spot: Spot) -> str:
        """Such as `cell 3,4` or `the east side of cell 3,4`."""
        y, x = divmod(self.cells_at(spot)[0], self.grid.width)
        step = (spot[0] - 2 * x - 1, spot[1] - 2 * y - 1)
        if step in STEPS:
            return f"the {DIRECTIONS[STEPS.index(step)]} side of cell {x},{y}"
        return f"a corner of cell {x},{y}" if any(step) else f"cell {x},{y}"

    def open(self, side: Spot) -> None:
        if len(cells := self.cells_at(side)) == 2:
            self.grid.open(*cells)
        else:
            self._gaps.append(side)

    def place(self, kind: str, spot: Spot) -> None:
        """A mark in a cell, or a barrier on a side that is open."""
        if kind in MARKS:
            if len(self._marks[kind]) <= MAX_PLACED:
                self._marks[kind].append(spot)
        elif len(self.cells_at(spot)) < 2:
            advice = "a door or an obstacle stands between two cells; to let the Seeker out, place an exit"
            self.fault(spot, f"this {kind} is in the outer wall, on {self.name(spot)}", advice)
        elif spot in self._barriers:
            message = f"{self.name(spot)} has a {self._barriers[spot]} and a {kind}"
            self.fault(spot, message, "keep one of them")
        else:
            self._barriers[spot] = kind

    def finished(self) -> Map | None:
        """None if it has a fault. What is missing is not looked for then, since it may have been misread."""
        if not self._faults:
            self._check_counts()
            self._check_cells()
        if not self._faults:
            self._check_walls()
        if self._faults:
            return None
        cells = {mark: tuple(sorted(self._cells_of(mark))) for mark in MARKS}
        barriers = {self._passage(spot): kind for spot, kind in self._barriers.items()}
        doors = tuple(sorted(passage for passage, kind in barriers.items() if kind == "door"))
        obstacles = tuple(
            Obstacle(passage, each)
            for passage, kind in barriers.items()
            for each in OBSTACLES
            if each == kind
        )
        chart = Chart(self.grid, cells["exit"], doors, obstacles, cells["shadow_node"], cells["camera"])
        return Map.of(Layout(chart, cells["seeker"][0], cells["trapper"][0]))

    def _cells_of(self, mark: str) -> list[int]:
        return [self.cells_at(spot)[0] for spot in self._marks[mark]]

    def _passage(self, side: Spot) -> Passage:
        first, second = self.cells_at(side)
        return first, second

    def _check_counts(self) -> None:
        if missing := [noun(mark) for mark in ("seeker", "trapper", "exit") if not self._marks[mark]]:
            advice = "in text, put `S`, `T` and `E` in cells; in Tiled, add objects of the classes "
            advice += "`seeker`, `trapper` and `exit`"
            self.fault(None, f"the map has no {' and no '.join(missing)}", advice)
        for role in ("seeker", "trapper"):
            for spot in self._marks[role][1:]:
                first = self.name(self._marks[role][0])
                message = f"{self.name(spot)} has a second {noun(role)}; the first is in {first}"
                self.fault(spot, message, "keep one of them")
        doors = [spot for spot, kind in self._barriers.items() if kind == "door"]
        obstacles = [spot for spot, kind in self._barriers.items() if kind != "door"]
        for kind, spots in {**self._marks, "door": doors, "obstacle": obstacles}.items():
            if len(spots) > MAX_PLACED:
                limit = counted(MAX_PLACED, noun(kind))
                self.fault(spots[-1], f"a map may have {limit}, and {self.name(spots[-1])} has one more")

    def _check_cells(self) -> None:
        held: dict[Spot, list[str]] = {}
        for mark, spots in self._marks.items():
            for spot in spots:
                held.setdefault(spot, []).append(mark)
        for spot, marks in held.items():
            if twice := [mark for mark in MARKS[2:] if marks.count(mark) > 1]:
                self.fault(spot, f"{self.name(spot)} has more than one {noun(twice[0])}", "keep one of them")
            elif "seeker" in marks and (clash := {"trapper", "exit"}.intersection(marks)):
                other = "an exit" if "exit" in clash else "the Trapper's"
                self.fault(
                    spot, f"{self.name(spot)} is both the Seeker's spawn and {other}", "move one of them"
                )
            elif len(marks) > MAX_IN_A_CELL:
                self.fault(
                    spot, f"{self.name(spot)} has {len(marks)} things, and holds {MAX_IN_A_CELL} at most"
                )

    def _check_walls(self) -> None:
        """Ground outside the walls is no fault, so a map need not be a rectangle. Nor is a gap at an exit."""
        (spawn,) = self._marks["seeker"]
        if not self.grid.openings[self.cells_at(spawn)[0]]:
            message = f"the Seeker's spawn, {self.name(spawn)}, is closed in by walls"
            self.fault(spawn, message, "open one of its sides")
        inside = self.grid.distances(self._cells_of("seeker") + self._cells_of("trapper")).keys()
        inside_but_exits = inside - self._cells_of("exit")
        for gap in self._gaps:
            if self.cells_at(gap)[0] in inside_but_exits:
                advice = "close it; to let the Seeker out here, place an exit in the cell"
                self.fault(gap, f"the outer wall has a gap on {self.name(gap)}", advice)

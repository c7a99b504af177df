"""A maze in plain characters, four columns and two rows to a cell."""

from __future__ import annotations

from collections.abc import Container, Mapping

from playproof.display.escaping import one_line
from playproof.maze.drawing.picture import Picture
from playproof_runtime.maze.play.grid import EAST, NORTH, SOUTH, WEST, Grid, edge
from playproof_runtime.maze.play.layout import Barrier

LETTERS = {"seeker": "S", "trapper": "T", "exit": "E", "shadow_node": "N", "camera": "C"}
SIDE_LETTERS = {"door": "d", "locked": "X", "vault": "v", "slide": "s"}
_LEGEND = "S Seeker, T Trapper, E exit, N shadow node, C camera, d door, v vault, s slide"


def letters_of(picture: Picture) -> dict[int, str]:
    marks: dict[int, str] = {}
    for mark, cell in picture.marks():
        marks[cell] = marks.get(cell, "") + LETTERS[mark]
    return marks


def text(picture: Picture) -> str:
    grid, layout, marks = picture.grid, picture.layout, letters_of(picture)
    lines = draw(grid, marks, layout.chart.barriers if layout else {}, range(grid.width), range(grid.height))
    return "\n".join([one_line(picture.title), *lines, *([_LEGEND] if layout else [])])


def draw(
    grid: Grid,
    marks: Mapping[int, str],
    barriers: Mapping[int, Barrier],
    columns: range,
    rows: range,
    known: Container[int] | None = None,
) -> list[str]:
    """A part of the maze. Only the walls of `known` cells show, and a cell shows up to three letters."""
    canvas = [[" "] * (4 * len(columns) + 1) for _ in range(2 * len(rows) + 1)]
    for down, y in enumerate(rows):
        above, middle, below = canvas[2 * down : 2 * down + 3]
        for across, x in enumerate(columns):
            cell, left = y * grid.width + x, 4 * across
            middle[left + 1 : left + 4] = marks.get(cell, "")[:3].center(3)
            if known is None or cell in known:
                sides = [_side(grid, barriers, cell, side) for side in range(4)]
                above[left : left + 5] = f"+{sides[NORTH] * 3 if sides[NORTH] == '-' else sides[NORTH]:^3}+"
                below[left : left + 5] = f"+{sides[SOUTH] * 3 if sides[SOUTH] == '-' else sides[SOUTH]:^3}+"
                middle[left], middle[left + 4] = sides[WEST], sides[EAST]
    return ["".join(line).rstrip() for line in canvas]


def _side(grid: Grid, barriers: Mapping[int, Barrier], cell: int, side: int) -> str:
    if not grid.openings[cell] >> side & 1:
        return "-" if side in (NORTH, SOUTH) else "|"
    barrier = barriers.get(edge(cell, side))
    return SIDE_LETTERS[barrier] if barrier else " "


def cell_name(cell: int, width: int) -> str:
    return f"{cell % width},{cell // width}"


def window(middle: int, length: int, room: int) -> range:
    """The columns or the rows to draw around `middle`, where there is only so much room."""
    shown = min(length, max(1, room))
    first = min(max(0, middle - shown // 2), length - shown)
    return range(first, first + shown)

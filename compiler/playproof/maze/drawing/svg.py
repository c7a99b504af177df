"""Mazes as one SVG sheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from math import ceil, sqrt

from playproof.display.escaping import one_line
from playproof.maze.drawing.picture import Mark, Picture
from playproof.maze.drawing.text import LETTERS
from playproof_runtime.maze.play.grid import NORTH, WEST, Grid, Passage

CELL = 32  # pixels
MARGIN = 20
CAPTION = 26
CORNERS = [(-7, -7), (7, 7), (7, -7), (-7, 7)]

_INK, _PAPER, _ROUTE = "#1f2933", "#fbfaf7", "#f0c24b"
# Each also has its own letter or pattern, so nothing depends on telling colours apart.
_MARKS = {
    "seeker": "#0b63c4",
    "trapper": "#c62828",
    "exit": "#1b7f3b",
    "shadow_node": "#6a3fb5",
    "camera": "#5f6b76",
}
_BARRIERS = {"door": ("#a85a12", "none"), "vault": ("#00838f", "7 3"), "slide": ("#c2187a", "2 3")}
_LEGEND_ITEM = 120
_LEGEND_ROW = 24
_LETTER_WIDTH = 8


def svg(pictures: Sequence[Picture]) -> str:
    """Side by side in rows, with one legend. It has no ids or styles, so it can stand inside a page."""
    across = ceil(sqrt(len(pictures)))
    widest = max(
        max(picture.grid.width * CELL, len(picture.title[:60]) * _LETTER_WIDTH) for picture in pictures
    )
    step_x, step_y = (
        widest + MARGIN,
        max(picture.grid.height for picture in pictures) * CELL + CAPTION + MARGIN,
    )
    width, height = MARGIN + across * step_x, MARGIN + ceil(len(pictures) / across) * step_y
    parts = []
    for place, picture in enumerate(pictures):
        row, column = divmod(place, across)
        parts.append(
            f'<g transform="translate({MARGIN + column * step_x} {MARGIN + CAPTION + row * step_y})">'
        )
        parts += [*_maze(picture), "</g>"]
    if any(picture.layout for picture in pictures):
        items = list(_legend(pictures))
        per_row = max(1, (width - 2 * MARGIN) // _LEGEND_ITEM)
        for place, item in enumerate(items):
            row, column = divmod(place, per_row)
            x, y = MARGIN + 10 + column * _LEGEND_ITEM, height + 4 + row * _LEGEND_ROW
            parts.append(f'<g transform="translate({x} {y})">{item}</g>')
        height += ceil(len(items) / per_row) * _LEGEND_ROW + MARGIN // 2
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="system-ui, sans-serif" font-size="13" fill="{_INK}">'
    )
    title = f"<title>{escape(one_line(pictures[0].title))}</title>"
    return "\n".join(
        [head, title, f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>', *parts, "</svg>"]
    )


def _maze(picture: Picture) -> Iterator[str]:
    grid = picture.grid
    yield f'<text y="-12" font-weight="600">{escape(one_line(picture.title))}</text>'
    for route in picture.routes():
        yield _route(" ".join("{},{}".format(*centre(grid, cell)) for cell in route))
    yield f'<path d="{"".join(walls(grid))}" fill="none" stroke="{_INK}" stroke-width="2" stroke-linecap="square"/>'
    for kind, passage in picture.barriers():
        yield _barrier(kind, threshold(grid, passage))
    for mark, cell, (east, south) in side_by_side(picture.marks()):
        x, y = centre(grid, cell)
        yield _mark(mark, x + east, y + south, 7 if east else 10)


def side_by_side(
    marks: Iterable[tuple[Mark, int]], keeps_centre_free: bool = False
) -> Iterator[tuple[Mark, int, tuple[int, int]]]:
    """Each with its offset from the cell's centre: things that share a cell stand in its corners."""
    by_cell: dict[int, list[Mark]] = {}
    for mark, cell in marks:
        by_cell.setdefault(cell, []).append(mark)
    for cell, here in by_cell.items():
        spots = CORNERS if here[1:] or keeps_centre_free else [(0, 0)]
        yield from ((mark, cell, spot) for mark, spot in zip(here, spots, strict=False))


def centre(grid: Grid, cell: int) -> tuple[int, int]:
    y, x = divmod(cell, grid.width)
    return x * CELL + CELL // 2, y * CELL + CELL // 2


def walls(grid: Grid) -> Iterator[str]:
    """One stroke for each straight run of wall."""
    width, height, openings = grid.width, grid.height, grid.openings
    for y in range(height):
        for start, length in _runs(openings[y * width : (y + 1) * width], NORTH):
            yield f"M{start * CELL} {y * CELL}h{length * CELL}"
    for x in range(width):
        for start, length in _runs(openings[x::width], WEST):
            yield f"M{x * CELL} {start * CELL}v{length * CELL}"
    yield f"M0 {height * CELL}h{width * CELL}M{width * CELL} 0v{height * CELL}"


def _runs(openings: Sequence[int], side: int) -> Iterator[tuple[int, int]]:
    start = 0
    for is_open, run in groupby(mask >> side & 1 for mask in openings):
        length = len(list(run))
        if not is_open:
            yield start, length
        start += length


def threshold(grid: Grid, passage: Passage) -> str:
    y, x = divmod(passage[1], grid.width)
    if passage[1] - passage[0] == grid.width:
        return f"M{x * CELL + 3} {y * CELL}h{CELL - 6}"
    return f"M{x * CELL} {y * CELL + 3}v{CELL - 6}"


def _route(points: str) -> str:
    return f'<polyline points="{points}" fill="none" stroke="{_ROUTE}" stroke-width="4" stroke-linejoin="round"/>'


def _barrier(kind: str, path: str) -> str:
    colour, dashes = _BARRIERS[kind]
    return f'<path d="{path}" stroke="{colour}" stroke-width="5" stroke-dasharray="{dashes}"/>'


def _mark(mark: str, x: int, y: int, radius: int) -> str:
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_MARKS[mark]}"/><text x="{x}" y="{y}" dy=".35em" '
        f'text-anchor="middle" font-size="{radius + 2}" font-weight="700" fill="#fff">{LETTERS[mark]}</text>'
    )


def _legend(pictures: Sequence[Picture]) -> Iterator[str]:
    shown = {name for picture in pictures for name, _ in (*picture.marks(), *picture.barriers())}
    symbols: dict[str, str] = {mark: _mark(mark, 0, 0, 9) for mark in _MARKS if mark in shown}
    symbols |= {kind: _barrier(kind, "M-9 0h18") for kind in _BARRIERS if kind in shown}
    for name, symbol in {**symbols, "shortest way": _route("-9,0 9,0")}.items():
        yield f'{symbol}<text x="15" dy=".35em">{name.replace("_", " ").capitalize()}</text>'

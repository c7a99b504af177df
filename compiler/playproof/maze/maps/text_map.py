"""Reads a map in plain characters, four columns and two rows to a cell. Text above and below it is ignored."""

from __future__ import annotations

import re
from itertools import takewhile

from playproof.maze.drawing.text import LETTERS, SIDE_LETTERS
from playproof.maze.maps.builder import KINDS, MapBuilder, Spot
from playproof_dsl.diagnostics import Fault, listed
from playproof_dsl.source import Source, Span

_MARKS = {letter: mark for mark, letter in LETTERS.items()}
_BARRIERS = {letter: kind for kind, letter in SIDE_LETTERS.items() if kind in KINDS}
_WALL_LINE = re.compile(r"\s*\+(?:[-+ ]*$|.*-\+)")
_DRAWN = re.compile(r"\s*+(?:[+|]|.*[+|]$)")
_ALIGN = "a cell is three columns wide, so type over its spaces, and use no tabs"


def read_text_map(source: Source) -> MapBuilder:
    lines = [line.rstrip() for line in source.text.replace("\u00a0", " ").split("\n")]
    block = _drawing_in(source, lines)
    indent = min(len(lines[number]) - len(lines[number].lstrip()) for number in block)
    rows = [lines[number][indent:] for number in block]

    def characters(row: int, column: int, count: int) -> Span:
        start = source.line_starts[block[row]]
        end = start + len(lines[block[row]])
        return Span(source, min(start + indent + column, end), min(start + indent + column + count, end))

    def locate(spot: Spot | None) -> tuple[Span, str]:
        if spot is None:
            return characters(0, 0, len(rows[0])), ""
        return characters(spot[1], _column(spot), 3 if spot[0] % 2 else 1), ""

    # By the last corner that is in line, so that one shifted row is the only fault.
    width = max(len(row[::4].rstrip(" -")) - 1 for row in rows[::2])
    if all(row.count("+") > width + 1 for row in rows[::2]):
        advice = "draw each cell three columns wide, as in `+---+---+`"
        raise Fault(
            "bad-map", "the corners of this map are not four columns apart", locate(None)[0], help=advice
        )
    builder = MapBuilder(width, len(rows) // 2, locate)
    for y, row in enumerate(rows):
        spots = [(x, y) for x in range(2 * width + 1)]
        padded = row.ljust(4 * width + 1)
        if all(_read(builder, spot, padded) for spot in spots) and len(row) > 4 * width + 1:
            builder.fault(spots[-1], f"this line goes on past {builder.name(spots[-1])}", _ALIGN)
    return builder


def _drawing_in(source: Source, lines: list[str]) -> list[int]:
    """The numbers of its lines, from 0."""

    def fault(number: int, message: str, help: str) -> Fault:
        start = source.line_starts[number]
        return Fault("bad-map", message, Span(source, start, start + len(lines[number])), help=help)

    walls = [number for number, line in enumerate(lines) if _WALL_LINE.match(line)]
    if not walls:
        advice = (
            "draw it with `+`, `---` and `|`, or start from one that `playproof maze -o level.txt` writes"
        )
        raise fault(0, "this file holds no maze", advice)
    first = walls[0] - (walls[0] > 0 and lines[walls[0] - 1].lstrip().startswith("|"))
    block = list(takewhile(lambda number: _DRAWN.match(lines[number]), range(first, len(lines))))
    if later := [number for number in walls if number > block[-1]]:
        advice = "a file holds one maze, with no empty line or other text inside it"
        raise fault(later[0], f"the maze ended at line {block[-1] + 1}, and here is more", advice)
    advice = "lines of corners, such as `+---+`, take turns with lines of cells, and come first and last"
    for place, number in enumerate(block):
        has_corners = lines[number].lstrip().startswith("+") or lines[number].endswith("+")
        if has_corners == place % 2 and not (place % 2 and "|" in lines[number]):
            wanted = "cells" if place % 2 else "corners"
            raise fault(number, f"a line of {wanted} is missing before this one, in row {place // 2}", advice)
    if len(block) % 2 == 0:
        raise fault(block[-1], f"the wall below row {len(block) // 2 - 1} is missing", advice)
    return block


def _column(spot: Spot) -> int:
    return 2 * spot[0] - spot[0] % 2


def _read(builder: MapBuilder, spot: Spot, row: str) -> bool:
    """Whether it could be read. After a fault, the rest of the line may be out of place."""
    across, down, column = spot[0] % 2, spot[1] % 2, _column(spot)
    text = row[column : column + (3 if across else 1)]
    letters, wall = text.replace(" ", ""), "---" if across else "|"
    if across and down and set(letters) <= _MARKS.keys():
        for letter in letters:
            builder.place(_MARKS[letter], spot)
    elif across != down and letters.strip("-") in _BARRIERS:
        builder.open(spot)
        builder.place(_BARRIERS[letters.strip("-")], spot)
    elif across != down and not letters:
        builder.open(spot)
    elif not (text == wall if across != down else not across and text in "+-| "):
        shown = "a tab" if "\t" in text else f"`{text.strip(' ')}`"
        known = _MARKS if across and down else [wall, *_BARRIERS]
        is_shifted = set(text) & set("\t|+") or not (across or down)
        advice = _ALIGN if is_shifted else f"it takes spaces, or {listed(known, 'or')}"
        where = f"{'in' if across and down else 'on'} {builder.name(spot)}"
        builder.fault(spot, f"{shown} has no meaning {where}", advice)
        return False
    return True

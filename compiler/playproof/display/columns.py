"""Rows of cells lined up for a terminal, where a Hangul syllable is two columns wide."""

from __future__ import annotations

from collections.abc import Container, Sequence

from playproof_dsl.width import display_width

# A longer cell pushes only its own row along.
_WIDEST = 56


def columns(rows: Sequence[Sequence[str]], right: Container[int] = (), indent: str = "") -> list[str]:
    """`right` are the places of the columns that are aligned to the right. An empty column takes no room."""
    widths = [min(_WIDEST, max(map(display_width, column))) for column in zip(*rows, strict=True)]

    def padded(place: int, cell: str) -> str:
        space = " " * (widths[place] - display_width(cell))
        return space + cell if place in right else cell + space

    return [
        (indent + "  ".join(padded(place, cell) for place, cell in enumerate(row) if widths[place])).rstrip()
        for row in rows
    ]

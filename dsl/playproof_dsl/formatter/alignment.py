"""Joins each line's pieces. What the designer lined up in a column stays lined up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from playproof_dsl.formatter.lines import MAX_ALIGNED_WORDS, Line, Piece
from playproof_dsl.width import display_width


class _Draft:
    """A line, as far as it has been written."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.text = " " * line.indent + "".join(piece.text for piece in line.pieces[:1])
        self.value_column = 0

    @property
    def width(self) -> int:
        return display_width(self.text.rpartition("\n")[2])

    def write(self, piece: Piece, column: int) -> None:
        self.text += " " * (column - self.width) + piece.text


def aligned(lines: list[Line]) -> list[str]:
    drafts = {id(line): _Draft(line) for line in lines}
    standing = (draft for draft in drafts.values() if draft.line.hangs_from is None)
    for _, paragraph in groupby(standing, lambda draft: _paragraph_key(draft.line)):
        _write_words(list(paragraph))
    for draft in drafts.values():
        if draft.line.hangs_from is not None:
            words = " ".join(piece.text for piece in draft.line.pieces)
            draft.text = " " * drafts[id(draft.line.hangs_from)].value_column + words
    for group in _comment_columns(list(drafts.values())):
        _write_comments(group)
    return [draft.text for draft in drafts.values()]


def _paragraph_key(line: Line) -> int | None:
    return line.indent if line.pieces or line.comment else None


def _write_words(paragraph: list[_Draft]) -> None:
    for position in range(1, MAX_ALIGNED_WORDS):
        entries = [(d, d.line.pieces[position]) for d in paragraph if position < len(d.line.pieces)]
        for _, members in groupby(entries, lambda entry: entry[1].column):
            group = list(members)
            is_padded = any(piece.gap > 1 for _, piece in group)
            widest = max(draft.width for draft, _ in group)
            for draft, piece in group:
                column = (widest if is_padded else draft.width) + 1
                draft.value_column = draft.value_column or column
                draft.write(piece, column)
    for draft in paragraph:
        draft.text += "".join(f" {piece.text}" for piece in draft.line.pieces[MAX_ALIGNED_WORDS:])


def _comment_columns(drafts: list[_Draft]) -> Iterator[list[tuple[_Draft, Piece]]]:
    """Comments after code that start in one column, with the lone comments that go on from them."""
    group: list[tuple[_Draft, Piece]] = []
    above = None
    for draft in drafts:
        if (comment := draft.line.comment) is not None:
            is_in_column = bool(group) and comment.column == group[0][1].column
            if is_in_column and (draft.line.pieces or group[-1][0] is above):
                group.append((draft, comment))
            elif draft.line.pieces:
                yield group
                group = [(draft, comment)]
            else:
                draft.text += comment.text
        above = draft
    yield group


def _write_comments(group: list[tuple[_Draft, Piece]]) -> None:
    """One space before a comment or two, as the designer likes."""
    ends = [draft.width + (2 if comment.gap > 1 else 1) for draft, comment in group if draft.line.pieces]
    for draft, comment in group:
        draft.text = draft.text if draft.line.pieces else ""
        draft.write(comment, max(ends))

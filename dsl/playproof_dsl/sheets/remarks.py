"""Which rows of a table are commented out, and which only look so."""

from __future__ import annotations

import re
from collections.abc import Sequence

from playproof_dsl.cells import possible_misread
from playproof_dsl.diagnostics import Diagnostic, quoted
from playproof_dsl.sheets.grid import MARKS, GridCell, GridRow, is_remark

_ONLY_MARKS = re.compile(r"[#/]+")
_NUMBER_SIGN = re.compile(r"#[0-9]+")
_OFF = re.compile(r"skip|ignored?|disabled?|off|unused|deleted?|removed?|excluded?|cut")
_ON = re.compile(r"enabled?|active|included?|used?|on|export")
_YES, _NO = ("x", "y", "yes", "true", "1", "✓"), ("n", "no", "false", "0")


class Remarks:
    """A mark counts before a row's id, and in a column that is there for marks. In a note, it is just a note."""

    def __init__(self, header: GridRow, id_column: int, body: Sequence[GridRow]) -> None:
        self._header, self._id_column = header, id_column
        ids = (row.cells[id_column].text for row in body if id_column in row.cells)
        plain = [id for id in ids if not id.startswith(MARKS)]
        # Among levels, `#3` is level 3 commented out. Anywhere else it is "number 3".
        self._is_numbered = bool(plain) and all(id[0].isdigit() for id in plain)

    def drops(self, row: GridRow) -> bool:
        id = row.cells.get(self._id_column)
        if id is None:
            return _is_marked(row.first)
        if _is_marked(id):
            return self._is_numbered or not _NUMBER_SIGN.fullmatch(id.text) or len(row.cells) == 1
        if is_remark(row) and (row.length or 0) < (self._header.length or 0):
            return True
        return any(self._marks_row(column, cell) for column, cell in row.cells.items() if _is_marked(cell))

    def _marks_row(self, column: int, cell: GridCell) -> bool:
        head = self._header.cells.get(column)
        if head is not None and not head.text.startswith(MARKS):
            # An editor comments out a line by its first cell, whatever the field.
            return column == min(self._header.cells) and cell.text.startswith(("# ", "// "))
        is_for_marks = head is None or _ONLY_MARKS.fullmatch(head.text) is not None
        is_in_front = column < self._id_column and not _NUMBER_SIGN.fullmatch(cell.text)
        return (is_for_marks and is_in_front) or _ONLY_MARKS.fullmatch(cell.text) is not None

    def warning_for(self, row: GridRow) -> Diagnostic | None:
        """A warning where a row may have been meant to count and does not, or the other way round."""
        if (id := row.cells.get(self._id_column)) is None:
            return None
        column, first = next(iter(row.cells.items()))
        head = self._header.cells.get(column)
        in_field = first is not id and head is not None and not head.text.startswith(MARKS)
        if self.drops(row):
            if not in_field or not _is_marked(first) or _is_marked(id) or row.length != self._header.length:
                return None
            message = f"the row of {quoted(id.text)} is left out, because it starts like a comment"
            return possible_misread(message, first.span, "mark its id instead, or put the ids first")
        if id.is_struck_out:
            return _still_read(id, "is struck out", id)
        if in_field and _is_marked(first) and not first.text[1:2].isdigit():
            return _still_read(id, "starts like a comment", first)
        for column, cell in row.cells.items():
            head = self._header.cells.get(column)
            if head is not None and head.text.startswith(MARKS) and _switches_off(head.text, cell.text):
                return _still_read(id, f"has {quoted(cell.text)} under {quoted(head.text)}", cell)
        return None


def _is_marked(cell: GridCell) -> bool:
    return cell.flaw is None and cell.text.startswith(MARKS)


def _switches_off(header: str, text: str) -> bool:
    name, text = header.lstrip("#/ ").lower(), text.lower()
    if _ON.fullmatch(name):
        return text in _NO
    if _OFF.fullmatch(name):
        return text in _YES or _OFF.fullmatch(text) is not None
    return (not name and text == "x") or _OFF.fullmatch(text) is not None


def _still_read(id: GridCell, how: str, place: GridCell) -> Diagnostic:
    message = f"the row of {quoted(id.text)} {how}, but is read like any other"
    return possible_misread(message, place.span, "to leave it out, put `#` before its id")

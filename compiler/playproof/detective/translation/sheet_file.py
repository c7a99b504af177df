"""A translator's sheet, brought up to date. Rows and columns stay where they are, and new ones go last."""

from __future__ import annotations

import csv
import io
import zipfile
from collections.abc import Callable, Sequence

from playproof.detective.translation.drafts import Draft, Work
from playproof_dsl.cells import cell_prose
from playproof_dsl.diagnostics import Fault
from playproof_dsl.encoding import decode, encode
from playproof_dsl.literals import write_text
from playproof_dsl.sheets.delimited import delimited_grid
from playproof_dsl.sheets.grid import Grid, GridRow, find_header
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Cell

_KINDS = ("text",)
_WIDTHS = {
    "text": 36,
    "original": 50,
    "translated": 50,
    "fuzzy": 7,
    "# comment": 30,
    "# previous": 30,
    "# context": 50,
    "# place": 28,
}
_SET_ASIDE = "# "
# Spreadsheets take a text that starts with one of these for a formula, and our reader for a mark or an error.
_SPECIAL_STARTS = ("=", "+", "-", "@", "#", "/")
_WORD_JOINER = "\u2060"  # invisible, and dropped when a sheet is read
_XLSX_CELL_LENGTH = 32_767

# Text by row, from 1, and by column, from 0.
Cells = dict[tuple[int, int], str]


class SheetFile:
    def __init__(self, name: str, data: bytes, sheet: str = "") -> None:
        self._data, self._start = data, Span(Source(name, ""), 0, 0)
        self._is_workbook = name.lower().endswith(".xlsx")
        self._grid = self._read(name, sheet)
        rows = self._grid.rows
        position = find_header(rows, _KINDS)
        if rows and position is None:
            message = f"{name} has no column `text`, so it is not a sheet of translations"
            raise Fault("bad-sheet", message, rows[0].span, help="give the translations a file of their own")
        self._header = None if position is None else rows[position]
        heads = self._header.cells.items() if self._header else ()
        self._columns = {cell.text.lower().replace("#", "# ").replace("#  ", "# "): at for at, cell in heads}
        body = sorted(rows[(position or 0) + 1 :], key=lambda row: not self._is_set_aside(row))
        self._rows = {self._text(row, "text").removeprefix(_SET_ASIDE): row for row in body}
        self._rows.pop("", None)

    def _read(self, name: str, sheet: str) -> Grid:
        if not self._is_workbook:
            return delimited_grid(decode(name, self._data), _KINDS)
        if not self._data:
            return Grid(Source(name, "", sheet=sheet), [])
        from playproof_dsl.sheets.workbook import workbook_grid

        return workbook_grid(name, self._data, sheet, _KINDS, self._start)

    def _text(self, row: GridRow, column: str) -> str:
        cell = row.cells.get(self._columns.get(column, -1))
        return cell_prose(Cell(cell.text, cell.span)) if cell else ""

    def _is_set_aside(self, row: GridRow) -> bool:
        return self._text(row, "text").startswith(("#", "//"))

    def stored(self) -> dict[str, Work]:
        return {
            key: Work(
                self._text(row, "original"),
                self._text(row, "translated"),
                self._text(row, "fuzzy").lower() not in ("", "no", "false", "0"),
            )
            for key, row in self._rows.items()
        }

    def updated(self, drafts: Sequence[Draft], language: str, place_of: Callable[[Span], str]) -> bytes:
        rows, columns = self._grid.rows, dict(self._columns)
        last, width = (
            max((row.number for row in rows), default=1),
            max((max(r.cells) + 1 for r in rows), default=0),
        )
        changes: Cells = {}
        for column, name in enumerate((name for name in _WIDTHS if name not in self._columns), width):
            columns[name], changes[self._header.number if self._header else 1, column] = column, name
        left, stored = dict(self._rows), self.stored()
        for draft in drafts:
            passage, row = draft.passage, left.pop(draft.passage.key, None)
            last += row is None
            waited = self._text(row, "# previous") if row and stored[passage.key].is_fuzzy else ""
            values = {
                "text": passage.key,
                "original": passage.original,
                "translated": draft.translated,
                "fuzzy": "yes" if draft.is_fuzzy else "",
                "# previous": waited or draft.previous,
                "# context": passage.context,
                "# place": place_of(passage.span),
            }
            for name, text in values.items():
                if text != (self._text(row, name) if row else ""):
                    changes[row.number if row else last, columns[name]] = _as_cell(text)
        for key, row in left.items():
            if not self._is_set_aside(row):
                changes[row.number, columns["text"]] = _SET_ASIDE + key
        return (
            self._workbook(changes, language)
            if self._is_workbook
            else self._delimited(changes, columns["text"])
        )

    def _delimited(self, changes: Cells, id_column: int) -> bytes:
        grid, text = self._grid, io.StringIO()
        cells = {(row.number, at): cell.text for row in grid.rows for at, cell in row.cells.items()} | changes
        height, width = (max(place) for place in zip(*cells, strict=True))
        writer = csv.writer(text, delimiter=grid.separator, lineterminator="\n")
        for number in range(1, height + 1):
            texts = [cells.get((number, column), "") for column in range(width + 1)]
            is_body = self._header is None or number != self._header.number
            guarded = [each if at == id_column else _guarded(each) for at, each in enumerate(texts)]
            writer.writerow(guarded if is_body and number > 1 else texts)
        # Excel needs the byte order mark to know UTF-8.
        return encode(grid.source, text.getvalue()) if self._data else text.getvalue().encode("utf-8-sig")

    def _workbook(self, changes: Cells, language: str) -> bytes:
        import openpyxl
        from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
        from openpyxl.cell.cell import Cell as BookCell
        from openpyxl.styles import Alignment

        if self._data and not changes:
            return self._data
        book = (
            openpyxl.load_workbook(io.BytesIO(self._data), rich_text=True)
            if self._data
            else openpyxl.Workbook()
        )
        cells = (cell for each in book.worksheets for row in each.iter_rows() for cell in row)
        if self._has_drawings() or any(cell.data_type == "f" for cell in cells):
            raise self._unwritable("it has formulas, pictures or charts, which would not survive")
        sheet = (
            book[self._grid.source.sheet] if self._data and self._grid.source.sheet else book.worksheets[0]
        )
        if not self._data:
            sheet.title, sheet.freeze_panes = self._grid.source.sheet or language, "B2"
            for letter, width in zip("ABCDEFGH", _WIDTHS.values(), strict=True):
                sheet.column_dimensions[letter].width = width
        for (number, column), text in changes.items():
            cell = sheet.cell(number, column + 1)
            if not isinstance(cell, BookCell):
                raise self._unwritable(f"the cell {cell.coordinate} is merged")
            if len(text) > _XLSX_CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(text):
                raise self._unwritable(
                    f"the text for {cell.coordinate} is too long, or has a control character"
                )
            cell.value, cell.alignment = text or None, Alignment(wrap_text=True, vertical="top")
            cell.data_type, cell.number_format = "s" if text else "n", "@"
        saved = io.BytesIO()
        book.save(saved)
        return saved.getvalue()

    def _has_drawings(self) -> bool:
        parts = zipfile.ZipFile(io.BytesIO(self._data)).namelist() if self._data else []
        return any(part.startswith(("xl/media/", "xl/charts/")) for part in parts)

    def _unwritable(self, reason: str) -> Fault:
        message = f"{self._start.source.name} cannot be written: {reason}"
        return Fault("bad-sheet", message, self._start, help="give the translations a PO or CSV file")


def _as_cell(text: str) -> str:
    """A cell in quotes that has a backslash is read as text in the syntax of `.play`."""
    return write_text(text) if text.startswith('"') and "\\" in text else text


def _guarded(text: str) -> str:
    return _WORD_JOINER + text if text.startswith(_SPECIAL_STARTS) else text

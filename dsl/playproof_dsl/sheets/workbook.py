"""Chooses one sheet of an XLSX workbook, and gives it as a grid with a text for diagnostics to quote."""

from __future__ import annotations

import warnings
from bisect import bisect_left
from collections.abc import Collection
from functools import lru_cache

from playproof_dsl.diagnostics import Fault, listed, misspelt, quoted
from playproof_dsl.limits import MAX_CELLS, MAX_FILE_BYTES
from playproof_dsl.sheets.archive import check_archive
from playproof_dsl.sheets.grid import Flaw, Grid, GridCell, GridRow, cell_name, find_header
from playproof_dsl.sheets.stored_values import Shown
from playproof_dsl.sheets.xlsx import Contents, Tab, Workbook
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import clean

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_BETWEEN_CELLS = " | "
_MERGED_ACROSS = Flaw(
    "this cell is merged across columns, so it is unclear which of them it fills",
    "unmerge it; a header names its group itself, as in `cost.wood`",
)

# An economy may use a dozen sheets of one workbook.
_opened = lru_cache(maxsize=1)(Workbook)


def workbook_grid(name: str, data: bytes, sheet: str, kinds: Collection[str], used_at: Span) -> Grid:
    try:
        check_archive(name, data, used_at)
        with warnings.catch_warnings(action="ignore"):
            chooser = _Chooser(name, _opened(data), used_at)
            return chooser.named(sheet) if sheet else chooser.only(kinds)
    except Fault:
        raise
    except Exception:  # openpyxl has no exception of its own for a damaged file
        raise _no_workbook(name, data, used_at) from None


def _no_workbook(name: str, data: bytes, used_at: Span) -> Fault:
    if data.startswith(_OLD_OR_LOCKED):
        cause = "has a password, or is in Excel's old format"
    elif b"opendocument.spreadsheet" in data[:200]:
        cause = "is an OpenDocument spreadsheet, whatever its name"
    elif data.startswith(b"PK"):
        cause = "is damaged, or is no Excel workbook"
    else:
        cause = "is no Excel workbook, whatever its name" if data else "is an empty file"
    return Fault("bad-sheet", f"{name} {cause}", used_at, help="save it again as .xlsx, with no password")


class _Chooser:
    def __init__(self, name: str, workbook: Workbook, used_at: Span) -> None:
        self._name, self._workbook, self._used_at = name, workbook, used_at
        self._cells = self._characters = 0

    def named(self, sheet: str) -> Grid:
        for tab in self._workbook.tabs:
            if clean(tab.name).strip().casefold() == sheet.strip().casefold():
                return self._grid(tab)
        message = f"{self._name} has no sheet called {quoted(sheet)}"
        names = [tab.name for tab in self._workbook.tabs]
        raise misspelt("bad-sheet", message, sheet, self._used_at, names, "its sheets are")

    def only(self, kinds: Collection[str]) -> Grid:
        """The one visible sheet that holds a table. Sheets of notes do not count."""
        visible = {tab.part: tab for tab in self._workbook.tabs if not tab.is_hidden}
        filled = [grid for grid in map(self._grid, visible.values()) if grid.rows]
        tables = [grid for grid in filled if find_header(grid.rows, kinds) is not None] or filled
        if len(tables) == 1:
            return tables[0]
        hidden = [tab.name for tab in self._workbook.tabs if tab.is_hidden]
        names = [grid.source.sheet for grid in tables] or hidden
        if not names:
            return Grid(Source(self._name, ""), [])
        found = "several sheets that could be meant" if tables else "only empty and hidden sheets"
        advice = f'choose one after a `#`: `use "{self._used_at.text[1:-1]}#{names[0]}"`'
        raise Fault("bad-sheet", f"{self._name} has {found}: {listed(names)}", self._used_at, help=advice)

    def _grid(self, tab: Tab) -> Grid:
        contents = self._workbook.contents(tab)
        self._unmerge(contents)
        for row in contents.rows.values():
            self._spend(len(row), sum(len(cell.text) for cell in row.values()))
        rows = {number: dict(sorted(row.items())) for number, row in sorted(contents.rows.items())}
        lines = [""] * max(rows, default=0)
        for number, row in rows.items():
            lines[number - 1] = _BETWEEN_CELLS.join(cell.text for cell in row.values()).replace("\n", " ")
        source = Source(self._name, "\n".join(lines), sheet=tab.name)
        return Grid(source, [_placed(source, number, row) for number, row in rows.items()])

    def _unmerge(self, contents: Contents) -> None:
        """A cell that is merged down its column counts for each row that has anything else in it."""
        numbers = sorted(contents.rows)
        for columns, rows in contents.merges:
            if (value := contents.rows.get(rows.start, {}).get(columns.start)) is None:
                continue
            covered = numbers[bisect_left(numbers, rows.start) : bisect_left(numbers, rows.stop)]
            self._spend(len(covered), 0)
            for number in covered:
                contents.rows[number][columns.start] = (
                    value._replace(flaw=_MERGED_ACROSS) if columns[1:] else value
                )

    def _spend(self, cells: int, characters: int) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > MAX_CELLS or self._characters > MAX_FILE_BYTES:
            message = (
                f"{self._name} holds more than {MAX_CELLS:,} cells, or {MAX_FILE_BYTES >> 20} MiB of text"
            )
            raise Fault(
                "limit-exceeded", message, self._used_at, help="name one sheet after a `#`, or split it"
            )


def _placed(source: Source, number: int, row: dict[int, Shown]) -> GridRow:
    cells = {}
    start = source.line_starts[number - 1]
    for column, (text, is_typed, flaw, is_struck_out) in row.items():
        span = Span(source, start, start + len(text), f"{source.sheet}!{cell_name(column, number)}")
        cells[column] = GridCell(text, span, is_typed, flaw, is_struck_out)
        start = span.end + len(_BETWEEN_CELLS)
    return GridRow(number, cells, cells[min(cells)].span.to(cells[max(cells)].span))

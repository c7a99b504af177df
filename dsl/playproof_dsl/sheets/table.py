"""From a grid to a table: passes over titles and notes, and reports whatever could be misread."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import islice

from playproof_dsl.diagnostics import Fault, counted, nearest, quoted, too_long
from playproof_dsl.limits import MAX_CELLS, MAX_SYNTAX_ERRORS, MAX_VALUE_LENGTH
from playproof_dsl.parser import start_table
from playproof_dsl.sheets.grid import (
    HEADER_REACH,
    MARKS,
    Grid,
    GridCell,
    GridRow,
    find_header,
    is_remark,
    kind_column,
    reads_as_keys,
)
from playproof_dsl.sheets.remarks import Remarks
from playproof_dsl.sheets.spelling import Spelling, whole_number
from playproof_dsl.source import Span
from playproof_dsl.tree import Broken, Cell, Document, Row
from playproof_dsl.units import unit_named

_TOTALS = re.compile(
    r"(?:Totals?|TOTAL|Grand [Tt]otal|Sum|SUM|Summe|Gesamt|Итого|합계|Tổng(?: cộng)?|合[計计]):?"
)
_Respell = Callable[[Cell, bool], str]
_DASH = re.compile(r"[(\[]?[-–—][)\]]?")
_RULE = re.compile(r":?[-=]{2,}:?")


def document_of(grid: Grid, kinds: Collection[str], used_at: Span) -> Document:
    rows = grid.rows
    if long := [cell for row in rows for cell in row.cells.values() if len(cell.text) > MAX_VALUE_LENGTH]:
        raise too_long(long[0].span)
    position = find_header(rows, kinds)
    if position is None:
        rows = [row for row in rows if not is_remark(row)]
        position = next((n for n, row in enumerate(rows[:HEADER_REACH]) if len(row.cells) > 1), 0)
    if not rows:
        message = f"{grid.source.name} has an empty sheet"
        raise Fault("bad-sheet", message, used_at, help="it needs a row of headers at least; save it again")
    reader = _TableReader(grid, rows[position], kinds)
    reader.refuse_headers_in_two_rows(rows[max(position - 1, 0) : position + 2])
    reader.refuse_data_among(rows[:position])
    return reader.document([row for row in rows[position + 1 :] if not _is_filler(row, rows[position])])


def _is_filler(row: GridRow, header: GridRow) -> bool:
    """A ruled line, a code fence, or the header once more."""
    texts = [cell.text for cell in row.cells.values()]
    is_repeated = len(texts) > 1 and texts == [cell.text for cell in header.cells.values()]
    return texts[0].startswith("```") or is_repeated or all(map(_RULE.fullmatch, texts))


def _is_row_of_units(row: GridRow, ids: int) -> bool:
    """A dash can also be an id, so another cell must be a unit, or stand in brackets as units do."""
    others = (cell.text for column, cell in row.cells.items() if column != ids)
    has_unit = any(unit_named(text) or text.startswith(("(", "[")) for text in others)
    return has_unit and _DASH.fullmatch(row.cells[ids].text) is not None


class _TableReader:
    def __init__(self, grid: Grid, header: GridRow, kinds: Collection[str]) -> None:
        self._grid, self._header, self._kinds = grid, header, kinds
        self._document = Document(grid.source, [], [], [])
        named = [
            column for column, cell in header.cells.items() if cell.flaw or not cell.text.startswith(MARKS)
        ]
        self._columns = named or list(header.cells)
        ids = kind_column(header, kinds)
        if ids is not None and not nearest(header.cells[self._columns[0]].text, kinds):
            self._columns.sort(key=lambda column: column != ids)
        self._unnamed: set[int] = set()

    def refuse_headers_in_two_rows(self, around: Sequence[GridRow]) -> None:
        """Its ids' header is merged over both rows, or stands in the upper one alone."""
        ids = self._columns[0]
        for row in around:
            has_figures = any(cell.text[0].isdigit() for cell in row.cells.values())
            if abs(row.number - self._header.number) != 1 or row.first.text.startswith(MARKS) or has_figures:
                continue
            upper, lower = sorted([row, self._header], key=lambda each: each.number)
            if ids in row.cells and not _is_row_of_units(row, ids):
                is_merged = row.cells[ids].text == self._header.cells[ids].text and len(row.cells) > 1
                is_split = is_merged and any(cell.flaw for cell in upper.cells.values())
            else:
                is_split = row is lower and any(column in row.cells for column in self._columns)
            if is_split:
                message = f"the headers seem to take two rows, {upper.number} and {lower.number}"
                advice = "put them in one row, and join a group to each of its parts with a dot: `cost.wood`"
                advice += "; a row of units or notes starts with `#`"
                raise Fault("bad-sheet", message, lower.span, help=advice)

    def refuse_data_among(self, titles: Sequence[GridRow]) -> None:
        for row in titles:
            first = row.cells.get(self._columns[0])
            is_full = len({cell.text for cell in row.cells.values()}) > max(len(self._columns) // 2, 1)
            is_marked = row.first.text.startswith(MARKS)
            if (
                first is not None
                and not is_marked
                and not is_remark(row)
                and (is_full or whole_number(first.text))
            ):
                raise Fault(
                    "bad-sheet",
                    f"this row looks like data, and stands above the headers in row {self._header.number}",
                    row.span,
                    help="move it below them or, if it is a note, start it with `# `",
                )

    def document(self, body: Sequence[GridRow]) -> Document:
        heads = [self._header.cells[column] for column in self._columns]
        for head in heads:
            if head.flaw is not None:
                raise Fault("bad-sheet", head.flaw.message, head.span, help=head.flaw.help)
        header = Row([Cell(head.text, head.span) for head in heads], self._header.span)
        table = start_table(header, self._document.diagnostics)
        remarks = Remarks(self._header, self._columns[0], body)
        warnings = list(islice(filter(None, map(remarks.warning_for, body)), MAX_SYNTAX_ERRORS))
        body = [row for row in body if not remarks.drops(row)]
        if len(body) * len(heads) > MAX_CELLS:
            raise Fault("limit-exceeded", f"a sheet may have {MAX_CELLS:,} cells at most", header.span)
        self._document.items.append(table)
        fields = set(self._columns)
        read = (row.cells[column] for row in body for column in row.cells if column in fields)
        spelling = Spelling((cell.text for cell in read if not cell.is_typed), self._grid.separator)
        spellings = [
            spelling.for_column(row.cells[column].text for row in body if column in row.cells)
            for column in self._columns
        ]
        usual_length = next(iter(Counter(row.length for row in body).most_common(1)), (None,))[0]
        above = self._header
        for row in body:
            self._refuse_second_table(row, above)
            if (converted := self._row(row, spellings, usual_length)) is not None:
                table.rows.append(converted)
            above = row
        if len(body) > 1 and _TOTALS.fullmatch(above.cells.get(self._columns[0], above.first).text):
            advice = "make it a note by starting it with `# `; if it is an id, put it in quotes"
            raise Fault("bad-sheet", "this row looks like a total, not like content", above.span, help=advice)
        self._document.diagnostics += warnings
        return self._document

    def _refuse_second_table(self, row: GridRow, above: GridRow) -> None:
        is_apart = row.number > above.number + 1 and len(row.cells) > 1
        if is_apart and row.first.text.lower() in self._kinds and reads_as_keys(row):
            advice = "a sheet holds one table; move this one to a sheet of its own"
            raise Fault("bad-sheet", "a second table seems to start here", row.first.span, help=advice)

    def _row(self, row: GridRow, spellings: Sequence[_Respell], usual_length: int | None) -> Row | None:
        faults = self._faults(row, usual_length)
        self._document.diagnostics.extend(fault.diagnostic for fault in faults)
        if len(self._document.diagnostics) > MAX_SYNTAX_ERRORS:
            raise Fault.of(self._document.diagnostics[0])
        found = [row.cells.get(column) for column in self._columns]
        if found[0] is not None and found[0].flaw is not None:
            self._document.items.append(Broken(row.span))
            return None
        if not any(found):
            return None
        cells = [
            Cell(cell.text, cell.span, None if cell.is_typed else respell) if cell else Cell("", row.span)
            for cell, respell in zip(found, spellings, strict=True)
        ]
        cells[0].text = whole_number(cells[0].text) or cells[0].text
        return Row(cells, row.span, broken=bool(faults))

    def _faults(self, row: GridRow, usual_length: int | None) -> list[Fault]:
        read = (row.cells[column] for column in self._columns if column in row.cells)
        flawed = [Fault("bad-sheet", c.flaw.message, c.span, help=c.flaw.help) for c in read if c.flaw]
        if not flawed and self._is_ragged(row, usual_length):
            message = (
                f"this row has {counted(row.length or 0, 'cell')}, and its header has {self._header.length}"
            )
            mark = "a tab" if self._grid.separator == "\t" else f"`{self._grid.separator}`"
            advice = f"a cell that holds {mark} goes in double quotes, and an empty cell still counts"
            return [Fault("ragged-row", message, row.span, help=advice)]
        unnamed = [column for column in row.cells if column not in self._header.cells]
        unnamed = [column for column in unnamed if column not in self._unnamed]
        self._unnamed.update(unnamed)
        return flawed + [_without_header(row.cells[column]) for column in unnamed[:1]]

    def _is_ragged(self, row: GridRow, usual_length: int | None) -> bool:
        """A separator that was lost or added would move values into other columns."""
        if row.length is None or self._header.length is None or list(row.cells) == self._columns[:1]:
            return False
        if row.length > self._header.length:
            return row.length != usual_length or max(row.cells) >= self._header.length
        return row.length <= max(self._columns)


def _without_header(cell: GridCell) -> Fault:
    message = f"{quoted(cell.text)} stands in a column that has no header"
    return Fault(
        "bad-sheet", message, cell.span, help="name the field or, for a column of notes, head it `#notes`"
    )

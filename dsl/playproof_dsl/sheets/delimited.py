"""CSV and TSV. The standard library's reader gives no offsets, and every cell needs its place."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import islice

from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_CELLS
from playproof_dsl.sheets.grid import (
    HEADER_REACH,
    Flaw,
    Grid,
    GridCell,
    GridRow,
    cell_name,
    error_flaw,
    find_header,
    is_remark,
    trimmed,
)
from playproof_dsl.source import Source, Span

_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t]*\n', re.IGNORECASE)
_OPEN_QUOTE = Flaw("a quote in this cell is never closed", 'close it; a quote inside quotes is written `""`')


def delimited_grid(source: Source, kinds: Collection[str]) -> Grid:
    if declared := _DECLARED.match(source.text):
        return Grid(source, list(_rows(source, declared[1], declared.end())), declared[1])
    separators = "\t,;" if source.name.lower().endswith(".tsv") else ",;\t"
    present = [separator for separator in separators if separator in source.text] or [separators[0]]
    separator = max(present, key=lambda each: _fit(source, each, kinds)) if present[1:] else present[0]
    return Grid(source, list(_rows(source, separator)), separator)


def _fit(source: Source, separator: str, kinds: Collection[str]) -> tuple[int, int]:
    """The right separator gives a header, and the most rows of one length."""
    rows = list(islice(_rows(source, separator), HEADER_REACH))
    header = find_header(rows, kinds)
    lengths = [row.length for row in rows if row.length != 1 and not is_remark(row)]
    return 0 if header is None else len(rows[header].cells), max(map(lengths.count, lengths), default=0)


def _rows(source: Source, separator: str, start: int = 0) -> Iterator[GridRow]:
    """Those with a filled cell. A cell that only starts with a quote, as in `"a", "b"`, is taken as it is."""
    mark, text = re.escape(separator), source.text
    field = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)')
    # Excel saves every row that was ever formatted, which may be a million empty ones.
    end = text.find("\n", len(text.rstrip(f"{separator} \n")))
    cells: dict[int, GridCell] = {}
    number, column = 2 if start else 1, 0
    for count, match in enumerate(field.finditer(text, start, end if end >= 0 else len(text))):
        if count == MAX_CELLS:
            message = f"a sheet may have {MAX_CELLS:,} cells at most"
            raise Fault("limit-exceeded", message, Span(source, *match.span()), help="split it in two")
        if (match[1] or match[2]) and (cell := _cell(source, match, cell_name(column, number))).text:
            cells[column] = cell
        column += 1
        if match[3] != separator:
            if cells:
                span = Span(source, start, match.start(3), cell_name(0, number))
                yield GridRow(number, cells, span, column)
            cells, number, column, start = {}, number + 1, 0, match.end()


def _cell(source: Source, match: re.Match[str], name: str) -> GridCell:
    group = 2 if match[1] is None else 1
    written = trimmed(match[group])
    start = match.start(group) + match[group].find(written)
    span = Span(source, start, start + len(written), name)
    if group == 1:
        return GridCell(written.replace('""', '"'), span, flaw=error_flaw(written))
    is_open = written.startswith('"') and written.count('"') % 2 == 1
    return GridCell(written, span, flaw=_OPEN_QUOTE if is_open else error_flaw(written))

"""A CSV or TSV file, read as one table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from playproof_dsl.encoding import decode
from playproof_dsl.parser import start_table
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Cell, Document, Row

SHEET_SUFFIXES = (".csv", ".tsv")


def read_sheet(name: str, data: bytes) -> Document:
    source = decode(name, data)
    document = Document(source, [], [], [])
    rows = [
        row for row in _rows(source, "\t" if name.endswith(".tsv") else ",") if any(c.text for c in row.cells)
    ]
    if rows:
        table = start_table(rows[0], document.diagnostics)
        table.rows.extend(rows[1:])
        document.items.append(table)
    return document


def _rows(source: Source, separator: str) -> Iterator[Row]:
    pattern = re.compile(f'(?:"((?:[^"]|"")*)"|([^{separator}\\n]*))({separator}|\\n|$)')
    cells: list[Cell] = []
    number = 1
    for match in pattern.finditer(source.text):
        group = 2 if match[1] is None else 1
        span = Span(source, *match.span(group), f"{chr(65 + len(cells))}{number}")
        cells.append(Cell(match[group].replace('""', '"').strip(), span))
        if match[3] != separator:
            yield Row(cells, cells[0].span.to(span))
            cells, number = [], number + 1

"""Lines up the bars of each table, by the width that its cells take on a screen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playproof_dsl.cells import is_rule, split_row
from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import Token
from playproof_dsl.tree import Block, Cell, Document, Item, Row, Table
from playproof_dsl.width import display_width


class _Column(NamedTuple):
    width: int
    is_flush_right: bool


def laid_out_rows(document: Document) -> dict[int, str]:
    """The new text of each table's rows, without indentation, by line number."""
    source = document.source
    rows: dict[int, str] = {}
    room = MAX_FILE_BYTES
    for table in _tables(document.items):
        columns = [_column(table, position) for position in range(len(table.columns))]
        numbers = range(table.span.line, source.locate(table.span.end)[0] + 1)
        room -= len(numbers) * sum(column.width for column in columns)
        if room < 0:
            message = f"with this table lined up, the file would be larger than {MAX_FILE_BYTES >> 20} MiB"
            raise Fault("limit-exceeded", message, table.header.span, help="move the table into a sheet")
        for number in numbers:
            if source.line_text(number).lstrip().startswith("|"):
                rows[number] = _laid_out(_row_at(source, number), columns)
    return rows


def _tables(items: Sequence[Item]) -> Iterator[Table]:
    for item in items:
        if isinstance(item, Table):
            yield item
        elif isinstance(item, Block):
            yield from _tables(item.items)


def _row_at(source: Source, number: int) -> Row:
    """Read again, because the tree keeps neither rules nor empty rows."""
    start, text = source.line_starts[number - 1], source.line_text(number)
    return split_row(Token("ROW", text, Span(source, start, start + len(text))))


def _column(table: Table, position: int) -> _Column:
    cells = [row.cells[position] for row in table.rows if row.cells[position].text]
    width = max(display_width(cell.span.text) for cell in (table.header.cells[position], *cells))
    paddings = [_padding(cell) for cell in cells]
    is_flush_right = (
        all(after == 1 for _, after in paddings)
        and any(before > 1 for before, _ in paddings)
        and len({_padded_width(cell) for cell in (table.header.cells[position], *cells)}) == 1
    )
    return _Column(width, is_flush_right)


def _padding(cell: Cell) -> tuple[int, int]:
    """The spaces before and after a cell's text."""
    text, start, end = cell.span.source.text, cell.span.start, cell.span.end
    while text[start - 1 : start] == " ":
        start -= 1
    while text[end : end + 1] == " ":
        end += 1
    return cell.span.start - start, end - cell.span.end


def _padded_width(cell: Cell) -> int:
    return display_width(cell.span.text) + sum(_padding(cell))


def _laid_out(row: Row, columns: list[_Column]) -> str:
    if not any(cell.text for cell in row.cells):
        return "|" + "".join(f" {' ' * column.width} |" for column in columns)
    if is_rule(row):
        return _rule(row, columns)
    cells = "".join(f" {_padded(cell, column)} |" for cell, column in zip(row.cells, columns, strict=False))
    comment = "".join(f" {cell.span.to(row.span).text}" for cell in row.cells[len(columns) :][:1])
    return f"|{cells}{comment}"


def _padded(cell: Cell, column: _Column) -> str:
    text = cell.span.text
    padding = " " * (column.width - display_width(text))
    return padding + text if column.is_flush_right and _padding(cell)[1] == 1 else text + padding


def _rule(row: Row, columns: list[_Column]) -> str:
    """Markdown's `|---|:-:|`, with its colons, and with spaces by its bars if it had them."""
    margin = " " if row.span.text.startswith("| ") else ""
    written = [cell.text for cell in row.cells] + ["-"] * len(columns)
    cells = []
    for text, column in zip(written, columns, strict=False):
        left, right = ":" * text.startswith(":"), ":" * text.endswith(":")
        dashes = "-" * max(column.width + 2 - len(left + right + margin * 2), 1)
        cells.append(f"{margin}{left}{dashes}{right}{margin}|")
    return "|" + "".join(cells)

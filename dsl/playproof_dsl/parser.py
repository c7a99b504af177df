"""Builds a file's tree from its statements, and goes on after every mistake."""

from __future__ import annotations

import re

from playproof_dsl.braces import disagree_with_indentation, indent, unmatched, well_closed
from playproof_dsl.broken_statements import salvaged_block, salvaged_field
from playproof_dsl.cells import cell_key, is_rule, split_row
from playproof_dsl.diagnostics import Diagnostic, Fault, Fix, quoted
from playproof_dsl.grammar import parse_statement
from playproof_dsl.limits import MAX_BLOCK_DEPTH, MAX_COLUMNS, MAX_SYNTAX_ERRORS
from playproof_dsl.source import Source, Span
from playproof_dsl.statements import Statement, statements
from playproof_dsl.syntax_errors import ragged_rows
from playproof_dsl.tokens import CLOSING, Token
from playproof_dsl.tree import Block, Broken, Cell, Document, Item, Row, Table, Word

_ONLY_COMMENTS = re.compile(r"[^\S\n]*\n(?:[^\S\n]*[#＃].*\n)*[^\S\n]*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_NO_KEY = re.compile(r"^$|^[0-9]|^[^\"]*[,:]")


def parse(source: Source, by_indentation: bool = False) -> Document:
    """A missing `}` and a spare one can add up. `by_indentation` looks for such a pair, which may not be one."""
    document = Document(source, [], [], [])
    try:
        found = list(statements(document))
        missing, spare = unmatched(found)
        if by_indentation and missing == spare == 0 and disagree_with_indentation(found):
            missing = spare = 1
        _Nester(document, found, missing, spare).run()
    except Fault as limit:
        document.diagnostics.append(limit.diagnostic)
        document.items[:] = [Broken(Span(source, 0, len(source.text)))]
    document.diagnostics[:] = _one_error_a_line(document.diagnostics)
    return document


def is_misindented(source: Source) -> bool:
    """Whether its braces pair up in another way than its indentation shows."""
    try:
        return disagree_with_indentation(list(statements(Document(source, [], [], []))))
    except Fault:
        return False


def start_table(header: Row, diagnostics: list[Diagnostic]) -> Table:
    if len(header.cells) > MAX_COLUMNS:
        raise Fault("limit-exceeded", f"a table may have {MAX_COLUMNS:,} columns at most", header.span)
    columns: list[tuple[Word, ...]] = []
    for cell in header.cells:
        try:
            columns.append(cell_key(cell))
        except Fault as fault:
            diagnostics.append(fault.diagnostic)
            columns.append(())
    return Table(header, columns, [], header.span)


def _one_error_a_line(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    first: dict[object, Diagnostic] = {}
    for diagnostic in diagnostics:
        key = diagnostic.line if diagnostic.severity == "error" else diagnostic.span
        first.setdefault(key, diagnostic)
    return sorted(first.values(), key=lambda diagnostic: diagnostic.span.start)


class _Nester:
    """Where braces do not add up, indentation tells which one is missing or spare."""

    def __init__(self, document: Document, all_statements: list[Statement], missing: int, spare: int) -> None:
        self._document = document
        self._statements = all_statements
        self._open: list[Block] = []
        self._tables: list[Table] = []
        self._errors = 0
        # How many closing braces are still to be blamed.
        self._missing, self._spare = missing, spare
        self._well_closed = well_closed(all_statements) if missing else set()

    def run(self) -> None:
        for position, statement in enumerate(self._statements):
            first = statement[0]
            if self._missing > 0 and self._is_wrong_closer(statement):
                self._report(
                    Fault("syntax-error", "a block ends with `}`", first.span, fix=Fix(first.span, "}"))
                )
                self._close(first.span)
                self._missing -= 1
                continue
            if self._missing > 0:
                self._close_outdented(first)
            if first.type == "ROW":
                self._add_row(split_row(first))
            elif first.type == "CLOSE_BRACE":
                self._close(first.span)
            else:
                self._add(statement, position)
        for table in self._tables:
            for fault in ragged_rows(table):
                self._report(fault)
        if self._statements and self._statements[-1][-1].type == "OPEN_TEXT":
            swallowed = Broken(self._statements[-1][-1].span)
            for items in [self._document.items, *(block.items for block in self._open)]:
                items.append(swallowed)
            return
        while self._open:
            self._close_unclosed(len(self._document.source.text))

    @property
    def _items(self) -> list[Item]:
        return self._open[-1].items if self._open else self._document.items

    def _report(self, fault: Fault) -> None:
        self._errors += 1
        if self._errors > MAX_SYNTAX_ERRORS:
            message = f"reading stops here, after {MAX_SYNTAX_ERRORS} syntax errors in this file"
            raise Fault("limit-exceeded", message, fault.diagnostic.span)
        self._document.diagnostics.append(fault.diagnostic)

    def _add(self, statement: Statement, position: int) -> None:
        item: Item
        try:
            item = parse_statement(statement)
        except Fault as fault:
            if self._lacks_brace(statement, position):
                end = statement[-1].span
                fix = Fix(end._replace(start=end.end), " {")
                self._report(Fault("syntax-error", "this block needs a `{` to open it", end, fix=fix))
                self._spare -= 1
                item = salvaged_block(statement)
            else:
                self._report(fault)
                is_block = statement[-1].type == "OPEN_BRACE"
                item = salvaged_block(statement) if is_block else salvaged_field(statement)
        self._items.append(item)
        if isinstance(item, Block):
            if len(self._open) == MAX_BLOCK_DEPTH:
                raise Fault("limit-exceeded", f"blocks may nest {MAX_BLOCK_DEPTH} deep at most", item.span)
            self._open.append(item)

    def _lacks_brace(self, statement: Statement, position: int) -> bool:
        if self._spare <= 0 or position + 1 == len(self._statements) or statement[-1].type == "OPEN_BRACE":
            return False
        following = self._statements[position + 1][0]
        if following.type != "CLOSE_BRACE" and indent(following.span) > indent(statement[0].span):
            return True
        return following.type == "CLOSE_BRACE" and following.span.line == statement[0].span.line

    def _add_row(self, row: Row) -> None:
        table = next((item for item in self._items[:-4:-1] if not isinstance(item, Broken)), None)
        if not isinstance(table, Table) or not self._goes_on(table, row):
            if not is_rule(row):
                self._take_comment(row, next((n for n, cell in enumerate(row.cells) if _is_hash(cell)), 0))
                self._tables.append(start_table(row, self._document.diagnostics))
                self._items.append(self._tables[-1])
            return
        table.span = table.span.to(row.span)
        if is_rule(row) or _repeats(table.header, row) or not any(cell.text for cell in row.cells):
            return
        self._take_comment(row, len(table.columns))
        row.broken = len(row.cells) != len(table.columns)
        table.rows.append(row)

    def _goes_on(self, table: Table, row: Row) -> bool:
        """A blank line ends a table. But a row that is no header would then be misread, or lost."""
        text, last = self._document.source.text, self._items[-1]
        if _ONLY_COMMENTS.fullmatch(text, table.span.end, row.span.start):
            return True
        if table.span.end < last.span.start:
            # Only misread lines, which have had their error, stand between the two.
            return len(row.cells) == len(table.columns) and not _BLANK_LINE.search(
                text, table.span.end, row.span.start
            )
        if len(row.cells) != len(table.columns) or not any(_NO_KEY.search(cell.text) for cell in row.cells):
            return False
        message = "a blank line ends a table, so this row would start a new one"
        advice = "remove the blank line above it; a comment line can set rows apart"
        self._report(Fault("syntax-error", message, row.span, help=advice))
        return True

    def _take_comment(self, row: Row, columns: int) -> None:
        """A `#` is text in a cell, and starts a comment after the last one."""
        is_after_last_bar = row.span.text[-1] not in "|｜"
        if is_after_last_bar and 0 < columns < len(row.cells) and _is_hash(row.cells[columns]):
            self._document.comments.append(row.cells[columns].span.to(row.span))
            del row.cells[columns:]

    def _is_wrong_closer(self, statement: Statement) -> bool:
        is_bracket = len(statement) == 1 and statement[0].type in CLOSING
        return is_bracket and bool(self._open) and indent(statement[0].span) == indent(self._open[-1].span)

    def _close(self, brace: Span) -> None:
        is_spare = self._spare > 0 and self._open and indent(brace) > indent(self._open[-1].span)
        if is_spare or not self._open:
            self._spare -= 1
            self._report(Fault("syntax-error", "this `}` closes no block", brace, fix=Fix(brace, "")))
            return
        block = self._open.pop()
        block.span = block.span.to(brace)

    def _close_outdented(self, token: Token) -> None:
        while self._missing > 0 and self._open and token.span.line > self._open[-1].span.line:
            block = self._open[-1]
            if block.span.start in self._well_closed:
                return
            is_flat = bool(block.items) and indent(block.items[0].span) <= indent(block.span)
            is_flat = is_flat and block.items[0].span.line > block.span.line
            depth = indent(token.span) - indent(block.span)
            if is_flat or depth > 0 or (depth == 0 and token.type == "CLOSE_BRACE"):
                return
            self._close_unclosed(token.span.start)

    def _close_unclosed(self, end: int) -> None:
        block = self._open.pop()
        self._missing -= 1
        message = f"the block {quoted(block.span.text.rstrip('{'))} is never closed"
        self._report(Fault("syntax-error", message, block.span, help="add a `}` after its last line"))
        block.span = block.span._replace(end=end)


def _repeats(header: Row, row: Row) -> bool:
    """A long table may show its header again."""
    return len(row.cells) > 1 and [cell.text for cell in row.cells] == [cell.text for cell in header.cells]


def _is_hash(cell: Cell) -> bool:
    return cell.text.startswith(("#", "＃"))

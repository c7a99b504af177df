"""Cuts a file's tokens into statements, so that each can be parsed, or fail, by itself."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, pairwise

from playproof_dsl.diagnostics import Diagnostic, Fault, Fix, quoted
from playproof_dsl.grammar import lex
from playproof_dsl.limits import MAX_CELLS, MAX_TOKENS, MAX_VALUE_LENGTH
from playproof_dsl.mistakes import CLOSING, KEYWORDS, OPENING, too_long
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import Token, look_alikes
from playproof_dsl.tree import Document

Statement = list[Token]

_OPERATORS = (*KEYWORDS, "COMPARE", "SIGN", "TIMES", "POWER")


def statements(document: Document) -> Iterator[Statement]:
    """A field, a block's header with its `{`, a `use`, a lone `}` or a lone row. Comments go to `document`."""
    pending: Statement = []
    depth = 0
    for line in _lines(document):
        opens_pending = line[0].type == "OPEN_BRACE" and not _has_colon(pending)
        is_open = bool(pending) and (depth > 0 or pending[-1].type == "COMMA")
        if pending and not is_open and _goes_on_by_mistake(pending, line):
            document.diagnostics.append(_ends_with_its_line(pending[-1], line[0]))
        elif pending and not (opens_pending or (is_open and _continues(line))):
            yield _finished(pending, document)
            pending, depth = [], 0
        skipped_braces = 0
        last_close = max((n for n, token in enumerate(line) if token.type == "CLOSE_BRACE"), default=0)
        for position, token in enumerate(line):
            if (
                token.type == "OPEN_BRACE"
                and position
                and line[position - 1].type == "OPEN_BRACE"
                and not pending
            ):
                fix = Fix(token.span, "")
                document.diagnostics.append(
                    Diagnostic("syntax-error", "this `{` is one too many", token.span, fix=fix)
                )
                continue
            # Braces that open and close within a field's value open no block.
            if token.type == "OPEN_BRACE" and (
                skipped_braces or (position < last_close and _has_colon(pending))
            ):
                skipped_braces += 1
            elif token.type == "CLOSE_BRACE" and skipped_braces:
                skipped_braces -= 1
            elif token.type in ("OPEN_BRACE", "CLOSE_BRACE"):
                if token.type == "CLOSE_BRACE" and pending:
                    yield _finished(pending, document)
                yield [*pending, token] if token.type == "OPEN_BRACE" else [token]
                pending, depth = [], 0
                continue
            elif token.type in OPENING:
                depth += 1
            elif token.type in CLOSING and depth:
                depth -= 1
                if pending[-1].type == "COMMA":
                    pending.pop()
            pending.append(token)
    if pending:
        yield _finished(pending, document)


def _lines(document: Document) -> Iterator[list[Token]]:
    source = document.source
    if len(source.text) > MAX_VALUE_LENGTH:
        _refuse_long_lines(source)
    is_plain = source.text.isascii()
    line: list[Token] = []
    tokens = _within_limits(lex(source.text, lambda start, end: Span(source, start, end)))
    for token in chain(tokens, [Token("NEWLINE", "\n", Span(source, 0, 0))]):
        if token.type == "NEWLINE":
            if line:
                yield _as_row(line, document) or line
            line = []
            continue
        if not is_plain and not token.span.text.isascii():
            document.diagnostics.extend(look_alikes(token))
        if token.type == "COMMENT":
            document.comments.append(token.span)
            continue
        if token.type == "COLON" and line and line[-1].type in KEYWORDS:
            line[-1] = line[-1]._replace(type="NAME")
        line.append(token)


def _refuse_long_lines(source: Source) -> None:
    if source.text.count("\n") > MAX_TOKENS:
        raise _too_many_tokens(Span(source, 0, 0))
    for start, end in pairwise([*source.line_starts, len(source.text) + 1]):
        if end - start > MAX_VALUE_LENGTH + 1:
            raise too_long(Span(source, start, end - 1))


def _too_many_tokens(span: Span) -> Fault:
    message = f"a file may have {MAX_TOKENS:,} words, signs and lines at most"
    return Fault("limit-exceeded", message, span, help="split it")


def _within_limits(tokens: Iterator[Token]) -> Iterator[Token]:
    cells = 0
    for count, token in enumerate(tokens):
        if count == MAX_TOKENS:
            raise _too_many_tokens(token.span)
        if token.type == "ROW":
            cells += token.text.count("|") + token.text.count("｜")
        if cells > MAX_CELLS:
            message = f"a file may have {MAX_CELLS:,} cells at most"
            raise Fault("limit-exceeded", message, token.span, help="split it")
        if len(token.text) > MAX_VALUE_LENGTH and token.type == "STRING":
            raise too_long(token.span)
        yield token


def _as_row(line: list[Token], document: Document) -> list[Token] | None:
    """A row that lacks its first bar would otherwise split its table in two."""
    if line[-1].text != "|" or line[0].type == "ROW" or sum(token.text == "|" for token in line) < 2:
        return None
    first = line[0].span
    fix = Fix(first._replace(end=first.start), "| ")
    document.diagnostics.append(Diagnostic("syntax-error", "a table's row starts with `|`", first, fix=fix))
    span = first.to(line[-1].span)
    return [Token("ROW", span.text, span)]


def _continues(line: list[Token]) -> bool:
    """Whether a line can be the rest of a value. If it cannot, the comma or bracket above it is the fault."""
    if line[0].type in ("ROW", "CLOSE_BRACE") or line[0].text == "use":
        return False
    return not any(token.type in ("COLON", "OPEN_BRACE") for token in line)


def _goes_on_by_mistake(field: Statement, line: list[Token]) -> bool:
    """A line break beside an operator or after the colon. Read apart, each line would be an error."""
    has_operator = field[-1].type in _OPERATORS or line[0].type in ("AND", "OR")
    is_wrapped = field[-1].type == "COLON" and line[0].span.column > field[0].span.column
    return (has_operator or is_wrapped) and _has_colon(field) and _continues(line)


def _ends_with_its_line(last: Token, first: Token) -> Diagnostic:
    if last.type == "COLON":
        advice = "start it on this line; after a comma or an open bracket, it can go on in the next"
        return Diagnostic("syntax-error", "a value starts on the line of its key", last.span, help=advice)
    operator = last if last.type in _OPERATORS else first
    message = f"a field ends with its line, so {quoted(operator.text)} cannot join two lines"
    advice = "to go on in the next line, put the whole value in brackets"
    return Diagnostic("syntax-error", message, operator.span, help=advice)


def _has_colon(tokens: Statement) -> bool:
    return any(token.type == "COLON" for token in tokens)


def _finished(tokens: Statement, document: Document) -> Statement:
    if len(tokens) > 1 and tokens[-1].type == "COMMA":
        comma = tokens.pop().span
        document.diagnostics.append(
            Diagnostic(
                "syntax-error",
                "nothing follows this comma",
                comma,
                help="remove it, or add the item that is missing",
                fix=Fix(comma, "", safe=True),
            )
        )
    return tokens

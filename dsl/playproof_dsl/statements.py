"""Cuts a file's tokens into statements, so that each can be parsed, or fail, by itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise

from playproof_dsl.diagnostics import Diagnostic, Fault, Fix, quoted, too_long
from playproof_dsl.grammar import lex
from playproof_dsl.limits import MAX_CELLS, MAX_TOKENS, MAX_VALUE_LENGTH
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import CLOSING, KEYWORDS, OPENING, Token, has_look_alikes, look_alikes
from playproof_dsl.tree import Document

Statement = list[Token]

_QUOTED_DATA = re.compile(r'"[!#-\[\]-~]{1000,}+"')
_ITEM_STARTS = ("NAME", "NUMBER", "STRING")
_OPERATORS = (*KEYWORDS, "COMPARE", "SIGN", "TIMES", "POWER")


def statements(document: Document) -> Iterator[Statement]:
    """A field, a block's header with its `{`, a `use`, a lone `}` or a lone row. Comments go to `document`."""
    pending: Statement = []
    depth = 0
    for line in _lines(document):
        if pending and not _joins(pending, line, depth, document):
            yield _finished(pending, document)
            pending, depth = [], 0
        skipped_braces = 0
        last_close = next((n for n in range(len(line) - 1, 0, -1) if line[n].type == "CLOSE_BRACE"), 0)
        for position, token in enumerate(line):
            is_opening = token.type == "OPEN_BRACE"
            if is_opening and not pending and position and line[position - 1].type == "OPEN_BRACE":
                _report(document, "this `{` is one too many", token.span, Fix(token.span, ""))
                continue
            # Braces that open and close within a field's value open no block.
            if is_opening and (skipped_braces or (position < last_close and _has_colon(pending))):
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


def _joins(pending: Statement, line: list[Token], depth: int, document: Document) -> bool:
    """Whether a line is more of the statement above. Where that was meant but is not allowed, it is one error."""
    last = pending[-1]
    if line[0].type == "OPEN_BRACE":
        return not _has_colon(pending)
    if not _continues(line):
        return False
    if depth or last.type == "COMMA":
        return True
    if not _has_colon(pending):
        return False
    is_under = line[0].span.column > pending[0].span.column
    if last.type in _OPERATORS or line[0].type in ("AND", "OR") or (is_under and last.type == "COLON"):
        document.diagnostics.append(_ends_with_its_line(last, line[0]))
        return True
    if is_under and line[0].type in _ITEM_STARTS and any(token.type == "COMMA" for token in pending):
        end = last.span._replace(start=last.span.end)
        _report(document, "a list goes on in the next line only after a comma", last.span, Fix(end, ","))
        pending.append(Token("COMMA", ",", end))
        return True
    return False


def _report(document: Document, message: str, span: Span, fix: Fix) -> None:
    document.diagnostics.append(Diagnostic("syntax-error", message, span, fix=fix))


def _lines(document: Document) -> Iterator[list[Token]]:
    source = document.source
    if len(source.text) > MAX_VALUE_LENGTH:
        _refuse_long_lines(source)
    is_plain = not has_look_alikes(source.text)
    line: list[Token] = []
    tokens = _within_limits(lex(source.text, partial(Span, source)))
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
            line[-1].type = "NAME"
        line.append(token)


def _refuse_long_lines(source: Source) -> None:
    if source.text.count("\n") > MAX_TOKENS:
        raise _too_many_tokens(Span(source, 0, 0))
    for start, end in pairwise([*source.line_starts, len(source.text) + 1]):
        if end - start > MAX_VALUE_LENGTH + 1 and _is_too_long(source.text[start : end - 1]):
            raise too_long(Span(source, start, end - 1))


def _is_too_long(text: str) -> bool:
    """Data in quotes, such as a base64 image, does not count outside a table."""
    return text.lstrip().startswith(("|", "｜", "#")) or len(_QUOTED_DATA.sub("", text)) > MAX_VALUE_LENGTH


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
        if len(token.text) > MAX_VALUE_LENGTH and token.type == "STRING" and _is_too_long(token.text):
            raise too_long(token.span)
        yield token


def _as_row(line: list[Token], document: Document) -> list[Token] | None:
    """A row that lacks its first bar would otherwise split its table in two."""
    if line[-1].text != "|" or line[0].type == "ROW" or sum(token.text == "|" for token in line) < 2:
        return None
    first = line[0].span
    fix = Fix(first._replace(end=first.start), "| ")
    _report(document, "a table's row starts with `|`", first, fix)
    span = first.to(line[-1].span)
    return [Token("ROW", span.text, span)]


def _continues(line: list[Token]) -> bool:
    """Whether a line can be the rest of a value. If it cannot, the comma or bracket above it is the fault."""
    if line[0].type in ("ROW", "CLOSE_BRACE") or line[0].text == "use":
        return False
    return not any(token.type in ("COLON", "OPEN_BRACE") for token in line)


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

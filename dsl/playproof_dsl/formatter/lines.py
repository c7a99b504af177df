"""Cuts a file into lines of words, and decides each line's indentation and where spaces belong."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from playproof_dsl import literals
from playproof_dsl.formatter.tables import laid_out_rows
from playproof_dsl.grammar import lex
from playproof_dsl.source import Span
from playproof_dsl.tokens import CLOSING, OPENING, Token
from playproof_dsl.tree import Document
from playproof_dsl.width import display_width

INDENT = 2

_BRACES = ("OPEN_BRACE", "CLOSE_BRACE")
_JOINERS = ("DOT", "DOTS")
# A line with more words than this is no part of a hand-aligned column.
MAX_ALIGNED_WORDS = 24


@dataclass
class Piece:
    """Text with no optional space in it. `column` and `gap` say where the designer put it."""

    text: str
    column: int
    gap: int


@dataclass
class Line:
    """With neither pieces nor a comment, it is blank."""

    indent: int = 0
    pieces: list[Piece] = field(default_factory=list)
    comment: Piece | None = None
    # The field that this line continues, where the designer lined it up under that field's value.
    hangs_from: Line | None = None


def lines_of(document: Document) -> list[Line]:
    """At most one blank line stands between two others, and none next to the inside of a brace."""
    cutter = _Cutter(laid_out_rows(document))
    lines: list[Line] = []
    is_blank_wanted = is_blank_allowed = False
    for tokens in _token_lines(document):
        if not tokens:
            is_blank_wanted = True
            continue
        if is_blank_wanted and is_blank_allowed and tokens[0].type != "CLOSE_BRACE":
            lines.append(Line())
        lines.append(cutter.cut(tokens))
        code = [token for token in tokens if token.type != "COMMENT"]
        is_blank_wanted, is_blank_allowed = False, not code or code[-1].type != "OPEN_BRACE"
    return lines


def _token_lines(document: Document) -> Iterator[list[Token]]:
    line: list[Token] = []
    for token in lex(document.source.text + "\n", partial(Span, document.source)):
        if token.type == "NEWLINE":
            yield line
            line = []
        else:
            line.append(token)


class _Cutter:
    """Follows braces and brackets from line to line. The file has no syntax error."""

    def __init__(self, rows: dict[int, str]) -> None:
        self._rows = rows
        self._braces = 0
        self._brackets = 0
        self._in_value = False
        self._field_line = Line()

    def cut(self, tokens: list[Token]) -> Line:
        first = tokens[0]
        line = Line(INDENT * self._level(first))
        if first.type == "ROW":
            line.pieces.append(Piece(self._rows.get(first.span.line, first.text.strip()), 0, 0))
            return line
        if not self._in_value:
            self._field_line = line
        elif first.type not in CLOSING and self._starts_under_value(first):
            line.hangs_from = self._field_line
        previous = None
        for token in tokens:
            self._add(line, previous, token)
            previous = token
        if code := [token for token in tokens if token.type != "COMMENT"]:
            self._in_value = self._brackets > 0 or code[-1].type == "COMMA"
        return line

    def _starts_under_value(self, first: Token) -> bool:
        return any(value.column == _column(first.span) for value in self._field_line.pieces[1:2])

    def _level(self, first: Token) -> int:
        if first.type == "CLOSE_BRACE":
            return self._braces - 1
        closes_value = first.type in CLOSING and self._brackets == 1
        return self._braces + (self._in_value and not closes_value)

    def _add(self, line: Line, previous: Token | None, token: Token) -> None:
        gap = token.span.start - previous.span.end if previous else 0
        is_spaced = previous is None or self._is_spaced(previous, token, gap > 0)
        text = _reindented(token, line.indent) if "\n" in token.text else token.span.text.rstrip()
        if not is_spaced:
            line.pieces[-1].text += text
        elif token.type == "COMMENT":
            line.comment = Piece(text, _column(token.span), gap)
        else:
            column = _column(token.span) if len(line.pieces) <= MAX_ALIGNED_WORDS else 0
            line.pieces.append(Piece(text, column, gap))
        self._braces += (token.type == "OPEN_BRACE") - (token.type == "CLOSE_BRACE")
        self._brackets += (token.type in OPENING) - (token.type in CLOSING)
        self._in_value = token.type == "COLON" or (self._in_value and token.type not in _BRACES)

    def _is_spaced(self, left: Token, right: Token, was_spaced: bool) -> bool:
        """Inside one item of a value no space is added or removed: `meta` passes formulas on as written."""
        if self._brackets or (left.type, right.type) == _BRACES:
            return was_spaced
        if right.type in ("COLON", "COMMA"):
            return False
        if left.type in ("COLON", "COMMA", *_BRACES) or right.type in ("COMMENT", *_BRACES):
            return True
        return was_spaced if self._in_value else left.type not in _JOINERS and right.type not in _JOINERS


def _column(span: Span) -> int:
    source = span.source
    return display_width(source.text[source.line_starts[span.line - 1] : span.start].expandtabs(4))


def _reindented(token: Token, indent: int) -> str:
    """Long text moves with its field, unless that would change it."""
    span = token.span
    line = span.source.line_text(span.line)
    if line[: len(line) - len(line.lstrip())] == " " * indent:
        return token.text
    first, body = token.text[:-3].split("\n", 1)
    closes_alone = not body.rpartition("\n")[2].strip()
    body = textwrap.indent(textwrap.dedent(body), " " * (indent + INDENT))
    moved = f'{first}\n{body}{" " * indent if closes_alone else ""}"""'
    return moved if literals.text(moved, span).text == literals.text(token.text, span).text else token.text

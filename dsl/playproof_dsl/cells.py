"""Rows and cells: cutting a row at its bars, and reading a cell once its field's type is known."""

from __future__ import annotations

import re
from collections.abc import Iterator

from playproof_dsl import literals
from playproof_dsl.diagnostics import Diagnostic, Fault, quoted, too_long
from playproof_dsl.grammar import comma_between_digits, lex, parse_items
from playproof_dsl.limits import MAX_BLOCK_DEPTH, MAX_VALUE_LENGTH
from playproof_dsl.source import Span
from playproof_dsl.tokens import INVISIBLE, Token, character_name, clean, is_bare_id, look_alikes
from playproof_dsl.tree import Cell, Dotted, Row, Value, Word

_BAR = re.compile(r"(?<!\\)\|")
_STRING = r'"(?:[^"\\]|\\["\\n])*+"'
_WHOLE_STRING = re.compile(_STRING)
_TWO_STRINGS = re.compile(rf"{_STRING}(?:[\s;]*+{_STRING})+")
_LIST_ITEM = re.compile(
    rf"\s*+(?:{_STRING}|[“”„＂][^“”„＂]*+[“”＂])?(?:[^,，、\n(\[]|\([^()]*+\)|\[[^\[\]]*+\]|[(\[]|(?<=\d),(?=\d))*+"
)
_CURLY_STRING = re.compile(r'["“”„＂][^"“”„＂]*["“”＂]')
_COMMA_IN_NUMBER = re.compile(r"(?<=[0-9]),(?=[0-9])")
_SIMPLE_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?(?:%|s|min|h|m|m/s|/h)?")
_NO_VALUE = re.compile(r"n/a|[-–—?]+|\.{3}|…", re.IGNORECASE)
_CLOCK = re.compile(r"[0-9]+:[0-9]+:[0-9]+")


def split_row(token: Token) -> Row:
    source, text, offset = token.span.source, token.text.rstrip(), token.span.start
    if text.lstrip().startswith("｜"):
        text = text.replace("｜", "|")
    first = len(text) - len(text.lstrip())
    position = first + text.startswith("|", first)
    pieces = _BAR.split(text[position:]) if "\\" in text else text[position:].split("|")
    position += offset
    cells = []
    for piece in pieces if pieces[-1] else pieces[:-1]:
        raw = piece.strip()
        start = position + (piece.index(raw) if raw else min(1, len(piece)))
        cells.append(Cell(raw.replace("\\|", "|"), Span(source, start, start + len(raw))))
        position += len(piece) + 1
    return Row(cells, Span(source, offset + first, offset + len(text)))


def is_rule(row: Row) -> bool:
    """Markdown's `|---|---|`."""
    return all(re.fullmatch(r":?-+:?", cell.text) for cell in row.cells)


def cell_text(cell: Cell) -> str:
    """A cell as text. Quotes around all of it are optional, and allow escapes."""
    if cell.text.startswith('"') and _WHOLE_STRING.fullmatch(cell.text):
        return literals.text(cell.text, cell.span).text
    return clean(cell.text)


def cell_prose(cell: Cell) -> str:
    """A cell in a field of text. A sheet has quoting of its own, so quotation marks in its cells are speech."""
    is_literal = cell.span.cell is None or cell.text == '""' or re.search(r'\\["\\n]', cell.text)
    return cell_text(cell) if is_literal else clean(cell.text)


def visible(cell: Cell, warnings: list[Diagnostic]) -> str:
    """The text of a cell that holds ids, less the invisible characters that come with pasted text."""
    if cell.text.isascii() or (found := INVISIBLE.search(cell.text)) is None:
        return cell.text
    text = INVISIBLE.sub("", cell.text).strip()
    message = (
        f"{quoted(text)} holds an invisible character, {character_name(found[0])}, and is read without it"
    )
    warnings.append(possible_misread(message, cell.span, "delete it, or type the cell again"))
    return text


def possible_misread(message: str, span: Span, help: str) -> Diagnostic:
    return Diagnostic("possible-misread", message, span, "warning", help=help)


def as_key(header: str) -> str:
    """`Needs Quality` is `needs_quality`."""
    return "_".join(header.lower().split())


def cell_key(cell: Cell) -> tuple[Word, ...]:
    """A header as a dotted key. Case and spaces do not count, except in the keys of `meta`."""
    if '"' in cell.text:
        key = cell_value(cell, [])
        if not isinstance(key, (Word, Dotted)):
            raise Fault("syntax-error", f"{quoted(cell.text)} is not a field's name", cell.span)
        return key.words if isinstance(key, Dotted) else (key,)
    words: list[Word] = []
    for part in re.finditer(r"[^.\s](?:[^.]*[^.\s])?", cell.text):
        text = clean(INVISIBLE.sub("", part[0]))
        if not any(word.text == "meta" for word in words):
            text = as_key(text)
        words.append(Word(text, False, _within(cell, *part.span())))
    if not words:
        raise Fault(
            "syntax-error", "this column has no name", cell.span, help="name the field, or remove the column"
        )
    if len(words) > MAX_BLOCK_DEPTH:
        raise Fault("limit-exceeded", f"a name may have {MAX_BLOCK_DEPTH} parts at most", cell.span)
    return tuple(words)


def cell_items(cell: Cell, warnings: list[Diagnostic]) -> Iterator[Cell | Word]:
    """A cell as a list: cut at line breaks, and at the commas outside quotes, brackets and numbers."""
    text, position = cell.text, 0
    while position <= len(text):
        match = _LIST_ITEM.match(text, position)
        assert match is not None
        raw = match[0].strip()
        if not raw:
            comma = _within(cell, max(position - 1, 0), max(position, 1))
            raise Fault(
                "syntax-error", "an item is missing beside this comma", comma, help="remove the comma"
            )
        start = position + match[0].index(raw)
        item = Cell(raw, _within(cell, start, start + len(raw)), cell.respell)
        if not raw.isascii() and _CURLY_STRING.fullmatch(raw):
            warnings.extend(look_alikes(Token("STRING", raw, item.span)) if _is_exact(item) else ())
            yield literals.text(raw, item.span)
        elif item.span.cell is not None and _WHOLE_STRING.fullmatch(raw):
            yield literals.text(raw, item.span)
        else:
            if '"' in raw:
                _refuse_stray_quotes(item)
            yield item
        position = match.end() + 1


def _refuse_stray_quotes(item: Cell) -> None:
    """Text in a cell needs no quotes, so these mistakes would otherwise become part of the text."""
    if _TWO_STRINGS.fullmatch(item.text):
        raise Fault("syntax-error", "a comma is missing between these texts", item.span, help="add it")
    rest = _WHOLE_STRING.sub("", item.text)
    if rest.count('"') == 1 and '"' in (item.text[0], item.text[-1]) and not re.search(r'[0-9]"$', rest):
        advice = "put a quote at both ends of the item, or at neither"
        raise Fault("syntax-error", "this item has a quote at one end only", item.span, help=advice)


def cell_value(cell: Cell, warnings: list[Diagnostic], is_whole: bool = False) -> Value:
    """A cell read as if it stood after a field's colon. `is_whole` says that the field takes no fractions."""
    if len(cell.text) > MAX_VALUE_LENGTH:
        raise too_long(cell.span)
    if is_bare_id(cell.text):
        return Word(clean(cell.text), False, cell.span)
    text = cell.respell(cell, is_whole) if cell.respell else cell.text
    if _NO_VALUE.fullmatch(text):
        raise placeholder(cell)
    if _SIMPLE_NUMBER.fullmatch(text):
        return literals.number(text, cell.span)
    if _CLOCK.fullmatch(text):
        return literals.clock(text, cell.span)
    is_exact = text == cell.text and _is_exact(cell)
    tokens = list(lex(text, lambda start, end: _within(cell, start, end) if is_exact else cell.span))
    if is_exact and not text.isascii():
        warnings.extend(warning for token in tokens for warning in look_alikes(token))
    tokens = [token for token in tokens if token.type != "NEWLINE"]
    if not tokens:
        raise Fault("syntax-error", "this cell holds no value", cell.span)
    if is_exact and '"' not in text and (comma := _COMMA_IN_NUMBER.search(text)):
        raise comma_between_digits(_within(cell, *comma.span()))
    return parse_items(tokens)


def placeholder(cell: Cell) -> Fault:
    message = f"{quoted(cell.text)} is a placeholder for a missing value, which this field does not take"
    return Fault("wrong-type", message, cell.span, help="fill in the value, or leave the cell empty")


def _is_exact(cell: Cell) -> bool:
    """Whether the cell stands in a `.play` file just as its text has it. Only then can a fix replace a part."""
    return cell.span.cell is None and cell.span.text == cell.text


def _within(cell: Cell, start: int, end: int) -> Span:
    span = cell.span
    if span.end - span.start != len(cell.text):
        return span
    return Span(span.source, span.start + start, span.start + end, span.cell, span.pointer)

"""Syntax errors in a designer's words. Lark's own messages are never shown."""

from collections.abc import Collection, Iterator, Sequence

from playproof_dsl.diagnostics import Fault, Fix, counted, quoted
from playproof_dsl.source import Span
from playproof_dsl.tokens import CLOSING, CURLY_QUOTES, KEYWORDS, OPENING, Token, character_name
from playproof_dsl.tree import Table

ONLY_WRITTEN_NUMBERS = "write a number, or a range such as `2..30`; a constant or a formula cannot stand here"

# For signs that are usual in other languages.
_ADVICE_FOR_SIGN = {
    "=": "a field is written `key: value`, and a comparison `a == b`",
    ";": "end a field with the line, and separate the items of a list with commas",
    "'": 'text goes in double quotes: "…"',
    "&": "write `and`",
    "|": "write `or`; a table's row starts its line with `|`",
    "!": "write `not`",
    "/": "a comment starts with `#`",
    ":": "each field needs a line of its own, and text with a colon needs quotes",
    "%": "a percent sign follows its number, as in `40%`",
    "<": "compare two values at a time, and join comparisons with `and`",
    ">": "compare two values at a time, and join comparisons with `and`",
    "{": "a block is written `kind id { … }`, with no colon; a list needs no braces",
}


def no_meaning(key: Span, rest: Span) -> Fault:
    """A line that starts like a field or a block and is neither."""
    return Fault(
        "syntax-error",
        f"{quoted(key.text)} needs a `:` before its value, or a `{{` to open a block",
        key.to(rest),
        help=f"write `{key.text}: …` or `{key.text} … {{ … }}`",
    )


def ragged_rows(table: Table) -> Iterator[Fault]:
    """Where the rows agree with each other, the header is the one mistake."""
    widths, columns = {len(row.cells) for row in table.rows}, len(table.columns)
    advice = "a bar inside a cell is written `\\|`, and a new table needs a blank line above it"
    if len(table.rows) > 1 and len(widths) == 1 and columns not in widths:
        message = f"this header has {counted(columns, 'cell')}, and each of its rows has {widths.pop()}"
        yield Fault("ragged-row", message, table.header.span, help="give each column one header")
        return
    for row in table.rows:
        if row.broken:
            message = f"this row has {counted(len(row.cells), 'cell')}, and its header has {columns}"
            yield Fault("ragged-row", message, row.span, help=advice)


def unexpected(tokens: Sequence[Token], position: int, expected: Collection[str], in_cell: bool) -> Fault:
    """The parser stopped at `tokens[position]`, or at the end, where it could have taken `expected`."""
    for token in tokens:
        if token.type == "OPEN_TEXT":
            opening = token.span._replace(end=token.span.start + 3)
            return Fault("syntax-error", "this long text is never closed", opening, help='end it with `"""`')
        if token.type == "STRAY" and token.text in f'"{CURLY_QUOTES}':
            advice = 'close it with `"`; text of several lines goes between `"""`'
            return Fault("syntax-error", "a quote on this line is never closed", token.span, help=advice)
    in_value = in_cell or any(token.type == "COLON" for token in tokens[:position])
    if position == len(tokens):
        return _ends_early(tokens, expected, in_value)
    token = tokens[position]
    if token.text == "=" and not in_value:
        fix = Fix(token.span._replace(start=tokens[position - 1].span.end), ":") if position else None
        return Fault("syntax-error", "a field is written with `:`, not `=`", token.span, fix=fix)
    if not in_value and tokens[-1].type == "OPEN_BRACE" and (fault := _in_header(tokens, position)):
        return fault
    if capitals := next((each for each in tokens[:position] if each.text in ("AND", "OR", "NOT")), None):
        fix = Fix(capitals.span, capitals.text.lower())
        return Fault("syntax-error", f"`{capitals.text}` is written in lower case", capitals.span, fix=fix)
    if position and not in_value and token.type not in ("STRAY", "COLON") and tokens[-1].type != "OPEN_BRACE":
        return _ends_early(tokens, expected, in_value)
    shown = quoted(token.text) if token.text.isprintable() else character_name(token.text[0])
    if position == 0 and not in_cell:
        advice = _ADVICE_FOR_SIGN.get(
            token.text[0], "a line holds a field, a block, a table's row or a `use`"
        )
        return Fault("syntax-error", f"a line cannot start with {shown}", token.span, help=advice)
    if token.type == "COLON" and not in_value:
        return Fault(
            "syntax-error", "a key is one word", tokens[0].span.to(token.span), help="join words with `_`"
        )
    if "NUMBER" in expected and "COMMA" not in expected and in_value and token.type != "STRAY":
        message = f"a value is missing before {shown}"
    else:
        message = f"{shown} does not belong here"
    advice = "remove it" if in_cell else 'remove it, or put the text in quotes: "…"'
    return Fault("syntax-error", message, token.span, help=_ADVICE_FOR_SIGN.get(token.text[0], advice))


def _in_header(tokens: Sequence[Token], position: int) -> Fault | None:
    token, types = tokens[position], {token.type for token in tokens}
    if token.type in KEYWORDS:
        advice = f'as an id, it goes in quotes: `"{token.text}"`'
        return Fault(
            "syntax-error", f"{quoted(token.text)} is a word of the language", token.span, help=advice
        )
    if position and "COLON" not in types and "DOTS" in types:
        message = "a curve runs between two written numbers"
        return Fault("syntax-error", message, token.span, help=ONLY_WRITTEN_NUMBERS)
    if position and "COLON" not in types and token.type in ("SIGN", "TIMES", "POWER", "CALL", "OPEN_ROUND"):
        advice = (
            "a header takes no constant or formula; a range is `2..30`, and an id with signs goes in quotes"
        )
        return Fault(
            "syntax-error", f"{quoted(token.text)} does not belong in a header", token.span, help=advice
        )
    return None


def _ends_early(tokens: Sequence[Token], expected: Collection[str], in_value: bool) -> Fault:
    first, last = tokens[0], tokens[-1]
    if not in_value:
        if first.text == "use":
            return Fault(
                "syntax-error", "`use` needs one path in quotes", first.span, help='write `use "file.play"`'
            )
        length = 1
        while length + 1 < len(tokens) and tokens[length].type == "DOT":
            length += 2
        return no_meaning(first.span.to(tokens[length - 1].span), last.span)
    if unclosed := _open_brackets(tokens):
        closing = "]" if unclosed[-1].type == "OPEN_SQUARE" else ")"
        return Fault(
            "syntax-error", "this bracket is never closed", unclosed[-1].span, help=f"add `{closing}`"
        )
    if last.type == "COLON":
        message = f"{quoted(first.span.to(last.span).text[:-1])} has no value"
        return Fault(
            "syntax-error", message, first.span.to(last.span), help="give it one on this line, or remove it"
        )
    wanted = "a value" if "NUMBER" in expected else "a name"
    advice = "to go on in the next line, put the whole value in brackets"
    return Fault("syntax-error", f"{wanted} is missing after {quoted(last.text)}", last.span, help=advice)


def _open_brackets(tokens: Sequence[Token]) -> list[Token]:
    stack: list[Token] = []
    for token in tokens:
        if token.type in OPENING:
            stack.append(token)
        elif token.type in CLOSING and stack:
            stack.pop()
    return stack

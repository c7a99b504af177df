"""Lark at work: lexing, and the tree of one statement or value."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Transformer, UnexpectedToken, v_args

from playproof_dsl import literals, tree
from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_BLOCK_DEPTH, MAX_VALUE_DEPTH
from playproof_dsl.source import Span
from playproof_dsl.syntax_errors import no_meaning, unexpected
from playproof_dsl.tokens import Token, unmask
from playproof_dsl.tree import Value, Word

_KEPT_AS_WRITTEN = ("STRING", "ROW")


@cache
def _lark() -> Lark:
    """Built in each process. Lark's cache would save little, and is a pickle, which runs code when it is read."""
    starts = ["statement", "items", "between"]
    return Lark.open(
        "grammar.lark", __file__, parser="lalr", lexer="basic", start=starts, transformer=_Builder()
    )


def lex(text: str, span_of: Callable[[int, int], Span]) -> Iterator[Token]:
    """Every character but spaces lands in some token, so this never fails."""
    # `Lark.lex` would build a new lexer for each call.
    parser: Any = _lark().parse_interactive(unmask(text), "between")
    for token in parser.lexer_thread.lex(parser.parser_state):
        start, end = token.start_pos, token.end_pos
        yield Token(
            token.type,
            text[start:end] if token.type in _KEPT_AS_WRITTEN else token.value,
            span_of(start, end),
        )


def parse_statement(tokens: Sequence[Token]) -> tree.Field | tree.Block | tree.Use:
    statement: tree.Field | tree.Block | tree.Use = _parse(tokens, "statement")
    if isinstance(statement, tree.Field):
        _limit_depth(statement.value, len(tokens))
    return statement


def parse_items(tokens: Sequence[Token]) -> Value:
    value = _single(_parse(tokens, "items"))
    _limit_depth(value, len(tokens))
    return value


def _parse(tokens: Sequence[Token], start: str) -> Any:
    parser: Any = _lark().parse_interactive(start=start)
    try:
        for token in tokens:
            parser.feed_token(token)
        return parser.feed_eof()
    except UnexpectedToken as error:
        position = next((n for n, token in enumerate(tokens) if token is error.token), len(tokens))
        raise unexpected(tokens, position, error.expected, in_cell=start == "items") from None


def _limit_depth(value: Value, token_count: int) -> None:
    layer: Sequence[Value] = [value] if token_count > MAX_VALUE_DEPTH else []
    for _ in range(MAX_VALUE_DEPTH):
        if not (layer := [part for member in layer for part in tree.parts_of(member)]):
            return
    raise Fault("limit-exceeded", f"a value may nest {MAX_VALUE_DEPTH} operations at most", value.span)


def _single(items: tree.Items) -> Value:
    return items.parts[0] if len(items.parts) == 1 else items


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method for each rule of the grammar."""

    def field(self, key: tuple[Word, ...], _: Token, items: tree.Items) -> tree.Field:
        return tree.Field(key, _single(items), key[0].span.to(items.span))

    def plain_field(self, key: tuple[Word, ...], _: Token, value: Value) -> tree.Field:
        return tree.Field(key, value, key[0].span.to(value.span))

    def opener(self, kind: tuple[Word, ...], *rest: Any) -> tree.Block:
        *labels, brace = rest
        if len(labels) > 2 or (len(labels) == 2 and not getattr(labels[1], "quoted", False)):
            raise Fault(
                "syntax-error",
                "a block starts with its kind, one id and a title in quotes",
                labels[1].span.to(labels[-1].span),
                help='an id has no spaces unless it is quoted: `kind my_id "My title" {`',
            )
        block_id, title = [*labels, None, None][:2]
        return tree.Block(kind, block_id, title, [], kind[0].span.to(brace.span))

    def use(self, key: tuple[Word, ...], path: Token) -> tree.Use:
        if [word.text for word in key] != ["use"]:
            raise no_meaning(key[0].span.to(key[-1].span), path.span)
        # A backslash in a path is Windows's separator, not an escape.
        written = path.text.replace("\\\\", "/").replace("\\", "/")
        return tree.Use(literals.text(written, path.span), key[0].span.to(path.span))

    def path(self, *parts: Any) -> tuple[Word, ...]:
        if len(parts) > MAX_BLOCK_DEPTH * 2:
            raise Fault("limit-exceeded", f"a name may have {MAX_BLOCK_DEPTH} parts at most", parts[0].span)
        return parts[::2]

    def dotted(self, *parts: Any) -> tree.Dotted:
        return tree.Dotted(self.path(*parts), parts[0].span.to(parts[-1].span))

    def name(self, token: Token) -> Word:
        return literals.name(token.text, token.span)

    def text(self, token: Token) -> Word:
        return literals.text(token.text, token.span)

    def number(self, token: Token) -> tree.Number:
        return literals.number(token.text, token.span)

    def clock(self, token: Token) -> Value:
        return literals.clock(token.text, token.span)

    def range(self, low: Value, _: Token, high: Value) -> tree.Range:
        return tree.Range(low, high, low.span.to(high.span))

    def items(self, *parts: Any) -> tree.Items:
        for comma in parts[1::2]:
            text, start, end = comma.span.source.text, comma.span.start, comma.span.end
            if (
                comma.span.cell is None
                and text[start - 1 : start].isdigit()
                and text[end : end + 1].isdigit()
            ):
                raise comma_between_digits(comma.span)
        return tree.Items(parts[::2], parts[0].span.to(parts[-1].span))

    def logic(self, *parts: Any) -> tree.Operation:
        first, *others = parts[1::2]
        if mixed := [token for token in others if token.text != first.text]:
            raise Fault(
                "mixed-and-or",
                "`and` and `or` are mixed here, which can be read in two ways",
                mixed[0].span,
                help="add brackets: `(a and b) or c`, or `a and (b or c)`",
            )
        return tree.Operation(first.text, parts[::2], parts[0].span.to(parts[-1].span))

    def unary(self, operator: Token, operand: Value) -> tree.Operation:
        return tree.Operation(operator.text, (operand,), operator.span.to(operand.span))

    def binary(self, left: Value, operator: Token, right: Value) -> tree.Operation:
        return tree.Operation(operator.text, (left, right), left.span.to(right.span))

    def phrase(self, *parts: Value) -> tree.Phrase | tree.AtLeast:
        span = parts[0].span.to(parts[-1].span)
        match parts:
            case (count, Word("of", False), tree.Items(items)) | (count, tree.Call(Word("of"), items)):
                return tree.AtLeast(count, items, span)
        return tree.Phrase(parts, span)

    def call(self, start: Token, items: tree.Items | None, end: Token) -> tree.Call:
        function = Word(start.text[:-1], False, start.span._replace(end=start.span.end - 1))
        return tree.Call(function, items.parts if items else (), start.span.to(end.span))

    def group(self, start: Token, items: tree.Items, end: Token) -> Value:
        return replace(_single(items), span=start.span.to(end.span))

    def list(self, start: Token, items: tree.Items | None, end: Token) -> tree.Items:
        return tree.Items(items.parts if items else (), start.span.to(end.span))


def comma_between_digits(comma: Span) -> Fault:
    text = comma.source.text
    start, end = comma.start, comma.end
    while text[start - 1 : start].isdigit():
        start -= 1
    while text[end : end + 1].isdigit():
        end += 1
    left, right = text[start : comma.start][-12:], text[comma.end : end][:12]
    return Fault(
        "ambiguous-number",
        f"a comma between digits is unclear: did you mean `{left}{right}`, `{left}.{right}` or `{left}, {right}`?",
        comma._replace(start=start, end=end),
        help="numbers take a decimal point and no thousands separator; a list has a space after each comma",
    )

"""Lark at work: lexing, and the tree of one statement or value."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, UnexpectedToken
from lark.lexer import Lexer

from playproof_dsl import literals, tree
from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_BLOCK_DEPTH, MAX_VALUE_DEPTH
from playproof_dsl.mistakes import no_meaning, unexpected
from playproof_dsl.source import Span
from playproof_dsl.tokens import Token, unmask
from playproof_dsl.tree import Value, Word

_KEPT_AS_WRITTEN = ("STRING", "ROW")
_LONGEST_REMEMBERED = 40

# A rule's builder, and where its parts are among the tokens and the results of the earlier steps.
_Step = tuple[Callable[..., Any], tuple[int, ...]]


class _Slot(NamedTuple):
    """What Lark is fed in place of a token."""

    type: str
    position: int


class _Misfit(NamedTuple):
    position: int
    expected: Collection[str]


def lex(text: str, span_of: Callable[[int, int], Span]) -> Iterator[Token]:
    """Every character but spaces lands in some token, so this never fails."""
    for match in _terminals().finditer(unmask(text)):
        kind = match.lastgroup or ""
        start, end = match.span(kind)
        yield Token(kind, text[start:end] if kind in _KEPT_AS_WRITTEN else match[kind], span_of(start, end))


def parse_statement(tokens: Sequence[Token]) -> tree.Field | tree.Block | tree.Use:
    statement: tree.Field | tree.Block | tree.Use = _parse(tokens, "statement")
    if isinstance(statement, tree.Field):
        _limit_depth(statement.value, len(tokens))
    return statement


def parse_items(tokens: Sequence[Token]) -> Value:
    value = _single(_parse(tokens, "items"))
    _limit_depth(value, len(tokens))
    return value


@cache
def _lark() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    starts = ["statement", "items", "between"]
    return Lark(grammar, parser="lalr", lexer=_FedByHand, start=starts)


@cache
def _terminals() -> re.Pattern[str]:
    """The grammar's terminals as one pattern, which is three times as fast as Lark's lexer."""
    terminals = sorted(_lark().terminals, key=lambda terminal: -terminal.priority)
    groups = {each.name: f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in terminals}
    del groups["SPACE"]
    # A row takes its own indentation. Any other token steps over the spaces before it, and never starts with one.
    row = groups.pop("ROW")
    return re.compile(f"{row}|[ \t]*+(?:{'|'.join(groups.values())})")


class _FedByHand(Lexer):
    """The parser is given its tokens, so Lark need not spend start-up time on a lexer."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: Any) -> Iterator[Any]:
        return iter(())


def _parse(tokens: Sequence[Token], start: str) -> Any:
    """Content repeats a few shapes of statement, so Lark parses each shape once and its steps are replayed."""
    shape = tuple([token.type for token in tokens])
    steps = (_remembered_steps if len(shape) <= _LONGEST_REMEMBERED else _steps)(shape, start)
    if isinstance(steps, _Misfit):
        raise unexpected(tokens, steps.position, steps.expected, in_cell=start == "items")
    results: list[Any] = [None, *tokens]
    for build, parts in steps:
        results.append(build(*[results[part] for part in parts]))
    return results[-1]


def _steps(shape: tuple[str, ...], start: str) -> list[_Step] | _Misfit:
    parser: Any = _lark().parse_interactive(start=start)
    position = 0
    try:
        for position, kind in enumerate(shape):
            parser.feed_token(_Slot(kind, position + 1))
        position = len(shape)
        rules = list(parser.feed_eof().iter_subtrees())
    except UnexpectedToken as error:
        return _Misfit(position, error.expected)
    places = {id(rule): place for place, rule in enumerate(rules, len(shape) + 1)}

    def place_of(part: Any) -> int:
        return 0 if part is None else part.position if isinstance(part, _Slot) else places[id(part)]

    return [(getattr(_BUILDER, rule.data), tuple(map(place_of, rule.children))) for rule in rules]


_remembered_steps = lru_cache(maxsize=2000)(_steps)


def _limit_depth(value: Value, token_count: int) -> None:
    layer: Sequence[Value] = [value] if token_count > MAX_VALUE_DEPTH else []
    for _ in range(MAX_VALUE_DEPTH):
        if not (layer := [part for member in layer for part in tree.parts_of(member)]):
            return
    raise Fault("limit-exceeded", f"a value may nest {MAX_VALUE_DEPTH} operations at most", value.span)


def _single(items: tree.Items) -> Value:
    return items.parts[0] if len(items.parts) == 1 else items


class _Builder:
    """One method for each rule of the grammar."""

    def field(self, key: tuple[Word, ...], _: Token, items: tree.Items) -> tree.Field:
        return tree.Field(key, _single(items), key[0].span.to(items.span))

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

    def named(self, words: tuple[Word, ...]) -> Value:
        return words[0] if len(words) == 1 else tree.Dotted(words, words[0].span.to(words[-1].span))

    def name(self, token: Token) -> Word:
        return literals.name(token.text, token.span)

    def text(self, token: Token) -> Word:
        return literals.text(token.text, token.span)

    def number(self, token: Token) -> Value:
        return (literals.clock if token.type == "CLOCK" else literals.number)(token.text, token.span)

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


_BUILDER = _Builder()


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

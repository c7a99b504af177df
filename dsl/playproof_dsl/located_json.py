"""JSON with the place of every value, which the standard parser does not keep.

The mistakes that language models make are named one by one, and reading goes on after those that are plain.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from playproof_dsl.diagnostics import Diagnostic, Fault, Fix, Related, quoted
from playproof_dsl.json_patch import pointer_into
from playproof_dsl.limits import MAX_DIGITS, MAX_ITEMS, MAX_SYNTAX_ERRORS
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import clean

MAX_DEPTH = 24

_TOKEN = re.compile(
    r"""[ \t\n]*+(?:
      (?P<text>"(?:[^"\\\n]++|\\.)*+")
    | (?P<number>-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][+-]?[0-9]++)?(?![\w.%]))
    | (?P<sign>[\[\]{}:,])
    | (?P<comment>//.*|/\*(?:[\s\S]*?\*/|[\s\S]*))
    | (?P<word>[\w.%+-]++)
    | (?P<other>[\s\S])
    | (?P<end>))""",
    re.VERBOSE,
)
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*\n", re.MULTILINE)
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_CONSTANTS = {"true": True, "false": False, "null": None}
_STRAYS = {
    '"': "this text does not end on its line; a line break inside text is written `\\n`",
    "'": "JSON puts text in double quotes",
    **dict.fromkeys("“”„", "this is a curly quote; JSON needs straight ones"),
    "\u00a0": "this is a non-breaking space; JSON needs ordinary ones",
}


@dataclass(slots=True)
class Located:
    """`plain` is the value as Python holds it, with a Decimal for a fraction. `parts` are by key or index.

    A broken value has had its error reported.
    """

    plain: Any
    span: Span
    key: Span
    parts: dict[Any, Located] = field(default_factory=dict)
    is_broken: bool = False

    def holding(self, value: Any) -> Located:
        """Another value at this place. The parts of a list or a dict are Located."""
        if isinstance(value, dict):
            return Located({key: part.plain for key, part in value.items()}, self.span, self.key, value)
        if isinstance(value, list):
            return Located([part.plain for part in value], self.span, self.key, dict(enumerate(value)))
        return Located(value, self.span, self.key)

    def as_broken(self) -> Located:
        return replace(self, is_broken=True)

    def copied(self, span: Span | None = None) -> Located:
        parts = {step: part.copied(span) for step, part in self.parts.items()}
        return Located(self.plain, span or self.span, span or self.key, parts, self.is_broken)

    def unpacked(self) -> Located:
        """The JSON that this text holds. All its parts have this text's place."""
        mistakes: list[Diagnostic] = []
        try:
            inner = read_json(Source("", self.plain), mistakes)
        except Fault as fault:
            mistakes.append(fault.diagnostic)
        if mistakes:
            message = f"this text must hold a JSON object, but {mistakes[0].message}"
            raise Fault("invalid-json", message, self.span, help="write the object itself, or an empty text")
        return inner.copied(self.span)


def read_json(source: Source, diagnostics: list[Diagnostic]) -> Located:
    """Raises a Fault where reading cannot go on."""
    return _Parser(source, diagnostics).document()


def plain_value(source: Source) -> Any:
    """For a quick look. It passes over comments and trailing commas, which other programs' settings often have."""
    try:
        return json.loads(source.text)
    except (ValueError, RecursionError):
        return read_json(source, []).plain


class _Parser:
    def __init__(self, source: Source, diagnostics: list[Diagnostic]) -> None:
        self._source, self._diagnostics = source, diagnostics
        self._size = 0
        self._tokens = self._lex(*self._inside_fences())
        self._advance()

    def _inside_fences(self) -> tuple[int, int]:
        text = self._source.text
        opening = None if text.lstrip().startswith(("{", "[")) else _FENCE.search(text)
        if opening is None:
            return 0, len(text)
        closing = text.rfind("```", opening.end())
        end = closing if closing >= 0 else len(text)
        self._report(
            "the JSON is wrapped in a Markdown code fence, as language models often leave it",
            Span(self._source, opening.start(), opening.end() - 1),
            "remove the lines with ``` and all outside them",
        )
        return opening.end(), end

    def _lex(self, start: int, end: int) -> Iterator[tuple[str, str, int]]:
        for match in _TOKEN.finditer(self._source.text, start, end):
            kind = str(match.lastgroup)
            if kind == "comment":
                self._report("JSON has no comments", Span(self._source, *match.span(kind)), "remove it")
            else:
                yield kind, match[kind], match.start() if kind == "end" else match.start(kind)

    def _advance(self) -> None:
        self._kind, self._text, self._start = next(self._tokens)

    def _here(self, pointer: str) -> Span:
        return Span(self._source, self._start, self._start + len(self._text), None, pointer)

    def _report(self, message: str, span: Span, help: str, fix: Fix | None = None) -> None:
        if len(self._diagnostics) >= MAX_SYNTAX_ERRORS:
            raise Fault("limit-exceeded", f"reading stops after {MAX_SYNTAX_ERRORS} errors", span)
        self._diagnostics.append(Diagnostic("invalid-json", message, span, help=help, fix=fix))

    def _unexpected(self, wanted: str, pointer: str) -> Fault:
        if self._kind == "end":
            advice = "a language model may have run out of tokens; ask for the rest"
            return Fault(
                "invalid-json", f"the JSON breaks off before {wanted}", self._here(pointer), help=advice
            )
        message = _STRAYS.get(self._text) or f"JSON needs {wanted} here, and this is {quoted(self._text)}"
        return Fault("invalid-json", message, self._here(pointer))

    def document(self) -> Located:
        if not self._source.text.strip():
            advice = "whatever was to write it may have failed"
            raise Fault("invalid-json", "this file is empty", self._here(""), help=advice)
        top = self._value("", 0)
        if self._kind != "end":
            advice = "remove it; several cases go in one list, or in several files"
            raise Fault(
                "invalid-json", "there is more after the end of the JSON", self._here(""), help=advice
            )
        return top

    def _value(self, pointer: str, depth: int) -> Located:
        span = self._here(pointer)
        node, self._size = Located(None, span, span), self._size + 1
        if depth > MAX_DEPTH or self._size > MAX_ITEMS:
            raise Fault(
                "limit-exceeded", f"JSON may hold {MAX_ITEMS:,} values, nested {MAX_DEPTH} deep", span
            )
        if self._kind == "text":
            node.plain = self._string(pointer)
        elif self._kind == "number":
            node.plain = self._number(span)
        elif self._text in _CONSTANTS:
            node.plain = _CONSTANTS[self._text]
        elif self._text in ("{", "["):
            self._fill(node, pointer, depth)
        elif self._kind == "word" and depth:
            self._misspelt_value(node)
        else:
            raise self._unexpected("a value" if depth else "a `{`", pointer)
        self._advance()
        return node

    def _string(self, pointer: str) -> str:
        try:
            text: str = json.loads(self._text, strict=False) if "\\" in self._text else self._text[1:-1]
        except ValueError:
            message = "this text has a backslash that starts no escape"
            raise Fault(
                "invalid-json", message, self._here(pointer), help="write `\\\\` for a backslash"
            ) from None
        if _UNWRITABLE.search(text):
            message = "this text holds a null character or half of a surrogate pair"
            raise Fault("invalid-json", message, self._here(pointer), help="remove it")
        return clean(text.replace("\r\n", "\n").replace("\r", "\n"))

    def _number(self, span: Span) -> int | Decimal:
        digits, _, exponent = self._text.lower().partition("e")
        if len(digits) > MAX_DIGITS or len(exponent.lstrip("+-")) > 3:
            raise Fault("limit-exceeded", f"a number may have {MAX_DIGITS} digits at most", span)
        number = Decimal(self._text)
        return int(number) if number == number.to_integral_value() else number

    def _misspelt_value(self, node: Located) -> None:
        node.is_broken = True
        meant = {"none": "null"}.get(self._text.lower(), self._text.lower())
        fix = Fix(node.span, meant) if meant in _CONSTANTS else None
        advice = (
            f"write `{meant}`"
            if fix
            else "write a plain number such as `0.5`, text in double quotes, or `null`"
        )
        self._report(f"JSON has no value {quoted(self._text)}", node.span, advice, fix)

    def _fill(self, node: Located, pointer: str, depth: int) -> None:
        closer = "}" if self._text == "{" else "]"
        self._advance()
        while self._text != closer:
            if closer == "}":
                self._add_member(node, pointer, depth)
            else:
                node.parts[len(node.parts)] = self._value(pointer_into(pointer, len(node.parts)), depth + 1)
            if self._text == ",":
                comma = self._here(pointer)
                self._advance()
                if self._text == closer:
                    message = f"JSON allows no trailing comma before `{closer}`"
                    self._report(message, comma, "remove it", Fix(comma, ""))
            elif self._text != closer:
                raise self._unexpected(f"a `,` or `{closer}`", pointer)
        node.span = node.span.to(self._here(pointer))
        plain = {key: part.plain for key, part in node.parts.items()}
        node.plain = plain if closer == "}" else list(plain.values())

    def _add_member(self, node: Located, pointer: str, depth: int) -> None:
        if self._kind != "text":
            raise self._unexpected("a key in double quotes", pointer)
        key = self._string(pointer)
        key_span = self._here(pointer := pointer_into(pointer, key))
        self._advance()
        if self._text != ":":
            raise self._unexpected("a `:`", pointer)
        self._advance()
        member = self._value(pointer, depth + 1)
        member.key = key_span
        if (first := node.parts.setdefault(key, member)) is not member:
            first.is_broken = True
            message = f"the key {quoted(key)} appears twice in one object"
            related = (Related(first.key, "it is first set here"),)
            self._diagnostics.append(
                Diagnostic("duplicate-field", message, key_span, help="keep one of them", related=related)
            )

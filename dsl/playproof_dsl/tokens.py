"""Lark's tokens with their spans, after look-alike characters have been read as what they stand for."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import Self

import lark

from playproof_dsl.diagnostics import Diagnostic, Fix
from playproof_dsl.source import Span

SPACES = "\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"
CURLY_QUOTES = "“”„＂"
CURRENCY = "[$€£¥￥₩￦₫₹₽₺]"

# Groups of the grammar's terminals.
KEYWORDS = ("AND", "OR", "NOT", "CONTAINS")
OPENING = ("OPEN_ROUND", "OPEN_SQUARE", "CALL")
CLOSING = ("CLOSE_ROUND", "CLOSE_SQUARE")
RESERVED_WORDS = tuple(keyword.lower() for keyword in KEYWORDS)

# One character for one, so that offsets hold. Quotes are left to the grammar: inside text they are prose.
_LOOK_ALIKES = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if code != 0xFF02},
    **str.maketrans("–—−‐‑×、。", "-----*,."),
    **dict.fromkeys(map(ord, SPACES), ord(" ")),
}
_LOOK_ALIKE = re.compile(f"[{''.join(map(chr, _LOOK_ALIKES))}]+")
_AS_SPACES = dict.fromkeys(map(ord, SPACES), " ")
# Joiners are left out between letters beyond ASCII, since Persian, Indic scripts and emoji need them.
INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u3164\ufeff\uffa0]"
    "|(?<![^\0-\x7f])[\u200c\u200d]|[\u200c\u200d](?![^\0-\x7f])"
)
_OPAQUE = ("STRING", "COMMENT", "ROW", "OPEN_TEXT")
_PLAIN_ID = re.compile(r"[^\W\d]\w*(?:-\w+)*", re.ASCII)


class Token(lark.Token):
    __slots__ = ("span", "text")

    text: str
    span: Span

    def __new__(cls, type: str, text: str, span: Span) -> Self:
        token = str.__new__(cls, text)
        token.type, token.value, token.text, token.span = type, text, text, span
        return token


def clean(text: str) -> str:
    """Text as it is compared and stored: NFC, with ordinary spaces for non-breaking ones."""
    if text.isascii():
        return text
    text = text.translate(_AS_SPACES)
    # Sorting a pile of combining marks takes quadratic time, and no language piles them so high.
    is_piled = len(text) > 1000 and b"\1" * 100 in bytes(map(bool, map(unicodedata.combining, text)))
    return text if is_piled else unicodedata.normalize("NFC", text)


def unmask(text: str) -> str:
    return text if text.isascii() else _LOOK_ALIKE.sub(lambda found: found[0].translate(_LOOK_ALIKES), text)


def has_look_alikes(text: str) -> bool:
    return unmask(text) != text or any(quote in text for quote in CURLY_QUOTES)


def is_bare_id(text: str) -> bool:
    """Whether an id can be written without quotes."""
    if text.isascii():
        return _PLAIN_ID.fullmatch(text) is not None and text not in RESERVED_WORDS
    first, *rest = text.split("-")
    return unmask(text) == text and first.isidentifier() and all(p and f"_{p}".isidentifier() for p in rest)


def character_name(character: str) -> str:
    name = unicodedata.name(character, "control character").lower()
    return f"{name} (U+{ord(character):04X})"


def look_alikes(token: Token) -> Iterator[Diagnostic]:
    """A warning, with its fix, where a token was typed with characters that only resemble the right ones."""
    written = token.span.text
    if token.type == "STRING":
        wrong = [quote for quote in (written[0], written[-1]) if quote in CURLY_QUOTES]
        meant = f'"{written[1:-1]}"'
    else:
        syntax = written[: len(written) - len(written.lstrip()) + 1] if token.type in _OPAQUE else written
        wrong = [char for char in syntax if ord(char) in _LOOK_ALIKES and char not in SPACES]
        meant = unmask(syntax) + written[len(syntax) :]
        if token.type == "ROW":
            meant = meant.replace("｜", "|")
    if wrong:
        right = '"' if token.type == "STRING" else unmask(wrong[0])
        yield Diagnostic(
            "look-alike-character",
            f"this is a {character_name(wrong[0])}, and is read as `{right}`",
            token.span,
            "warning",
            help="`playproof check --fix` replaces it",
            fix=Fix(token.span, meant, safe=True),
        )

"""What is reported about content, and how it is worded."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from playproof_dsl.json_patch import json_patch
from playproof_dsl.limits import MAX_COLUMNS, MAX_ERRORS, MAX_VALUE_LENGTH
from playproof_dsl.source import Span

Severity = Literal["error", "warning"]

_MAX_CANDIDATES = 2000
_MAX_SHOWN = 60


@dataclass(frozen=True)
class Fix:
    """Replace a span. A safe fix cannot change what the designer meant, so `check --fix` applies it."""

    span: Span
    replacement: str
    safe: bool = False


@dataclass(frozen=True)
class Related:
    span: Span
    message: str


@dataclass(frozen=True)
class Diagnostic:
    """`label` stands beside the place, `notes` give the chain of causes, and `help` the next step.

    A note that starts with a space is a line of a drawing, in a font of fixed width.
    """

    code: str
    message: str
    span: Span
    severity: Severity = "error"
    label: str = ""
    help: str = ""
    notes: tuple[str, ...] = ()
    related: tuple[Related, ...] = ()
    fix: Fix | None = None

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def patch(self) -> list[dict[str, Any]] | None:
        """In JSON, its fix as a JSON Patch (RFC 6902), if that fix is safe."""
        return json_patch(self.fix.span, self.fix.replacement) if self.fix and self.fix.safe else None


class Fault(Exception):
    """Abandons one statement or value with an error."""

    def __init__(
        self, code: str, message: str, span: Span, *, label: str = "", help: str = "", fix: Fix | None = None
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(code, message, span, label=label, help=help, fix=fix)

    @classmethod
    def of(cls, diagnostic: Diagnostic, **changes: Any) -> Fault:
        fault = cls(diagnostic.code, diagnostic.message, diagnostic.span)
        fault.diagnostic = replace(diagnostic, **changes)
        return fault


def too_long(span: Span) -> Fault:
    message = f"a line, a text or a cell may have {MAX_VALUE_LENGTH:,} characters at most"
    return Fault("limit-exceeded", message, span)


def too_many_errors(span: Span) -> Fault:
    message = f"reading stops here, after {MAX_ERRORS:,} errors"
    return Fault("limit-exceeded", message, span, help="fix those, and check again")


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is most likely a misspelling of."""
    by_folded = {candidate.casefold(): candidate for candidate in islice(candidates, _MAX_CANDIDATES)}
    typed = word.casefold()[:100]
    match = _closest(typed, tuple(by_folded), 0.7)
    # In a word of three letters, one wrong or swapped letter falls under the cutoff.
    if match is None and len(typed) == 3:
        match = _closest(typed, tuple(name for name in by_folded if len(name) == 3), 0.6)
    return None if match is None else by_folded[match]


# Cached, since a misspelt header is looked up for each of its rows.
@lru_cache(maxsize=2 * MAX_COLUMNS)
def _closest(typed: str, names: tuple[str, ...], cutoff: float) -> str | None:
    """Like `get_close_matches`, but the best so far raises the cutoff, which spares most comparisons."""
    best, matcher = (cutoff, ""), SequenceMatcher(b=typed)
    for name in names:
        matcher.set_seq1(name)
        if matcher.real_quick_ratio() >= best[0] and matcher.quick_ratio() >= best[0]:
            best = max(best, (matcher.ratio(), name))
    return best[1] or None


def did_you_mean(code: str, message: str, span: Span, meant: str) -> Fault:
    """An error whose fix puts `meant` in place of the span."""
    return Fault(code, message, span, label=f"did you mean `{meant}`?", fix=Fix(span, meant))


def misspelt(code: str, message: str, word: str, span: Span, known: Iterable[str], listing: str) -> Fault:
    """An unknown word, with the nearest known one or else all of them after `listing`."""
    known = [other for other in known if other != word]
    if (meant := nearest(word, known)) is not None:
        fix = Fix(span, meant) if span.text == word and " " not in meant else None
        return Fault(code, message, span, label=f"did you mean `{meant}`?", fix=fix)
    return Fault(code, message, span, help=f"{listing} {listed(known, limit=20)}" if known else "")


def quoted(text: str) -> str:
    """Designers' text inside a message: one line, and not too long."""
    line = " ".join(text[: _MAX_SHOWN * 4].split())
    return f"`{shortened(line, _MAX_SHOWN)}`"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def first_few(phrases: Sequence[str], most: int, more: str = "more") -> list[str]:
    """With `and 3 more` in place of the others."""
    return [*phrases[:most], f"and {len(phrases) - most:,} {more}"] if len(phrases) > most else list(phrases)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def listed(words: Iterable[str], last: str = "and", limit: int = 8) -> str:
    """`a`, `b` and `c`."""
    words = list(words)
    shown = [quoted(word) for word in words[:limit]]
    if len(words) > limit:
        shown.append(f"{len(words) - limit} more")
    return joined(shown, last)


def joined(phrases: Iterable[str], last: str = "and") -> str:
    *rest, final = list(phrases) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def with_article(noun: str) -> str:
    if noun in ("evidence", "meta"):
        return noun
    return f"{'an' if noun[:1] in 'aeio' else 'a'} {noun}"

"""Finds whom or what a player means, from the start of what they typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Protocol, TypeVar

from playproof_dsl.diagnostics import joined, quoted
from playproof_runtime.errors import Refused
from playproof_runtime.text import fold

MAX_NAME_WORDS = 8
# How alike a mistyped word and a name must be.
_LIKENESS = 0.75
# Korean attaches these to a name: "to", "at", and the object markers.
_PARTICLE = re.compile(r"(?:에게|한테|에서|을|를|씨)$")
_SEPARATORS = re.compile(r"[\s_,:;.!?\"“”，：-]+")


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def title(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


def _plain(text: str) -> str:
    return _SEPARATORS.sub(" ", re.sub("['’]", "", fold(text))).strip().removeprefix("the ")


def _is_same(typed: str, name: str) -> bool:
    return name in (typed, _PARTICLE.sub("", typed).strip())


def _is_part(typed: str, name: str) -> bool:
    """A whole word of the name, or the given name that follows a Korean surname with no space."""
    bare = _PARTICLE.sub("", typed).strip()
    return f" {bare} " in f" {name} " or (len(bare) > 1 and not bare.isascii() and name[1:] == bare)


def _is_start(typed: str, name: str) -> bool:
    return (len(typed) > 1 or not typed.isascii()) and f" {typed}" in f" {name}"


def _is_mistyped(typed: str, name: str) -> bool:
    candidates = (name, *name.split())
    return len(typed) > 2 and any(
        SequenceMatcher(None, typed, each).ratio() >= _LIKENESS for each in candidates
    )


def split_name(text: str, rows: Sequence[NamedT], noun: str, *, guess: bool = True) -> tuple[NamedT, str]:
    """The row that the text begins with, by number, id, title or a word of one; and the rest of the text.

    With `guess`, the start of a word or a misspelling will do.
    """
    ends = [word.end() for word in re.finditer(r"[^\s,:]+[,:]?", text)][:MAX_NAME_WORDS]
    starts = [(typed, text[end:].lstrip(" \t,:")) for end in reversed(ends) if (typed := _plain(text[:end]))]
    starts = [start for start in starts if start[0] != "the"] or starts
    names = [(row, (_plain(row.id), _plain(row.title))) for row in rows]
    numbered = {str(number): row for number, row in enumerate(rows, 1)}

    def matching(typed: str, test: Callable[[str, str], bool]) -> list[NamedT]:
        return [row for row, spellings in names if any(test(typed, name) for name in spellings)]

    for typed, rest in starts:
        exact = [row for row in rows if row.id == text.removesuffix(rest).strip(" \t,:")]
        exact = exact or ([numbered[typed]] if typed in numbered else [])
        if found := exact or matching(typed, _is_same) or matching(typed, _is_part):
            return _only(found, typed), rest
    for test in (_is_start, _is_mistyped) if guess else ():
        for typed, rest in reversed(starts):
            if found := matching(typed, test):
                return _only(found, typed), rest
    choices = joined((row.title for row in rows), "or") or "nothing: the case has none"
    unknown = f"There is no {noun} called {quoted(starts[-1][0])}." if starts else f"Which {noun}?"
    raise Refused("unknown_name", f"{unknown} Choose {choices}.")


def _only(found: list[NamedT], typed: str) -> NamedT:
    if len(found) > 1:
        raise Refused(
            "unknown_name", f"{quoted(typed)} could be {joined((row.title for row in found), 'or')}."
        )
    return found[0]

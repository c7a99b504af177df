"""Facts as a case states them. A `not` is pushed down to the simple facts as soon as it is read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from playproof_dsl.source import Span

CULPRIT = "culprit"


@dataclass(frozen=True)
class _Stated:
    """`span` is None for a fact that the compiler only supposes."""

    span: Span | None = field(default=None, compare=False, kw_only=True)


@dataclass(frozen=True)
class Whereabouts(_Stated):
    """Someone is `there`, or is not: `throughout` the range, or else at some minute of it.

    `first` and `last` are minutes since midnight.
    """

    who: str
    place: str
    first: int
    last: int
    there: bool = True
    throughout: bool = True


@dataclass(frozen=True)
class Has(_Stated):
    who: str
    trait: str
    holds: bool = True


@dataclass(frozen=True)
class CrimeAt(_Stated):
    place: str
    holds: bool = True


@dataclass(frozen=True)
class CrimeDuring(_Stated):
    first: int
    last: int
    holds: bool = True


@dataclass(frozen=True)
class CulpritIs(_Stated):
    suspect: str
    holds: bool = True


@dataclass(frozen=True)
class Joined(_Stated):
    needs_all: bool
    parts: tuple[Fact, ...]


SimpleFact = Whereabouts | Has | CrimeAt | CrimeDuring | CulpritIs
Fact = SimpleFact | Joined


def negated(fact: Fact, span: Span | None = None) -> Fact:
    """Every part takes the span, since its own text says the opposite."""
    if isinstance(fact, Joined):
        return Joined(not fact.needs_all, tuple(negated(part, span) for part in fact.parts), span=span)
    if isinstance(fact, Whereabouts):
        throughout = not fact.throughout or fact.first == fact.last
        return replace(fact, there=not fact.there, throughout=throughout, span=span)
    return replace(fact, holds=not fact.holds, span=span)


def split(fact: Fact, needs_all: bool = True) -> Iterator[Fact]:
    """The parts that `and` joins, or those that `or` does, however they are bracketed."""
    if isinstance(fact, Joined) and (fact.needs_all == needs_all or len(fact.parts) == 1):
        for part in fact.parts:
            yield from split(part, needs_all)
    else:
        yield fact


def simple_facts(*facts: Fact) -> list[SimpleFact]:
    return [
        simple
        for fact in facts
        for simple in (simple_facts(*fact.parts) if isinstance(fact, Joined) else (fact,))
    ]


def clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"

"""The syntax tree. Every node has its span; what the words mean is for the compiler to say."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Source, Span
from playproof_dsl.units import Dimension


@dataclass(slots=True)
class Number:
    """`value` is in metres and seconds. `unit` is as written: the first of `6min 23s`, and `s` for a clock.

    `figures` are those of a number with no unit, as typed: `007` may be an id.
    """

    value: Fraction
    dimension: Dimension
    unit: str
    span: Span
    figures: str = ""


@dataclass(slots=True)
class Clock:
    """`22:14`: a time of day where a field takes one. As a duration it could be read in two ways."""

    hours: int
    minutes: int
    span: Span


@dataclass(slots=True)
class Word:
    """A bare name, or quoted text with its escapes resolved. Either is in NFC."""

    text: str
    quoted: bool
    span: Span


@dataclass(slots=True)
class Dotted:
    words: tuple[Word, ...]
    span: Span


@dataclass(slots=True)
class Range:
    low: Value
    high: Value
    span: Span


@dataclass(slots=True)
class Phrase:
    """Values side by side: `31 wood`, `tavern 1..3`."""

    parts: tuple[Value, ...]
    span: Span


@dataclass(slots=True)
class Operation:
    """An operator with its operands. A sign and `not` have one; `and` and `or` have two or more."""

    operator: str
    parts: tuple[Value, ...]
    span: Span


@dataclass(slots=True)
class Call:
    function: Word
    parts: tuple[Value, ...]
    span: Span


@dataclass(slots=True)
class Items:
    """Values between commas, or in square brackets."""

    parts: tuple[Value, ...]
    span: Span


@dataclass(slots=True)
class AtLeast:
    """`2 of (a, b, c)`."""

    count: Value
    parts: tuple[Value, ...]
    span: Span


@dataclass(slots=True)
class Cell:
    """Raw text, until a field's type says how to read it.

    A sheet gives `respell`, which rewrites its way of writing numbers as the language's, or raises a Fault.
    It is told whether the field takes whole numbers only.
    """

    text: str
    span: Span
    respell: Callable[[Cell, bool], str] | None = None


@dataclass(slots=True)
class Broken:
    """A value or a statement that could not be read. Its error has been reported."""

    span: Span


Value = Number | Clock | Word | Dotted | Range | Phrase | Operation | Call | Items | AtLeast | Cell | Broken


@dataclass(slots=True)
class Field:
    key: tuple[Word, ...]
    value: Value
    span: Span


@dataclass(slots=True)
class Block:
    """`kind` is dotted like a key. `broken` says that the header was misread, though the body was not."""

    kind: tuple[Word, ...]
    id: Word | Number | Range | None
    title: Word | None
    items: list[Item]
    span: Span
    broken: bool = False


@dataclass(slots=True)
class Row:
    """A broken row has more or fewer cells than its header, so only its id can be trusted."""

    cells: list[Cell]
    span: Span
    broken: bool = False


@dataclass(slots=True)
class Table:
    """`columns` are the header's keys; the first is the kind of its rows. A broken header is empty."""

    header: Row
    columns: list[tuple[Word, ...]]
    rows: list[Row]
    span: Span


@dataclass(slots=True)
class Use:
    path: Word
    span: Span


Item = Field | Block | Table | Use | Broken


@dataclass(slots=True)
class Document:
    source: Source
    items: list[Item]
    comments: list[Span]
    diagnostics: list[Diagnostic]


def parts_of(value: Value) -> tuple[Value, ...]:
    if isinstance(value, (Phrase, Operation, Call, Items, AtLeast)):
        return value.parts
    return (value.low, value.high) if isinstance(value, Range) else ()

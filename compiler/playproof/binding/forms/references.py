"""Forms that name other blocks: one id, a condition over ids, and ids with levels or counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from playproof.binding.forms.base import Form, Reading, words_of
from playproof.binding.forms.numbers import RangeOf, Whole
from playproof.binding.reference import Reference as Reference
from playproof_dsl import tree
from playproof_dsl.cells import as_key
from playproof_dsl.diagnostics import Fault, joined, quoted, with_article
from playproof_dsl.source import Span
from playproof_dsl.tokens import clean
from playproof_dsl.tree import Value


class Ref(Form):
    """The id of a block of one of these kinds, looked up from the field outwards.

    With `within`, it is looked up in the block that another field names, here or further out.
    `on.economy` goes on from that block to the one that its own field names.
    """

    def __init__(self, *kinds: str, also: tuple[str, ...] = (), within: str | None = None) -> None:
        self.kinds, self.also, self.within = kinds, also, within
        self.noun = joined(
            [f"the id of {with_article(joined(kinds, 'or'))}", *(f"`{word}`" for word in also)], "or"
        )

    def read(self, value: Value, reading: Reading) -> Reference:
        path = words_of(value, reading)
        # A header is read in lower case and with `_` for a space, but `cost.Iron Ore` may name just that.
        if isinstance(value, tree.Word) and value.span.text != value.text:
            typed = clean(value.span.text)
            is_as_typed = reading.ids.has(typed, self.kinds) and not reading.ids.has(value.text, self.kinds)
            if is_as_typed and as_key(typed) == value.text:
                path = (typed,)
        reference = Reference.at(path, value.span)
        reading.ids_met.append((self, reference))
        return reference


class Declares(Form):
    """A new id of some kind, which references may then name: `resources: wood, stone`.

    A `shared` id belongs to the block around this one, and siblings may repeat it: `class: infantry`.
    """

    def __init__(self, kind: str, shared: bool = False) -> None:
        self.kind, self.shared = kind, shared
        self.noun = f"a name for {with_article(kind)}"

    def read(self, value: Value, reading: Reading) -> Reference:
        declared = Reference.at((".".join(words_of(value, reading)),), value.span)
        reading.ids_met.append((self, declared))
        return declared


class Name(Form):
    """Any id. It refers to nothing that the binder knows, but keeps its place."""

    noun = "a name"

    def read(self, value: Value, reading: Reading) -> Reference:
        return Reference.at(words_of(value, reading), value.span)


@dataclass(frozen=True)
class Combination:
    """`or` needs `at_least` so many of its parts."""

    operator: Literal["and", "or"]
    parts: tuple[Reference | Combination, ...]
    at_least: int = 1

    def references(self) -> Iterator[Reference]:
        for part in self.parts:
            yield from part.references() if isinstance(part, Combination) else (part,)


class Condition(Form):
    """Ids as a list (all of them), joined by `and` and `or`, or as `2 of (a, b, c)`. Empty, it always holds."""

    def __init__(self, ref: Ref) -> None:
        self._ref = ref
        self.noun = f"{joined(ref.kinds, 'or')} ids, as a list or with `and` and `or`"

    def read(self, value: Value, reading: Reading) -> Combination:
        condition = self._part(reading.parsed(value), reading)
        return condition if isinstance(condition, Combination) else Combination("and", (condition,))

    def _part(self, value: Value, reading: Reading) -> Reference | Combination:
        operator = "and" if isinstance(value, tree.Items) else getattr(value, "operator", None)
        if operator == "not":
            advice = "what a player has found stays found, so a condition can only ask for more"
            raise Fault("wrong-type", f"`{reading.key}` cannot use `not`", value.span, help=advice)
        if operator in ("and", "or"):
            parts = tuple(self._part(part, reading) for part in tree.parts_of(value))
            return Combination("and" if operator == "and" else "or", parts)
        if isinstance(value, tree.AtLeast):
            return self._at_least(value, reading)
        return self._ref.read(value, reading)

    def _at_least(self, value: tree.AtLeast, reading: Reading) -> Combination:
        count = Whole(minimum=1).read(value.count, reading)
        parts = tuple(self._part(part, reading) for part in value.parts)
        if count > len(parts):
            message = f"this asks for {count} of only {len(parts)}, so it can never hold"
            raise Fault("out-of-range", message, value.count.span)
        seen: set[Reference | Combination] = set()
        for part, written in zip(parts, value.parts, strict=True):
            if part in seen:
                message = f"{quoted(written.span.text)} is listed twice"
                raise Fault("duplicate-field", message, written.span, help="each can count only once")
            seen.add(part)
        return Combination("or", parts, count)

    def empty(self) -> Combination:
        return Combination("and", ())

    def leaves(self) -> Iterable[Form]:
        return (self._ref,)


@dataclass(frozen=True)
class Requirement:
    """`longbow` has no number; `library 4` has `low`; `tavern 1..3` has both; `5 spearman` is `counted`."""

    name: Reference
    low: int | None
    high: int | None
    counted: bool
    span: Span


class Leveled(Form):
    """An id, alone or with a level, a range of levels or a count."""

    is_whole = True

    def __init__(self, ref: Ref) -> None:
        self._ref = ref
        self._numbers = RangeOf(Whole())
        self.noun = f"{with_article(joined(ref.kinds, 'or'))}, with its level or count where it has one"

    def read(self, value: Value, reading: Reading) -> Requirement:
        written, value = value, reading.parsed(value)
        is_spaced = isinstance(written, tree.Cell) and all(
            isinstance(part, tree.Word) and not reading.names_a_number(part) for part in tree.parts_of(value)
        )
        is_number = isinstance(value, tree.Number) and not value.unit
        if isinstance(value, (tree.Word, tree.Dotted)) or is_number:
            return Requirement(self._ref.read(value, reading), None, None, False, value.span)
        if isinstance(value, tree.Phrase) and is_spaced:
            return Requirement(self._ref.read(written, reading), None, None, False, value.span)
        if (pair := split_amount(value)) is not None and not _is_id_and_number(*pair, reading):
            counted, (number, name) = True, pair
        elif isinstance(value, tree.Phrase) and len(value.parts) == 2:
            counted, (name, number) = False, value.parts
        else:
            raise self.mismatch(
                value, reading, help="write items such as `library 4`, with commas between them"
            )
        low, high = self._numbers.read(number, reading)
        high = high if isinstance(number, tree.Range) else None
        return Requirement(self._ref.read(name, reading), low, high, counted, value.span)

    def leaves(self) -> Iterable[Form]:
        return (self._ref,)


def _is_id_and_number(first: Value, second: Value, reading: Reading) -> bool:
    """`keep top`, where `top` is a constant."""
    return isinstance(first, (tree.Word, tree.Dotted)) and reading.names_a_number(second)


def split_amount(value: Value) -> tuple[Value, Value] | None:
    """`31 wood` as its amount and its name. A name that is also a unit was lexed as one: `3 min`."""
    if isinstance(value, tree.Phrase) and len(value.parts) == 2 and isinstance(value.parts[1], tree.Word):
        return value.parts[0], value.parts[1]
    last = value.high if isinstance(value, tree.Range) else value
    if not isinstance(last, tree.Number) or not last.unit.isalpha() or not last.span.text.endswith(last.unit):
        return None
    digits = last.span.text.removesuffix(last.unit).strip()
    if not digits.isdigit():
        return None
    amount = tree.Cell(digits, last.span)
    name = tree.Word(last.unit, False, last.span._replace(start=last.span.end - len(last.unit)))
    return (tree.Range(value.low, amount, value.span) if isinstance(value, tree.Range) else amount), name

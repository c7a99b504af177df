"""The types of expressions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from playproof_dsl.units import PLAIN, Dimension


@dataclass(frozen=True)
class Type:
    """`word` is an id or a choice, which may be written bare. `any` is checked only when it is evaluated."""

    name: Literal["number", "text", "word", "flag", "list", "record", "any"]
    dimension: Dimension = PLAIN
    # What `round` rounds to: the unit that the number was written in, but always a second for durations.
    grain: Fraction = Fraction(1)
    choices: tuple[str, ...] = ()
    item: Type | None = None
    members: Mapping[str, Type] = field(default_factory=dict)
    # A quantity that the protocol gives as a count of `grain`, so that a plain number has a meaning beside it.
    takes_plain: bool = False
    # For a record whose keys are the content's own, such as a cost: the type of each value.
    amount: Type | None = None

    @property
    def noun(self) -> str:
        return self.dimension.noun if self.name == "number" else _NOUNS[self.name]

    def fits(self, other: Type) -> bool:
        names = {self.name, other.name}
        if "any" in names or names == {"text", "word"}:
            return True
        return len(names) == 1 and self.dimension == other.dimension


_NOUNS = {
    "text": "text",
    "word": "a name",
    "flag": "yes or no",
    "list": "a list",
    "record": "a block",
    "any": "a value",
}

NUMBER = Type("number")
SHARE = Type("number", grain=Fraction(1, 100))
TEXT = Type("text")
WORD = Type("word")
FLAG = Type("flag")
ANY = Type("any")

# The member of a record of amounts that lists them all. No source can spell it.
EVERY_AMOUNT = "\0"


def list_of(item: Type) -> Type:
    return Type("list", item=item)


def one_of(choices: Iterable[str]) -> Type:
    return Type("word", choices=tuple(choices))


def record(members: Mapping[str, Type]) -> Type:
    return Type("record", members=members)

"""The types of expressions."""

from __future__ import annotations

from collections.abc import Mapping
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
TEXT = Type("text")
WORD = Type("word")
FLAG = Type("flag")
ANY = Type("any")


def list_of(item: Type) -> Type:
    return Type("list", item=item)

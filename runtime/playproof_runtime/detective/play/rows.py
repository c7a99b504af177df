"""The data of a compiled case. Chances and scores are in parts per million."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from playproof_runtime.detective.play.phrases import Phrase, Title, Titles
from playproof_runtime.expression import Expression
from playproof_runtime.json_codec import JsonObject, since
from playproof_runtime.tables import Table

MILLION = 1_000_000
MOST_PRESENTED = 3

Depth = Literal["quick", "thorough", "exhaustive"]
DEPTHS: tuple[Depth, ...] = ("quick", "thorough", "exhaustive")


@dataclass(frozen=True)
class ByDepth:
    quick: int
    thorough: int
    exhaustive: int

    def values(self) -> tuple[int, int, int]:
        return self.quick, self.thorough, self.exhaustive


@dataclass(frozen=True)
class TopicId:
    suspect: str
    topic: str

    def __str__(self) -> str:
        return f"{self.suspect}.{self.topic}"


@dataclass(frozen=True)
class Condition:
    """All or any of: items held, topics paid, nested conditions. All of nothing always holds.

    `any` needs `at_least` so many of its parts.
    """

    needs: Literal["all", "any"]
    evidence: tuple[str, ...]
    topics: tuple[TopicId, ...]
    nested: tuple[Condition, ...]
    at_least: int = since(2, 1)

    def walk(self) -> Iterator[Condition]:
        yield self
        for condition in self.nested:
            yield from condition.walk()


UNGATED = Condition("all", (), (), ())


@dataclass(frozen=True)
class ActionPoints:
    initial: int
    maximum: int
    emergency: int
    cost: ByDepth
    emergency_when: Literal["short", "empty"] = since(2, "short")


@dataclass(frozen=True)
class Topic:
    """`statement` is what the suspect claims, whether it is true or not.

    A topic that `refutes` another has no keywords. It fires when the player presents all the items of one set
    of `contradicted_by`. Its `requires` includes that the other topic has paid, and that such a set is held.
    """

    id: str
    title: str
    description: str
    category: str
    keywords: tuple[str, ...]
    reply: str
    reward: int
    needs_quality: bool
    requires: Condition
    meta: JsonObject
    statement: tuple[Phrase, ...] = since(2, ())
    refutes: str | None = since(2, None)
    contradicted_by: tuple[tuple[str, ...], ...] = since(2, ())

    @property
    def can_fire(self) -> bool:
        return bool(self.keywords or self.contradicted_by)


@dataclass(frozen=True)
class Suspect:
    id: str
    title: str
    description: str
    emoji: str
    topics: tuple[Topic, ...]
    requires: Condition
    meta: JsonObject


@dataclass(frozen=True)
class Bonus:
    """`when` may name `message`, `response`, `suspect`, `other_suspects` and `places`."""

    id: str
    title: str
    description: str
    type: str
    when: Expression
    reward: int
    meta: JsonObject
    per: Literal["game", "suspect"] = since(2, "game")


@dataclass(frozen=True)
class Walk:
    to: str
    minutes: int


@dataclass(frozen=True)
class Location:
    """Each of `walks` is also listed at its other end."""

    id: str
    title: str
    description: str
    emoji: str
    requires: Condition
    meta: JsonObject
    walks: tuple[Walk, ...] = since(2, ())


@dataclass(frozen=True)
class Evidence:
    """Once `requires` holds, an item is found `at` any of its locations, is given when any topic of
    `given_by` has paid, or simply arrives if it is `automatic` (a starting item, a lab result)."""

    id: str
    title: str
    description: str
    emoji: str
    type: str
    significance: str
    hint: str
    importance: Literal[1, 2, 3]
    implicates: tuple[str, ...]
    clears: tuple[str, ...]
    chance: ByDepth
    at: tuple[str, ...]
    given_by: tuple[TopicId, ...]
    automatic: bool
    requires: Condition
    meta: JsonObject
    shows: tuple[Phrase, ...] = since(2, ())


@dataclass(frozen=True)
class Argument:
    """These items rule the suspect out, and none of them can be spared. Each step is a place in `reasons`."""

    suspect: str
    evidence: tuple[str, ...]
    steps: tuple[int, ...]


@dataclass(frozen=True)
class RollTest:
    """Goes on to the number `found` if the item's roll is under its chance at this depth, or else to `missed`."""

    item: str
    depth: Depth
    found: int
    missed: int


@dataclass(frozen=True)
class FairDeals:
    """Tells whether a deal can be won, by following tests from the number `start`.

    The number 0 means that it cannot, 1 that it can, and 2 is the first of `tests`. A test leads to lower numbers.
    """

    start: int
    tests: tuple[RollTest, ...]


@dataclass(frozen=True)
class Translation:
    """A case's words in one language. Whatever it lacks stays as the case has it.

    `texts` have keys such as `title`, `suspect.ines.title` and `topic.ines.alibi.reply`. `keywords` are by topic,
    and `when` is by bonus. `templates` replace those of phrases; there, a key such as `location.study` gives a
    title as it is written inside a sentence. The case's own language may have a translation, for its templates.
    """

    language: str
    texts: dict[str, str]
    keywords: dict[str, tuple[str, ...]]
    when: dict[str, Expression]
    templates: dict[str, str]


@dataclass(frozen=True)
class CaseRows(Table):
    """Rows stand in the order declared. `topics_per_exchange` is null for no limit.

    Under `deal: fair`, `fair_deals` spares the runtime a solver. A case with AP to spare needs neither.
    """

    kind: ClassVar[str] = "case"

    description: str
    victim: str
    culprit: str
    proof: Condition
    deal: Literal["raw", "fair"]
    ap: ActionPoints
    quality_threshold: int
    topics_per_exchange: int | None
    suspects: tuple[Suspect, ...]
    bonuses: tuple[Bonus, ...]
    locations: tuple[Location, ...]
    evidence: tuple[Evidence, ...]
    deduction: tuple[Argument, ...] = since(2, ())
    rolls: Literal["once", "each_search"] = since(2, "once")
    keywords_in: Literal["both", "message"] = since(2, "both")
    bonuses_per_exchange: int = since(2, 1)
    fair_deals: FairDeals | None = since(2, None)
    reasons: tuple[Phrase, ...] = since(2, ())
    # The innocents for whom `deduction` may lack some arguments, as a budget ran out.
    partly_deduced: tuple[str, ...] = since(2, ())
    language: str = since(2, "")
    translations: tuple[Translation, ...] = since(2, ())

    def reasoning(self, argument: Argument) -> tuple[str, ...]:
        return tuple(self.reasons[step].sentence(self.titles) for step in argument.steps)

    @property
    def languages(self) -> tuple[str, ...]:
        """Its own comes first. A case need not name one."""
        others = (translation.language for translation in self.translations)
        return tuple(dict.fromkeys((self.language, *others))) if self.language else ()

    @cached_property
    def titles(self) -> Titles:
        return {
            **{Title("suspect", row.id): row.title for row in self.suspects},
            **{Title("location", row.id): row.title for row in self.locations},
            **{Title("evidence", row.id): row.title for row in self.evidence},
        }

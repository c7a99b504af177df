"""A detective case as a designer writes it."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from playproof.binding.forms import words
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.data import Predicate
from playproof.binding.forms.numbers import Percent, Whole
from playproof.binding.forms.references import Combination, Condition, Declares, Ref, Reference
from playproof.binding.forms.times import TimeOfDay
from playproof.binding.model import Block, Flag, Model, Share, Text, field
from playproof.binding.types import TEXT, WORD, list_of, record
from playproof.detective.facts import Fact
from playproof.detective.forms.depths import PerDepth
from playproof.detective.forms.facts import FactForm, WholeMinutes
from playproof.detective.forms.languages import LanguageTag
from playproof.detective.models.translation import Translation
from playproof_runtime.detective.play.tables import DEPTHS
from playproof_runtime.expression import Expression

Category = Literal["alibi", "relationship", "motive", "evidence", "background", "witness"]
BonusType = Literal["insight", "pressure", "followup"]
EvidenceType = Literal[
    "physical",
    "digital",
    "testimony",
    "document",
    "financial",
    "communication",
    "alibi",
    "forensic",
    "documentary",
]
Importance = Literal["critical", "supporting", "low"]
Deal = Literal["raw", "fair"]
Rolls = Literal["once", "each_search"]
KeywordsIn = Literal["both", "message"]
EmergencyWhen = Literal["short", "empty"]
Per = Literal["game", "suspect"]

WEIGHTS: dict[Importance, Literal[1, 2, 3]] = {"critical": 3, "supporting": 2, "low": 1}
ANYWHERE = "any"
AT_THE_START = "start"
DEDUCED = "deduced"
MAX_AP = 1_000_000

_IMPORTANCE = words.Choice(
    Importance, {"red_herring": "low", **{str(weight): word for word, weight in WEIGHTS.items()}}
)
_CONDITION = Condition(Ref("evidence", "topic"))
_PROOF = Condition(Ref("evidence", "topic", also=(DEDUCED,)))
_NAMED = list_of(record({"id": WORD, "name": TEXT}))
_EXCHANGE = {"message": TEXT, "response": TEXT, "suspect": WORD, "other_suspects": _NAMED, "places": _NAMED}
_POINTS = Whole(maximum=MAX_AP)
_CHANCES = "40% quick, 70% thorough, 95% exhaustive"

Gate = Annotated[Combination, _CONDITION]
Points = Annotated[int, _POINTS]
Suspects = Annotated[tuple[Reference, ...], ListOf(Ref("suspect"))]
Facts = Annotated[tuple[Fact, ...], ListOf(FactForm())]
Chance = dict[str, Fraction]


def _chances(*percents: int) -> tuple[PerDepth, str]:
    """A form that falls back on these chances, and the same chances as source text."""
    usual = dict(zip(DEPTHS, percents, strict=True))
    text = ", ".join(f"{percent}% {depth}" for depth, percent in usual.items())
    shares = {str(depth): Fraction(percent, 100) for depth, percent in usual.items()}
    return PerDepth(Percent(), text, shares), text


_CRITICAL, _SUPPORTING, _LOW = _chances(40, 70, 95), _chances(60, 85, 100), _chances(80, 90, 100)
_COSTS = "1 quick, 2 thorough, 3 exhaustive"


class Ap(Model):
    """Action points: questions earn them, and searches cost them."""

    initial: Points = field("The balance at the start.", "3")
    maximum: Points = field("The cap on the balance. AP above it are lost.", "12")
    emergency: Points = field("Granted once, at the first search that the player cannot afford.", "2")
    emergency_when: Annotated[EmergencyWhen, words.Choice(EmergencyWhen)] = field(
        "`short` grants them at any balance, and refuses the search. `empty` grants them only at 0 AP, "
        "and the search then goes ahead if it can be paid for.",
        "short",
    )
    cost: Annotated[
        dict[str, int], PerDepth(_POINTS, _COSTS, {"quick": 1, "thorough": 2, "exhaustive": 3})
    ] = field("What a search costs at each depth, a repeat too.", _COSTS)


class Chances(Model):
    """The chance that a search finds an item, by its importance."""

    critical: Annotated[Chance, _CRITICAL[0]] = field("For critical items.", _CRITICAL[1])
    supporting: Annotated[Chance, _SUPPORTING[0]] = field("For supporting items.", _SUPPORTING[1])
    low: Annotated[Chance, _LOW[0]] = field("For red herrings.", _LOW[1])


class Topic(Block):
    """Something to ask one suspect about. It pays its reward once a game."""

    kind: ClassVar[str] = "topic"

    description: Text = field("What the player has learnt, shown once the topic has paid.", "")
    category: Annotated[Category | None, words.Choice(Category)] = field("What kind of topic it is.", None)
    keywords: Annotated[tuple[str, ...], ListOf(words.Text())] = field(
        "It fires when one of these occurs in the question or the answer, even inside a word, in any case. "
        "A topic that `refutes` has none.",
        unless="refutes",
    )
    reply: Text = field("What the suspect answers in `playproof play`.", "")
    reward: Points = field("The AP that it pays.", "1")
    needs_quality: Flag = field("Whether it pays only for an exchange that passes the threshold.", "no")
    requires: Gate = field("What the player needs before it can fire.", "")
    says: Facts = field(
        "A true claim. It proves nothing, as the player cannot tell it from a lie.",
        "",
    )
    lies: Facts = field("A false claim. A list is one claim, which is false if any part is.", "")
    refutes: Annotated[Reference | None, Ref("topic")] = field(
        "A topic of the same suspect. This one fires when that one has paid, "
        "and the player presents evidence that contradicts its lie.",
        None,
    )


class Suspect(Block):
    """Someone to question, and perhaps to accuse."""

    kind: ClassVar[str] = "suspect"

    description: Text = field("What the player is told about them.", "")
    emoji: Text = field("Their icon.", "")
    requires: Gate = field("What the player needs before they will talk.", "")
    truth: Facts = field("What they really did, in part or in full. It is never shown to a player.", "")
    topics: tuple[Topic, ...] = field("What they can be asked about.")


class Bonus(Block):
    """Extra AP for a good exchange. An exchange pays the first unclaimed bonuses that hold, by default one."""

    kind: ClassVar[str] = "bonus"

    description: Text = field("What earns it.", "")
    type: Annotated[BonusType, words.Choice(BonusType)] = field("What kind of bonus it is.", "insight")
    when: Annotated[Expression, Predicate(_EXCHANGE)] = field(
        "What must hold of the player's `message` and the suspect's `response`. `suspect` is the id of the one "
        "asked. `other_suspects` and `places` are lists, in which each has an `id` and a `name`."
    )
    per: Annotated[Per, words.Choice(Per)] = field(
        "Whether it pays once a `game`, or once a `suspect`.", "game"
    )
    reward: Points = field("The AP that it pays.", "1")


class Location(Block):
    """A place to search."""

    kind: ClassVar[str] = "location"

    description: Text = field("What the player sees there.", "")
    emoji: Text = field("Its icon.", "")
    requires: Gate = field("What the player needs before it can be searched.", "")
    walks: Annotated[dict[Reference, Fraction], Amounts(Ref("location"), WholeMinutes(), "2min dome")] = (
        field(
            "The time that it takes to walk to other locations, or back. The player knows it.", "", key="walk"
        )
    )


class Evidence(Block):
    """A clue. It is found `at` a location, comes `from` a topic, or is derived from what it `requires`."""

    kind: ClassVar[str] = "evidence"

    description: Text = field("What the player sees on finding it.", "")
    emoji: Text = field("Its icon.", "")
    type: Annotated[EvidenceType, words.Choice(EvidenceType)] = field("What kind of clue it is.", "physical")
    importance: Annotated[Importance, _IMPORTANCE] = field(
        "How much it matters; `low` is a red herring. Also written 3, 2 and 1.", "supporting"
    )
    significance: Text = field("What it really means. Secret until the game ends.", "")
    hint: Text = field("A tip for the player, shown with the item.", "")
    implicates: Suspects = field("The suspects that it points at.", "")
    clears: Suspects = field("The suspects that it rules out.", "")
    shows: Facts = field("The facts that it proves to a player who has it. They must be true.", "")
    at: Annotated[tuple[Reference, ...], ListOf(Ref("location", also=(ANYWHERE,)))] = field(
        "Where a search can find it. `any` places it in the emptiest ungated location.", ""
    )
    given_by: Annotated[tuple[Reference, ...], ListOf(Ref("topic", also=(AT_THE_START,)))] = field(
        "The topics that give it when they pay, such as `ines.alibi`. `start` gives it at once.",
        "",
        key="from",
    )
    requires: Gate = field("What the player needs first. With no other source, it then simply arrives.", "")
    chance: Annotated[Chance, PerDepth(Percent(), _CHANCES)] = field(
        "Its own chance of being found. A depth that is left out goes by importance.", ""
    )

    def chances(self) -> Chance:
        return {**getattr(self.enclosing(Case).chances, self.importance), **self.chance}

    @property
    def is_from_server(self) -> bool:
        return self.span().pointer is not None and self.enclosing(Case).has_servers_shape()


class Case(Block):
    """A detective case: question suspects to earn action points, spend them on searches, and accuse."""

    kind: ClassVar[str] = "case"

    description: Text = field("The text that opens the game.", "")
    victim: Text = field("The victim of the crime.", "")
    language: Annotated[str, LanguageTag()] = field("The language that it is written in, such as `ko`.", "")
    culprit: Annotated[Reference | None, Ref("suspect")] = field("Who did it. Every case needs one.", None)
    proof: Annotated[Combination | None, _PROOF] = field(
        "What the player must hold for an accusation to solve the case. By default every critical item. "
        "`deduced` asks for items that rule out every other suspect.",
        None,
    )
    truth: Facts = field("What really happened, in part or in full. It is never shown to a player.", "")
    traits: Annotated[tuple[Reference, ...], ListOf(Declares("trait"))] = field(
        "What facts may say that someone `has` or `lacks`, such as `a_key`, `is_tall` or `can_swim`.", ""
    )
    day_starts: Annotated[int, TimeOfDay()] = field(
        "In facts, a time before this one belongs to the next day.", "06:00"
    )
    deal: Annotated[Deal, words.Choice(Deal)] = field(
        "`raw` keeps a seed's first rolls. `fair` takes its first deal that can be won.", "raw"
    )
    rolls: Annotated[Rolls, words.Choice(Rolls)] = field(
        "`once` gives each item one roll a game. With `each_search`, a repeated search can find more.", "once"
    )
    keywords_in: Annotated[KeywordsIn, words.Choice(KeywordsIn)] = field(
        "Where a keyword counts: in `both` the message and the response, or only in the `message`.", "both"
    )
    quality_threshold: Share = field("The score that an exchange needs for a `needs_quality` topic.", "60%")
    topics_per_exchange: Annotated[int | None, Whole(minimum=1)] = field(
        "How many topics one exchange can pay. By default there is no limit.", None
    )
    bonuses_per_exchange: Annotated[int, Whole(minimum=1)] = field(
        "How many bonuses one exchange can pay.", "1"
    )
    ap: Ap = field("Action points.")
    chances: Chances = field("The chances of finding items that have none of their own.")
    suspects: tuple[Suspect, ...] = field("The people to question.")
    bonuses: tuple[Bonus, ...] = field("Extra AP for good exchanges.")
    locations: tuple[Location, ...] = field("The places to search.")
    evidence: tuple[Evidence, ...] = field("The clues.")
    translations: tuple[Translation, ...] = field("Its text and keywords in other languages.")

    def has_servers_shape(self) -> bool:
        """Whether it is JSON in a shape of the Armchair Sleuths server, which marks the culprit with a flag."""
        return (self.span("culprit").pointer or "").endswith("/isGuilty")

    def innocents(self) -> list[Suspect]:
        return [suspect for suspect in self.suspects if suspect.id != self.culprit]

    def is_deduced(self) -> bool:
        """Whether the proof has the word `deduced`, and no item is called that."""
        return self.proof is not None and any(not name.kind for name in self.proof.references())

    def must_be_deduced(self) -> bool:
        """Whether every way to meet the proof goes through `deduced`."""
        parts = self.proof.parts if self.proof is not None and self.proof.operator == "and" else ()
        return any(isinstance(part, Reference) and not part.kind for part in parts)

    def has_facts(self) -> bool:
        topics = (topic for suspect in self.suspects for topic in suspect.topics)
        return bool(
            self.truth
            or any(item.shows for item in self.evidence)
            or any(suspect.truth for suspect in self.suspects)
            or any(topic.says or topic.lies or topic.refutes for topic in topics)
            or self.is_deduced()
        )


def path_of(block: Block) -> str:
    """Its id or, for a topic, `suspect.topic`."""
    return f"{block.enclosing(Suspect).id}.{block.id}" if isinstance(block, Topic) else block.id

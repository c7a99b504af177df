"""A case as stages from left to right: the places and people that open in each, and what they yield."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

from playproof.detective.proof.assessment import Assessment
from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.narration import condition_text
from playproof_runtime.detective.play.tables import (
    UNGATED,
    Case,
    Condition,
    Evidence,
    Location,
    Suspect,
    Topic,
)

_NEVER = 1 << 30


@dataclass(frozen=True)
class Gate:
    """`keys` are the numbers of the clues that the condition names."""

    text: str
    keys: list[int]


@dataclass(frozen=True)
class Clue:
    """An item or a topic. An item with several sources stands on several cards, under one `key`."""

    key: int
    row: Evidence | Topic
    gate: Gate | None
    is_proof: bool
    told_with: Topic | None = None


@dataclass
class Card:
    """`holder` is None for what simply arrives. A place gets a card in each stage in which it yields more."""

    holder: Location | Suspect | None
    gate: Gate | None
    is_revisit: bool
    clues: list[Clue] = field(default_factory=list)


class Stage(NamedTuple):
    """No thread starts or ends on the `loose` cards, so they can stand aside without being crossed."""

    name: str
    loose: list[Card]
    threaded: list[Card]


def clue_map(case: Case, assessment: Assessment) -> list[Stage]:
    by_stage = {number: list(cards.values()) for number, cards in _Mapper(case, assessment).cards.items()}
    openers = {key for cards in by_stage.values() for card in cards for key in _needed_by(card)}
    names = {0: "From the start", _NEVER: "Never opens"}
    stages: list[Stage] = []
    for number in sorted(by_stage):
        stage = Stage(names.get(number, f"Stage {number}"), [], [])
        for card in by_stage[number]:
            is_threaded = number > 0 or any(clue.key in openers for clue in card.clues)
            (stage.threaded if is_threaded else stage.loose).append(card)
        if stages:
            _untangle(stage.threaded, stages[-1].threaded)
        stages.append(stage)
    return stages


def _needed_by(card: Card) -> list[int]:
    return [key for gate in (card.gate, *(clue.gate for clue in card.clues)) if gate for key in gate.keys]


def _untangle(cards: list[Card], earlier: list[Card]) -> None:
    """Threads cross least when each card stands level with what it needs."""
    heights = {
        clue.key: height for height, clue in enumerate(clue for card in earlier for clue in card.clues)
    }
    cards.sort(key=lambda card: mean([heights[key] for key in _needed_by(card) if key in heights] or [0]))


def _named_in(condition: Condition) -> Iterator[Thing]:
    for part in condition.walk():
        yield from (Thing("evidence", id) for id in part.evidence)
        yield from (Thing("topic", name.topic, name.suspect) for name in part.topics)


class _Mapper:
    def __init__(self, case: Case, assessment: Assessment) -> None:
        self.cards: dict[int, dict[Thing | None, Card]] = {}
        self._case = case
        self._stages = {thing: number for number, stage in enumerate(assessment.stages, 1) for thing in stage}
        self._keys: dict[Thing, int] = {}
        self._proof = set(_named_in(case.proof))
        topics = [topic for suspect in case.suspects for topic in suspect.topics]
        gates = [
            row.requires for rows in (case.evidence, case.locations, case.suspects, topics) for row in rows
        ]
        self._wanted = self._proof.union(*map(_named_in, gates))
        for item in case.evidence:
            if item.automatic:
                self._add_item(item, None, None, 0)
        for location in case.locations:
            self._add_location(location)
        for suspect in case.suspects:
            self._add_suspect(suspect)

    def _add_location(self, location: Location) -> None:
        place = Thing("location", location.id)
        stage = self._stage(place, location.requires)
        self._card(place, location, stage)
        for item in self._case.evidence:
            if location.id in item.at:
                self._add_item(item, place, location, stage)

    def _add_suspect(self, suspect: Suspect) -> None:
        """Topics that only pay AP are left out."""
        person = Thing("suspect", suspect.id)
        met = self._stage(person, suspect.requires)
        if met:
            self._card(person, suspect, met)
        for topic in suspect.topics:
            thing = Thing("topic", topic.id, suspect.id)
            stage = max(met, self._stage(thing, topic.requires))
            if thing in self._wanted or topic.requires != UNGATED:
                self._card(person, suspect, stage).clues.append(self._clue(thing, topic))
            for item in self._case.evidence:
                if any(str(name) == thing.name for name in item.given_by):
                    self._add_item(item, person, suspect, stage, topic)

    def _add_item(
        self,
        item: Evidence,
        source: Thing | None,
        holder: Location | Suspect | None,
        stage: int,
        topic: Topic | None = None,
    ) -> None:
        thing = Thing("evidence", item.id)
        card = self._card(source, holder, max(stage, self._stage(thing, item.requires)))
        card.clues.append(self._clue(thing, item, topic))

    def _stage(self, thing: Thing, requires: Condition) -> int:
        return self._stages.get(thing, 0 if requires == UNGATED else _NEVER)

    def _card(self, source: Thing | None, holder: Location | Suspect | None, stage: int) -> Card:
        cards = self.cards.setdefault(stage, {})
        if source not in cards:
            requires = holder.requires if holder else UNGATED
            is_revisit = source is not None and stage > self._stage(source, requires)
            cards[source] = Card(holder, None if is_revisit else self._gate(requires), is_revisit)
        return cards[source]

    def _clue(self, thing: Thing, row: Evidence | Topic, told_with: Topic | None = None) -> Clue:
        return Clue(self._key(thing), row, self._gate(row.requires), thing in self._proof, told_with)

    def _gate(self, requires: Condition) -> Gate | None:
        if requires == UNGATED:
            return None
        return Gate(condition_text(requires), [self._key(thing) for thing in _named_in(requires)])

    def _key(self, thing: Thing) -> int:
        return self._keys.setdefault(thing, len(self._keys))

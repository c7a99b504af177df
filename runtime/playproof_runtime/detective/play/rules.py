"""Every rule of play, once, as pure functions of the facts that a player holds.

A fact is an item held, a topic paid, a bonus claimed, or the emergency AP taken. Games, replays and
provers all move by these functions. A gate is judged by the facts held before the action.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import count
from typing import NamedTuple

from playproof_runtime.detective.play.bonuses import Bonuses
from playproof_runtime.detective.play.gates import OPEN, SHUT, Gate, both, each, holds, joined, some_of
from playproof_runtime.detective.play.rows import MILLION, CaseRows, Condition, Topic, TopicId
from playproof_runtime.json_codec import digest, encode
from playproof_runtime.rng import Random, derive
from playproof_runtime.text import Spellings, spellings

# The items whose roll is under their chance, for each depth.
Deal = tuple[int, ...]


class TopicRule(NamedTuple):
    id: TopicId
    row: Topic
    gate: Gate  # the suspect's and its own


class Rules:
    def __init__(self, case: CaseRows) -> None:
        self.case = case
        self.costs = case.ap.cost.values()
        self.cap = case.ap.maximum
        self.rolls_again = case.rolls == "each_search"
        self.emergency_needs_zero = case.ap.emergency_when == "empty"
        self._number_facts()
        self.proof = self.gate(case.proof)
        self.suspect_gates = {suspect.id: self.gate(suspect.requires) for suspect in case.suspects}
        self.location_gates = {place.id: self.gate(place.requires) for place in case.locations}
        self.bonus_gates = self.bonuses.gates(self.suspect_gates)
        self._index_topics()
        self._index_evidence()
        self.opening = self.settled(0)

    def _number_facts(self) -> None:
        case, facts = self.case, (1 << place for place in count())
        self.item_facts = {item.id: next(facts) for item in case.evidence}
        self.topic_facts = {
            TopicId(suspect.id, topic.id): next(facts)
            for suspect in case.suspects
            for topic in suspect.topics
        }
        self.bonuses = Bonuses(case, facts)
        self.emergency = next(facts)
        self.items = {self.item_facts[item.id]: item for item in case.evidence}
        self.all_items = sum(self.items)
        self.all_topics = sum(self.topic_facts.values())
        self.all_bonuses = sum(self.bonuses.rows)
        self.earners = self.all_topics | self.all_bonuses

    def _index_topics(self) -> None:
        self.topics: dict[int, TopicRule] = {}
        self.keywords: dict[str, list[tuple[Spellings, int]]] = {}
        # By suspect: a set of items, and the topic that presenting it fires.
        self.refutations: dict[str, list[tuple[int, int]]] = {}
        for suspect in self.case.suspects:
            keywords = self.keywords[suspect.id] = []
            refutations = self.refutations[suspect.id] = []
            for topic in suspect.topics:
                name = TopicId(suspect.id, topic.id)
                fact = self.topic_facts[name]
                gate = both(self.suspect_gates[suspect.id], self.gate(topic.requires))
                self.topics[fact] = TopicRule(name, topic, gate)
                keywords += [(spellings(keyword), fact) for keyword in topic.keywords]
                refutations += [(self.facts_of(items), fact) for items in topic.contradicted_by]
        self.refuting = sum(fact for fact, topic in self.topics.items() if topic.row.refutes is not None)
        self.needing_quality = sum(fact for fact, topic in self.topics.items() if topic.row.needs_quality)
        self.gated_topics = sum(fact for fact, topic in self.topics.items() if topic.gate != OPEN)
        self.rewards = {fact: topic.row.reward for fact, topic in self.topics.items()}
        self.rewards.update((fact, bonus.reward) for fact, bonus in self.bonuses.rows.items())
        self.rewards[self.emergency] = self.case.ap.emergency

    def _index_evidence(self) -> None:
        self.item_gates = {fact: self.gate(item.requires) for fact, item in self.items.items()}
        self.gated_items = sum(fact for fact, gate in self.item_gates.items() if gate != OPEN)
        self._searched_for = sum(fact for fact, item in self.items.items() if item.at)
        self.stock = dict.fromkeys(self.location_gates, 0)
        self.gifts: dict[int, Gate] = {}
        for fact, item in self.items.items():
            for location in item.at:
                self.stock[location] |= fact
            if item.automatic:
                self.gifts[fact] = self.item_gates[fact]
            elif item.given_by:
                told = self.gate(Condition("any", (), item.given_by, ()))
                self.gifts[fact] = both(self.item_gates[fact], told)

    def gate(self, condition: Condition) -> Gate:
        if not (condition.evidence or condition.topics or condition.nested):
            return OPEN if condition.needs == "all" else SHUT
        named = {self.item_facts[item] for item in condition.evidence}
        named.update(self.topic_facts[topic] for topic in condition.topics)
        nested = map(self.gate, condition.nested)
        if condition.needs == "all":
            return joined(True, sum(named), nested)
        return some_of(condition.at_least, sum(named), nested)

    def deal(self, seed: int, number: int) -> Deal:
        """Each item has one roll, and a search finds it when the roll is under the chance for that depth."""
        return self._rolled(self._searched_for, (seed, number), ())

    def rolled_again(self, seed: int, location: str, search: int) -> Deal:
        """Under `rolls: each_search`, the rolls for one search. The searches of a location count from 1."""
        return self._rolled(self.stock[location], (seed, 0), (location, search))

    def _rolled(self, items: int, before: tuple[int, int], after: tuple[str | int, ...]) -> Deal:
        within = [0, 0, 0]
        for fact in each(items):
            item = self.items[fact]
            roll = Random(derive(*before, item.id, *after)).below(MILLION)
            for depth, chance in enumerate(item.chance.values()):
                if roll < chance:
                    within[depth] |= fact
        return tuple(within)

    def settled(self, facts: int) -> int:
        """With every item that needs no search: starting items, testimony, and what is derived."""
        before = -1
        while facts != before:
            before = facts
            for fact, gate in self.gifts.items():
                if not facts & fact and holds(gate, facts):
                    facts |= fact
        return facts

    def mentioned(self, suspect: str, message: str, response: str = "") -> int:
        """The suspect's topics with a keyword in the exchange."""
        topics, texts = 0, (message, response) if response and self.case.keywords_in == "both" else (message,)
        for usual, turkish in map(spellings, texts):
            for keyword, fact in self.keywords[suspect]:
                # `occurs`, written out, as this loop is the busiest part of a question.
                if keyword[0] in usual or keyword[1] in turkish:
                    topics |= fact
        return topics

    def refuted(self, suspect: str, presented: int) -> int:
        """The suspect's topics that these items fire."""
        return sum({topic for items, topic in self.refutations[suspect] if presented & items == items})

    def earned(self, mentioned: int, score: int | None) -> int:
        """Those of the topics that an exchange of this quality is good enough for."""
        passes = score is not None and score >= self.case.quality_threshold
        return mentioned if passes else mentioned & ~self.needing_quality

    def paying(self, earned: int, facts: int) -> int:
        """Those of the topics that pay now: unpaid, open, and the first declared if there is a limit."""
        topics = earned & ~facts
        if gated := topics & self.gated_topics:
            topics ^= sum(fact for fact in each(gated) if not holds(self.topics[fact].gate, facts))
        limit = self.case.topics_per_exchange
        if limit is not None and topics.bit_count() > limit:
            return sum(list(each(topics))[:limit])
        return topics

    def reward(self, facts: int) -> int:
        single = self.rewards.get(facts)
        return sum(self.rewards[fact] for fact in each(facts)) if single is None else single

    def credited(self, ap: int, amount: int) -> int:
        """The balance after earning. What does not fit under the cap is lost."""
        return min(self.cap, ap + amount)

    def emergency_left(self, facts: int) -> int:
        return 0 if facts & self.emergency else self.case.ap.emergency

    def grants_emergency(self, facts: int, ap: int) -> bool:
        """Whether a search that cannot be paid for brings the emergency AP."""
        return self.emergency_left(facts) > 0 and not (ap and self.emergency_needs_zero)

    def finds(self, location: str, depth: int, deal: Deal, facts: int) -> int:
        found = self.stock[location] & deal[depth] & ~facts
        for fact in each(found & self.gated_items):
            if not holds(self.item_gates[fact], facts):
                found ^= fact
        return found

    def facts_of(self, items: Iterable[str]) -> int:
        return sum({self.item_facts[item] for item in items})

    def item_ids(self, facts: int) -> tuple[str, ...]:
        return tuple([self.items[fact].id for fact in each(facts & self.all_items)])

    def topic_ids(self, facts: int) -> tuple[TopicId, ...]:
        return tuple([self.topics[fact].id for fact in each(facts & self.all_topics)])

    @cached_property
    def hash(self) -> str:
        """Covers what a replay depends on. Titles, prose, keywords and the bonuses' wording are left out."""
        case = self.case
        suspects = [
            (suspect.id, suspect.requires, _columns(suspect.topics, "reward", "needs_quality", "requires"))
            for suspect in case.suspects
        ]
        settings = (case.culprit, case.proof, case.deal, case.ap, case.quality_threshold)
        rows = (
            suspects,
            _columns(case.bonuses, "reward"),
            _columns(case.locations, "requires"),
            _columns(case.evidence, "chance", "at", "given_by", "automatic", "requires"),
        )
        refutations = [(name, row.contradicted_by) for name, row, _ in self.topics.values() if row.refutes]
        # Left out at their defaults, so that the hash of a case without them is what it was in version 1.
        per_suspect = [bonus.id for bonus in case.bonuses if bonus.per == "suspect"]
        options = (case.rolls, case.bonuses_per_exchange, per_suspect)
        later = [*refutations, *([] if options == ("once", 1, []) else [options])]
        return digest(encode((*settings, case.topics_per_exchange, *rows, *later)))

    @cached_property
    def dealing_hash(self) -> str:
        """Covers what decides a fair deal. Keywords can, since those that overlap pay together."""
        return digest([self.hash, [topic.row.keywords for topic in self.topics.values()]])


def _columns(rows: Iterable[object], *names: str) -> list[list[object]]:
    return [[getattr(row, name) for name in ("id", *names)] for row in rows]

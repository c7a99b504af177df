"""What waits on what, if every roll is lucky and AP are unlimited."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count
from typing import Literal

from playproof_runtime.detective.play.gates import OPEN, Gate, each, holds, joined
from playproof_runtime.detective.play.reach import closure, missing, usable_depths
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver import opening
from playproof_runtime.detective.solver.puzzle import Puzzle


@dataclass(frozen=True)
class Thing:
    """`suspect` is set for a topic."""

    kind: Literal["evidence", "topic", "location", "suspect"]
    id: str
    suspect: str | None = None

    @property
    def name(self) -> str:
        return self.id if self.suspect is None else f"{self.suspect}.{self.id}"

    def __str__(self) -> str:
        return f"{self.kind} `{self.name}`"


def luckiest_deal(rules: Rules) -> Deal:
    """Every item turns up at the least depth where it has any chance."""
    return tuple(
        sum(fact for fact, item in rules.items.items() if item.at and item.chance.values()[depth])
        for depth in range(len(rules.costs))
    )


def luckiest_puzzle(rules: Rules) -> Puzzle:
    return Puzzle(rules, luckiest_deal(rules), opening(rules))


class Dependencies:
    """The rules' facts, and one more for each suspect and location: that it is open."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.things: dict[int, Thing] = {}
        self.requires: dict[int, Gate] = {}
        self.gates: dict[int, Gate] = {}
        spare = (rules.emergency << place for place in count(1))
        places = {location: next(spare) for location in rules.location_gates}
        people = {suspect: next(spare) for suspect in rules.suspect_gates}
        for location, fact in places.items():
            self._add(fact, Thing("location", location), rules.location_gates[location], None)
        for suspect, fact in people.items():
            self._add(fact, Thing("suspect", suspect), rules.suspect_gates[suspect], None)
        for fact, (name, topic, _) in rules.topics.items():
            teller = people[name.suspect] if topic.can_fire else 0
            self._add(fact, Thing("topic", name.topic, name.suspect), rules.gate(topic.requires), teller)
        depths = usable_depths(rules)
        findable = luckiest_deal(rules)[depths[-1]] if depths else 0
        for fact, item in rules.items.items():
            sources = {rules.topic_facts[topic] for topic in item.given_by}
            sources.update(places[location] for location in item.at if fact & findable)
            self._add(
                fact,
                Thing("evidence", item.id),
                rules.item_gates[fact],
                None if item.automatic else sum(sources),
            )
        self.reachable = self.reached_from(0)

    def _add(self, fact: int, thing: Thing, requires: Gate, sources: int | None) -> None:
        self.things[fact] = thing
        self.requires[fact] = requires
        self.gates[fact] = (
            requires if sources is None else joined(True, 0, (requires, Gate(False, sources, ())))
        )

    def reached_from(self, facts: int) -> int:
        return closure(list(self.gates.items()), facts)

    def paths_from(self, starts: int, facts: int) -> dict[int, int]:
        """All that the starts wait on, nearest first, each with the fact that led to it, or 0 for a start."""
        led_from = dict.fromkeys(each(starts), 0)
        queue = list(led_from)
        for fact in queue:
            for following in each(missing(self.gates[fact], facts)):
                if following not in led_from:
                    led_from[following] = fact
                    queue.append(following)
        return led_from

    def stages(self) -> tuple[tuple[Thing, ...], ...]:
        """The gated things in the order that they can open: each stage needs something from the one before."""
        gated = [fact for fact, gate in self.requires.items() if gate != OPEN and fact & self.reachable]
        ungated = [(fact, gate) for fact, gate in self.gates.items() if self.requires[fact] == OPEN]
        facts, stages = closure(ungated, 0), []
        while opened := [fact for fact in gated if not fact & facts and holds(self.gates[fact], facts)]:
            stages.append(tuple(self.things[fact] for fact in opened))
            facts = closure(ungated, facts | sum(opened))
        return tuple(stages)

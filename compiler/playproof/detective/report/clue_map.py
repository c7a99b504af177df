"""A case as one card for each place and person, with what they yield, and the threads between those."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from playproof.detective.proof.assessment import Assessment
from playproof.detective.proof.dependencies import Dependencies, Thing, luckiest_deal
from playproof.detective.proof.naming import Row, Titles
from playproof.detective.report.chains import Chains, named_in
from playproof.detective.report.needs import Need, gate_need, proof_need
from playproof.detective.report.wording import step_text
from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.reach import usable_depths
from playproof_runtime.detective.play.tables import UNGATED, Case, Evidence, Topic


@dataclass(frozen=True)
class Node:
    """An item, a topic, a place or a person; or with no `thing` and no `row`, the proof.

    Keys rise in an order in which things can be had. `before` are the keys of its chain, and
    `optional` those on only some of the ways. `step` says how to get it.
    """

    key: int
    thing: Thing | None
    row: Row | None
    gate: Need | None
    step: str
    before: list[int]
    optional: list[int]
    can_open: bool
    is_proof: bool = False


class Card(NamedTuple):
    holder: Node
    clues: list[Node]


class Thread(NamedTuple):
    """From a key to one that waits on it."""

    start: int
    end: int
    is_circle: bool


@dataclass(frozen=True)
class ClueMap:
    """Cards stand in the order in which they open, and an item with several sources is on several.

    The items in no place and from nobody are `held` from the start, or else `derived`. `circles` are sentences.
    """

    held: list[Node]
    places: list[Card]
    people: list[Card]
    derived: list[Node]
    proof: Node
    nodes: list[Node]
    threads: list[Thread]
    circles: list[str]


def clue_map(case: Case, assessment: Assessment) -> ClueMap:
    return _Mapper(case, assessment).map()


class _Mapper:
    def __init__(self, case: Case, assessment: Assessment) -> None:
        self._case, self._circles = case, assessment.circles
        self._graph = Dependencies(case.rules)
        self._chains, self._titles = Chains(self._graph), Titles(case)
        self._keys = {fact: key for key, fact in enumerate(self._chains.order)}
        self._in_proof = named_in(case.rules.proof)
        depths = usable_depths(case.rules)
        self._findable = luckiest_deal(case.rules)[depths[-1]] if depths else 0
        self._nodes = {self._graph.things[fact]: self._node(fact) for fact in self._shown()}

    def map(self) -> ClueMap:
        proof, clues = self._proof(), self._clues_by_holder()
        arriving = clues.get(None, [])
        held = [node for node in arriving if _is_held(node)]
        return ClueMap(
            held,
            self._cards("location", clues),
            [card for card in self._cards("suspect", clues) if card.clues or card.holder.gate],
            [node for node in arriving if not _is_held(node)],
            proof,
            [*self._nodes.values(), proof],
            [
                *self._threads(),
                *(Thread(key, proof.key, False) for key in self._keys_of(each(self._in_proof))),
            ],
            [f"{circle.text(self._titles.of)}." for circle in self._circles],
        )

    def _shown(self) -> Iterator[int]:
        """Topics that only pay AP are left out."""
        graph, wanted = self._graph, self._in_proof
        for gate in graph.gates.values():
            wanted |= named_in(gate)
        for fact in self._chains.order:
            thing = graph.things[fact]
            if thing.kind != "topic" or fact & wanted or self._titles.rows[thing].requires != UNGATED:
                yield fact

    def _node(self, fact: int) -> Node:
        thing, titles = self._graph.things[fact], self._titles
        row = titles.rows[thing]
        chain = self._chains.to(self._graph.gates[fact], fact)
        return Node(
            self._keys[fact],
            thing,
            row,
            None if row.requires == UNGATED else gate_need(row.requires, titles),
            step_text(titles, thing, bool(fact & self._findable)),
            self._keys_of(chain.before),
            self._keys_of(chain.optional),
            bool(fact & self._graph.reachable),
            bool(fact & self._in_proof),
        )

    def _proof(self) -> Node:
        gate, need = self._case.rules.proof, proof_need(self._case, self._titles)
        before, optional = map(self._keys_of, self._chains.to(gate))
        can_open = holds(gate, self._graph.reachable)
        return Node(len(self._keys), None, None, need, "The proof needs", before, optional, can_open)

    def _keys_of(self, facts: Iterable[int]) -> list[int]:
        return [self._keys[fact] for fact in facts]

    def _clues_by_holder(self) -> dict[Thing | None, list[Node]]:
        clues: dict[Thing | None, list[Node]] = {}
        for thing, node in self._nodes.items():
            for holder in _holders(thing, node.row):
                clues.setdefault(holder, []).append(node)
        return clues

    def _cards(self, kind: str, clues: dict[Thing | None, list[Node]]) -> list[Card]:
        return [Card(node, clues.get(thing, [])) for thing, node in self._nodes.items() if thing.kind == kind]

    def _threads(self) -> Iterator[Thread]:
        """That a clue stands on a card needs no thread, unless it closes a circle."""
        key_of = {thing: node.key for thing, node in self._nodes.items()}
        circles = {(key_of[link.other], key_of[link.thing]) for each in self._circles for link in each.links}
        for fact, gate in self._graph.gates.items():
            for earlier in each(named_in(gate)):
                ends = self._keys[earlier], self._keys[fact]
                if self._graph.things[earlier].kind in ("evidence", "topic") and ends not in circles:
                    yield Thread(*ends, False)
        yield from (Thread(*ends, True) for ends in sorted(circles))


def _is_held(node: Node) -> bool:
    return isinstance(node.row, Evidence) and node.row.automatic and not node.gate


def _holders(thing: Thing, row: Row | None) -> list[Thing | None]:
    if isinstance(row, Topic):
        return [Thing("suspect", str(thing.suspect))]
    if not isinstance(row, Evidence):
        return []
    tellers = dict.fromkeys(Thing("suspect", name.suspect) for name in row.given_by)
    return [*(Thing("location", id) for id in row.at), *tellers] or [None]

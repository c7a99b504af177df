"""Looks for a way to meet a case's proof that leaves some innocent in doubt. It needs no solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from playproof.detective.proof.dependencies import Dependencies
from playproof_runtime.detective.play.gates import OPEN, Gate, each, holds
from playproof_runtime.detective.play.reach import closure
from playproof_runtime.detective.play.tables import MILLION, Case
from playproof_runtime.detective.solver import Budget
from playproof_runtime.detective.solver.routes import one_needed

MAX_STEPS = 3_000


@dataclass(frozen=True)
class Way:
    """`held` are all the items that a player who goes this way must hold, and `doubted` the innocents left."""

    held: tuple[str, ...]
    doubted: tuple[str, ...]
    weights: Counter[str]


class Ways:
    """A way is a minimal choice of items, topics, places and suspects that opens its own gates and the proof."""

    def __init__(self, case: Case) -> None:
        self._case, self._rules = case, case.rules
        self._clearing: dict[str, list[int]] = {row.id: [] for row in case.suspects if row.id != case.culprit}
        cleared = [(suspect, (item.id,)) for item in case.evidence for suspect in item.clears]
        for suspect, items in [*cleared, *((one.suspect, one.evidence) for one in case.deduction)]:
            if suspect in self._clearing:
                self._clearing[suspect].append(self._rules.facts_of(items))
        self._pointing = {fact: item for fact, item in self._rules.items.items() if item.implicates}

    def leaving_doubt(self, counting_guilt: bool) -> Way | None:
        """An innocent is left if not ruled out, nor, with `counting_guilt`, less implicated than the culprit.

        Raises `OverBudget` rather than guess.
        """
        if not self._doubted(_required(self._rules.proof), counting_guilt, at_worst=True):
            return None
        budget, pending = Budget(MAX_STEPS), [(0, 0)]
        while pending:
            budget.spend()
            chosen, barred = pending.pop()
            chosen = self._with_required(chosen)
            if chosen & barred or not self._doubted(chosen, counting_guilt, at_worst=True):
                continue
            opened = self._opened(chosen)
            if not holds(self._rules.proof, opened):
                choices = list(each(self._choices(chosen, opened) & ~barred))
                pending += [
                    (chosen | fact, barred | sum(choices[:place])) for place, fact in enumerate(choices)
                ][::-1]
            elif doubted := self._doubted(held := self._held(chosen), counting_guilt):
                budget.spend(chosen.bit_count())
                if not any(holds(self._rules.proof, self._opened(chosen & ~fact)) for fact in each(chosen)):
                    return Way(self._rules.item_ids(held), doubted, self._weights(held))
        return None

    @cached_property
    def _graph(self) -> Dependencies:
        return Dependencies(self._rules)

    def _weights(self, facts: int) -> Counter[str]:
        weights = Counter[str]()
        for fact, item in self._pointing.items():
            weights.update(dict.fromkeys(item.implicates if fact & facts else (), item.importance))
        return weights

    def _doubted(self, facts: int, counting_guilt: bool, at_worst: bool = False) -> tuple[str, ...]:
        """`at_worst` supposes that the player goes on to find all that points away from the culprit."""
        facts, culprit = facts | self._rules.opening, self._case.culprit
        misleading = sum(fact for fact, item in self._pointing.items() if culprit not in item.implicates)
        weights = self._weights(facts | misleading if at_worst else facts)
        return tuple(
            suspect
            for suspect, sets in self._clearing.items()
            if not (counting_guilt and weights[suspect] < weights[culprit])
            and not any(facts & items == items for items in sets)
        )

    def _with_required(self, chosen: int) -> int:
        pending = chosen = chosen | _required(self._rules.proof)
        while pending:
            behind = sum(
                {need for fact in each(pending) for need in each(_required(self._graph.gates[fact]))}
            )
            pending, chosen = behind & ~chosen, chosen | behind
        return chosen

    def _opened(self, chosen: int) -> int:
        return closure([(fact, self._graph.gates[fact]) for fact in each(chosen)], 0)

    def _choices(self, chosen: int, opened: int) -> int:
        """Facts not yet chosen, of which every way from here has one."""
        wanted = pending = one_needed(self._rules.proof, opened)
        while pending & chosen:
            behind = 0
            for fact in each(pending & chosen):
                behind |= one_needed(self._graph.gates[fact], opened)
            pending, wanted = behind & ~wanted, wanted | behind
        return wanted & ~chosen & self._graph.reachable

    def _held(self, chosen: int) -> int:
        rules = self._rules
        facts = chosen & (rules.all_items | rules.all_topics)
        return rules.settled(facts | sum(set(self._found_on_the_way(chosen))))

    def _found_on_the_way(self, chosen: int) -> Iterator[int]:
        """The items that the searches of this way cannot miss."""
        rules, things = self._rules, self._graph.things
        searched = [things[fact].id for fact in each(chosen) if things[fact].kind == "location"]
        for location in searched:
            sought = [
                item
                for item in map(rules.items.__getitem__, each(rules.stock[location] & chosen))
                if not (item.given_by or item.automatic) and len(set(item.at).intersection(searched)) == 1
            ]
            depth = max((item.chance.values().count(0) for item in sought), default=0)
            for fact in each(rules.stock[location]):
                if rules.item_gates[fact] == OPEN and rules.items[fact].chance.values()[depth] == MILLION:
                    yield fact


def _required(gate: Gate) -> int:
    if not gate.needs_all:
        return gate.facts if gate.facts.bit_count() == 1 and not gate.nested else 0
    facts = gate.facts
    for inner in gate.nested:
        facts |= _required(inner)
    return facts

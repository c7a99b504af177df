"""What comes before each clue, if every roll is lucky and AP never run out."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from playproof.detective.proof.dependencies import Dependencies
from playproof_runtime.detective.play.gates import Gate, each, holds
from playproof_runtime.detective.play.reach import closure


class Chain(NamedTuple):
    """Sets of facts. `before` are on some way to the clue, and `needed` are on every way."""

    before: int
    needed: int


class Chains:
    """`order` has the facts in an order in which they can be had. Those that never can come last."""

    def __init__(self, graph: Dependencies) -> None:
        self._graph = graph
        self.order = [*self._in_order(), *(fact for fact in graph.gates if not fact & graph.reachable)]
        self._reached_without = cache(self._reach_without)

    def _in_order(self) -> Iterator[int]:
        """Round by round: all that can be had with what the earlier rounds gave."""
        facts, waiting = 0, [fact for fact in self._graph.gates if fact & self._graph.reachable]
        while waiting:
            ready = [fact for fact in waiting if holds(self._graph.gates[fact], facts)]
            yield from ready
            facts |= sum(ready)
            waiting = [fact for fact in waiting if not fact & facts]

    def _reach_without(self, barred: int) -> int:
        return closure([(fact, self._graph.gates[fact]) for fact in self.order if fact != barred], 0)

    def to(self, gate: Gate, fact: int = 0) -> Chain:
        """The chain of the fact with this gate, or with no fact, of the proof.

        A way that needs the fact itself, or can never open, does not come before it. But if no way opens,
        the chain is all that the gate waits on.
        """
        can_open = holds(gate, self._graph.reachable)
        usable = self._reached_without(fact) if can_open else -1
        before, pending = 0, _named(gate, usable)
        while pending:
            before |= pending
            for earlier in each(pending):
                pending |= _named(self._graph.gates[earlier], usable)
            pending &= ~before
        before &= ~fact
        if not can_open:
            return Chain(before, before)
        needed = (earlier for earlier in each(before) if not holds(gate, self._reached_without(earlier)))
        return Chain(before, sum(needed))


def _named(gate: Gate, usable: int) -> int:
    """The facts that help to open the gate, where only the usable ones can be had."""
    if usable != -1 and not holds(gate, usable):
        return 0
    facts = gate.facts & usable
    for inner in gate.nested:
        facts |= _named(inner, usable)
    return facts

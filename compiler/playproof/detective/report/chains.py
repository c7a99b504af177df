"""What comes before each clue, if every roll is lucky and AP never run out."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from playproof.detective.proof.dependencies import Dependencies
from playproof_runtime.detective.play.gates import Gate, each, holds
from playproof_runtime.detective.play.reach import closure


class Chain(NamedTuple):
    """`before` are the facts on some way to the clue, each after what it needs. `optional` are not on every way."""

    before: list[int]
    optional: list[int]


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
        if not holds(gate, self._graph.reachable):
            return Chain([earlier for earlier in self._way_by_way(gate, -1) if earlier != fact], [])
        before = list(self._playable(list(self._way_by_way(gate, self._reached_without(fact)))))
        return Chain(before, [earlier for earlier in before if holds(gate, self._reached_without(earlier))])

    def _way_by_way(self, gate: Gate, usable: int) -> Iterator[int]:
        """Depth first, so that the steps of one way stay together."""
        stack, seen = [(0, each(named_in(gate, usable)))], 0
        while stack:
            if earlier := next((fact for fact in stack[-1][1] if not fact & seen), 0):
                seen |= earlier
                stack.append((earlier, each(named_in(self._graph.gates[earlier], usable))))
            elif fact := stack.pop()[0]:
                yield fact

    def _playable(self, waiting: list[int]) -> Iterator[int]:
        """Where two facts can each open the other, depth first may give the wrong one first."""
        facts = 0
        while waiting:
            ready = next(fact for fact in waiting if holds(self._graph.gates[fact], facts))
            waiting.remove(ready)
            facts |= ready
            yield ready


def named_in(gate: Gate, usable: int = -1) -> int:
    """The facts that help to open the gate, where only the usable ones can be had. -1 is all."""
    if usable != -1 and not holds(gate, usable):
        return 0
    facts = gate.facts & usable
    for inner in gate.nested:
        facts |= named_in(inner, usable)
    return facts

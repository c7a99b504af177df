"""Conditions over facts. A set of facts is an integer with one bit for each fact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Gate(NamedTuple):
    needs_all: bool
    facts: int
    nested: tuple[Gate, ...]


OPEN = Gate(True, 0, ())
SHUT = Gate(False, 0, ())


def holds(gate: Gate, facts: int) -> bool:
    needs_all, named, nested = gate
    if needs_all:
        return facts & named == named and (not nested or all(holds(inner, facts) for inner in nested))
    return facts & named != 0 or any(holds(inner, facts) for inner in nested)


def joined(needs_all: bool, facts: int, gates: Iterable[Gate]) -> Gate:
    """All or any of some facts and gates, with needless nesting taken out."""
    nested: list[Gate] = []
    for gate in gates:
        if gate.needs_all == needs_all or (gate.facts.bit_count() == 1 and not gate.nested):
            facts |= gate.facts
            nested += gate.nested
        elif gate in (OPEN, SHUT):
            return gate
        else:
            nested.append(gate)
    return nested[0] if len(nested) == 1 and not facts else Gate(needs_all, facts, tuple(nested))


def both(first: Gate, second: Gate) -> Gate:
    return second if first == OPEN else first if second == OPEN else joined(True, 0, (first, second))


def each(facts: int) -> Iterator[int]:
    """The single facts of a set, in the order declared."""
    while facts:
        fact = facts & -facts
        yield fact
        facts ^= fact

"""Conditions over facts. A set of facts is an integer with one bit for each fact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Gate(NamedTuple):
    """It needs all of its facts and nested gates, or else `at_least` so many of them."""

    needs_all: bool
    facts: int
    nested: tuple[Gate, ...]
    at_least: int = 1


OPEN = Gate(True, 0, ())
SHUT = Gate(False, 0, ())


def holds(gate: Gate, facts: int) -> bool:
    needs_all, named, nested, at_least = gate
    if needs_all:
        return facts & named == named and (not nested or all(holds(inner, facts) for inner in nested))
    if at_least > 1:
        return (facts & named).bit_count() + sum(holds(inner, facts) for inner in nested) >= at_least
    return facts & named != 0 or any(holds(inner, facts) for inner in nested)


def joined(needs_all: bool, facts: int, gates: Iterable[Gate]) -> Gate:
    """All or any of some facts and gates, with needless nesting taken out."""
    nested: list[Gate] = []
    for gate in gates:
        if (gate.needs_all, gate.at_least) == (needs_all, 1) or (
            gate.facts.bit_count() == 1 and not gate.nested
        ):
            facts |= gate.facts
            nested += gate.nested
        elif gate in (OPEN, SHUT):
            return gate
        else:
            nested.append(gate)
    return nested[0] if len(nested) == 1 and not facts else Gate(needs_all, facts, tuple(nested))


def some_of(count: int, facts: int, gates: Iterable[Gate]) -> Gate:
    """At least so many of some facts and gates."""
    parts = list(gates)
    count -= parts.count(OPEN)
    nested = tuple(gate for gate in parts if gate not in (OPEN, SHUT))
    size = facts.bit_count() + len(nested)
    if not 0 < count <= size:
        return OPEN if count <= 0 else SHUT
    return joined(count > 1, facts, nested) if count in (1, size) else Gate(False, facts, nested, count)


def both(first: Gate, second: Gate) -> Gate:
    return second if first == OPEN else first if second == OPEN else joined(True, 0, (first, second))


def each(facts: int) -> Iterator[int]:
    """The single facts of a set, in the order declared."""
    while facts:
        fact = facts & -facts
        yield fact
        facts ^= fact

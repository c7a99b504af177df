"""Every minimal set of things that leads to a contradiction.

What is found, and where the budget ends, depend only on which sets do lead to one. A solver's cores merely
save questions, so the result is the same with any solver on any machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

MAX_SETS = 500
MAX_STEPS = 5_000

# Given some things, by number: a part of them that is contradictory, or None if they are not.
Test = Callable[[frozenset[int]], frozenset[int] | None]


class TooHard(Exception):
    """The solver's own budget ran out, so a question has no answer."""


@dataclass(frozen=True)
class MinimalSets:
    """The smallest come first. If the budget ran out, only those of fewer than `cut_at` things are all there."""

    sets: tuple[tuple[int, ...], ...]
    cut_at: int | None


def shrunk(test: Test, things: Iterable[int], core: frozenset[int]) -> tuple[int, ...]:
    """A minimal part of contradictory things, found by dropping the last first."""
    kept = frozenset(things)
    for thing in sorted(kept, reverse=True):
        smaller = test(kept - {thing}) if thing in core else core
        if smaller is not None:
            kept, core = kept - {thing}, smaller
    return tuple(sorted(kept))


def minimal_sets(test: Test, size: int, largest: int | None = None) -> MinimalSets:
    """Of the things from 0 to `size` - 1. With `largest`, only the sets of at most that many.

    A step looks for the sets that have all of `kept` and lie within `allowed`. Given one minimal set in
    `allowed`, every other lacks some first thing of it, and each such thing makes a further step.
    """
    found: list[frozenset[int]] = []
    order, cut_at = count(), None
    pending = [(0, next(order), frozenset[int](), frozenset(range(size)))]
    for step in count():
        if not pending:
            break
        least, _, kept, allowed = heappop(pending)
        if step == MAX_STEPS or len(found) == MAX_SETS:
            cut_at = least
            break
        if least == largest:
            allowed = kept
        known = min(filter(allowed.issuperset, found), key=lambda known: len(known - kept), default=None)
        if known is None:
            if (core := test(allowed)) is None:
                continue
            found.append(known := frozenset(shrunk(test, allowed, core)))
        for thing in sorted(known - kept):
            if largest is None or len(kept) <= largest:
                heappush(pending, (len(kept), next(order), kept, allowed - {thing}))
            kept |= {thing}
    sets = [tuple(sorted(things)) for things in found if largest is None or len(things) <= largest]
    return MinimalSets(tuple(sorted(sets, key=lambda things: (len(things), things))), cut_at)

"""Every minimal set of things that leads to a contradiction. A set is an integer with a bit for each thing.

What is found, and where the budget ends, depend only on which sets do lead to one. A solver's cores merely
save questions, so the result is the same with any solver on any machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from playproof_runtime.detective.play.gates import each

MAX_SETS = 1_000
MAX_STEPS = 3_000_000
# Asking the solver costs about as much as comparing this many sets.
_STEPS_PER_QUESTION = 200

# Given some things: a part of them that is contradictory, or None if they are not.
Test = Callable[[int], int | None]


class TooHard(Exception):
    """The solver's own budget ran out, so a question has no answer."""


class MinimalSets(NamedTuple):
    sets: list[int]
    is_complete: bool


def places(things: int) -> list[int]:
    return [thing.bit_length() - 1 for thing in each(things)]


def shrunk(test: Test, things: int, core: int) -> int:
    """A minimal part of contradictory things, found by dropping the last first."""
    for thing in reversed(list(each(things))):
        smaller = test(things ^ thing) if thing & core else core
        if smaller is not None:
            things, core = things ^ thing, smaller
    return things


def all_minimal_sets(test: Test, things: int) -> MinimalSets:
    """A cut is a minimal choice of things that breaks every set found so far.

    If what a cut leaves is still contradictory, that holds a new set. Once no cut does, there are no more.
    """
    found: list[int] = []
    untried, proved, steps = [0], list[int](), 0

    def remembering(chosen: int) -> int | None:
        return test(chosen) if all(cut & chosen for cut in proved) else None

    while untried:
        if steps > MAX_STEPS:
            return MinimalSets(found, False)
        steps += _STEPS_PER_QUESTION
        left = things & ~untried[-1]
        if (core := test(left)) is None:
            proved.append(untried.pop())
        elif len(found) == MAX_SETS:
            return MinimalSets(found, False)
        else:
            found.append(new := shrunk(remembering, left, core))
            untried, compared = _cuts_of_one_more(untried, proved, new)
            steps += compared
    return MinimalSets(found, True)


def _cuts_of_one_more(untried: list[int], proved: list[int], new: int) -> tuple[list[int], int]:
    """The untried cuts once a new set must be broken too, and the work that it took. Proved ones break it."""
    cuts, missing = [cut for cut in untried if cut & new], [cut for cut in untried if not cut & new]
    breaking, compared = cuts + proved, 0
    for thing in each(new):
        rivals = [cut ^ thing for cut in breaking if cut & new == thing]
        cuts += [cut | thing for cut in missing if all(rival & ~cut for rival in rivals)]
        compared += len(breaking) + len(missing) * (len(rivals) + 1)
    return cuts, compared


def small_minimal_sets(test: Test, things: int, largest: int) -> MinimalSets:
    """Those of at most `largest` things, however many larger ones there are.

    A step looks for the sets that have all of `kept` and lie within `allowed`. Given one minimal set in
    `allowed`, every other lacks some first thing of it, and each such thing makes a further step.
    """
    found: list[int] = []
    pending, steps = [(0, things)], 0
    while pending and steps <= MAX_STEPS:
        kept, allowed = pending.pop()
        allowed = kept if kept.bit_count() == largest else allowed
        steps += _STEPS_PER_QUESTION + len(found)
        within = (known for known in found if not known & ~allowed)
        known = min(within, key=lambda known: (known & ~kept).bit_count(), default=None)
        if known is None:
            if (core := test(allowed)) is None:
                continue
            found.append(known := shrunk(test, allowed, core))
        for thing in each(known & ~kept):
            if kept.bit_count() <= largest:
                pending.append((kept, allowed ^ thing))
            kept |= thing
    return MinimalSets([known for known in found if known.bit_count() <= largest], not pending)


def in_order(sets: Iterable[int]) -> list[list[int]]:
    """Each set once, as the places of its things, with the smallest sets first."""
    return sorted(map(places, set(sets)), key=lambda chosen: (len(chosen), chosen))

"""How long abilities can stop the Seeker by taking turns, with no tick free between them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

MAX_STATES = 5000

Timing = tuple[int, int]  # an ability's duration and its cooldown, in ticks
_Waits = tuple[int, ...]  # the ticks until each ability is ready


class Turns(NamedTuple):
    order: tuple[int, ...]  # abilities, by their places in the list
    repeats: bool  # whether those turns can be taken again and again


class TooManyStates(Exception):
    """The search stopped before it had an answer."""


@lru_cache(maxsize=64)
def unbroken_turns(timings: tuple[Timing, ...], ticks: int) -> Turns | None:
    """Turns that go on for ever, or else for that many ticks. None is a proof that there are none.

    Each turn starts just as the one before it ends: an overlap would only leave the cooldowns less time.
    """
    start: _Waits = (0,) * len(timings)
    longest: dict[_Waits, tuple[int, tuple[int, ...]]] = {}  # from each finished state: ticks, and turns
    path: dict[_Waits, int] = {start: 0}  # each state under way, and the turn that is being tried from it
    while path:
        waits, turn = next(reversed(path.items()))
        if turn == len(timings):
            del path[waits]
            onward = [
                (each, longest[_after(timings, waits, each)]) for each, wait in enumerate(waits) if not wait
            ]
            longest[waits] = max(
                ((timings[each][0] + rest, (each, *turns)) for each, (rest, turns) in onward), default=(0, ())
            )
            if longest[waits][0] >= ticks:
                return Turns(longest[waits][1], repeats=False)
        elif waits[turn] or (after := _after(timings, waits, turn)) in longest:
            path[waits] += 1
        elif after in path:
            return Turns(tuple(path.values())[list(path).index(after) :], repeats=True)
        elif len(path) + len(longest) > MAX_STATES:
            raise TooManyStates
        else:
            path[after] = 0
    return None


def _after(timings: Sequence[Timing], waits: _Waits, turn: int) -> _Waits:
    duration, cooldown = timings[turn]
    return tuple(max(0, (cooldown if each == turn else wait) - duration) for each, wait in enumerate(waits))

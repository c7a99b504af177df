"""Crews for a plan that names none, such that every mission can leave, whenever such crews exist.

A unit stays on its run to the end, so a choice can fail a mission that leaves much later. Missions are seated in
order, and when one lacks a unit, a search changes as few earlier crews as it can.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from playproof_runtime.castle.play.jobs import Amounts, Places
from playproof_runtime.castle.play.staffing import staff

_EFFORT = 3_000_000  # cells of the idle table that the searches for one plan may touch
_EFFORT_OF_A_SWAP = 20


class SearchRanOut(Exception):
    """Whether some choice of crews would do is not known."""


@dataclass(eq=False)
class _Seats:
    """One kind of place on one run, which is away from departure `first` up to, so far, departure `last`."""

    crew: dict[int, int]  # every unit that may sit here, best first
    back: int
    first: int
    last: int


@dataclass(frozen=True)
class _Change:
    """Units added to or taken from seats, what that does to the idle counts, and the counts left below zero."""

    seated: dict[tuple[_Seats, int], int]
    idle: dict[tuple[int, int], int]  # by (departure, unit)
    short: dict[tuple[int, int], int]


class Crews:
    """Departures are numbered from 0, in the order in which they are added."""

    def __init__(self) -> None:
        self._idle: list[list[int]] = []  # by departure and unit, once it has left
        self._away: list[list[_Seats]] = []  # by departure, its own seats included
        self._effort = _EFFORT

    def of(self, departure: int) -> Amounts:
        crew: Counter[int] = Counter()
        for seats in self._away[departure]:
            if seats.first == departure:
                crew.update(seats.crew)
        return tuple((+crew).items())

    def add(self, places: Places, start: int, back: int, army: Sequence[int]) -> bool:
        """False if no choice of crews lets it leave. After that, or `SearchRanOut`, no more can be added."""
        number, idle = len(self._idle), list(army)
        earlier = [seats for seats in (self._away[-1] if self._away else ()) if seats.back > start]
        for seats in earlier:
            seats.last = number
            for unit, taken in seats.crew.items():
                idle[unit] -= taken
        own = [_Seats(dict.fromkeys(units, 0), back, number, number) for _, units in places]
        self._idle.append(idle)
        self._away.append(earlier + own)
        lacking = [
            wanted - _take(seats, wanted, idle) for seats, (wanted, _) in zip(own, places, strict=True)
        ]
        if not any(lacking):
            return True
        taken_places = tuple((sum(seats.crew.values()), tuple(seats.crew)) for seats in earlier)
        return staff(taken_places + places, army) is not None and all(map(self._fill, own, lacking))

    def _fill(self, seats: _Seats, lacking: int) -> bool:
        while lacking:
            if (change := self._search(seats)) is None:
                return False
            # What frees one unit mostly frees many.
            times = min(
                lacking,
                *(each.crew[unit] // -by for (each, unit), by in change.seated.items() if by < 0),
                *(self._idle[at][unit] // -by for (at, unit), by in change.idle.items() if by < 0),
            )
            for (each, unit), by in change.seated.items():
                each.crew[unit] += by * times
            for (at, unit), by in change.idle.items():
                self._idle[at][unit] += by * times
            lacking -= times
        return True

    def _search(self, seats: _Seats) -> _Change | None:
        """A change that seats one more unit. The one that is nearest to having no shortage is tried first."""
        queue: list[tuple[int, int, _Change]] = []
        order, seen = count(), set()
        options: Iterable[_Change] = [
            self._moved(_Change({}, {}, {}), seats, {unit: 1}) for unit in seats.crew
        ]
        while True:
            for change in options:
                if not change.short:
                    return change
                if (key := frozenset(change.seated.items())) not in seen:
                    seen.add(key)
                    heappush(queue, (sum(change.short.values()) + len(change.seated), next(order), change))
            if not queue:
                return None
            options = self._fixes(heappop(queue)[2])

    def _fixes(self, change: _Change) -> Iterator[_Change]:
        """Some run that is away at a shortage must swap that unit for another.

        No swap undoes an earlier one. That loses nothing, since some swap always leads straight towards any answer.
        """
        departure, unit = max(change.short)
        for seats in self._away[departure]:
            if -seats.crew.get(unit, 0) < change.seated.get((seats, unit), 0) <= 0:
                for other in seats.crew:
                    if other != unit and change.seated.get((seats, other), 0) >= 0:
                        yield self._moved(change, seats, {unit: -1, other: 1})

    def _moved(self, change: _Change, seats: _Seats, units: dict[int, int]) -> _Change:
        seated, idle, short = dict(change.seated), dict(change.idle), dict(change.short)
        for unit, by in units.items():
            seated[seats, unit] = seated.get((seats, unit), 0) + by
            for departure in range(seats.first, seats.last + 1):
                cell = departure, unit
                idle[cell] = idle.get(cell, 0) - by
                if (left := self._idle[departure][unit] + idle[cell]) < 0:
                    short[cell] = -left
                else:
                    short.pop(cell, None)
        self._effort -= len(idle) + len(seated) + _EFFORT_OF_A_SWAP
        if self._effort < 0:
            raise SearchRanOut
        return _Change(seated, idle, short)


def _take(seats: _Seats, wanted: int, idle: list[int]) -> int:
    """Seats idle units, best first, and says how many."""
    left = wanted
    for unit in seats.crew:
        seats.crew[unit] = taken = min(left, idle[unit])
        idle[unit] -= taken
        left -= taken
    return wanted - left

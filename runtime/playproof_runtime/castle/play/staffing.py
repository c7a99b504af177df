"""Which idle units fill a mission's places, when a place takes more than one kind of unit."""

from __future__ import annotations

from collections.abc import Sequence

from playproof_runtime.castle.play.jobs import Amounts, Job, Places


def crew_from(job: Job, idle: Sequence[int]) -> Amounts | None:
    """The units that would go on a mission, or None if there are too few."""
    if job.fixed_crew is None:
        return staff(job.places, idle)
    for unit, count in job.fixed_crew:
        if idle[unit] < count:
            return None
    return job.fixed_crew


def staff(places: Places, idle: Sequence[int]) -> Amounts | None:
    """A crew from the idle units, whenever one exists."""
    taken, empty = fill(places, idle)
    return None if any(empty) else taken


def fill(places: Places, idle: Sequence[int]) -> tuple[Amounts, list[int]]:
    """The most places that can be filled: the units taken, and how many of each place stay empty.

    Places are filled in order, each with its best unit first. A unit moves to a later place only when its own can
    be filled in another way (augmenting paths, as in bipartite matching).
    """
    left = list(idle)
    seated = [dict.fromkeys(units, 0) for _, units in places]
    empty = []
    for place, (count, _) in enumerate(places):
        while count and (found := _seat(place, count, seated, left, {place})):
            count -= found
        empty.append(count)
    return tuple((unit, idle[unit] - rest) for unit, rest in enumerate(left) if rest != idle[unit]), empty


def _seat(place: int, wanted: int, seated: list[dict[int, int]], left: list[int], tried: set[int]) -> int:
    """Seats up to `wanted` more units of one kind at a place, and says how many."""
    here = seated[place]
    for unit in here:
        if left[unit]:
            count = min(wanted, left[unit])
            left[unit] -= count
            here[unit] += count
            return count
    for unit in here:
        for other, there in enumerate(seated):
            if other not in tried and there.get(unit):
                tried.add(other)
                if count := _seat(other, min(wanted, there[unit]), seated, left, tried):
                    there[unit] -= count
                    here[unit] += count
                    return count
    return 0

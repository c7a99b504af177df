"""Where each item lies, once `at: any` has been settled."""

from __future__ import annotations

from collections import Counter

from playproof.detective.models import ANYWHERE, Case, Evidence, Location


def is_anywhere(item: Evidence) -> bool:
    return any(place == ANYWHERE and place.target is None for place in item.at)


def ungated_locations(case: Case) -> list[Location]:
    return [location for location in case.locations if not location.requires.parts]


def places_of(case: Case) -> dict[str, tuple[str, ...]]:
    """By item. Those that may lie anywhere go, in order, to the emptiest ungated location; the first on a tie."""
    places = {
        item.id: tuple(dict.fromkeys(str(place) for place in item.at if place.target is not None))
        for item in case.evidence
    }
    fill = Counter(place for named in places.values() for place in named)
    floating = list(filter(is_anywhere, case.evidence))
    ungated = [location.id for location in ungated_locations(case)] if floating else []
    for item in floating:
        if free := [location for location in ungated if location not in places[item.id]]:
            emptiest = min(free, key=fill.__getitem__)
            places[item.id] += (emptiest,)
            fill[emptiest] += 1
    return places

"""A case's people, places and facts, gathered from its models."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from playproof.binding.forms.times import MINUTES_IN_A_DAY
from playproof.detective.facts import (
    CULPRIT,
    CrimeDuring,
    CulpritIs,
    Fact,
    Whereabouts,
    clock,
    split,
)
from playproof.detective.models import Case, Evidence, Suspect, Topic
from playproof_dsl.source import Span

LAST_MINUTE = MINUTES_IN_A_DAY - 1

Field = Literal["truth", "shows", "says", "lies"]


@dataclass(frozen=True, eq=False)
class Claim:
    """A fact with no `and` at its top, and the field in which it stands."""

    fact: Fact
    field: Field
    owner: Case | Suspect | Topic | Evidence

    @property
    def span(self) -> Span:
        return self.fact.span or self.owner.span(self.field)


class Window(NamedTuple):
    """Minutes since the day started, both ends included."""

    first: int
    last: int

    def gap_to(self, other: Window) -> int:
        return max(0, self.first - other.last, other.first - self.last)


WHOLE_DAY = Window(0, LAST_MINUTE)


@dataclass(frozen=True)
class Day:
    starts: int

    def window(self, fact: Whereabouts | CrimeDuring) -> Window:
        """An end of `24:00` stays within a day that starts at midnight."""
        last = LAST_MINUTE if fact.last - self.starts == MINUTES_IN_A_DAY else self._minute(fact.last)
        return Window(self._minute(fact.first), last)

    def _minute(self, time: int) -> int:
        return (time - self.starts) % MINUTES_IN_A_DAY

    def time(self, minute: int) -> int:
        """As minutes since midnight."""
        return (minute + self.starts) % MINUTES_IN_A_DAY

    def clock(self, minute: int) -> str:
        return clock(self.time(minute))


class Leg(NamedTuple):
    """One walk that the case gives."""

    start: str
    end: str
    minutes: int
    span: Span


class Walks:
    def __init__(self, case: Case) -> None:
        self.legs: dict[str, dict[str, Leg]] = {place.id: {} for place in case.locations}
        for place in case.locations:
            for other, seconds in place.walks.items():
                for start, end in ((place.id, str(other)), (str(other), place.id)):
                    leg = Leg(start, end, int(seconds / 60), place.span(f"walk.{other}"))
                    if start != end and leg.minutes < self.legs[start].setdefault(end, leg).minutes:
                        self.legs[start][end] = leg
        self._shortest_from = cache(self._search_from)

    def _search_from(self, start: str) -> dict[str, tuple[int, str]]:
        """For each place that can be reached: the minutes, and the place before it on the way."""
        found: dict[str, tuple[int, str]] = {}
        pending = [(0, start, start)]
        while pending:
            minutes, place, before = heappop(pending)
            if place not in found:
                found[place] = minutes, before
                for leg in self.legs[place].values():
                    heappush(pending, (minutes + leg.minutes, leg.end, place))
        return found

    def minutes(self, start: str | None, end: str | None) -> int:
        """The least time from being at one place to being at the other. None is a place with no name."""
        if start == end:
            return 0
        if start is None or end not in self._shortest_from(start):
            return 1
        return max(1, self._shortest_from(start)[end][0])

    def route(self, start: str | None, end: str | None) -> list[Leg]:
        """The legs of the shortest walk; none if the case gives no way."""
        found, legs = {} if start is None else self._shortest_from(start), []
        while end is not None and end in found and end != start:
            legs.append(self.legs[found[end][1]][end])
            end = legs[-1].start
        return legs[::-1]


class Mystery:
    """`shown` leaves out the items that show nothing."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.suspects = [suspect.id for suspect in case.suspects]
        self.places = [place.id for place in case.locations]
        self.day = Day(case.day_starts)
        self.walks = Walks(case)
        self.topics = [topic for suspect in case.suspects for topic in suspect.topics]
        self.truth = [
            Claim(CulpritIs(str(case.culprit), span=case.span("culprit")), "truth", case),
            *_claims(case.truth, "truth", case),
            *(claim for suspect in case.suspects for claim in _claims(suspect.truth, "truth", suspect)),
        ]
        self.shown = {item.id: claims for item in case.evidence if (claims := list(_shown_by(item)))}
        self.said = [claim for topic in self.topics for claim in _claims(topic.says, "says", topic)]
        self.lies = {topic: list(_claims(topic.lies, "lies", topic)) for topic in self.topics if topic.lies}

    def shown_by(self, items: Iterable[str]) -> list[Claim]:
        return [claim for item in items for claim in self.shown.get(item, ())]

    def true_claims(self) -> list[Claim]:
        return [*self.truth, *self.shown_by(self.shown), *self.said]

    def claims(self) -> list[Claim]:
        return [*self.true_claims(), *(claim for claims in self.lies.values() for claim in claims)]

    def means_the_culprit(self, who: str) -> bool:
        """A suspect may have the id `culprit`, and the word then means that suspect."""
        return who == CULPRIT and who not in self.suspects


def _claims(facts: Iterable[Fact], field: Field, owner: Case | Suspect | Topic | Evidence) -> Iterator[Claim]:
    return (Claim(part, field, owner) for fact in facts for part in split(fact))


def _shown_by(item: Evidence) -> Iterator[Claim]:
    cleared = [CulpritIs(str(suspect), holds=False, span=suspect.span) for suspect in item.clears]
    return _claims([*item.shows, *cleared], "shows", item)

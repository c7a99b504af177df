"""Why some facts rule a suspect out, or cannot hold together, step by step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from playproof.detective.deduction.mystery import WHOLE_DAY, Mystery, Window
from playproof.detective.deduction.wording import Wording, chained, minutes, phrase
from playproof.detective.deduction.worlds import Worlds
from playproof.detective.facts import (
    CULPRIT,
    CrimeAt,
    CrimeDuring,
    CulpritIs,
    Fact,
    Has,
    Joined,
    Whereabouts,
    simple_facts,
    split,
)
from playproof_runtime.detective.play.phrases import Phrase

# With more ways to choose among the `or`s than this, going through each would only tire the reader.
_MOST_BRANCHES = 8


class _Sighting(NamedTuple):
    """`who` is None for a culprit who is not known. `throughout` is false for one unknown minute."""

    who: str | None
    place: str
    window: Window
    throughout: bool
    is_crime: bool = False


class Reasoning:
    def __init__(self, mystery: Mystery, worlds: Worlds, wording: Wording) -> None:
        self._mystery, self._worlds, self._wording = mystery, worlds, wording
        self._needed = cache(self._find_needed)

    def ruling_out(self, suspect: str, facts: Sequence[Fact], is_minimal: bool = False) -> list[Phrase]:
        """The facts must rule the suspect out."""
        guilt = CulpritIs(suspect)
        needed = list(facts) if is_minimal else self._needed(guilt, *facts)
        steps = list(self._steps(needed, suspect, told=[]))
        innocence = self._wording.fact(CulpritIs(suspect, holds=False))
        if steps[-1:] in ([innocence], [phrase("so {fact}", fact=innocence)]):
            return steps
        return [*steps, phrase("so {who} cannot be the culprit", who=self._wording.who(suspect))]

    def _find_needed(self, against: Fact, *facts: Fact) -> list[Fact]:
        return [facts[place] for place in self._worlds.fewest(facts, [against]) or ()]

    def _steps(self, facts: list[Fact], suspect: str, told: Sequence[Fact]) -> Iterator[Phrase]:
        """`told` are the facts that the reader has just heard."""
        choices = [fact for fact in facts if isinstance(fact, Joined)]
        if not choices:
            yield from self._simple_steps(facts, suspect, told)
        elif _branches(Joined(True, tuple(choices))) <= _MOST_BRANCHES:
            yield from self._steps_by_choice(facts, choices[0], suspect, told)
        else:
            yield from (self._wording.fact(fact) for fact in sorted(facts, key=_rank) if fact not in told)
            yield from self.walks(facts, suspect)

    def _steps_by_choice(
        self, facts: list[Fact], choice: Joined, suspect: str, told: Sequence[Fact]
    ) -> Iterator[Phrase]:
        """Each side of an `or` either cannot be true, or rules the suspect out."""
        wording, rest = self._wording, [fact for fact in facts if fact is not choice]
        ruled_out = phrase("then {who} is ruled out", who=wording.who(suspect))
        sides = {side: [*split(side), *rest] for side in split(choice, needs_all=False)}
        possible = {
            side: self._needed(CulpritIs(suspect), *known)
            for side, known in sides.items()
            if self._worlds.allow(known)
        }
        about_the_crime = [fact for fact in rest if isinstance(fact, (CrimeAt, CrimeDuring))]
        yield from self._simple_steps(about_the_crime, suspect, told)
        told = [*told, *about_the_crime]
        if choice not in told:
            yield wording.fact(choice)
        for side in sides:
            if side not in possible:
                against = self._needed(side, *rest)
                reasons = [*map(wording.fact, against), *self.walks([side, *against], None)]
                if reasons:
                    yield phrase("but {facts}", facts=chained("{one}, and {other}", reasons))
                if len(sides) > 2 or len(possible) != 1:
                    yield phrase("so it is not true that {fact}", fact=wording.fact(side))
        for side, needed in possible.items():
            yield phrase(
                "so {fact}" if len(possible) == 1 else "suppose that {fact}", fact=wording.fact(side)
            )
            steps = list(self._steps(needed, suspect, [*told, *split(side)]))
            yield from steps
            if len(possible) > 1 and steps[-1:] != [ruled_out]:
                yield ruled_out

    def _simple_steps(self, facts: Sequence[Fact], suspect: str, told: Sequence[Fact]) -> Iterator[Phrase]:
        """Where the crime's place is known, each stay is followed by what it means for getting there."""
        scene = next((fact.place for fact in facts if isinstance(fact, CrimeAt) and fact.holds), None)
        stays = [fact for fact in facts if isinstance(fact, Whereabouts)]
        is_plain = scene is not None and all(stay.throughout and stay.who == suspect for stay in stays)
        for fact in sorted(facts, key=_rank):
            if fact not in told:
                yield self._wording.fact(fact)
            if is_plain and scene and isinstance(fact, Whereabouts) and fact.there:
                yield from self._out_of_reach(fact, scene, self._crime_window(facts))
        times = [fact for fact in facts if isinstance(fact, CrimeDuring)]
        if len(times) > 1 and not set(times) <= set(told):
            yield from self._narrowed(times)
        if not is_plain:
            yield from self.walks(facts, suspect)

    def _narrowed(self, times: list[CrimeDuring]) -> Iterator[Phrase]:
        first, last = self._crime_window(times)
        within = CrimeDuring(self._mystery.day.time(first), self._mystery.day.time(last))
        if first <= last and (first, last) != WHOLE_DAY and within not in times:
            yield phrase("so {fact}", fact=self._wording.fact(within))

    def _out_of_reach(self, stay: Whereabouts, scene: str, crime: Window) -> Iterator[Phrase]:
        day, walk = self._mystery.day, self._mystery.walks.minutes(stay.place, scene)
        first, last = day.window(stay)
        if walk <= 1 or first <= crime.first <= crime.last <= last:
            return
        if crime.first >= first and last + walk <= WHOLE_DAY.last:
            template = "{place} is {minutes} away, so {who} could not get there before {arrival}"
        elif crime.last <= last and first - walk >= 0:
            template = "{place} is {minutes} away, so {who} would have had to leave it by {departure}"
        else:
            template = "{place} is {minutes} away, so {who} could not be there from {first} to {last}"
        yield phrase(
            template,
            place=self._wording.place(scene),
            minutes=minutes(walk),
            who=self._wording.who(stay.who),
            arrival=day.clock(last + walk),
            departure=day.clock(first - walk),
            first=day.clock(max(0, first - walk + 1)),
            last=day.clock(min(WHOLE_DAY.last, last + walk - 1)),
        )

    def _crime_window(self, facts: Sequence[Fact]) -> Window:
        """From the first minute to the last at which these facts allow the crime."""
        times = [
            (self._mystery.day.window(fact), fact.holds) for fact in facts if isinstance(fact, CrimeDuring)
        ]
        firsts, lasts = zip(WHOLE_DAY, *(window for window, holds in times if holds), strict=True)
        first, last, barred = max(firsts), min(lasts), [window for window, holds in times if not holds]
        for window in sorted(barred):
            first = window.last + 1 if window.first <= first <= window.last else first
        for window in sorted(barred, key=lambda window: -window.last):
            last = window.first - 1 if window.first <= last <= window.last else last
        return Window(first, last)

    def walks(self, facts: Sequence[Fact], culprit: str | None) -> Iterator[Phrase]:
        for start, end in self.walks_that_matter(facts, culprit):
            yield phrase(
                "the walk between {start} and {end} takes {minutes}",
                start=self._wording.place(start),
                end=self._wording.place(end),
                minutes=minutes(self._mystery.walks.minutes(start, end)),
            )

    def walks_that_matter(self, facts: Sequence[Fact], culprit: str | None) -> list[tuple[str, str]]:
        """Pairs of places where one person may have been, too soon after each other but not at once."""
        pairs: dict[frozenset[str], tuple[str, str]] = {}
        for one, other in combinations(self._sightings(facts, culprit), 2):
            is_one_person = one.who == other.who or None in (one.who, other.who)
            gap = one.window.gap_to(other.window)
            is_at_once = (one.is_crime and other.is_crime) or (
                not gap and one.throughout and other.throughout
            )
            walk = self._mystery.walks.minutes(one.place, other.place)
            if is_one_person and not is_at_once and max(gap, 1) < walk:
                pairs.setdefault(frozenset((one.place, other.place)), (one.place, other.place))
        return list(pairs.values())

    def _sightings(self, facts: Sequence[Fact], culprit: str | None) -> Iterator[_Sighting]:
        mystery, crime = self._mystery, self._crime_window(facts)
        for fact in simple_facts(*facts):
            if isinstance(fact, Whereabouts) and fact.there:
                who = culprit if mystery.means_the_culprit(fact.who) else fact.who
                yield _Sighting(who, fact.place, mystery.day.window(fact), fact.throughout)
            elif isinstance(fact, CrimeAt) and fact.holds:
                yield _Sighting(culprit, fact.place, crime, crime.first == crime.last, is_crime=True)


def _rank(fact: Fact) -> tuple[int, bool]:
    """What is known of the culprit, then of the suspect, and last of the crime's time."""
    kinds = (Joined, CrimeAt, CulpritIs, Has, Whereabouts, CrimeDuring)
    return kinds.index(type(fact)), isinstance(fact, (Has, Whereabouts)) and fact.who != CULPRIT


def _branches(fact: Fact) -> int:
    if not isinstance(fact, Joined):
        return 1
    counts = [_branches(part) for part in fact.parts]
    return prod(counts) if fact.needs_all else sum(counts)

"""How an innocent could still have done it: who, where and when."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from playproof.detective.deduction.mystery import LAST_MINUTE, Claim, Leg, Mystery, Window
from playproof.detective.deduction.wording import Wording, minutes, phrase
from playproof.detective.deduction.worlds import Stay, World, Worlds
from playproof.detective.facts import (
    CrimeAt,
    CrimeDuring,
    CulpritIs,
    Fact,
    Has,
    SimpleFact,
    Whereabouts,
    negated,
    simple_facts,
)
from playproof_runtime.detective.play.phrases import Phrase, Title

_MOST_OF_A_DAY = 20 * 60


@dataclass(frozen=True)
class Story:
    """`claims` and `legs` are what it has to fit."""

    summary: Phrase
    steps: tuple[Phrase, ...]
    claims: tuple[Claim, ...]
    legs: tuple[Leg, ...]


class Storyteller:
    def __init__(self, mystery: Mystery, worlds: Worlds, wording: Wording) -> None:
        self._mystery, self._worlds, self._wording = mystery, worlds, wording

    def story(self, suspect: str, claims: Sequence[Claim]) -> Story | None:
        """None if the claims rule the suspect out."""
        known = [CulpritIs(suspect), *(claim.fact for claim in claims)]
        if (world := self._nearest_to_the_truth(known)) is None:
            return None
        stated = simple_facts(*known)
        traits = [
            fact for fact in dict.fromkeys(stated) if isinstance(fact, Has) and self._is_of_the_culprit(fact)
        ]
        journeys = list(self._journeys(world))
        stays = [stay for journey in journeys for stay in journey]
        steps = [
            *self._unknowns(suspect, stated),
            *(self._trait(suspect, fact) for fact in traits if self._worlds.allow([*known, fact])),
            *(self._journey(suspect, start, end) for start, end in journeys if start.place != end.place),
            *self._days_apart(world, stays),
        ]
        used = {
            *traits,
            *(stay.fact for stay in stays),
            *(fact for fact in stated if self._limits(world, fact)),
        }
        fitted = [
            *self._about_the_crime(world, claims),
            *(claim for claim in claims if used.intersection(simple_facts(claim.fact))),
        ]
        legs = [leg for start, end in journeys for leg in self._mystery.walks.route(start.place, end.place)]
        summary = self._summary(world, claims)
        return Story(summary, tuple(steps), tuple(dict.fromkeys(fitted)), tuple(legs))

    def _is_of_the_culprit(self, fact: Has | Whereabouts | None) -> bool:
        return fact is None or self._mystery.means_the_culprit(fact.who)

    def _journeys(self, world: World) -> Iterator[tuple[Stay, Stay]]:
        """Those that the suspect makes only as the culprit: to and from the crime, or where the culprit was."""
        for position, end in enumerate(world.stays[1:], 1):
            start = max(reversed(world.stays[:position]), key=lambda stay: stay.window.last)
            if self._is_of_the_culprit(start.fact) or self._is_of_the_culprit(end.fact):
                yield start, end

    def _limits(self, world: World, fact: SimpleFact) -> bool:
        """Whether it says where or when the crime was not, or looks like an alibi by absence."""
        if isinstance(fact, Whereabouts) and not fact.there and fact.who == world.culprit:
            first, last = self._mystery.day.window(fact)
            return fact.place == world.place or first <= world.minute <= last
        return isinstance(fact, (CrimeAt, CrimeDuring)) and not fact.holds

    def _nearest_to_the_truth(self, facts: list[Fact]) -> World | None:
        """At the true place if it can be, and as near to the true minute."""
        worlds, day = self._worlds, self._mystery.day
        if not worlds.allow(facts):
            return None
        real = worlds.example([claim.fact for claim in self._mystery.true_claims()]) or worlds.example(facts)
        assert real is not None
        scenes = (CrimeAt(place) for place in [real.place, *self._mystery.places] if place is not None)
        where = [*islice((scene for scene in scenes if worlds.allow([*facts, scene])), 1)]

        def within(reach: int) -> list[Fact]:
            first, last = max(0, real.minute - reach), min(LAST_MINUTE, real.minute + reach)
            return [*facts, *where, CrimeDuring(day.time(first), day.time(last))]

        least = bisect_left(range(LAST_MINUTE), True, key=lambda reach: worlds.allow(within(reach)))
        return worlds.example(within(least))

    def _summary(self, world: World, claims: Sequence[Claim]) -> Phrase:
        """A case that speaks of no times, or of no places, gets none in its story."""
        kinds = {type(fact) for claim in (*self._mystery.truth, *claims) for fact in simple_facts(claim.fact)}
        where = " at {place}" if kinds & {CrimeAt, Whereabouts} else ""
        when = " at {time}" if kinds & {CrimeDuring, Whereabouts} else ""
        return phrase(
            f"{{who}} could have done it{where}{when}",
            who=self._wording.who(world.culprit),
            place=self._place(world.place),
            time=self._mystery.day.clock(world.minute),
        )

    def _place(self, place: str | None) -> Phrase | Title:
        return phrase("a place that the case does not name") if place is None else self._wording.place(place)

    def _unknowns(self, suspect: str, facts: Sequence[SimpleFact]) -> Iterator[Phrase]:
        if not any(isinstance(fact, Whereabouts) and fact.who == suspect for fact in facts):
            yield phrase("no item that can be reached says where {who} was", who=self._wording.who(suspect))
            return
        for kind, word in ((CrimeAt, "where"), (CrimeDuring, "when")):
            if not any(isinstance(fact, kind) and fact.holds for fact in facts):
                yield phrase(f"no item that can be reached says {word} the crime happened")

    def _trait(self, suspect: str, fact: Has) -> Phrase:
        opposite = replace(fact, who=suspect, holds=not fact.holds)
        return phrase("nothing shows that {fact}", fact=self._wording.fact(opposite))

    def _journey(self, suspect: str, start: Stay, end: Stay) -> Phrase:
        day, walks = self._mystery.day, self._mystery.walks
        walk = walks.minutes(start.place, end.place)
        arrival = start.window.last + walk
        template = "{who} could have left {start} at {time}, and reached {end} by {arrival}"
        if end.fact is not None and arrival < end.window.first:
            template += ", in time to be there at {due}"
        is_given = walks.route(start.place, end.place)
        template += ": the walk takes {minutes}" if is_given else ": the case gives no walk between them"
        return phrase(
            template,
            who=self._wording.who(suspect),
            start=self._place(start.place),
            end=self._place(end.place),
            time=day.clock(start.window.last),
            arrival=day.clock(arrival),
            due=day.clock(end.window.first),
            minutes=minutes(walk),
        )

    def _days_apart(self, world: World, stays: Sequence[Stay]) -> Iterator[Phrase]:
        """Times on either side of `day_starts` look close, and are almost a day apart."""
        crime = Window(world.minute, world.minute)
        if any(stay.window.gap_to(crime) > _MOST_OF_A_DAY for stay in stays):
            template = (
                "the day starts at {time}, so an earlier time is on the next morning; `day_starts` moves that"
            )
            yield phrase(template, time=self._mystery.day.clock(0))

    def _about_the_crime(self, world: World, claims: Sequence[Claim]) -> Iterator[Claim]:
        """The fewest claims that fix its place, those that narrow its time the most, and any with an `or`."""
        if world.place is not None:
            yield from self._worlds.clash(claims, [negated(CrimeAt(world.place))]) or ()
        windows = {
            claim: self._mystery.day.window(claim.fact)
            for claim in claims
            if isinstance(claim.fact, CrimeDuring) and claim.fact.holds
        }
        if windows:
            yield max(windows, key=lambda claim: (windows[claim].first, -windows[claim].last))
            yield min(windows, key=lambda claim: (windows[claim].last, -windows[claim].first))
        for claim in claims:
            parts = simple_facts(claim.fact)
            if len(parts) > 1 and any(isinstance(part, (CrimeAt, CrimeDuring)) for part in parts):
                yield claim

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
    Whereabouts,
    negated,
    simple_facts,
)
from playproof_runtime.detective.play.phrases import Phrase, Title

_MOST_OF_A_DAY = 20 * 60


@dataclass(frozen=True)
class Story:
    """`claims` and `legs` are what it has to fit."""

    world: World
    summary: Phrase
    steps: tuple[Phrase, ...]
    claims: tuple[Claim, ...]
    legs: tuple[Leg, ...]


class Storyteller:
    def __init__(self, mystery: Mystery, worlds: Worlds, wording: Wording) -> None:
        self._mystery, self._worlds, self._wording = mystery, worlds, wording

    def story(self, suspect: str, claims: Sequence[Claim]) -> Story | None:
        """None if the claims rule the suspect out."""
        world = self._nearest_to_the_truth([CulpritIs(suspect), *(claim.fact for claim in claims)])
        if world is None:
            return None
        before = [stay for stay in world.stays if stay.window.first <= world.minute]
        last = max(before, key=lambda stay: stay.window.last, default=None)
        following = next((stay for stay in world.stays if stay not in before), None)
        stays = [stay for stay in (last, following) if stay is not None]
        traits = [
            claim
            for claim in claims
            if isinstance(claim.fact, Has) and self._mystery.means_the_culprit(claim.fact.who)
        ]
        steps = [
            *self._unknowns(suspect, claims),
            *(self._trait(suspect, claim.fact) for claim in traits if isinstance(claim.fact, Has)),
            *(self._journey(world, stay) for stay in stays),
            *self._days_apart(world, stays),
        ]
        fitted = [
            *self._about_the_crime(world, claims),
            *traits,
            *(next(claim for claim in claims if stay.fact in simple_facts(claim.fact)) for stay in stays),
        ]
        legs = [leg for stay in stays for leg in self._mystery.walks.route(stay.place, world.place)]
        summary = self._summary(world, claims)
        return Story(world, summary, tuple(steps), tuple(dict.fromkeys(fitted)), tuple(legs))

    def _nearest_to_the_truth(self, facts: list[Fact]) -> World | None:
        """At the true place if it can be, and as near to the true minute."""
        worlds, day = self._worlds, self._mystery.day
        if not worlds.allow(facts):
            return None
        real = worlds.example([claim.fact for claim in self._mystery.true_claims()]) or worlds.example(facts)
        assert real is not None
        scenes = (CrimeAt(place) for place in [real.place, *self._mystery.places] if place is not None)
        facts += [*islice((scene for scene in scenes if worlds.allow([*facts, scene])), 1)]

        def within(reach: int) -> list[Fact]:
            first, last = max(0, real.minute - reach), min(LAST_MINUTE, real.minute + reach)
            return [*facts, CrimeDuring(day.time(first), day.time(last))]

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

    def _unknowns(self, suspect: str, claims: Sequence[Claim]) -> Iterator[Phrase]:
        facts = [fact for claim in claims for fact in simple_facts(claim.fact)]
        if not any(isinstance(fact, Whereabouts) and fact.who == suspect for fact in facts):
            yield phrase("no item shows where {who} was", who=self._wording.who(suspect))
            return
        if not any(isinstance(fact, CrimeAt) for fact in facts):
            yield phrase("no item shows where the crime happened")
        if not any(isinstance(fact, CrimeDuring) for fact in facts):
            yield phrase("no item shows when the crime happened")

    def _trait(self, suspect: str, fact: Has) -> Phrase:
        opposite = replace(fact, who=suspect, holds=not fact.holds)
        return phrase("nothing shows that {fact}", fact=self._wording.fact(opposite))

    def _journey(self, world: World, stay: Stay) -> Phrase:
        day, walks = self._mystery.day, self._mystery.walks
        walk, is_before = walks.minutes(stay.place, world.place), stay.window.first <= world.minute
        time = stay.window.last if is_before else stay.window.first
        if not walk:
            template = "{who} could have been there at {time} as well"
        elif is_before:
            template = "{who} could have left {place} at {time}, and reached {scene} by {arrival}"
        else:
            template = "{who} could have reached {place} by {arrival}, in time to be there at {time}"
        if walk:
            is_given = walks.route(stay.place, world.place)
            template += ": the walk takes {minutes}" if is_given else ": the case gives no walk between them"
        return phrase(
            template,
            who=self._wording.who(world.culprit),
            place=self._place(stay.place),
            scene=self._place(world.place),
            time=day.clock(time),
            arrival=day.clock((time if is_before else world.minute) + walk),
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
        """The fewest claims that fix its place, and those that narrow its time the most."""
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

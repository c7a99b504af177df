"""Which facts can hold together, under the three laws that a player knows without a clue.

Nobody has to be in a named place unless a fact puts them there. So it is enough to keep each person's
presences far enough apart, and no variable stands for a minute of the evening as such.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playproof.detective.deduction.minimal_sets import Test, places, shrunk
from playproof.detective.deduction.mystery import WHOLE_DAY, Claim, Mystery, Window
from playproof.detective.deduction.sat import Formula, Minute, Model
from playproof.detective.facts import (
    CrimeAt,
    CrimeDuring,
    Fact,
    Has,
    Joined,
    Whereabouts,
    simple_facts,
)

MAX_WORK = 3_000_000


class _Presence(NamedTuple):
    """Where the literal holds, a person is at a place, or is not: all through the window, or at `minute`."""

    literal: int
    place: str | None
    there: bool
    window: Window
    minute: Minute | None


class Stay(NamedTuple):
    """`fact` is None for the crime itself."""

    place: str | None
    window: Window
    fact: Whereabouts | None


@dataclass(frozen=True)
class World:
    """One way that it could have been. `place` is None for one with no name.

    `stays` are where the culprit was, in order of time.
    """

    culprit: str
    place: str | None
    minute: int
    stays: tuple[Stay, ...]


class Worlds:
    """Every question may raise `TooHard`."""

    def __init__(self, mystery: Mystery) -> None:
        self._mystery = mystery
        self.formula = formula = Formula(MAX_WORK)
        self._culprits = dict(zip(mystery.suspects, formula.one_of(len(mystery.suspects)), strict=True))
        scenes = [*mystery.places, None]
        self._scenes = dict(zip(scenes, formula.one_of(len(scenes)), strict=True))
        self._crime = Minute(*WHOLE_DAY)
        self._literals: dict[Fact, int] = {}
        self._traits: dict[tuple[str, str], int] = {}
        self._presences: dict[str, dict[Whereabouts, _Presence]] = {who: {} for who in mystery.suspects}
        self._at_the_crime: dict[str, list[_Presence]] = {}

    def allow(self, facts: Iterable[Fact]) -> bool:
        return self.formula.conflict([self.literal(fact) for fact in facts]) is None

    def clash(self, claims: Sequence[Claim], given: Iterable[Fact] = ()) -> list[Claim] | None:
        """A minimal set of the claims that cannot hold with what is given. Earlier ones are preferred."""
        found = self.fewest([claim.fact for claim in claims], given)
        return None if found is None else [claims[place] for place in found]

    def fewest(self, facts: Sequence[Fact], given: Iterable[Fact]) -> list[int] | None:
        """The same for facts, as their places in the list."""
        test, every = self.test(facts, given), (1 << len(facts)) - 1
        core = test(every)
        return None if core is None else places(shrunk(test, every, core))

    def test(self, facts: Sequence[Fact], given: Iterable[Fact]) -> Test:
        """Whether some of the facts, each with a bit, contradict what is given."""
        literals = [(1 << place, self.literal(fact)) for place, fact in enumerate(facts)]
        assumed = [*map(self.literal, given)]

        def contradicting(chosen: int) -> int | None:
            core = self.formula.conflict([*assumed, *(literal for bit, literal in literals if bit & chosen)])
            return None if core is None else chosen & sum(bit for bit, literal in literals if literal in core)

        return contradicting

    def example(self, facts: Collection[Fact]) -> World | None:
        if not self.allow(facts):
            return None
        model = self.formula.model()
        culprit = next(who for who, literal in self._culprits.items() if literal in model)
        place = next(place for place, literal in self._scenes.items() if literal in model)
        minute = model.value(self._crime)
        stays = [*self._stays(culprit, facts, model), Stay(place, Window(minute, minute), None)]
        return World(culprit, place, minute, tuple(sorted(stays, key=lambda stay: stay.window)))

    def _stays(self, who: str, facts: Iterable[Fact], model: Model) -> Iterator[Stay]:
        for fact in simple_facts(*facts):
            if not isinstance(fact, Whereabouts) or not fact.there:
                continue
            if (presence := self._presences[who].get(fact)) and presence.literal in model:
                moment = None if presence.minute is None else model.value(presence.minute)
                window = presence.window if moment is None else Window(moment, moment)
                yield Stay(presence.place, window, fact)

    def literal(self, fact: Fact) -> int:
        """One that implies the fact, and can be true in any world in which the fact holds."""
        if fact not in self._literals:
            self._literals[fact] = self._encoded(fact)
        return self._literals[fact]

    def _encoded(self, fact: Fact) -> int:
        formula = self.formula
        if isinstance(fact, Joined):
            return self._joined(fact.needs_all, [self.literal(part) for part in fact.parts])
        if isinstance(fact, (Whereabouts, Has)):
            if not self._mystery.means_the_culprit(fact.who):
                return self._about(fact.who, fact)
            literal = formula.variable()
            for who, is_culprit in self._culprits.items():
                formula.add(-literal, -is_culprit, self._about(who, fact))
            return literal
        sign = 1 if fact.holds else -1
        if isinstance(fact, CrimeDuring):
            first, last = self._mystery.day.window(fact)
            ends = formula.at_least(self._crime, first), -formula.at_least(self._crime, last + 1)
            return self._joined(fact.holds, [sign * end for end in ends])
        return sign * (
            self._scenes[fact.place] if isinstance(fact, CrimeAt) else self._culprits[fact.suspect]
        )

    def _joined(self, needs_all: bool, parts: list[int]) -> int:
        literal = self.formula.variable()
        for clause in [[part] for part in parts] if needs_all else [parts]:
            self.formula.add(-literal, *clause)
        return literal

    def _about(self, who: str, fact: Whereabouts | Has) -> int:
        if isinstance(fact, Has):
            literal = self._traits.setdefault((who, fact.trait), self.formula.variable())
            return literal if fact.holds else -literal
        window = self._mystery.day.window(fact)
        minute = None if fact.throughout else Minute(*window)
        presence = _Presence(self.formula.variable(), fact.place, fact.there, window, minute)
        others = [*self._presences[who].values(), *self._crime_presences(who)]
        self.formula.spend(len(others))
        for other in others:
            self._keep_apart(presence, other)
        self._presences[who][fact] = presence
        return presence.literal

    def _crime_presences(self, who: str) -> list[_Presence]:
        """The first law: the culprit was at the crime's place at its minute."""
        if who not in self._at_the_crime:
            presences = self._at_the_crime[who] = []
            for place, is_scene in self._scenes.items():
                presences.append(_Presence(self.formula.variable(), place, True, WHOLE_DAY, self._crime))
                self.formula.add(-self._culprits[who], -is_scene, presences[-1].literal)
        return self._at_the_crime[who]

    def _keep_apart(self, one: _Presence, other: _Presence) -> None:
        """The other two laws: one place at a time, and time to walk."""
        if one.there and other.there:
            gap = self._mystery.walks.minutes(one.place, other.place)
        else:
            gap = int(one.there != other.there and one.place == other.place)
        if one.window.gap_to(other.window) >= gap:
            return
        formula = self.formula
        escapes: tuple[int, ...] = ()
        if one.minute and other.minute:
            escapes = (
                formula.before(one.minute, other.minute, gap),
                formula.before(other.minute, one.minute, gap),
            )
        elif minute := one.minute or other.minute:
            first, last = other.window if one.minute else one.window
            escapes = -formula.at_least(minute, first - gap + 1), formula.at_least(minute, last + gap)
        formula.add(-one.literal, -other.literal, *escapes)

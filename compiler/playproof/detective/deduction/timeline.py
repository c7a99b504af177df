"""Who was where, by the truth, by their own words and by the evidence. It is for the writer, not the player."""

from __future__ import annotations

from dataclasses import dataclass

from playproof.detective.deduction.mystery import WHOLE_DAY, Claim, Field, Window
from playproof.detective.deduction.solving import Deduction
from playproof.detective.facts import (
    CrimeAt,
    CrimeDuring,
    Fact,
    SimpleFact,
    Whereabouts,
    simple_facts,
)
from playproof.detective.models import Suspect, Topic
from playproof_runtime.detective.play.phrases import Phrase
from playproof_runtime.detective.play.tables import Argument


@dataclass(frozen=True)
class Mark:
    """One fact about a place or a time, from one `field` of the block whose id is `source`.

    `place` is None for the crime's time, and `window` for its place. `there` is false for an absence.
    `throughout` is false if it holds at only some minute. `is_certain` is false for one side of an `or`.
    """

    field: Field
    source: str
    place: str | None
    window: Window | None
    there: bool
    throughout: bool
    is_certain: bool
    words: Phrase


@dataclass(frozen=True)
class Lane:
    suspect: str
    marks: tuple[Mark, ...]
    ruled_out_by: tuple[Argument, ...]


@dataclass(frozen=True)
class Timeline:
    """Windows count minutes from `day_starts`. `crime` also has what is known of "the culprit"."""

    day_starts: int
    extent: Window
    crime: tuple[Mark, ...]
    lanes: tuple[Lane, ...]


def timeline_of(deduction: Deduction) -> Timeline:
    mystery = deduction.mystery
    marks: dict[str | None, list[Mark]] = {who: [] for who in (None, *mystery.suspects)}
    for claim in mystery.claims():
        for fact in simple_facts(claim.fact):
            if (mark := _mark(deduction, claim, fact)) is not None:
                marks[_lane_of(fact, mystery.suspects)].append(mark)
    windows = [mark.window for lane in marks.values() for mark in lane if mark.window] or [WHOLE_DAY]
    lanes = (
        Lane(who, tuple(marks[who]), tuple(each for each in deduction.arguments if each.suspect == who))
        for who in mystery.suspects
    )
    extent = Window(min(window.first for window in windows), max(window.last for window in windows))
    return Timeline(mystery.day.starts, extent, tuple(marks[None]), tuple(lanes))


def _lane_of(fact: Fact, suspects: list[str]) -> str | None:
    return str(fact.who) if isinstance(fact, Whereabouts) and fact.who in suspects else None


def source_of(claim: Claim) -> str:
    owner = claim.owner
    return f"{owner.enclosing(Suspect).id}.{owner.id}" if isinstance(owner, Topic) else owner.id


def _mark(deduction: Deduction, claim: Claim, fact: SimpleFact) -> Mark | None:
    day, source = deduction.mystery.day, source_of(claim)
    rest = fact is claim.fact, deduction.wording.fact(fact)
    if isinstance(fact, Whereabouts):
        return Mark(
            claim.field, source, str(fact.place), day.window(fact), fact.there, fact.throughout, *rest
        )
    if isinstance(fact, CrimeDuring):
        throughout = not fact.holds or fact.first == fact.last
        return Mark(claim.field, source, None, day.window(fact), fact.holds, throughout, *rest)
    if isinstance(fact, CrimeAt):
        return Mark(claim.field, source, str(fact.place), None, fact.holds, True, *rest)
    return None

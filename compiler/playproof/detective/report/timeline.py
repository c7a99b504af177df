"""Who was where, by the truth, by the evidence and by their own words, as plain data for the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from playproof.detective import models
from playproof.detective.deduction.minimal_sets import TooHard
from playproof.detective.deduction.mystery import WHOLE_DAY, Claim, Day, Field, Window
from playproof.detective.deduction.solving import Deduction
from playproof.detective.facts import (
    CrimeAt,
    CrimeDuring,
    CulpritIs,
    Fact,
    Has,
    SimpleFact,
    Whereabouts,
    clock,
    simple_facts,
)
from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.naming import Titles
from playproof.detective.report.wording import item_list
from playproof.display.scales import step_for
from playproof_dsl.diagnostics import counted
from playproof_runtime.detective.play.phrases import Title
from playproof_runtime.detective.play.tables import Case

_MOST_TICK_STEPS = 5
_TICK_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 180, 240, 360)
_MOST_SETS_TOLD = 3

# A lie of several facts is false as a whole, and a part of it may be true.
Kind = Field | Literal["part of a lie"]


class Bar(NamedTuple):
    """`place` is a title, and empty for the time of the crime. `there` is false for an absence.

    `throughout` is false if it holds at only some minute, and `is_certain` for one side of an `or`.
    """

    kind: Kind
    window: Window
    place: str
    times: str
    there: bool
    throughout: bool
    is_certain: bool
    is_in_clash: bool


class Statement(NamedTuple):
    """`source` says which item or topic has it, and what catches a lie."""

    kind: Kind
    sentence: str
    source: str
    is_in_clash: bool


class Lane(NamedTuple):
    bars: list[Bar]
    statements: list[Statement]


@dataclass(frozen=True)
class Timeline:
    """`lanes` are by suspect, and under None for the crime and "the culprit".

    `crime` is its true time, and `scene` the title of its true place, where the truth gives them.
    `clash` has the sentences that cannot all be true, if there are any. `stories` tell how an innocent
    could still have done it, even with every item that can be reached.
    """

    extent: Window
    ticks: list[tuple[int, str]]
    crime: Window | None
    scene: str
    lanes: dict[str | None, Lane]
    clash: tuple[str, ...]
    stories: dict[str, tuple[str, ...]]


def timeline_of(case: Case, deduction: Deduction, reachable: Sequence[str]) -> Timeline:
    mystery, wording = deduction.mystery, deduction.wording
    clash: list[Claim] = []
    stories: dict[str, tuple[str, ...]] = {}
    # The checks give up on the same facts, and say so.
    with suppress(TooHard):
        clash = deduction.worlds.clash(mystery.true_claims()) or []
        stories = dict(_stories(deduction, reachable))
    lanes = _lanes(case, deduction, clash)
    windows = [bar.window for lane in lanes.values() for bar in lane.bars] or [WHOLE_DAY]
    first, last = min(window.first for window in windows), max(window.last for window in windows)
    margin = 1 + (last - first) // 40
    step = step_for(last - first + 2 * margin, _MOST_TICK_STEPS, iter(_TICK_MINUTES))
    day, facts = mystery.day, [claim.fact for claim in clash]
    truth = [claim.fact for claim in mystery.truth]
    scenes = (str(fact.place) for fact in truth if isinstance(fact, CrimeAt) and fact.holds)
    return Timeline(
        Window(first - margin, last + margin),
        [(minute, day.clock(minute)) for minute in range(first, last + 1) if day.time(minute) % step == 0],
        _true_time_of_the_crime(truth, day),
        next((case.titles[Title("location", place)] for place in scenes), ""),
        lanes,
        wording.sentences([*map(wording.fact, facts), *deduction.reasoning.walks(facts, case.culprit)]),
        stories,
    )


def _stories(deduction: Deduction, reachable: Sequence[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for suspect in deduction.ruling_out:
        if story := deduction.storyteller.story(suspect, deduction.mystery.shown_by(reachable)):
            yield suspect, deduction.wording.sentences([story.summary, *story.steps])


def _true_time_of_the_crime(truth: list[Fact], day: Day) -> Window | None:
    windows = [day.window(fact) for fact in truth if isinstance(fact, CrimeDuring) and fact.holds]
    if not windows:
        return None
    first, last = max(window.first for window in windows), min(window.last for window in windows)
    return Window(first, last) if first <= last else None


def _lanes(case: Case, deduction: Deduction, clash: list[Claim]) -> dict[str | None, Lane]:
    """A claim is told under everyone whom it names."""
    mystery, wording, titles = deduction.mystery, deduction.wording, Titles(case)
    lanes: dict[str | None, Lane] = {who: Lane([], []) for who in (None, *mystery.suspects)}
    for claim in mystery.claims():
        if claim.field == "truth" and isinstance(claim.fact, CulpritIs) and claim not in clash:
            continue
        (sentence,) = wording.sentences([wording.fact(claim.fact)])
        statement = Statement(_kind(deduction, claim), sentence, _source(case, titles, claim), claim in clash)
        for fact in simple_facts(claim.fact):
            bars, statements = lanes.get(_subject(fact), lanes[None])
            if statement not in statements:
                statements.append(statement)
            if isinstance(fact, Whereabouts | CrimeDuring):
                bars.append(_bar(deduction, titles, claim, fact, claim in clash))
    for lane in lanes.values():
        lane.bars.sort(key=lambda bar: (bar.kind != "truth", bar.kind not in ("shows", "says"), bar.window))
    return lanes


def _kind(deduction: Deduction, claim: Claim) -> Kind:
    lie = deduction.mystery.lies.get(claim.owner, []) if isinstance(claim.owner, models.Topic) else []
    return "part of a lie" if claim in lie and len(lie) > 1 else claim.field


def _subject(fact: SimpleFact) -> str | None:
    if isinstance(fact, Whereabouts | Has):
        return str(fact.who)
    return str(fact.suspect) if isinstance(fact, CulpritIs) else None


def _bar(
    deduction: Deduction, titles: Titles, claim: Claim, fact: Whereabouts | CrimeDuring, is_in_clash: bool
) -> Bar:
    if isinstance(fact, Whereabouts):
        place = titles.rows[Thing("location", str(fact.place))].title
        there, throughout = fact.there, fact.throughout
    else:
        place, there, throughout = "", fact.holds, not fact.holds or fact.first == fact.last
    times = "–".join(dict.fromkeys(map(clock, (fact.first, fact.last))))
    kind, window = _kind(deduction, claim), deduction.mystery.day.window(fact)
    return Bar(kind, window, place, times, there, throughout, fact is claim.fact, is_in_clash)


def _source(case: Case, titles: Titles, claim: Claim) -> str:
    owner = claim.owner
    if isinstance(owner, models.Evidence):
        return f"From {item_list(titles, [owner.id])}"
    if not isinstance(owner, models.Topic):
        return ""
    teller = next(row for row in case.suspects if row.id == owner.enclosing(models.Suspect).id)
    told = f"From {titles.of(Thing('topic', owner.id, teller.id))}"
    sets = next((topic.contradicted_by for topic in teller.topics if topic.refutes == owner.id), ())
    if claim.field != "lies" or not sets:
        return told
    ways = [item_list(titles, items) for items in sets[:_MOST_SETS_TOLD]]
    if more := sets[_MOST_SETS_TOLD:]:
        ways.append(counted(len(more), "other set"))
    return f"{told}; caught by {', or by '.join(ways)}"

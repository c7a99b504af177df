"""Who was where: each claim as a bar on one day, and what rules each suspect out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from playproof.detective.deduction.minimal_sets import TooHard
from playproof.detective.deduction.mystery import Claim, Field, Window
from playproof.detective.deduction.solving import Deduction
from playproof.detective.deduction.timeline import Mark, source_of, timeline_of
from playproof.detective.facts import simple_facts
from playproof.display.scales import step_for
from playproof_dsl.diagnostics import joined
from playproof_runtime.detective.play.tables import Case

_TICKS = 5
_TICK_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 180, 240, 360)
_FIELDS: tuple[Field, ...] = ("truth", "shows", "says", "lies")
_MOST_SETS_TOLD = 3


class Statement(NamedTuple):
    """`source` is the title of the item or the topic. `caught_by` is for a lie, and is words."""

    mark: Mark
    sentence: str
    source: str
    caught_by: str
    is_in_clash: bool


@dataclass(frozen=True)
class Alibis:
    """`crime_window` is the truth's. `clash` has the sentences that cannot all be true, if there are any.

    `stories` tell how an innocent could still have done it, even with every item that can be reached.
    """

    extent: Window
    ticks: list[tuple[int, str]]
    crime_window: Window | None
    crime: list[Statement]
    by_suspect: dict[str, list[Statement]]
    clash: list[str]
    stories: dict[str, tuple[str, ...]]


def alibis(case: Case, deduction: Deduction, reachable: Sequence[str]) -> Alibis:
    timeline, mystery = timeline_of(deduction), deduction.mystery
    clash: list[Claim] = []
    stories: dict[str, tuple[str, ...]] = {}
    # The checks give up on the same facts, and say so.
    with suppress(TooHard):
        clash = deduction.worlds.clash(mystery.true_claims()) or []
        stories = dict(_stories(deduction, reachable))
    teller = _Teller(case, deduction, clash)
    margin = 1 + (timeline.extent.last - timeline.extent.first) // 40
    extent = Window(timeline.extent.first - margin, timeline.extent.last + margin)
    step = step_for(extent.last - extent.first, _TICKS, iter(_TICK_MINUTES))
    minutes = range(timeline.extent.first, timeline.extent.last + 1)
    facts = [claim.fact for claim in clash]
    reasons = [*map(deduction.wording.fact, facts), *deduction.reasoning.walks(facts, case.culprit)]
    return Alibis(
        extent,
        [(minute, mystery.day.clock(minute)) for minute in minutes if mystery.day.time(minute) % step == 0],
        _crime_window(timeline.crime),
        teller.statements(timeline.crime),
        {lane.suspect: teller.statements(lane.marks) for lane in timeline.lanes},
        list(deduction.wording.sentences(reasons)),
        stories,
    )


def _stories(deduction: Deduction, reachable: Sequence[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for suspect in deduction.ruling_out:
        if story := deduction.storyteller.story(suspect, deduction.mystery.shown_by(reachable)):
            yield suspect, deduction.wording.sentences([story.summary, *story.steps])


def _crime_window(marks: Sequence[Mark]) -> Window | None:
    windows = [
        mark.window
        for mark in marks
        if mark.window and mark.field == "truth" and mark.place is None and mark.there and mark.is_certain
    ]
    if not windows:
        return None
    first, last = max(window.first for window in windows), min(window.last for window in windows)
    return Window(first, last) if first <= last else None


class _Teller:
    def __init__(self, case: Case, deduction: Deduction, clash: list[Claim]) -> None:
        self._wording = wording = deduction.wording
        self._items = {item.id: f"“{item.title}”" for item in case.evidence}
        self._topics = {
            f"{who.id}.{topic.id}": f"{who.title}, asked about “{topic.title}”"
            for who in case.suspects
            for topic in who.topics
        }
        self._catching = {
            f"{who.id}.{topic.refutes}": topic.contradicted_by
            for who in case.suspects
            for topic in who.topics
            if topic.refutes
        }
        self._clash = {
            (claim.field, source_of(claim), wording.text(wording.fact(fact)))
            for claim in clash
            for fact in simple_facts(claim.fact)
        }

    def statements(self, marks: Sequence[Mark]) -> list[Statement]:
        ordered = sorted(marks, key=lambda mark: (_FIELDS.index(mark.field), mark.window or (-1, -1)))
        return [self._statement(mark) for mark in ordered]

    def _statement(self, mark: Mark) -> Statement:
        sources = {"truth": {}, "shows": self._items}.get(mark.field, self._topics)
        sets = self._catching.get(mark.source, ()) if mark.field == "lies" else ()
        ways = [joined(self._items[item] for item in items) for items in sets[:_MOST_SETS_TOLD]]
        return Statement(
            mark,
            self._wording.sentences([mark.words])[0],
            sources.get(mark.source, ""),
            ", or by ".join([*ways, *(["other sets"] if sets[_MOST_SETS_TOLD:] else [])]),
            (mark.field, mark.source, self._wording.text(mark.words)) in self._clash,
        )

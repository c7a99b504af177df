"""What a player may see. Each field is copied by name, so a new secret in the tables stays out."""

from __future__ import annotations

from dataclasses import dataclass

from playproof_runtime.detective.play.conclusion import Conclusion, conclusion_from
from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.phrases import Phrase
from playproof_runtime.detective.play.records import Outcome
from playproof_runtime.detective.play.rows import (
    DEPTHS,
    ByDepth,
    CaseRows,
    Depth,
    Evidence,
    Location,
    Suspect,
    Walk,
)
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.state import Progress
from playproof_runtime.detective.play.tables import Case
from playproof_runtime.json_codec import since


@dataclass(frozen=True)
class TopicView:
    """`statement` is what the suspect claims. A lie looks just like the truth."""

    id: str
    title: str
    description: str
    statement: tuple[str, ...] = since(2, ())


@dataclass(frozen=True)
class SuspectView:
    """`topics` are those that have paid. A locked suspect has no description."""

    id: str
    title: str
    description: str
    emoji: str
    locked: bool
    topics: tuple[TopicView, ...]


@dataclass(frozen=True)
class LocationView:
    """A locked location has no description."""

    id: str
    title: str
    description: str
    emoji: str
    locked: bool
    searches: int
    deepest: Depth | None
    walks: tuple[Walk, ...] = since(2, ())


@dataclass(frozen=True)
class EvidenceView:
    """`significance` is null until the game has ended."""

    id: str
    title: str
    description: str
    emoji: str
    type: str
    hint: str
    significance: str | None
    shows: tuple[str, ...] = since(2, ())


@dataclass(frozen=True)
class View:
    """`conclusion` is there once the game has ended, if the case has facts that rule anyone out.

    `language` is that of this view, and `languages` are all that the case has, with its own first.
    """

    id: str
    title: str
    description: str
    victim: str
    ap: int
    maximum: int
    total: int
    spent: int
    forfeited: int
    cost: ByDepth
    emergency_used: bool
    suspects: tuple[SuspectView, ...]
    locations: tuple[LocationView, ...]
    evidence: tuple[EvidenceView, ...]
    bonuses: tuple[str, ...]
    outcome: Outcome | None
    conclusion: Conclusion | None = since(2, None)
    language: str = since(2, "")
    languages: tuple[str, ...] = since(2, ())


def view_of(progress: Progress, case: Case) -> View:
    """`case` is the one that is played, in the language of the view."""
    rules, state = case.rules, progress.state()
    ended = state.outcome is not None
    held = [rules.items[rules.item_facts[item]] for item in state.evidence]
    return View(
        id=case.id,
        title=case.title,
        description=case.description,
        victim=case.victim,
        ap=state.current,
        maximum=case.ap.maximum,
        total=state.total,
        spent=state.spent,
        forfeited=sum(entry.forfeited for entry in state.acquisitions),
        cost=case.ap.cost,
        emergency_used=state.emergency_used,
        suspects=tuple(_suspect(progress, rules, suspect) for suspect in case.suspects),
        locations=tuple(_location(progress, location) for location in case.locations),
        evidence=tuple(_evidence(case, item, ended) for item in held),
        bonuses=state.bonuses,
        outcome=state.outcome,
        conclusion=conclusion_from(case, state.evidence) if ended and case.deduction else None,
        language=case.language,
        languages=progress.rules.case.languages,
    )


def _suspect(progress: Progress, rules: Rules, suspect: Suspect) -> SuspectView:
    locked = not holds(rules.suspect_gates[suspect.id], progress.facts)
    paid = (rules.topics[fact] for fact in each(progress.facts & rules.all_topics))
    topics = tuple(
        TopicView(row.id, row.title, row.description, _sentences(rules.case, row.statement))
        for name, row, _ in paid
        if name.suspect == suspect.id
    )
    description = "" if locked else suspect.description
    return SuspectView(suspect.id, suspect.title, description, suspect.emoji, locked, topics)


def _location(progress: Progress, place: Location) -> LocationView:
    locked = not holds(progress.rules.location_gates[place.id], progress.facts)
    depths = [entry.depth for entry in progress.spendings if entry.location == place.id]
    deepest = max(depths, key=DEPTHS.index, default=None)
    description = "" if locked else place.description
    return LocationView(
        place.id, place.title, description, place.emoji, locked, len(depths), deepest, place.walks
    )


def _evidence(case: CaseRows, item: Evidence, ended: bool) -> EvidenceView:
    significance, shows = item.significance if ended else None, _sentences(case, item.shows)
    return EvidenceView(
        item.id, item.title, item.description, item.emoji, item.type, item.hint, significance, shows
    )


def _sentences(case: CaseRows, phrases: tuple[Phrase, ...]) -> tuple[str, ...]:
    return tuple(phrase.sentence(case.titles) for phrase in phrases) if phrases else ()

"""From a case's models to its table."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from playproof.binding.forms.references import Combination, Reference
from playproof.detective import models
from playproof.detective.deduction.conditions import all_of
from playproof.detective.deduction.loading import deduction_of
from playproof.detective.deduction.lowering import everyone_else_ruled_out, with_facts
from playproof.detective.placement import places_of
from playproof.detective.translation.lowering import with_languages
from playproof_dsl.units import rounded
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.tables import DEPTHS, MILLION, UNGATED, ByDepth, Condition, TopicId


def lower(case: models.Case) -> tables.Case:
    if (deduction := deduction_of(case)) is None:
        table = _table(case, UNGATED)
    else:
        table = with_facts(_table(case, everyone_else_ruled_out(deduction)), deduction)
    return with_languages(table, case) if case.language else table


def _table(case: models.Case, deduced: Condition) -> tables.Case:
    places, ap = places_of(case), case.ap
    return tables.Case(
        id=case.id,
        title=case.title or case.id,
        meta=case.meta,
        description=case.description,
        victim=case.victim,
        culprit=str(case.culprit),
        proof=_proof(case, deduced),
        deal=case.deal if case.rolls == "once" else "raw",
        ap=tables.ActionPoints(ap.initial, ap.maximum, ap.emergency, ByDepth(**ap.cost), ap.emergency_when),
        quality_threshold=rounded(case.quality_threshold, MILLION),
        topics_per_exchange=case.topics_per_exchange,
        rolls=case.rolls,
        keywords_in=case.keywords_in,
        bonuses_per_exchange=case.bonuses_per_exchange,
        suspects=tuple(map(_suspect, case.suspects)),
        bonuses=tuple(map(_bonus, case.bonuses)),
        locations=tuple(map(_location, case.locations)),
        evidence=tuple(_evidence(item, places[item.id]) for item in case.evidence),
    )


def _proof(case: models.Case, deduced: Condition) -> Condition:
    if case.proof is not None:
        proof = _condition(case.proof, deduced)
        return all_of([proof]) if case.is_deduced() else proof
    return Condition("all", tuple(item.id for item in case.evidence if item.importance == "critical"), (), ())


def _ids(references: Iterable[Reference], kind: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(str(reference) for reference in references if reference.kind == kind))


def _topic_ids(references: Iterable[Reference]) -> tuple[TopicId, ...]:
    return tuple(dict.fromkeys(TopicId(*each.path) for each in references if each.kind == "topic"))


def _condition(combination: Combination, deduced: Condition = UNGATED) -> Condition:
    """`deduced` is what that word stands for."""
    named = [part for part in combination.parts if isinstance(part, Reference)]
    nested = tuple(_condition(part, deduced) for part in combination.parts if isinstance(part, Combination))
    nested += (deduced,) if any(not name.kind for name in named) else ()
    needs: Literal["all", "any"] = "all" if combination.operator == "and" else "any"
    return Condition(needs, _ids(named, "evidence"), _topic_ids(named), nested, combination.at_least)


def _suspect(suspect: models.Suspect) -> tables.Suspect:
    return tables.Suspect(
        id=suspect.id,
        title=suspect.title or suspect.id,
        description=suspect.description,
        emoji=suspect.emoji,
        topics=tuple(map(_topic, suspect.topics)),
        requires=_condition(suspect.requires),
        meta=suspect.meta,
    )


def _topic(topic: models.Topic) -> tables.Topic:
    return tables.Topic(
        id=topic.id,
        title=topic.title or topic.id,
        description=topic.description,
        category=topic.category or "",
        keywords=topic.keywords,
        reply=topic.reply,
        reward=topic.reward,
        needs_quality=topic.needs_quality,
        requires=_condition(topic.requires),
        meta=topic.meta,
    )


def _bonus(bonus: models.Bonus) -> tables.Bonus:
    return tables.Bonus(
        id=bonus.id,
        title=bonus.title or bonus.id,
        description=bonus.description,
        type=bonus.type,
        when=bonus.when,
        reward=bonus.reward,
        meta=bonus.meta,
        per=bonus.per,
    )


def _location(location: models.Location) -> tables.Location:
    return tables.Location(
        id=location.id,
        title=location.title or location.id,
        description=location.description,
        emoji=location.emoji,
        requires=_condition(location.requires),
        meta=location.meta,
    )


def _evidence(item: models.Evidence, places: tuple[str, ...]) -> tables.Evidence:
    chances = item.chances()
    is_held_at_start = any(source.target is None for source in item.given_by)
    is_derived = bool(item.requires.parts) and not (item.at or item.given_by)
    return tables.Evidence(
        id=item.id,
        title=item.title or item.id,
        description=item.description,
        emoji=item.emoji,
        type=item.type,
        significance=item.significance,
        hint=item.hint,
        importance=models.WEIGHTS[item.importance],
        implicates=_ids(item.implicates, "suspect"),
        clears=_ids(item.clears, "suspect"),
        chance=ByDepth(*(rounded(chances[depth], MILLION) for depth in DEPTHS)),
        at=places,
        given_by=_topic_ids(item.given_by),
        automatic=is_held_at_start or is_derived,
        requires=_condition(item.requires),
        meta=item.meta,
    )

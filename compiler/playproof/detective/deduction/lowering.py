"""Adds what follows from a case's facts to its table."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from playproof.detective import models
from playproof.detective.deduction.conditions import all_of, any_set_of, one_set_of_each
from playproof.detective.deduction.mystery import Claim
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.phrases import Phrase
from playproof_runtime.detective.play.tables import Condition, TopicId

if TYPE_CHECKING:
    from playproof.detective.deduction.solving import Deduction


def everyone_else_ruled_out(deduction: Deduction) -> Condition:
    return one_set_of_each([found.sets for found in deduction.ruling_out.values()])


def with_facts(table: tables.Case, deduction: Deduction) -> tables.Case:
    """The truth stays behind, so no view can give it away."""
    mystery = deduction.mystery
    suspects = (
        replace(
            row, topics=tuple(_topic(*pair, deduction) for pair in zip(row.topics, model.topics, strict=True))
        )
        for row, model in zip(table.suspects, mystery.case.suspects, strict=True)
    )
    return replace(
        table,
        suspects=tuple(suspects),
        locations=tuple(replace(row, walks=_walks(row.id, deduction)) for row in table.locations),
        evidence=tuple(
            replace(row, shows=_words(mystery.shown_by([row.id]), deduction)) for row in table.evidence
        ),
        deduction=deduction.arguments,
        reasons=tuple(deduction.reasons),
        partly_deduced=tuple(who for who, found in deduction.ruling_out.items() if not found.is_complete),
    )


def _words(claims: Iterable[Claim], deduction: Deduction) -> tuple[Phrase, ...]:
    return tuple(deduction.wording.fact(claim.fact) for claim in claims)


def _walks(place: str, deduction: Deduction) -> tuple[tables.Walk, ...]:
    legs = deduction.mystery.walks.legs[place]
    return tuple(tables.Walk(end, legs[end].minutes) for end in deduction.mystery.places if end in legs)


def _topic(row: tables.Topic, topic: models.Topic, deduction: Deduction) -> tables.Topic:
    mystery = deduction.mystery
    claims = [*(claim for claim in mystery.said if claim.owner is topic), *mystery.lies.get(topic, ())]
    phrases = _words(claims, deduction)
    if topic.says and topic.lies:
        # If the true ones always came first, the order would tell them apart.
        phrases = tuple(sorted(phrases, key=deduction.wording.text))
    row = replace(row, statement=phrases)
    if topic.refutes is None:
        return row
    sets = deduction.catching[topic].sets
    lie_told = Condition("all", (), (TopicId(*topic.refutes.path),), ())
    requires = all_of([row.requires, lie_told, any_set_of(sets)])
    return replace(row, keywords=(), requires=requires, refutes=topic.refutes.path[-1], contradicted_by=sets)

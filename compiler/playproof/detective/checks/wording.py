"""Phrases that the checks share: counts, and facts at their places in the source."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from playproof.binding.forms.numbers import Bounds
from playproof.detective.models import path_of
from playproof_dsl.diagnostics import Related, counted

if TYPE_CHECKING:
    from playproof.detective.deduction.mystery import Claim, Leg
    from playproof.detective.deduction.solving import Deduction

_INTRODUCTIONS = {
    "truth": "in truth,",
    "shows": "`{id}` shows that",
    "says": "topic `{id}` says that",
    "lies": "topic `{id}` lies that",
}


def between(bounds: Bounds[int]) -> str:
    return str(bounds.low) if bounds.low == bounds.high else f"{bounds.low} to {bounds.high}"


def add_or_remove(count: int, bounds: Bounds[int], threshold: str) -> str:
    step = f"add {bounds.low - count}" if count < bounds.low else f"remove {count - bounds.high}"
    return f"{step}, or set `{threshold}` in a policy"


def with_its_source(deduction: Deduction, claim: Claim) -> str:
    return f"{_INTRODUCTIONS[claim.field].format(id=path_of(claim.owner))} {in_words(deduction, [claim])}"


def in_words(deduction: Deduction, claims: Iterable[Claim]) -> str:
    return ", and ".join(deduction.wording.text(deduction.wording.fact(claim.fact)) for claim in claims)


def at_their_places(
    deduction: Deduction, claims: Iterable[Claim], legs: Iterable[Leg] = ()
) -> tuple[Related, ...]:
    walks = {
        leg.span: f"`{leg.start}` and `{leg.end}` are {counted(leg.minutes, 'minute')} apart" for leg in legs
    }
    return (
        *(Related(claim.span, with_its_source(deduction, claim)) for claim in claims),
        *(Related(span, message) for span, message in walks.items()),
    )


def legs_behind(deduction: Deduction, claims: Sequence[Claim]) -> list[Leg]:
    """The walks that make these claims contradict each other."""
    pairs = deduction.reasoning.walks_that_matter([claim.fact for claim in claims], None)
    return [leg for pair in pairs for leg in deduction.mystery.walks.route(*pair)]

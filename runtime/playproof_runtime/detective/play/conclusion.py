"""What follows from the items that a player holds. The compiler did the reasoning, and this looks it up."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from playproof_runtime.detective.play.rows import CaseRows


@dataclass(frozen=True)
class RuledOut:
    suspect: str
    evidence: tuple[str, ...]
    reasoning: tuple[str, ...]


@dataclass(frozen=True)
class Conclusion:
    """`remaining` are the suspects who could still have done it, in the order declared."""

    ruled_out: tuple[RuledOut, ...]
    remaining: tuple[str, ...]


def conclusion_from(case: CaseRows, evidence: Collection[str]) -> Conclusion:
    """Each suspect is ruled out by the first argument whose items are all held."""
    held, found = set(evidence), {}
    for argument in case.deduction:
        if argument.suspect not in found and held.issuperset(argument.evidence):
            found[argument.suspect] = RuledOut(argument.suspect, argument.evidence, case.reasoning(argument))
    remaining = tuple(suspect.id for suspect in case.suspects if suspect.id not in found)
    return Conclusion(tuple(found.values()), remaining)

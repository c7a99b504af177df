"""A check that whoever meets a written proof has reason to name the culprit."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import variant
from playproof.detective.checks.on_facts import UNSOUND_FACTS
from playproof.detective.checks.ways_to_proof import MAX_STEPS, Way, Ways
from playproof.detective.models import Case
from playproof_dsl.diagnostics import listed
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.solver import OverBudget

# These say what is wrong with the critical items, which are the proof unless one is written.
_ABOUT_THE_CLUES = ("too-few-clues", "rival-suspect")


def _notes(case: Case, table: tables.Case, way: Way) -> Iterator[str]:
    culprit = str(case.culprit)
    for suspect in way.doubted:
        weights = way.weights[suspect], way.weights[culprit]
        note = (
            f"they implicate `{suspect}` at least as strongly as `{culprit}` ({weights[0]} against {weights[1]})"
            if any(weights)
            else f"they implicate neither `{suspect}` nor `{culprit}`"
        )
        clearing = [each.evidence for each in table.deduction if each.suspect == suspect]
        clearing += [(item.id,) for item in table.evidence if suspect in item.clears]
        lacking = min(
            ([item for item in items if item not in way.held] for items in clearing), key=len, default=[]
        )
        yield note + (f"; with {listed(lacking)}, `{suspect}` would be ruled out" if lacking else "")


@check(
    "proof-names-nobody",
    "warning",
    on=Case,
    needs_tables=True,
    unless=(*UNSOUND_FACTS, "not-deducible", "free-proof"),
    bad=variant("proof: poison or apron"),
    good=variant("proof: poison or ticket"),
)
def proof_names_nobody(case: Case, context: Context) -> Iterator[Finding]:
    """Some way to meet the proof leaves an innocent neither ruled out nor less implicated than the culprit.

    The game would say "solved" to a player who had no reason to accuse that person. Only the items that such
    a player must hold count: those of the proof, what opens the way to them, and what comes with them.
    """
    table = context.table(tables.Case)
    if case.must_be_deduced() or (
        case.proof is None and not (table.proof.evidence and context.reported.isdisjoint(_ABOUT_THE_CLUES))
    ):
        return
    try:
        way = context.once(Ways, table).leaving_doubt(counting_guilt=True)
    except OverBudget:
        yield Finding(
            f"after {MAX_STEPS:,} steps it is not known whether every way to meet the proof names the culprit",
            at=case.span("proof"),
            help="let `proof` always ask for what rules out each innocent, or for what implicates the culprit",
        )
        return
    if way is not None:
        yield Finding(
            f"the proof can be met while {listed(way.doubted)} could have done it just as well as `{case.culprit}`",
            at=case.span("proof" if case.proof is not None else "culprit"),
            label="" if case.proof is not None else "the proof is every critical item",
            notes=(
                f"the player need hold only {listed(way.held, limit=12) or 'no item'}",
                *_notes(case, table, way),
            ),
            help="let `proof` ask for what rules them out, or for more that implicates only the culprit",
        )


CODES = (proof_names_nobody,)

"""Checks on whom the evidence points at."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import variant
from playproof.detective.checks.on_facts import UNSOUND_FACTS
from playproof.detective.checks.ways_to_proof import Ways
from playproof.detective.models import WEIGHTS, Case, Evidence, Thresholds
from playproof_dsl.diagnostics import Related, counted, listed
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.solver import OverBudget


class _Guilt:
    """How guilty the evidence makes each suspect look. Without a table, facts may clear anyone."""

    def __init__(self, case: Case, context: Context) -> None:
        self._case = case
        self.cleared = {str(suspect) for item in case.evidence for suspect in item.clears}
        if context.has_table:
            self.cleared.update(argument.suspect for argument in context.table(tables.Case).deduction)
        elif case.has_facts():
            self.cleared.update(suspect.id for suspect in case.innocents())
        self.clues: defaultdict[str, list[Evidence]] = defaultdict(list)
        for item in case.evidence:
            for suspect in dict.fromkeys(item.implicates):
                self.clues[suspect].append(item)
        self.weights = Counter(
            {
                suspect: sum(WEIGHTS[item.importance] for item in clues)
                for suspect, clues in self.clues.items()
            }
        )

    def is_rival(self, suspect: str) -> bool:
        weight = self.weights[suspect]
        return weight > 0 and weight >= self.weights[str(self._case.culprit)] and suspect not in self.cleared


@check("no-culprit", "error", on=Case, integrity=True, bad=variant("culprit: none"), good=variant())
def no_culprit(case: Case, context: Context) -> Iterator[Finding]:
    """A case names no culprit.

    Every accusation would be wrong.
    """
    if case.culprit is None:
        advice = "add `culprit:` with the id of a suspect"
        if case.span().pointer is not None:
            advice = 'add `"culprit"` with the id of a suspect or, in the server\'s shape, `"isGuilty": true`'
        yield Finding(f"case `{case.id}` has no culprit", at=case.span("culprit"), help=advice)


def _is_by_elimination(case: Case, context: Context) -> bool:
    """Whether every way to meet the proof rules out every innocent. Without a table, whether it may."""
    if case.must_be_deduced():
        return True
    innocents = {each.id for each in case.innocents()}
    if innocents and context.once(_Guilt, case, context).cleared >= innocents:
        if not context.has_table:
            return _may_ask_for_all_that_clears(case)
        with suppress(OverBudget):
            return context.once(Ways, context.table(tables.Case)).leaving_doubt(counting_guilt=False) is None
    return False


def _may_ask_for_all_that_clears(case: Case) -> bool:
    """Unless a proof is written, it is the critical items. Gates may bring others with them."""
    critical = [item for item in case.evidence if item.importance == "critical"]
    cleared = {str(suspect) for item in critical for suspect in item.clears}
    gates = [*(item.requires for item in critical), *(place.requires for place in case.locations)]
    is_gated = any(gate.parts for gate in gates)
    is_plain = case.proof is None and not case.has_facts() and not is_gated
    return not is_plain or cleared >= {each.id for each in case.innocents()}


@check(
    "too-few-clues",
    "error",
    on=Case,
    prefers_tables=True,
    unless=("no-culprit",),
    bad=variant("without: bottle.implicates"),
    good=variant("without: bottle.implicates", "evidence mud { implicates: cook }"),
)
def too_few_clues(case: Case, context: Context) -> Iterator[Finding]:
    """Too few clues implicate the culprit.

    Players miss one clue and misread another. With three, most of them still solve the case. A case whose
    proof rules out every innocent needs none.
    """
    needed = context.thresholds(Thresholds).clues_against_culprit
    clues = [item.id for item in case.evidence if case.culprit in item.implicates]
    if len(clues) < needed and not _is_by_elimination(case, context):
        subject = f"only {counted(len(clues), 'clue')}" if clues else "no clue"
        yield Finding(
            f"{subject} {'implicate' if clues[1:] else 'implicates'} the culprit `{case.culprit}`, "
            f"and a fair case has at least {needed}",
            at=case.span("culprit"),
            label=f"implicated by {listed(clues)}" if clues else "",
            help=f"make {counted(needed - len(clues), 'more item')} implicate `{case.culprit}`"
            ", or let the proof rule out everyone else",
        )


_FRAMED = [f"evidence {item} {{ implicates: maid }}" for item in ("key", "mud", "candle")]


@check(
    "rival-suspect",
    "error",
    on=Case,
    prefers_tables=True,
    unless=(*UNSOUND_FACTS, "not-deducible"),
    bad=variant("without: ticket.clears", "evidence will { implicates: cook, maid }", *_FRAMED),
    good=variant("evidence will { implicates: cook, maid }", *_FRAMED),
)
def rival_suspect(case: Case, context: Context) -> Iterator[Finding]:
    """An innocent whom nothing clears looks at least as guilty as the culprit.

    A player who finds everything and reasons well would accuse the wrong person. Guilt is weighed as the
    summed importance of the clues: 3 for a critical one, 2 for a supporting one and 1 for a red herring.
    """
    guilt = context.once(_Guilt, case, context)
    if not guilt.weights[str(case.culprit)] and "too-few-clues" in context.reported:
        return  # nothing implicates the culprit at all, and that is the one fault
    for suspect in case.innocents():
        if guilt.is_rival(suspect.id):
            clues = guilt.clues[suspect.id]
            yield Finding(
                f"the innocent `{suspect.id}` is implicated at least as strongly as the culprit "
                f"`{case.culprit}` ({guilt.weights[suspect.id]} against {guilt.weights[str(case.culprit)]}), "
                "and nothing clears them",
                about=suspect,
                notes=(f"`{suspect.id}` is implicated by {listed(item.id for item in clues)}",),
                help="point fewer clues at them, or more at the culprit"
                if clues[0].is_from_server
                else f"give an item `clears: {suspect.id}`, or point fewer clues at them",
            )


@check(
    "uncleared-red-herring",
    "warning",
    on=Case,
    prefers_tables=True,
    unless=(*UNSOUND_FACTS, "not-deducible"),
    bad=variant("without: ticket.clears"),
    good=variant("without: ticket.clears", "evidence mud { clears: maid }"),
)
def uncleared_red_herring(case: Case, context: Context) -> Iterator[Finding]:
    """A red herring points at an innocent whom nothing clears.

    A false lead is fair when the player can show it to be false. The server's JSON has no place for whom an item
    clears, so its items are exempt.
    """
    guilt = context.once(_Guilt, case, context)
    for suspect in case.innocents():
        clues = guilt.clues[suspect.id]
        herrings = [item for item in clues if item.importance == "low" and not item.is_from_server]
        is_explained = guilt.is_rival(suspect.id) and "rival-suspect" in context.reported
        if herrings and suspect.id not in guilt.cleared and not is_explained:
            yield Finding(
                f"the red herring `{herrings[0].id}` implicates `{suspect.id}`, whom nothing clears",
                at=herrings[0].span("implicates"),
                about=herrings[0],
                related=tuple(Related(item.span("implicates"), "so does this") for item in herrings[1:4]),
                help=f"give an item `clears: {suspect.id}`",
            )


@check(
    "contradictory-clue",
    "warning",
    on=Evidence,
    bad=variant("evidence mud { clears: cook }"),
    good=variant("evidence mud { clears: maid }"),
)
def contradictory_clue(item: Evidence, context: Context) -> Iterator[Finding]:
    """An item clears the culprit, or clears someone whom it also implicates.

    An item that clears someone proves their innocence. A false alibi does not, so it must not have `clears`.
    """
    for suspect in item.clears:
        if suspect in item.implicates:
            message = f"`{item.id}` both implicates and clears `{suspect}`"
            yield Finding(message, at=suspect.span, help="keep one of the two")
        elif suspect == item.enclosing(Case).culprit and "false-clue" not in context.reported:
            message = f"`{item.id}` clears `{suspect}`, who is the culprit"
            yield Finding(message, at=suspect.span, help="remove them from `clears`")


# The checks on facts come after this one, and before the others.
BASIC_CODES = (no_culprit,)
CODES = (too_few_clues, rival_suspect, uncleared_red_herring, contradictory_clue)

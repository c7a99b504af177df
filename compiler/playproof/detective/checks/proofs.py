"""Checks that ask the prover whether a case can be won."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.binding.forms.numbers import percentage
from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import variant
from playproof.detective.checks.json_codes import lacks_topics
from playproof.detective.checks.numbers import uses_ap
from playproof.detective.checks.odds import assessment_of, is_fair
from playproof.detective.models import Case, Evidence, Location, Suspect, Thresholds, Topic
from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.obstacles import DeadEnd, Link
from playproof_dsl.diagnostics import Related, counted
from playproof_dsl.source import Span
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.gates import holds

_LINK_FIELDS = {"requires": "requires", "is found in": "at", "is given by": "from", "belongs to": None}
# The field at fault, the remedy, and the check that says it better, if there is one.
_DEAD_ENDS = {
    "no_chance": ("chance", "give it a chance above 0%", None),
    "no_keywords": ("keywords", "give it a keyword", None),
    "no_source": ("at", "give it a place, or a topic that it comes from", "no-source"),
    "too_dear": ("chance", "give it a chance in a search that can be paid for", "search-over-cap"),
}
_NO_AP_ADVICE = "the case sets no AP, so the defaults apply; if searches are free, write `ap.cost: 0`"
_SHORTFALL_ADVICE = {
    "total": "add topics or raise their rewards, make searches cheaper, or ask for less in the proof",
    "order": "let more AP be earned before the first gates, or make searches cheaper",
    "cap": "raise `ap.maximum`, or let the rewards come in smaller parts",
    "emergency": "add topics or raise their rewards, so that the proof does not depend on the emergency AP",
}


def _model(case: Case, thing: Thing) -> Evidence | Location | Suspect | Topic:
    if thing.kind == "topic":
        owner = next(suspect for suspect in case.suspects if suspect.id == thing.suspect)
        return next(topic for topic in owner.topics if topic.id == thing.id)
    models: tuple[Evidence | Location | Suspect, ...] = (*case.evidence, *case.locations, *case.suspects)
    return next(model for model in models if (model.kind, model.id) == (thing.kind, thing.id))


def _place(case: Case, link: Link) -> Span:
    return _model(case, link.thing).span(_LINK_FIELDS[link.relation])


def _effect(path: tuple[Thing, ...] | None) -> tuple[str, ...]:
    if path is None:
        return ()
    return (f"the case cannot be won: the proof needs {', which needs '.join(map(str, path))}",)


@check(
    "gate-cycle",
    "error",
    on=Case,
    needs_tables=True,
    bad=variant("location kitchen { requires: key }"),
    good=variant("location cellar { requires: key }"),
)
def gate_cycle(case: Case, context: Context) -> Iterator[Finding]:
    """Gates wait on each other in a circle.

    The key is behind the door that it opens. A circle that an `or` or a second source leads into is fine.
    """
    for circle in assessment_of(context).circles:
        first, *rest = circle.links
        yield Finding(
            f"these gates form a circle, and can never open: {circle}",
            at=_place(case, first),
            about=_model(case, first.thing),
            related=tuple(Related(_place(case, link), str(link)) for link in rest),
            notes=_effect(circle.from_proof),
            help=f"give {first.other} a source outside the circle, or drop a `requires`",
        )


def _dead_ends(case: Case, context: Context) -> Iterator[tuple[DeadEnd, Finding]]:
    for end in assessment_of(context).dead_ends:
        if end.reason in _DEAD_ENDS:
            (key, advice, own_check), model = _DEAD_ENDS[end.reason], _model(case, end.thing)
            if own_check in context.reported or (end.reason == "no_source" and not end.from_proof):
                continue
            message = f"the proof cannot be reached: {end}" if end.from_proof else str(end)
            notes, stops_play = _effect(end.from_proof), bool(end.from_proof) and is_fair(context)
            yield (
                end,
                Finding(message, model.span(key), model, notes=notes, help=advice, stops_play=stops_play),
            )


@check(
    "unreachable-proof",
    "error",
    on=Case,
    needs_tables=True,
    bad=variant("proof: poison and mud", "evidence mud { chance: 0% }"),
    good=variant("proof: poison and mud"),
)
def unreachable_proof(case: Case, context: Context) -> Iterator[Finding]:
    """The proof needs something that a player can never get.

    The culprit could be guessed, but the case could never be solved.
    """
    yield from (finding for end, finding in _dead_ends(case, context) if end.from_proof)
    for circle in assessment_of(context).circles:
        if circle.from_proof and "gate-cycle" not in context.reported:
            yield Finding(
                f"the proof cannot be reached: {circle}",
                at=case.span("proof"),
                notes=_effect(circle.from_proof),
                help="open the circle, or ask for something else in `proof`",
                stops_play=is_fair(context),
            )


@check(
    "unreachable-content",
    "warning",
    on=Case,
    needs_tables=True,
    bad=variant("evidence mud { chance: 0% }"),
    good=variant("evidence mud { chance: 10% }"),
)
def unreachable_content(case: Case, context: Context) -> Iterator[Finding]:
    """An item can never be found, or a topic can never fire.

    The proof does not need it, but no player will ever see it, or anything that it opens.
    """
    return (finding for end, finding in _dead_ends(case, context) if not end.from_proof)


@check(
    "unaffordable-proof",
    "error",
    on=Case,
    needs_tables=True,
    unless=("search-over-cap", "not-deducible", "nothing-refutes"),
    bad=variant("ap.cost: 6 quick, 7 thorough, 8 exhaustive"),
    good=variant("ap.cost: 3 quick, 4 thorough, 5 exhaustive"),
)
def unaffordable_proof(case: Case, context: Context) -> Iterator[Finding]:
    """The searches that the proof needs cannot be paid for.

    There may be too few AP in all, or they may open too late, or be lost to the cap. Bonuses do not count,
    since no player can rely on them.
    """
    if lacks_topics(case):
        return
    assessment = assessment_of(context)
    if lack := assessment.shortfall:
        message, cause = f"the proof cannot be paid for: {lack}", lack.cause
    elif assessment.winnable is False and not assessment.why_not:
        message, cause = "the proof cannot be paid for, even in the luckiest deal", "total"
    else:
        return
    advice = _SHORTFALL_ADVICE[cause] if uses_ap(case) else _NO_AP_ADVICE
    yield Finding(message, at=case.span("ap"), help=advice, stops_play=is_fair(context))


@check(
    "free-proof",
    "warning",
    on=Case,
    needs_tables=True,
    unless=("given-away",),
    bad=variant("proof: poison or mud", "evidence mud { from: start }"),
    good=variant("proof: poison and mud", "evidence mud { from: start }"),
)
def free_proof(case: Case, context: Context) -> Iterator[Finding]:
    """The proof is met before the player has done anything.

    A blind accusation of the right person would count as solving the case.
    """
    rules = context.table(tables.Case).rules
    lacks_criticals = case.proof is None and not rules.case.proof.evidence
    wants_criticals = context.thresholds(Thresholds).critical_clues.low > 0
    is_counted = lacks_criticals and wants_criticals and "clue-count" in context.reported
    if holds(rules.proof, rules.opening) and not is_counted:
        yield Finding(
            f"the proof of `{case.id}` is met at the start",
            at=case.span("proof"),
            help="make `proof` ask for something that must be found",
        )


@check(
    "blind-search-cost",
    "warning",
    on=Case,
    needs_tables=True,
    unless=("search-over-cap", "unaffordable-proof", "gate-cycle", "missing-topics"),
    bad=variant("ap.cost: 1 quick, 2 thorough, 6 exhaustive"),
    good=variant("ap.cost: 1 quick, 2 thorough, 5 exhaustive"),
)
def blind_search_cost(case: Case, context: Context) -> Iterator[Finding]:
    """There are too few AP to search every location exhaustively.

    A player who asks everything but does not know where to look may then run out of AP.
    """
    assessment = assessment_of(context)
    cover = context.thresholds(Thresholds).blind_search_cover
    if assessment.ap_earnable < assessment.blind_cost * cover and uses_ap(case):
        wanted = "" if cover == 1 else f", the policy asks for {percentage(cover)} of that"
        yield Finding(
            f"an exhaustive search of {counted(len(case.locations), 'location')} costs "
            f"{assessment.blind_cost} AP{wanted}, and only {assessment.ap_earnable} can be earned",
            at=case.span("ap"),
            notes=("that is the initial AP, every topic that can be reached and the emergency AP",),
            help="add topics or raise their rewards, or set `blind_search_cover` in a policy",
        )


CODES = (
    gate_cycle,
    unreachable_proof,
    unreachable_content,
    unaffordable_proof,
    free_proof,
    blind_search_cost,
)

"""Checks that ask the prover whether, and how often, a case can be won."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.json_codes import lacks_topics
from playproof.detective.checks.numbers import uses_ap
from playproof.detective.checks.wording import chance, variant
from playproof.detective.models import Case, Evidence, Location, Suspect, Thresholds, Topic
from playproof.detective.proof.assessment import Assessment, assess
from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.obstacles import DeadEnd, Link
from playproof_dsl.diagnostics import Related, counted, listed
from playproof_dsl.source import Span
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.detective.play.gates import holds
from playproof_runtime.errors import Refused

_LINK_FIELDS = {"requires": "requires", "is found in": "at", "is given by": "from", "belongs to": None}
# The field at fault, the remedy, and the check that says it better, if there is one.
_DEAD_ENDS = {
    "no_chance": ("chance", "give it a chance above 0%", None),
    "no_keywords": ("keywords", "give it a keyword", None),
    "no_source": ("at", "give it a place, or a topic that it comes from", "no-source"),
    "too_dear": ("chance", "give it a chance in a search that can be paid for", "search-over-cap"),
}
# Below this share, more than two games in a billion find no fair deal in the runtime's 10,000 tries.
_LEAST_FAIR_SHARE = Fraction(2, 1000)
_TRIAL_SEEDS = 10
_NO_AP_ADVICE = "the case sets no AP, so the defaults apply; if searches are free, write `ap.cost: 0`"
_SHORTFALL_ADVICE = {
    "total": "add topics or raise their rewards, make searches cheaper, or ask for less in the proof",
    "order": "let more AP be earned before the first gates, or make searches cheaper",
    "cap": "raise `ap.maximum`, or let the rewards come in smaller parts",
}


def _share_needed(context: Context) -> Fraction:
    thresholds = context.thresholds(Thresholds)
    return (
        max(thresholds.winnable_fair_deals, _LEAST_FAIR_SHARE)
        if _is_fair(context)
        else thresholds.winnable_raw_deals
    )


def _is_fair(context: Context) -> bool:
    """Then no game starts until a deal is found that can be won."""
    return context.table(tables.Case).deal == "fair"


def _may_find_no_deal(context: Context) -> bool:
    if _is_fair(context) and _assessment(context).winnable_bounds[1] < _LEAST_FAIR_SHARE:
        return True
    try:
        for seed in range(_TRIAL_SEEDS):
            deal_number(context.table(tables.Case).rules, seed)
    except Refused:
        return True
    return False


def _assessment(context: Context) -> Assessment:
    states, needed = context.thresholds(Thresholds).proof_states, _share_needed(context)
    return context.once(assess, context.table(tables.Case), states, needed if needed < 1 else None)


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
    for circle in _assessment(context).circles:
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
    for end in _assessment(context).dead_ends:
        if end.reason in _DEAD_ENDS:
            (key, advice, own_check), model = _DEAD_ENDS[end.reason], _model(case, end.thing)
            if own_check in context.reported or (end.reason == "no_source" and not end.from_proof):
                continue
            message = f"the proof cannot be reached: {end}" if end.from_proof else str(end)
            notes, stops_play = _effect(end.from_proof), bool(end.from_proof) and _is_fair(context)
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
    for circle in _assessment(context).circles:
        if circle.from_proof and "gate-cycle" not in context.reported:
            yield Finding(
                f"the proof cannot be reached: {circle}",
                at=case.span("proof"),
                notes=_effect(circle.from_proof),
                help="open the circle, or ask for something else in `proof`",
                stops_play=_is_fair(context),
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

    The proof does without it, but no player will ever see it, or anything that it opens.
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
    if lacks_topics(case) and not _is_fair(context):
        return
    assessment = _assessment(context)
    if lack := assessment.shortfall:
        message, cause = f"the proof cannot be paid for: {lack}", lack.cause
    elif assessment.winnable is False and not assessment.why_not:
        message, cause = "the proof cannot be paid for, even in the luckiest deal", "total"
    else:
        return
    advice = _SHORTFALL_ADVICE[cause] if uses_ap(case) else _NO_AP_ADVICE
    yield Finding(message, at=case.span("ap"), help=advice, stops_play=_is_fair(context))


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


def _share(share: Fraction) -> str:
    """To a tenth of a percent, or finer where that would read as none or all."""
    places = next((places for places in range(1, 9) if 0 < round(share * 100, places) < 100), 1)
    return f"{float(share * 100):.{places}f}%"


def _why_deals_are_lost(assessment: Assessment) -> Iterator[str]:
    reachable, (_, winnable) = assessment.reachable_deals, assessment.winnable_bounds
    if assessment.at_risk and reachable != 1:
        yield f"a bad roll hides {listed(assessment.at_risk, 'or')} from every search, for good"
    if reachable is not None and reachable > winnable:
        yield f"in {_share(reachable - winnable)} of deals the proof can be found, but not paid for"


@check(
    "unwinnable-deals",
    "warning",
    on=Case,
    needs_tables=True,
    unless=("search-over-cap", "missing-topics"),
    bad=variant("deal: raw"),
    good=variant("deal: raw", "chances.critical: 40% quick, 70% thorough, 100% exhaustive"),
)
def unwinnable_deals(case: Case, context: Context) -> Iterator[Finding]:
    """Under `deal: raw`, some games cannot be won however well they are played.

    Each item has one roll a game. Three critical items at 95% leave one game in seven without its proof.
    """
    assessment = _assessment(context)
    low, high = assessment.winnable_bounds
    if case.deal == "raw" and 0 < high < _share_needed(context):
        least, most = ("", "") if low == high else ("at least ", "at most ")
        yield Finding(
            f"{least}{_share(1 - high)} of deals cannot be won, even by a player who knows where to look",
            at=case.span("deal"),
            label=f"{most}{_share(high)} can be won (`winnable_deals` {float(high):.6g})",
            notes=tuple(_why_deals_are_lost(assessment)),
            help='set `"deal": "fair"` if the host can deal again, or make the clues surer to be found'
            if case.span().pointer is not None
            else "set `deal: fair`, which deals again until the game can be won",
        )


_SPECKS = [f"evidence {item} {{ chance: 5% }}" for item in ("mud", "ticket")]


@check(
    "rare-fair-deal",
    "error",
    on=Case,
    needs_tables=True,
    unless=("search-over-cap",),
    bad=variant("proof: mud and ticket", *_SPECKS),
    good=variant("proof: poison or ticket", *_SPECKS),
)
def rare_fair_deal(case: Case, context: Context) -> Iterator[Finding]:
    """Under `deal: fair`, hardly any deal can be won.

    The runtime deals again until one can. It would be slow to start a game, and gives up after 10,000 deals.
    """
    assessment, needed = _assessment(context), _share_needed(context)
    low, high = assessment.winnable_bounds
    if case.deal == "fair" and 0 < high < needed:
        yield Finding(
            f"{'only' if low == high else 'at most'} {_share(high)} of deals can be won, "
            f"and `deal: fair` needs {chance(needed)}",
            at=case.span("deal"),
            notes=tuple(_why_deals_are_lost(assessment)),
            help="raise the chances of what the proof needs, or give it alternatives with `or`",
            stops_play=_may_find_no_deal(context),
        )


_TIGHT = ("ap.cost: 3 quick, 4 thorough, 5 exhaustive", "evidence will { requires: ticket }")


@check(
    "undecided-odds",
    "warning",
    on=Case,
    needs_tables=True,
    unless=("missing-topics",),
    bad=variant(*_TIGHT) + "\npolicy { proof_states: 1 }",
    good=variant(*_TIGHT),
)
def undecided_odds(case: Case, context: Context) -> Iterator[Finding]:
    """The prover ran out of states before it knew that enough deals can be won.

    It gives bounds then, never a guess. That happens when AP are tight and there are many ways to the proof.
    """
    low, high = _assessment(context).winnable_bounds
    if low != high and (not low or low < _share_needed(context)):
        states = counted(context.thresholds(Thresholds).proof_states, "state")
        yield Finding(
            f"after {states} it is known only that from {_share(low)} to {_share(high)} of deals can be won",
            help="let ungated topics pay for the proof, or raise `proof_states` in a policy",
            stops_play=_may_find_no_deal(context),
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

    A player who asks everything but does not know where to look may then run dry.
    """
    assessment = _assessment(context)
    wanted = assessment.blind_cost * context.thresholds(Thresholds).blind_search_cover
    if assessment.ap_earnable < wanted and uses_ap(case):
        yield Finding(
            f"an exhaustive search of {counted(len(case.locations), 'location')} costs "
            f"{assessment.blind_cost} AP, and only {assessment.ap_earnable} can be earned",
            at=case.span("ap"),
            notes=("that is the initial AP, every topic that can be reached and the emergency AP",),
            help="add topics or raise their rewards, or set `blind_search_cover` in a policy",
        )


CHECKS = (
    gate_cycle,
    unreachable_proof,
    unreachable_content,
    unaffordable_proof,
    free_proof,
    unwinnable_deals,
    rare_fair_deal,
    undecided_odds,
    blind_search_cost,
)

"""Checks that ask the prover how often a case can be won."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from playproof.binding.forms.numbers import percentage
from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import variant
from playproof.detective.checks.json_codes import WITH_TOPICS, WITHOUT_TOPICS, lacks_topics
from playproof.detective.models import Case, Thresholds
from playproof.detective.proof.assessment import Assessment, assess
from playproof_dsl.diagnostics import counted, listed
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.errors import Refused

# Below this share, more than two games in a billion find no fair deal in the runtime's 10,000 tries.
_LEAST_FAIR_SHARE = Fraction(2, 1000)
_TRIAL_SEEDS = 10
_ROLLED_AGAIN = ("rolls: each_search", "deal: raw")


def share_needed(context: Context) -> Fraction:
    thresholds = context.thresholds(Thresholds)
    if context.table(tables.Case).rolls == "each_search":
        return thresholds.win_chance
    return (
        max(thresholds.winnable_fair_deals, _LEAST_FAIR_SHARE)
        if is_fair(context)
        else thresholds.winnable_raw_deals
    )


def is_fair(context: Context) -> bool:
    """Then no game starts until a deal is found that can be won."""
    return context.table(tables.Case).deal == "fair"


def _may_find_no_deal(context: Context) -> bool:
    if is_fair(context) and assessment_of(context).winnable_bounds[1] < _LEAST_FAIR_SHARE:
        return True
    try:
        for seed in range(_TRIAL_SEEDS):
            deal_number(context.table(tables.Case).rules, seed)
    except Refused:
        return True
    return False


def assessment_of(context: Context) -> Assessment:
    states, needed = context.thresholds(Thresholds).proof_states, share_needed(context)
    return context.once(assess, context.table(tables.Case), states, needed if needed < 1 else None)


def share_text(share: Fraction) -> str:
    """To a tenth of a percent, or finer where that would read as none or all."""
    places = next((places for places in range(1, 9) if 0 < round(share * 100, places) < 100), 1)
    return f"{float(share * 100):.{places}f}%"


def _why_deals_are_lost(assessment: Assessment) -> Iterator[str]:
    reachable, (_, winnable) = assessment.reachable_deals, assessment.winnable_bounds
    if assessment.at_risk and reachable != 1:
        yield f"a bad roll hides {listed(assessment.at_risk, 'or')} from every search"
    if reachable is not None and reachable > winnable:
        yield f"in {share_text(reachable - winnable)} of deals the proof can be found, but not paid for"


@check("missing-topics", "warning", on=Case, prefers_tables=True, bad=WITHOUT_TOPICS, good=WITH_TOPICS)
def missing_topics(case: Case, context: Context) -> Iterator[Finding]:
    """A case in the Armchair Sleuths server's shape has no topics.

    That server stores them apart from the case. They earn the AP, so without them nothing can be said of the odds.
    It is an error where `deal: fair` then finds no deal that can be paid for, as no game would start.
    """
    if not lacks_topics(case):
        return
    can_be_reached = context.has_table and is_fair(context) and assessment_of(context).reachable_deals != 0
    stops_play = can_be_reached and _may_find_no_deal(context)
    effect = "`deal: fair` finds no game to start" if stops_play else "whether it can be won is not checked"
    yield Finding(
        f"the topics of case `{case.id}` are missing, so {effect}",
        notes=("the server stores them apart from the case, with each suspect's own record",),
        help="copy each suspect's `apTopics` into this file",
        stops_play=stops_play,
    )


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
    assessment = assessment_of(context)
    low, high = assessment.winnable_bounds
    if case.deal == "raw" and case.rolls == "once" and 0 < high < share_needed(context):
        least, most = ("", "") if low == high else ("at least ", "at most ")
        yield Finding(
            f"{least}{share_text(1 - high)} of deals cannot be won, even by a player who knows where to look",
            at=case.span("deal"),
            label=f"{most}{share_text(high)} can be won (`winnable_deals` {float(high):.6g})",
            notes=tuple(_why_deals_are_lost(assessment)),
            help='set `"deal": "fair"` if the host can deal again, or make the clues surer to be found'
            if case.span().pointer is not None
            else "set `deal: fair`, which deals again until the game can be won",
        )


_HARD_TO_FIND = [f"evidence {item} {{ chance: 5% }}" for item in ("mud", "ticket")]


@check(
    "rare-fair-deal",
    "error",
    on=Case,
    needs_tables=True,
    unless=("search-over-cap",),
    bad=variant("proof: mud and ticket", *_HARD_TO_FIND),
    good=variant("proof: poison or ticket", *_HARD_TO_FIND),
)
def rare_fair_deal(case: Case, context: Context) -> Iterator[Finding]:
    """Under `deal: fair`, hardly any deal can be won.

    The runtime deals again until one can. It would be slow to start a game, and gives up after 10,000 deals.
    """
    assessment, needed = assessment_of(context), share_needed(context)
    low, high = assessment.winnable_bounds
    if is_fair(context) and 0 < high < needed and not lacks_topics(case):
        yield Finding(
            f"{'only' if low == high else 'at most'} {share_text(high)} of deals can be won, "
            f"and `deal: fair` needs {percentage(needed)}",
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
    """The prover could not tell whether enough deals can be won.

    It gives bounds then, never a guess. It runs out of states when AP are tight and there are many ways to the
    proof. Or a bonus that comes with a question may keep the balance from the 0 that the emergency AP need.
    """
    assessment, needed = assessment_of(context), share_needed(context)
    low, high = assessment.win_chance_bounds or assessment.winnable_bounds
    if low != high and (not low or low < needed) and (case.rolls == "once" or high >= needed):
        games = "deals can be won" if case.rolls == "once" else "games are won with the best play"
        states = counted(context.thresholds(Thresholds).proof_states, "state")
        known = f"it is known only that from {share_text(low)} to {share_text(high)} of {games}"
        yield Finding(
            f"{known}: {assessment.why_inexact}" if assessment.blocking_bonus else f"after {states} {known}",
            help="let topics pay for the proof, or let a search cost 1 AP"
            if assessment.blocking_bonus
            else "let ungated topics pay for the proof, or raise `proof_states` in a policy",
            stops_play=_may_find_no_deal(context),
        )


@check(
    "low-win-chance",
    "warning",
    on=Case,
    needs_tables=True,
    unless=("search-over-cap", "missing-topics"),
    bad=variant(*_ROLLED_AGAIN, "ap.cost: 3 quick, 4 thorough, 5 exhaustive"),
    good=variant(*_ROLLED_AGAIN),
)
def low_win_chance(case: Case, context: Context) -> Iterator[Finding]:
    """Under `rolls: each_search`, even the best play loses too many games to bad rolls.

    The chance is that of a player who knows where to look, and earns no bonus. Real players do worse.
    """
    low, high = assessment_of(context).win_chance_bounds or (Fraction(0), Fraction(0))
    if 0 < high < (needed := share_needed(context)):
        yield Finding(
            f"the best play of someone who knows where to look wins {'only' if low == high else 'at most'} "
            f"{share_text(high)} of games, and should win {percentage(needed)}",
            at=case.span("ap"),
            label=f"every search rolls again (`win_chance` {float(high):.6g})",
            help="add AP, raise the chances of what the proof needs, or set `win_chance` in a policy",
        )


@check(
    "unused-deal",
    "warning",
    on=Case,
    bad=variant("rolls: each_search"),
    good=variant(*_ROLLED_AGAIN),
)
def unused_deal(case: Case, context: Context) -> Iterator[Finding]:
    """`deal: fair` does nothing under `rolls: each_search`.

    No rolls are made at the start, so none can be dealt again, and bad luck can still lose a game.
    """
    if case.deal == "fair" and case.rolls == "each_search":
        yield Finding(
            "`deal: fair` does nothing here, because every search rolls again",
            at=case.span("deal"),
            help="set `deal: raw`, or `rolls: once` if the host can keep one roll for each item",
        )


# The checks on AP give way to this one.
BASIC_CODES = (missing_topics,)
CODES = (unwinnable_deals, rare_fair_deal, undecided_odds, low_win_chance, unused_deal)

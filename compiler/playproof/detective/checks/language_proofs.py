"""Checks that a case can be won in each language. Only keywords can make a difference to that."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from playproof.checking.checks import Context, Finding, block, check
from playproof.detective.checks.examples import in_german
from playproof.detective.checks.odds import assessment_of, is_fair, share_needed, share_text
from playproof.detective.checks.translations import languages_in
from playproof.detective.models import Case, Thresholds, path_of
from playproof.detective.proof.assessment import Assessment, assess
from playproof.detective.proof.dependencies import luckiest_deal
from playproof.detective.proof.odds.lost_deals import share_lost, topics_lost
from playproof.detective.translation.matching import Language, Match
from playproof_dsl.diagnostics import Related, counted, listed
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.gates import each
from playproof_runtime.detective.play.languages import translated
from playproof_runtime.detective.play.reach import is_within_reach
from playproof_runtime.detective.solver import OverBudget

_MOST_RELATED = 4
_UNWINNABLE = ("unreachable-proof", "unaffordable-proof", "gate-cycle", "search-over-cap")


@dataclass(frozen=True)
class _Loss:
    """`effect` says which games are lost, and is empty where the prover could not decide."""

    effect: str
    topics: tuple[Match, ...]


def _loss(language: Language, other: tables.Case, context: Context) -> _Loss | None:
    """What is lost by playing with the keywords of `other`."""
    own, states = context.table(tables.Case).rules, context.thresholds(Thresholds).proof_states
    if not (topics := topics_lost(own, other.rules)) or assessment_of(context).winnable is False:
        return None
    names = {str(own.topics[fact].id) for fact in each(topics)}
    blamed = tuple(match for match in _keywords(language) if path_of(match.passage.owner) in names)
    if not is_fair(context):
        effect = _worse_odds(assess(other, states, share_needed(context)), context)
        return None if effect is None else _Loss(effect, blamed)
    try:
        share = share_lost(own, other.rules, states)
    except OverBudget:
        return _Loss("", blamed)
    effect = "no game can be won" if share == 1 else f"{share_text(share)} of the fair deals cannot be won"
    return _Loss(effect, blamed) if share else None


def _worse_odds(other: Assessment, context: Context) -> str | None:
    """Without fair deals, a language is held to the policy's share, or to what the case's own can do."""
    own = assessment_of(context)
    (least, most), (low, high) = (each.win_chance_bounds or each.winnable_bounds for each in (own, other))
    needed = min(share_needed(context), least)
    if not high and most:
        return "no game can be won"
    if high < needed:
        return f"{'only' if low == high else 'at most'} {share_text(high)} of games can be won"
    return "" if low < needed else None


def _keywords(language: Language) -> list[Match]:
    return [match for match in language.matches if match.passage.form == "keywords"]


def _losses(case: Case, context: Context) -> list[tuple[Language, _Loss]]:
    table = context.table(tables.Case)
    others = [language for language in languages_in(case, context) if not language.is_own]
    found = [(language, _loss(language, table.in_language(language.tag), context)) for language in others]
    return [(language, loss) for language, loss in found if loss is not None]


def _finding(message: str, topics: tuple[Match, ...], label: str, advice: str) -> Finding:
    first, *rest = sorted(topics, key=lambda match: match.entry is None)
    related = tuple(Related(match.span, "and here") for match in rest[:_MOST_RELATED])
    return Finding(message, first.span, first.entry or first.passage.owner, label, advice, related=related)


def _names(topics: tuple[Match, ...]) -> str:
    return listed(path_of(match.passage.owner) for match in topics)


def _wages(keyword: str) -> str:
    return f'text "topic.cook.wages.keywords" {{ translated: "{keyword}" }}'


def _tight(keyword: str, *policy: str) -> str:
    """Three of four topics must pay, and the cap cannot hold two rewards at once."""
    rules = (
        "without: cook.alibi, cook.master, cook.knife, maid.alibi, maid.master, maid.glove",
        *block("ap", "initial: 0", "maximum: 1", "emergency: 0", "cost: 1"),
    )
    notice = f'text "topic.maid.notice.keywords" {{ translated: "{keyword}" }}'
    lenient = block("policy", "quotas: off", "severity.overlapping-keywords: off", *policy)
    return "\n".join([in_german(_wages(keyword), notice, rules=rules), *lenient])


@check(
    "unwinnable-language",
    "error",
    on=Case,
    needs_tables=True,
    unless=_UNWINNABLE,
    bad=_tight("Kindheit"),
    good=_tight("Gehalt"),
)
def unwinnable_language(case: Case, context: Context) -> Iterator[Finding]:
    """The keywords of a translation lose games that those of the case's own language win.

    Topics that share a keyword pay together, and the cap may forfeit AP that the proof needs. A seed gets the
    same deal in every language, so each fair deal must be winnable in all of them.
    """
    for language, loss in context.once(_losses, case, context):
        if loss.effect:
            yield _finding(
                f"in `{language.tag}`, {loss.effect}: {_names(loss.topics)} cannot be asked without another topic",
                loss.topics,
                "each of these keywords also fires another topic",
                "give each topic a keyword that holds no keyword of another",
            )


@check(
    "undecided-language",
    "warning",
    on=Case,
    needs_tables=True,
    unless=(*_UNWINNABLE, "undecided-odds"),
    bad=_tight("Kindheit", "proof_states: 1"),
    good=_tight("Gehalt"),
)
def undecided_language(case: Case, context: Context) -> Iterator[Finding]:
    """The prover ran out of states before it knew that a translation's keywords lose no games.

    It has nothing to prove for a language in which each topic can be asked alone.
    """
    states = counted(context.thresholds(Thresholds).proof_states, "state")
    for language, loss in context.once(_losses, case, context):
        if not loss.effect:
            yield _finding(
                f"after {states} it is not known whether `{language.tag}` loses games, "
                f"as {_names(loss.topics)} cannot be asked without another topic",
                loss.topics,
                "each of these keywords also fires another topic",
                "give each topic a keyword of its own, or raise `proof_states` in a policy",
            )


def _without(table: tables.Case, topics: list[Match]) -> tables.Case:
    silent = dict.fromkeys((path_of(match.passage.owner) for match in topics), ())
    return translated(
        replace(table, fair_deals=None), tables.Translation(table.language, {}, {**silent}, {}, {})
    )


def _is_reachable(table: tables.Case) -> bool:
    return is_within_reach(table.rules, luckiest_deal(table.rules))


_NEEDS_WAGES = ("location study { requires: cook.wages }",)


@check(
    "unaskable-topic",
    "warning",
    on=Case,
    needs_tables=True,
    unless=(*_UNWINNABLE, "unwinnable-language"),
    bad=in_german(_wages(""), rules=_NEEDS_WAGES) + "\npolicy { severity.missing-translation: off }",
    good=in_german(_wages("Gehalt"), rules=_NEEDS_WAGES),
)
def unaskable_topic(case: Case, context: Context) -> Iterator[Finding]:
    """A topic that a win needs has no keywords in some language.

    It keeps those of the case's own language, which a player of the other will not think of typing.
    """
    for language in languages_in(case, context):
        if not (lacking := [match for match in _keywords(language) if match.state != "current"]):
            continue
        table = context.table(tables.Case).in_language(language.tag)
        loss = _loss(language, _without(table, lacking), context)
        if loss is not None and loss.effect:
            needed = tuple(match for match in lacking if not _is_reachable(_without(table, [match])))
            topics = needed or tuple(lacking)
            yield _finding(
                f"{_names(topics)} cannot be asked in `{language.tag}`, and without "
                f"{'them' if topics[1:] else 'it'} {loss.effect}",
                topics,
                f"only the keywords in `{case.language}` fire this topic",
                "translate the keywords, or bring them up to date",
            )


CODES = (unwinnable_language, undecided_language, unaskable_topic)

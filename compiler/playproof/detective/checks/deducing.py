"""Checks on what a player can work out from the items that can be reached."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import LIE, caught, evening, maid
from playproof.detective.checks.on_facts import UNSOUND_FACTS, on_facts
from playproof.detective.checks.wording import (
    at_their_places,
    in_words,
    legs_behind,
)
from playproof.detective.facts import CulpritIs
from playproof.detective.models import Case, Topic, path_of
from playproof.detective.proof.dependencies import Dependencies
from playproof_dsl.diagnostics import Related, counted, listed
from playproof_runtime.detective.play import tables
from playproof_runtime.detective.play.tables import MOST_PRESENTED

if TYPE_CHECKING:
    from playproof.detective.deduction.mystery import Claim
    from playproof.detective.deduction.solving import Deduction


def _reachable(context: Context) -> tuple[str, ...]:
    rules = context.table(tables.Case).rules
    return rules.item_ids(context.once(Dependencies, rules).reachable)


def _owners(claims: list[Claim]) -> list[str]:
    return list(dict.fromkeys(claim.owner.id for claim in claims))


def _what_almost_rules_out(deduction: Deduction, suspect: str, reachable: tuple[str, ...]) -> Iterator[str]:
    """What the writer may have counted on."""
    for items in deduction.ruling_out[suspect].sets[:1]:
        lost = [item for item in items if item not in reachable]
        yield f"{listed(items)} would rule them out, but no player can get {listed(lost, 'or')}."
        return
    mystery = deduction.mystery
    clash = deduction.worlds.clash([*mystery.shown_by(reachable), *mystery.said], [CulpritIs(suspect)]) or []
    if topics := dict.fromkeys(path_of(claim.owner) for claim in clash if isinstance(claim.owner, Topic)):
        yield f"What is said in {listed(topics)} would rule them out, but a statement proves nothing."


@check(
    "not-deducible",
    "error",
    on=Case,
    needs_tables=True,
    unless=UNSOUND_FACTS,
    bad=evening("location study { walk: 2min cellar }", "evidence ticket { shows: maid at cellar 22:10 }"),
    good=evening("location study { walk: 7min cellar }", "evidence ticket { shows: maid at cellar 22:10 }"),
)
@on_facts
def not_deducible(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """With every item that can be reached, an innocent could still have done it.

    Under `proof: deduced` nobody could solve the case. The finding tells how, where and when.
    """
    case, reachable = deduction.mystery.case, _reachable(context)
    for suspect in case.innocents() if case.is_deduced() else ():
        if (
            story := deduction.storyteller.story(suspect.id, deduction.mystery.shown_by(reachable))
        ) is not None:
            steps = deduction.wording.sentences(story.steps)
            yield Finding(
                f"all the evidence that can be reached does not rule out `{suspect.id}`: "
                f"{deduction.wording.text(story.summary)}",
                about=suspect,
                related=at_their_places(deduction, story.claims, story.legs),
                notes=(*steps, *_what_almost_rules_out(deduction, suspect.id, reachable)),
                help=f"add an item that `shows` why `{suspect.id}` could not, or make one of these facts stricter",
                stops_play=case.deal == "fair" and case.must_be_deduced(),
            )


def _contradiction(
    deduction: Deduction, claims: list[Claim], lie: Topic
) -> tuple[list[Claim], tuple[Related, ...]]:
    """A minimal set of the claims that contradicts the lie, and the lie and that set at their places."""
    lies, clash = deduction.mystery.lies[lie], deduction.worlds.clash(claims, lie.lies) or []
    return clash, at_their_places(deduction, clash, legs_behind(deduction, [*lies, *clash]))


_UNSEEN = "evidence ticket { shows: maid outside study 22:00..22:30 }"


@check(
    "nothing-refutes",
    "error",
    on=Case,
    needs_tables=True,
    unless=UNSOUND_FACTS,
    bad=caught(_UNSEEN),
    good=caught(),
)
@on_facts
def nothing_refutes(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """No three items that can be reached fire a topic that `refutes`.

    The player can present three at most, and they must contradict the lie with no help from any other.
    """
    mystery, reachable = deduction.mystery, set(_reachable(context))
    for topic, found in deduction.catching.items():
        assert topic.refutes is not None
        lie, problem = topic.refutes.target, f"topic `{path_of(topic)}` can never fire"
        if not lie.lies:
            advice = f"give `{lie.id}` the field `lies`, with what the suspect falsely claims"
            yield Finding(f"{problem}: `{lie.id}` tells no lie", topic.refutes.span, topic, help=advice)
        elif found.is_complete and not any(map(reachable.issuperset, found.sets)):
            items = sorted(mystery.shown, key=lambda item: item not in reachable)
            clash, places = _contradiction(deduction, mystery.shown_by(items), lie)
            lost = [item for item in _owners(clash) if item not in reachable]
            reason = (
                f"no player can get {listed(lost, 'or')} before it"
                if lost
                else f"that takes {counted(len(_owners(clash)), 'item')}, and only {MOST_PRESENTED} can be presented"
            )
            yield Finding(
                f"{problem}: {listed(_owners(clash))} would contradict the lie, but {reason}"
                if clash
                else f"{problem}: no evidence contradicts the lie that {in_words(deduction, mystery.lies[lie])}",
                at=topic.refutes.span,
                about=topic,
                related=(Related(lie.span("lies"), "this is the lie"), *places),
                help="add an item that `shows` something that the lie cannot fit",
            )


@check(
    "uncatchable-lie",
    "warning",
    on=Case,
    needs_tables=True,
    unless=UNSOUND_FACTS,
    bad=evening(*maid(LIE), _UNSEEN),
    good=evening(*maid(LIE)),
)
@on_facts
def uncatchable_lie(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """No evidence that can be reached contradicts a lie.

    The player has no way to tell it from the truth.
    """
    mystery = deduction.mystery
    known = [claim.fact for claim in mystery.shown_by(_reachable(context))]
    # These have a finding of their own.
    refuted = {topic.refutes.target for topic in deduction.catching if topic.refutes}
    for topic, claims in mystery.lies.items():
        if (
            topic in refuted
            or not deduction.worlds.allow([*known, *topic.lies])
            or deduction.may_be_true(topic)
        ):
            continue
        yield Finding(
            f"the lie of topic `{path_of(topic)}` cannot be caught: "
            f"all the evidence that can be reached allows that {in_words(deduction, claims)}",
            at=topic.span("lies"),
            about=topic,
            related=_contradiction(deduction, mystery.true_claims(), topic)[1],
            help="add an item that `shows` what really happened",
        )


@check(
    "given-away",
    "warning",
    on=Case,
    needs_tables=True,
    unless=UNSOUND_FACTS,
    bad=evening("evidence mud { shows: culprit is cook }"),
    good=evening("evidence mud { shows: culprit at kitchen 21:00 }"),
)
@on_facts
def given_away(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """The starting items, or one item alone, already name the culprit.

    There is nothing left to work out.
    """
    mystery, rules = deduction.mystery, context.table(tables.Case).rules
    case = mystery.case
    someone_else = [CulpritIs(str(case.culprit), holds=False)]
    clash = deduction.worlds.clash(mystery.shown_by(rules.item_ids(rules.opening)), someone_else)
    if clash is not None:
        yield Finding(
            f"the culprit `{case.culprit}` is known at the start: "
            + (f"it follows from {listed(_owners(clash))}" if clash else "there is no other suspect"),
            at=case.span("culprit"),
            related=at_their_places(deduction, clash, legs_behind(deduction, clash)),
            help="let the player find one of these facts" if clash else "add a suspect",
        )
        return
    for item in filter(mystery.shown.__contains__, _reachable(context)):
        if clash := deduction.worlds.clash(mystery.shown[item], someone_else):
            yield Finding(
                f"`{item}` alone shows that the culprit is `{case.culprit}`",
                at=clash[0].span,
                about=clash[0].owner,
                related=at_their_places(deduction, clash[1:], legs_behind(deduction, clash)),
                help="spread what it shows over several items",
            )


def _many_ways(count: int) -> str:
    """An example in which any one item of each of three kinds rules the maid out."""
    facts = {"where": "crime at study", "when": "crime during 22:15", "alibi": "maid outside study 22:15"}
    items = [
        f"| {kind}{number} | cook.alibi | {fact} |" for kind, fact in facts.items() for number in range(count)
    ]
    return "\n".join([evening("| evidence | from | shows |", *items), "policy { supporting_clues: 4..40 }"])


@check(
    "undecided-deduction",
    "warning",
    on=Case,
    needs_tables=True,
    unless=UNSOUND_FACTS,
    bad=_many_ways(10),
    good=_many_ways(2),
)
@on_facts
def undecided_deduction(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """The budget ran out before every way to rule out an innocent, or to catch a lie, was found.

    Only the sets of items that were proved are kept. The game does not accept any other set.
    """
    suspects = {suspect.id: suspect for suspect in deduction.mystery.case.suspects}
    searches = [
        *((suspects[id], f"rule out `{id}`", found) for id, found in deduction.ruling_out.items()),
        *((topic, f"fire topic `{path_of(topic)}`", found) for topic, found in deduction.catching.items()),
    ]
    for model, goal, found in searches:
        if not found.is_complete:
            yield Finding(
                f"the budget ran out after {counted(len(found.sets), 'set')} of items that {goal}",
                about=model,
                notes=("those are kept, but the game does not accept any other set",),
                help="let fewer items show the same thing",
            )
    if deduction.worlds.formula.is_spent:
        message = "the solver's budget ran out, so some checks on the facts were not finished"
        yield Finding(message, help="use fewer facts, or give times to those that say `not … outside`")


CODES = (not_deducible, nothing_refutes, uncatchable_lie, given_away, undecided_deduction)

"""Checks that a case's facts can be read, and that they fit together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from playproof.checking.checks import Context, Finding, check
from playproof.detective.checks.examples import LIE, caught, evening, maid
from playproof.detective.checks.on_facts import UNREADABLE_FACTS, UNSOUND_FACTS, on_facts
from playproof.detective.checks.wording import (
    at_their_places,
    in_words,
    legs_behind,
    with_its_source,
)
from playproof.detective.deduction.loading import deduction_of
from playproof.detective.deduction.mystery import Claim
from playproof.detective.facts import (
    CrimeAt,
    CrimeDuring,
    Joined,
    Whereabouts,
    negated,
    simple_facts,
)
from playproof.detective.models import Case, Location, Suspect, Topic, path_of
from playproof_dsl.diagnostics import Related

if TYPE_CHECKING:
    from playproof.detective.deduction.solving import Deduction


@check(
    "wrong-refutes",
    "error",
    on=Topic,
    integrity=True,
    bad=evening(*maid("topic glove { refutes: cook.alibi }")),
    good=caught(),
)
def wrong_refutes(topic: Topic, context: Context) -> Iterator[Finding]:
    """A topic refutes itself, or a topic of another suspect.

    Evidence is presented to the one who lied, and the topic that fires is their answer.
    """
    if topic.refutes is None:
        return
    lie = topic.refutes.target
    if lie is topic:
        yield Finding(
            f"topic `{topic.id}` refutes itself", at=topic.refutes.span, help="name the topic that `lies`"
        )
    elif (liar := lie.enclosing(Suspect)) is not topic.enclosing(Suspect):
        yield Finding(
            f"topic `{path_of(topic)}` refutes a topic of another suspect",
            at=topic.refutes.span,
            help=f"move it to `{liar.id}`",
        )


@check(
    "unused-keywords",
    "warning",
    on=Topic,
    unless=("wrong-refutes",),
    bad=evening(*maid(LIE, "topic glove { refutes: alibi }")),
    good=caught(),
)
def unused_keywords(topic: Topic, context: Context) -> Iterator[Finding]:
    """A topic that refutes another has keywords.

    It fires only when evidence is presented, and never for a question.
    """
    if topic.refutes is not None and topic.keywords:
        message = (
            f"the keywords of topic `{topic.id}` do nothing, as it fires only when evidence is presented"
        )
        yield Finding(message, at=topic.span("keywords"), help="remove them")


@check(
    "uneven-walk",
    "warning",
    on=Location,
    bad=evening("location cellar { walk: 9min study }"),
    good=evening("location cellar { walk: 5min study }"),
)
def uneven_walk(location: Location, context: Context) -> Iterator[Finding]:
    """A walk takes longer one way than the other, or leads back to its own start.

    A walk counts both ways, so the shorter time is the one that holds.
    """
    for other, seconds in location.walks.items():
        place = location.span(f"walk.{other}")
        if other.target is location:
            yield Finding(f"`{location.id}` has a walk to itself", at=place, help="remove it")
        elif other.target.walks.get(location.id, seconds) < seconds:
            yield Finding(
                f"the walk between `{location.id}` and `{other}` is given twice, and only the shorter counts",
                at=place,
                related=(Related(other.target.span(f"walk.{location.id}"), "this is the shorter"),),
                help="give it at one end only",
            )


def _visits(count: int, minutes: int) -> str:
    """An example: the maid must have been in each room, in one of so many minutes."""
    lines = ["| evidence | from | shows |"]
    for room in range(count):
        visits = " or ".join(f"maid at room{room} 12:{minute:02}" for minute in range(minutes))
        lines.append(f"| note{room} | cook.alibi | {visits} |")
    rooms = (f"location room{room} {{}}" for room in range(count))
    return "\n".join([evening(*rooms, *lines), "policy {\n  quotas: off\n  blind_search_cover: 0%\n}"])


@check(
    "facts-too-hard",
    "error",
    on=Case,
    integrity=True,
    unless=UNREADABLE_FACTS[:-1],
    bad=_visits(12, 11),
    good=_visits(3, 3),
)
def facts_too_hard(case: Case, context: Context) -> Iterator[Finding]:
    """The solver ran out of its budget on a case's facts.

    That takes thousands of facts about one person, or many visits at unknown times in one short span.
    """
    if context.once(deduction_of, case) is None and case.has_facts():
        yield Finding(
            f"the facts of `{case.id}` are too hard to reason with: the solver's budget ran out",
            help="use fewer facts, or give times to those that say `not … outside`",
        )


def _clashes(deduction: Deduction, claims: Sequence[Claim]) -> Iterator[list[Claim]]:
    """Each claim that cannot hold with those before it, last in a minimal set. It is then left out."""
    kept, worlds = list[Claim](), deduction.worlds
    if worlds.allow(claim.fact for claim in claims):
        return
    for claim in claims:
        clash = worlds.clash(kept, [claim.fact])
        if clash is None:
            kept.append(claim)
        else:
            yield [*clash, claim]


def _clash_finding(deduction: Deduction, problem: str, clash: list[Claim], advice: str) -> Finding:
    *others, blamed = clash
    facts = [claim.fact for claim in clash]
    simple = simple_facts(*facts)
    stays = [fact for fact in simple if isinstance(fact, Whereabouts)]
    scenes = [fact for fact in simple if isinstance(fact, CrimeAt)]
    places = {*(fact.place for fact in stays if fact.there), *(fact.place for fact in scenes if fact.holds)}
    laws = list(deduction.wording.sentences(deduction.reasoning.walks(facts, None)))
    if len(places) > 1 and not laws:
        laws.append("Nobody is in two places at once." if stays else "The crime happened in one place.")
    if stays and (scenes or any(isinstance(fact, CrimeDuring) for fact in simple)):
        laws.append("The culprit was at the place of the crime at its minute.")
    return Finding(
        f"{problem}, but {in_words(deduction, others)}" if others else f"{problem}, which contradicts itself",
        at=blamed.span,
        about=blamed.owner,
        related=at_their_places(deduction, others, legs_behind(deduction, clash)),
        notes=(" ".join(laws),) if laws else (),
        help=advice,
    )


@check(
    "impossible-story",
    "error",
    on=Case,
    unless=UNREADABLE_FACTS,
    bad=evening("suspect cook { truth: cook at cellar 22:12 }"),
    good=evening("suspect cook { truth: cook at cellar 22:10 }"),
)
@on_facts
def impossible_story(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """The truth is impossible: someone is in two places at once, walks too fast, or was not at their crime.

    A player who works out the timeline will find that it cannot have happened.
    """
    for clash in _clashes(deduction, deduction.mystery.truth):
        problem = f"the truth is impossible: {in_words(deduction, clash[-1:])}"
        yield _clash_finding(deduction, problem, clash, "change one of these facts")


@check(
    "false-clue",
    "error",
    on=Case,
    unless=(*UNREADABLE_FACTS, "impossible-story"),
    bad=evening("evidence mud { shows: cook at cellar 22:15 }"),
    good=evening("evidence mud { shows: cook at cellar 22:00 }"),
)
@on_facts
def false_clue(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """A `shows` or a `says` contradicts the truth, or another `shows` or `says`.

    The player trusts what an item `shows`. A forged clue shows nothing, or only that it is forged.
    """
    mystery = deduction.mystery
    for clash in _clashes(deduction, mystery.true_claims()):
        if clash[-1].field == "truth":
            continue
        advice = "change one of these facts"
        advice += (
            ", or write it as `lies`" if clash[-1].field == "says" else ". What an item shows must be true"
        )
        yield _clash_finding(deduction, with_its_source(deduction, clash[-1]), clash, advice)


@check(
    "true-lie",
    "error",
    on=Case,
    unless=UNSOUND_FACTS,
    bad=evening(*maid("topic alibi { lies: maid at cellar 22:00..22:30 }")),
    good=evening(*maid(LIE)),
)
@on_facts
def true_lie(deduction: Deduction, context: Context) -> Iterator[Finding]:
    """The truth does not contradict a lie.

    The suspect may then be honest. Every `shows` and `says` counts as part of the truth.
    """
    truths = deduction.mystery.true_claims()
    for topic, claims in deduction.mystery.lies.items():
        if deduction.may_be_true(topic):
            proof = deduction.worlds.clash(truths, [negated(Joined(True, topic.lies))])
            verdict = "nothing in the truth contradicts it" if proof is None else "that is true"
            yield Finding(
                f"topic `{path_of(topic)}` lies that {in_words(deduction, claims)}, but {verdict}",
                at=topic.span("lies"),
                about=topic,
                related=at_their_places(deduction, proof or ()),
                help="add what really happened to `truth`, or write it as `says`"
                if proof is None
                else "write it as `says`, or change the lie",
            )


CODES = (
    wrong_refutes,
    unused_keywords,
    uneven_walk,
    facts_too_hard,
    impossible_story,
    false_clue,
    true_lie,
)

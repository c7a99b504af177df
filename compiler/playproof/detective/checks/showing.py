"""What the checks on facts share: the way to the solver, their examples, and facts at their places."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING

from playproof.checking.checks import CheckFunction, Context, Finding
from playproof.detective.checks.wording import variant
from playproof.detective.deduction.entry import deduction_of
from playproof.detective.deduction.minimal_sets import TooHard
from playproof.detective.models import Case, Suspect, Topic
from playproof_dsl.diagnostics import Related, counted

if TYPE_CHECKING:
    from playproof.detective.deduction.mystery import Claim, Leg
    from playproof.detective.deduction.solving import Deduction

# After one of these, the facts cannot be reasoned with.
UNREADABLE_FACTS = ("no-culprit", "backward-times", "wrong-refutes", "facts-too-hard")
# After one of these, what follows from the facts is not what the writer meant.
UNSOUND_FACTS = (*UNREADABLE_FACTS, "impossible-story", "false-clue")

_INTRODUCTIONS = {
    "truth": "in truth,",
    "shows": "`{id}` shows that",
    "says": "topic `{id}` says that",
    "lies": "topic `{id}` lies that",
}


def on_facts(run: Callable[[Deduction, Context], Iterable[Finding]]) -> CheckFunction:
    """Makes a check of a case that has facts. If the solver gives up, `undecided-deduction` says so."""

    @wraps(run)
    def checked(case: Case, context: Context) -> Iterator[Finding]:
        if (deduction := context.once(deduction_of, case)) is not None:
            with suppress(TooHard):
                yield from run(deduction, context)

    return checked


def evening(*lines: str) -> str:
    """An example: the sample case with facts, and these lines laid over it."""
    return variant(*lines).replace("extends: sample", "extends: evening")


def of_maid(topic: str, *fields: str) -> list[str]:
    return ["suspect maid {", f"  topic {topic} {{", *(f"    {field}" for field in fields), "  }", "}"]


def path_of(topic: Topic) -> str:
    return f"{topic.enclosing(Suspect).id}.{topic.id}"


def told(deduction: Deduction, claim: Claim) -> str:
    owner = path_of(claim.owner) if isinstance(claim.owner, Topic) else claim.owner.id
    return f"{_INTRODUCTIONS[claim.field].format(id=owner)} {words(deduction, [claim])}"


def words(deduction: Deduction, claims: Iterable[Claim]) -> str:
    return ", and ".join(deduction.wording.text(deduction.wording.fact(claim.fact)) for claim in claims)


def at_their_places(
    deduction: Deduction, claims: Iterable[Claim], legs: Iterable[Leg] = ()
) -> tuple[Related, ...]:
    walks = {
        leg.span: f"`{leg.start}` and `{leg.end}` are {counted(leg.minutes, 'minute')} apart" for leg in legs
    }
    return (
        *(Related(claim.span, told(deduction, claim)) for claim in claims),
        *(Related(span, message) for span, message in walks.items()),
    )


def legs_behind(deduction: Deduction, claims: Sequence[Claim]) -> list[Leg]:
    """The walks that make these claims contradict each other."""
    pairs = deduction.reasoning.walks_that_matter([claim.fact for claim in claims], None)
    return [leg for pair in pairs for leg in deduction.mystery.walks.route(*pair)]

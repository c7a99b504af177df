"""How a check on facts reaches the solver, and which earlier findings stop it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING

from playproof.checking.checks import CheckFunction, Context, Finding
from playproof.detective.deduction.loading import deduction_of
from playproof.detective.deduction.minimal_sets import TooHard
from playproof.detective.models import Case

if TYPE_CHECKING:
    from playproof.detective.deduction.solving import Deduction

# After one of these, the facts cannot be reasoned with.
UNREADABLE_FACTS = ("no-culprit", "backward-times", "wrong-refutes", "facts-too-hard")
# After one of these, what follows from the facts is not what the writer meant.
UNSOUND_FACTS = (*UNREADABLE_FACTS, "impossible-story", "false-clue")


def on_facts(run: Callable[[Deduction, Context], Iterable[Finding]]) -> CheckFunction:
    """Makes a check of a case that has facts. If the solver gives up, `undecided-deduction` says so."""

    @wraps(run)
    def checked(case: Case, context: Context) -> Iterator[Finding]:
        if (deduction := context.once(deduction_of, case)) is not None:
            with suppress(TooHard):
                yield from run(deduction, context)

    return checked

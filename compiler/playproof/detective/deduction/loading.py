"""Loads the solver only for a case with facts, as that takes time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from playproof.detective.models import Case

if TYPE_CHECKING:
    from playproof.detective.deduction.solving import Deduction


def deduction_of(case: Case) -> Deduction | None:
    """None for a case without facts, and for one whose facts are too hard."""
    if not case.has_facts():
        return None
    from playproof.detective.deduction.solving import solved

    return solved(case)

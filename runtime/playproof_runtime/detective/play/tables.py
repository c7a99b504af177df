"""A compiled detective case: its rows, with the rules that are made from them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from playproof_runtime.detective.play.rows import (
    DEPTHS,
    MILLION,
    MOST_PRESENTED,
    UNGATED,
    ActionPoints,
    Argument,
    Bonus,
    ByDepth,
    CaseRows,
    Condition,
    Depth,
    Evidence,
    FairDeals,
    Location,
    RollTest,
    Suspect,
    Topic,
    TopicId,
    Walk,
)
from playproof_runtime.detective.play.rules import Rules

__all__ = [
    "DEPTHS",
    "MILLION",
    "MOST_PRESENTED",
    "UNGATED",
    "ActionPoints",
    "Argument",
    "Bonus",
    "ByDepth",
    "Case",
    "Condition",
    "Depth",
    "Evidence",
    "FairDeals",
    "Location",
    "RollTest",
    "Suspect",
    "Topic",
    "TopicId",
    "Walk",
]


@dataclass(frozen=True)
class Case(CaseRows):
    """A detective case."""

    @cached_property
    def rules(self) -> Rules:
        """The case indexed for play: built once, and shared by all its games."""
        return Rules(self)

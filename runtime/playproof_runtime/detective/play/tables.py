"""A compiled detective case: its rows, with the rules that are made from them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from playproof_runtime.detective.play.languages import language_for, translated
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
    Translation,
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
    "Translation",
    "Walk",
]


@dataclass(frozen=True)
class Case(CaseRows):
    """A detective case."""

    @cached_property
    def rules(self) -> Rules:
        """The case indexed for play: built once, and shared by all its games."""
        return Rules(self)

    def in_language(self, language: str | None) -> Case:
        """The case as its players in that language read it, or `unknown_language`. None is its own language.

        Start games from the case itself, since its own keywords decide which deal a seed gets.
        """
        name = language_for(self, language)
        if name not in self._by_language:
            translation = next((each for each in self.translations if each.language == name), None)
            if translation is None:
                return self
            self._by_language[name] = translated(self, translation)
        return self._by_language[name]

    @cached_property
    def _by_language(self) -> dict[str, Case]:
        return {}

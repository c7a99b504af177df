"""What a designer writes: a case, its translations, and the thresholds of a policy."""

from typing import Any

from playproof.detective.models.case import (
    ANYWHERE,
    WEIGHTS,
    Ap,
    Bonus,
    Case,
    Chance,
    Chances,
    Evidence,
    Importance,
    Location,
    Suspect,
    Topic,
)
from playproof.detective.models.thresholds import Thresholds

__all__ = [
    "ANYWHERE",
    "BLOCKS",
    "WEIGHTS",
    "Ap",
    "Bonus",
    "Case",
    "Chance",
    "Chances",
    "Evidence",
    "Importance",
    "Location",
    "Suspect",
    "Thresholds",
    "Topic",
]

BLOCKS: tuple[Any, ...] = (Case,)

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
    path_of,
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
    "path_of",
]

BLOCKS: tuple[Any, ...] = (Case,)

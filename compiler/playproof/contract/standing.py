"""Where a figure that is measured by sampling stands against the band that the designer wants."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

Standing = Literal["inside", "outside", "undecided"]


def any_fails(standings: Iterable[Standing | None], strict: bool) -> bool:
    """Whether a command exits with 1. None is for what has no band."""
    return any(each == "outside" or (strict and each == "undecided") for each in standings)

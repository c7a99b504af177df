"""Round numbers for axes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count


def round_steps() -> Iterator[int]:
    """1, 2, 5, 10, 20, …"""
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def step_for(extent: float, most: int, steps: Iterator[int] | None = None) -> int:
    """The smallest of the steps that cuts the extent into `most` pieces or fewer."""
    return next(step for step in steps or round_steps() if extent <= step * most)

"""Phrases and examples that the checks share."""

from __future__ import annotations

from fractions import Fraction

from playproof.binding.forms.numbers import Bounds, decimal


def variant(*lines: str) -> str:
    """An example: the sample case, with these lines laid over it."""
    return "\n".join(["case manor {", "  extends: sample", *(f"  {line}" for line in lines), "}"])


def chance(share: Fraction) -> str:
    return f"{decimal(share * 100)}%"


def between(bounds: Bounds[int]) -> str:
    return str(bounds.low) if bounds.low == bounds.high else f"{bounds.low} to {bounds.high}"


def is_within(number: int, bounds: Bounds[int]) -> bool:
    return bounds.low <= number <= bounds.high


def add_or_remove(count: int, bounds: Bounds[int], threshold: str) -> str:
    step = f"add {bounds.low - count}" if count < bounds.low else f"remove {count - bounds.high}"
    return f"{step}, or set `{threshold}` in a policy"

"""Phrases and examples that the checks share."""

from __future__ import annotations

from fractions import Fraction

from playproof.binding.forms.numbers import Bounds, decimal


def variant(*lines: str) -> str:
    """An example: the sample case, with these lines laid over it."""
    return "\n".join(block("case manor", "extends: sample", *lines))


def block(head: str, *lines: str) -> list[str]:
    return [f"{head} {{", *(f"  {line}" for line in lines), "}"]


def in_german(*texts: str, rules: tuple[str, ...] = ()) -> str:
    """An example: the sample case that has German keywords, with these texts and lines laid over it."""
    translation = block("translation de", *texts) if texts else []
    return variant(*rules, *translation).replace("extends: sample", "extends: bilingual")


def chance(share: Fraction) -> str:
    return f"{decimal(share * 100)}%"


def between(bounds: Bounds[int]) -> str:
    return str(bounds.low) if bounds.low == bounds.high else f"{bounds.low} to {bounds.high}"


def is_within(number: int, bounds: Bounds[int]) -> bool:
    return bounds.low <= number <= bounds.high


def add_or_remove(count: int, bounds: Bounds[int], threshold: str) -> str:
    step = f"add {bounds.low - count}" if count < bounds.low else f"remove {count - bounds.high}"
    return f"{step}, or set `{threshold}` in a policy"

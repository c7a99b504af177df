"""The value of an expression, as source would spell it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from playproof.binding.forms.numbers import decimal
from playproof.binding.types import ANY, SHARE, Type
from playproof_dsl.diagnostics import shortened
from playproof_dsl.literals import write_id
from playproof_dsl.units import LENGTH, RATE, SPEED, TIME

_SHOWN_ITEMS = 12
_SHOWN_CHARACTERS = 200
_UNITS = {LENGTH: ("m", 1), SPEED: ("m/s", 1), RATE: ("/h", 3600)}


def shown(value: Any, shape: Type = ANY) -> str:
    return shortened(_shown(value, shape), _SHOWN_CHARACTERS)


def _shown(value: Any, shape: Type) -> str:
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if isinstance(value, str):
        return write_id(value)
    if isinstance(value, (list, tuple)):
        items = [_shown(item, shape.item or shape) for item in value[:_SHOWN_ITEMS]]
        more = [f"and {len(value) - _SHOWN_ITEMS:,} more"] if len(value) > _SHOWN_ITEMS else []
        return f"[{', '.join(items + more)}]"
    if isinstance(value, Mapping):
        if shape.amount is None and "id" in value:
            return _shown(value["id"], ANY)
        parts = (f"{key}: {_shown(value[key], shape.members.get(key, shape.amount or ANY))}" for key in value)
        return f"{{{', '.join(parts)}}}"
    if shape.dimension == TIME:
        return duration(Fraction(value))
    unit, scale = _UNITS.get(shape.dimension, ("%", 100) if shape == SHARE else ("", 1))
    return digits(value * scale) + unit


def duration(seconds: Fraction | int) -> str:
    """As source would spell it: `2d 3h 20s`."""
    parts, left = [], abs(Fraction(seconds))
    for unit, size in (("d", 86400), ("h", 3600), ("min", 60)):
        count, left = divmod(left, size)
        parts += [digits(count) + unit] if count else []
    if left or not parts:
        parts.append(f"{digits(left)}s")
    return "-" * (seconds < 0) + " ".join(parts)


def digits(number: Fraction | int) -> str:
    """As source would spell it, with no commas."""
    return decimal(number).replace(",", "")

"""Values that are read once and then shared: defaults, and the short cells that columns repeat."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from playproof.binding.forms.base import Form, Reading
from playproof.binding.model import Member, Model, members
from playproof_dsl.diagnostics import Fault
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Cell, Value

_LONGEST_KNOWN_CELL = 24


def default_of(member: Member) -> Any:
    value = None if member.default is None else _default(member.form, member.default, member.key)
    return value.copy() if type(value) is dict else value


@cache
def shared_defaults(shape: type[Model]) -> dict[str, Any]:
    """By field name: those that nothing can change."""
    optional = [
        member for member in members(shape).values() if member.role == "value" and not member.is_required
    ]
    return {member.name: value for member in optional if type(value := default_of(member)) is not dict}


def known_cell(value: Value, member: Member) -> Any:
    """A word or a number that means the same wherever it stands, and else None."""
    if (
        type(value) is not Cell
        or value.respell
        or len(value.text) > _LONGEST_KNOWN_CELL
        or value.text == "none"
    ):
        return None
    return _scalar(member.form, value.text)


@cache
def _default(form: Form, text: str, key: str) -> Any:
    return form.read(_cell(text), Reading(key)) if text else form.empty()


@lru_cache(maxsize=4096)
def _scalar(form: Form, text: str) -> Any:
    reading = Reading("")
    with suppress(Fault):
        value = form.read(_cell(text), reading)
        if type(value) in (str, int, bool, Fraction) and not reading.diagnostics:
            return value
    return None


def _cell(text: str) -> Cell:
    return Cell(text, Span(Source("the defaults", text), 0, len(text)))

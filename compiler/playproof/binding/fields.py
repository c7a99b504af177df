"""Reads one field of a block with its form, from its line or cell and from its dotted keys."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from playproof.binding.forms.base import Reading
from playproof.binding.forms.references import Declares
from playproof.binding.forms.words import Text
from playproof.binding.key_errors import repeated_part
from playproof.binding.model import Member
from playproof.outline.nodes import Node, Setting
from playproof_dsl.source import Span
from playproof_dsl.tree import Cell, Value, Word


def read_field(
    member: Member,
    setting: Setting | None,
    sections: Iterable[Node],
    reading: Reading,
    spans: dict[str, Span],
) -> Any:
    """Adds the places of the field and of its parts to `spans`, even where it raises a `Fault`."""
    assert member.form is not None
    value = None
    try:
        if setting is not None:
            spans[member.key] = setting.value.span
            value = _read(member, setting.value, reading)
        for section in sections:
            if (repeat := repeated_part(section, reading.part_spans)) is not None:
                raise repeat
            value = member.form.read_section(section, value, reading)
            spans.setdefault(member.key, next(iter(reading.part_spans.values()), section.head))
    finally:
        for part, span in reading.part_spans.items():
            spans[f"{member.key}.{part}"] = span
    return value


def _read(member: Member, value: Value, reading: Reading) -> Any:
    """`none` clears a field that may be left out, unless it is text or an id there."""
    assert member.form is not None
    kinds = member.kinds_named
    is_bare = isinstance(value, Cell) or (isinstance(value, Word) and not value.quoted)
    if is_bare and (word := getattr(value, "text", "")) in ("none", "None", "NONE"):
        is_meant = reading.ids.has(word, kinds) or any(
            isinstance(leaf, (Text, Declares)) for leaf in member.form.leaves()
        )
        if member.is_optional and (word == "none" or not is_meant):
            return None
        if member.default == "" and not is_meant:
            return member.form.empty()
    return member.form.read(
        reading.ids.quoted_in(value, kinds, reading.diagnostics) if kinds else value, reading
    )

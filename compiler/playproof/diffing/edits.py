"""Which parts of a table an edit has touched, however the source was arranged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any, Literal

from playproof.contract.figures import Spelling, Spelt
from playproof_dsl.literals import write_id, write_text
from playproof_runtime.tables import Table

Action = Literal["added", "removed", "changed", "reordered"]


@dataclass(frozen=True)
class Edit:
    """`path` leads through fields, and through rows by their ids.

    `old` and `new` are as source would spell them. They are None for what is absent, and for a whole block.
    """

    action: Action
    path: str
    old: str | None = None
    new: str | None = None


def edits_between(old: Table, new: Table, spelling: Spelling) -> tuple[Edit, ...]:
    return tuple(_edits(old, new, (), spelling))


def _edits(old: Any, new: Any, path: tuple[str, ...], spelling: Spelling) -> Iterator[Edit]:
    if old == new and repr(old) == repr(new):  # in Python, `1 == True`
        return
    before, after = _parts(old, spelling), _parts(new, spelling)
    if before is None or after is None:
        action: Action = "added" if old is None else "removed" if new is None else "changed"
        if old != new or _text(old) != _text(new):
            yield Edit(action, ".".join(path), _text(old), _text(new))
        return
    for key in dict.fromkeys([*before, *after]):
        # A field's name may be a path, as a buff's is. An id or a key of `meta` is one word.
        name = write_text(key) if "." in key and not hasattr(old, "meta") else key
        yield from _edits(before.get(key), after.get(key), (*path, name), spelling)
    kept_before, kept_after = [key for key in before if key in after], [key for key in after if key in before]
    if isinstance(old, tuple) and kept_before != kept_after:
        yield Edit("reordered", ".".join(path))


def _parts(value: Any, spelling: Spelling) -> dict[str, Any] | None:
    """Blocks by their ids or, as levels have none, by their numbers. None for a value that is compared whole."""
    if isinstance(value, dict):
        return value
    if hasattr(value, "meta"):
        return spelling(value)
    if isinstance(value, tuple) and all(hasattr(row, "meta") for row in value):
        return {str(getattr(row, "id", number)): row for number, row in enumerate(value, 1)}
    return None


def _text(value: Any) -> str | None:
    if value is None or isinstance(value, dict) or is_dataclass(value):
        return None
    if isinstance(value, (tuple, list)):
        return ", ".join(_text(item) or "…" for item in value) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return write_id(value) if isinstance(value, str) and not isinstance(value, Spelt) else str(value)

"""Which parts of a table an edit has touched, however the source was arranged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from playproof_runtime.shape import Json, JsonObject, encode
from playproof_runtime.tables import Table


@dataclass(frozen=True)
class Edit:
    """`path` leads through the table's keys, and through its rows by their ids."""

    action: Literal["added", "removed", "changed", "reordered"]
    path: str


def edits_between(old: Table, new: Table) -> tuple[Edit, ...]:
    return tuple(_edits(encode(old), encode(new), ()))


def _edits(old: Json, new: Json, path: tuple[str, ...]) -> Iterator[Edit]:
    if old == new:
        return
    before, after = _parts(old), _parts(new)
    if before is None or after is None:
        yield Edit("added" if old is None else "removed" if new is None else "changed", ".".join(path))
        return
    for key in dict.fromkeys([*before, *after]):
        yield from _edits(before.get(key), after.get(key), (*path, key))
    if isinstance(old, list) and [key for key in before if key in after] != [
        key for key in after if key in before
    ]:
        yield Edit("reordered", ".".join(path))


def _parts(value: Json) -> JsonObject | None:
    """Blocks by their ids or, as levels have none, by their numbers. None for a value that is compared whole."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and all(isinstance(row, dict) and "meta" in row for row in value):
        return {str(row.get("id", number)): row for number, row in enumerate(value, 1)}
    return None

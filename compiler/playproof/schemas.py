"""JSON Schemas, generated from the runtime's own shapes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter, create_model

from playproof.games import games_with
from playproof_runtime.formats import Format
from playproof_runtime.games import GAME_OF_KIND, table_class
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.tables import TABLES_FORMAT

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def stored_schema(stored: Format, shape: Any) -> JsonObject:
    """The schema of a dataclass or model, inside the envelope of a stored format."""
    schema = TypeAdapter(shape).json_schema()
    envelope = {"format": {"const": stored.name}, "version": {"enum": list(range(1, stored.version + 1))}}
    schema["properties"] = {**envelope, **schema["properties"]}
    schema["required"] = [*envelope, *schema.get("required", ())]
    return {"$schema": _DIALECT, **schema, "title": stored.name}


def _tables_schema() -> JsonObject:
    kinds: dict[str, Any] = {kind: (list[table_class(kind)], []) for kind in GAME_OF_KIND}  # type: ignore[misc]
    by_kind = create_model("TablesByKind", **kinds)
    return stored_schema(TABLES_FORMAT, create_model("Tables", hash=(str, ...), tables=(by_kind, ...)))


def schemas() -> dict[str, Callable[[], JsonObject]]:
    """By name. A game adds its own in the part `schemas`."""
    found = {"tables": _tables_schema}
    for game in games_with("schemas"):
        found.update(game.part("schemas").SCHEMAS)
    return found

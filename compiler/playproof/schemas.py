"""Every published JSON Schema, by name."""

from __future__ import annotations

from typing import Any

from pydantic import create_model

from playproof.contract.game import Schemas
from playproof.contract.schemas import stored_schema
from playproof.games import all_games
from playproof_runtime.games import GAME_OF_KIND
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.tables import TABLES_FORMAT, table_class


def _tables_schema() -> JsonObject:
    kinds: dict[str, Any] = {kind: (list[table_class(kind)], []) for kind in GAME_OF_KIND}  # type: ignore[misc]
    by_kind = create_model("TablesByKind", **kinds)
    return stored_schema(TABLES_FORMAT, create_model("Tables", hash=(str, ...), tables=(by_kind, ...)))


def schemas() -> Schemas:
    return {"tables": _tables_schema} | {
        name: schema for game in all_games() for name, schema in game.schemas().items()
    }

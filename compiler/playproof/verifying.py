"""`verify`, as a function. It needs only the runtime."""

from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json
from playproof_runtime.tables import Tables, game_of


def verify(tables: Tables, document: Json, id: str | None = None) -> str:
    """Replay a save, a replay or a plan. Returns what was confirmed, or raises `Refused` with the first fault."""
    if not isinstance(document, dict):
        raise Refused("malformed", "a save, a replay or a plan is a JSON object")
    if document.get("ok") is True:
        # The protocol's whole reply, as a host may have stored it.
        document = next((value for value in document.values() if isinstance(value, dict)), document)
    named = document.get("id")
    table = tables.pick(id or (named if isinstance(named, str) else None))
    return game_of(table.kind).verify(tables, table, document)

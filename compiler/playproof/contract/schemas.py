"""The JSON Schema of a stored format, generated from the runtime's own shapes."""

from typing import Any

from pydantic import TypeAdapter

from playproof_runtime.formats import Format
from playproof_runtime.json_codec import JsonObject

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def stored_schema(stored: Format, shape: Any) -> JsonObject:
    """The schema of a dataclass or model, inside the envelope of a stored format."""
    schema = TypeAdapter(shape).json_schema()
    envelope = {"format": {"const": stored.name}, "version": {"enum": list(range(1, stored.version + 1))}}
    schema["properties"] = {**envelope, **schema["properties"]}
    schema["required"] = [*envelope, *schema.get("required", ())]
    return {"$schema": _DIALECT, **schema, "title": stored.name}

"""A summary as JSON, and back. Reading makes only the plain records that are listed here, and runs nothing."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from playproof.build.summary import Declared, Summary
from playproof.checking.allowances import Allowance
from playproof.project.recording import Observation
from playproof_dsl.diagnostics import Diagnostic, Fix, Related
from playproof_dsl.source import Source, Span
from playproof_runtime.json_codec import decode, encode
from playproof_runtime.tables import Table, table_class

_RECORDS: dict[str, Callable[..., Any]] = {
    record.__name__: record
    for record in (Summary, Declared, Diagnostic, Fix, Related, Allowance, Observation, Span, Source)
}


def pack(summary: Summary) -> bytes:
    """A record is `{"Name": [fields]}`. A source is written once, and is `{"Seen": [number]}` after that."""
    seen: dict[tuple[Source, str], int] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Source):
            if (value, value.text) in seen:
                return {"Seen": [seen[value, value.text]]}
            seen[value, value.text] = len(seen)
        if isinstance(value, Table):
            return {"Table": [value.kind, json.dumps(encode(value))]}
        if (name := type(value).__name__) in _RECORDS:
            parts = value if isinstance(value, tuple) else [getattr(value, f.name) for f in fields(value)]
            return {name: [*map(plain, parts)]}
        return [*map(plain, value)] if isinstance(value, tuple | list) else value

    return json.dumps(plain(summary)).encode()


def unpack(data: bytes) -> Summary:
    sources: list[Source] = []

    def record(tagged: dict[str, Any]) -> Any:
        if not tagged:
            return tagged
        ((name, parts),) = tagged.items()
        if name == "Seen":
            return sources[parts[0]]
        if name == "Table":
            return decode(table_class(parts[0]), json.loads(parts[1]), "the cache")
        value = _RECORDS[name](*_tuples(parts))
        if name == "Source":
            sources.append(value)
        return value

    summary: Summary = json.loads(data, object_hook=record)
    return summary


def _tuples(values: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuples(value) if isinstance(value, list) else value for value in values])

"""A fix in a JSON file, as a JSON Patch (RFC 6902)."""

from __future__ import annotations

import json
import re
from typing import Any

from playproof_dsl.source import Span

_BEFORE_A_COLON = re.compile(r"\s*:")


def pointer_into(pointer: str, key: str | int) -> str:
    return f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}"


def json_patch(span: Span, replacement: str) -> list[dict[str, Any]] | None:
    """None unless a whole key or value is replaced. A list's item may give way to several, or to none."""
    pointer = span.pointer
    try:
        json.loads(span.text)
        values = json.loads(f"[{replacement}]")
    except ValueError:
        return None
    if not pointer:
        return None
    owner, _, last = pointer.rpartition("/")
    if _BEFORE_A_COLON.match(span.source.text, span.end):
        return [{"op": "move", "from": pointer, "path": pointer_into(owner, values[0])}]
    if not values:
        return [{"op": "remove", "path": pointer}]
    if values[1:] and not last.isdigit():
        return None
    added = (
        {"op": "add", "path": pointer_into(owner, int(last) + n), "value": each}
        for n, each in enumerate(values[1:], 1)
    )
    return [{"op": "replace", "path": pointer, "value": values[0]}, *added]

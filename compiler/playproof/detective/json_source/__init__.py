"""Cases as JSON. Every JSON file in a folder passes through `recognises`, so importing this costs little."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playproof_dsl.source import Source
    from playproof_dsl.tree import Document

_PARTS = {"suspects", "locations", "evidence", "actionPoints", "evidenceDistribution", "solution"}
_OWN_KEYS = re.compile(r'"(?:isGuilty|apTopics|evidenceItems|pointsToSuspect)"')
_MEANT_AS_A_CASE = re.compile(
    r"""\b(?:suspects|evidenceItems)["'”]?\s*:\s*\[|\bactionPoints["'”]?\s*:\s*\{"""
)


def recognises(text: str) -> bool:
    if not any(part in text for part in ("suspects", "evidenceItems", "actionPoints")):
        return False
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return _MEANT_AS_A_CASE.search(text) is not None
    first = value[0] if isinstance(value, list) and value else value
    parts = _PARTS.intersection(first) if isinstance(first, dict) else ()
    if "suspects" in parts and len(parts) > 1:
        return True
    return bool(parts) and _OWN_KEYS.search(text) is not None


def to_document(source: Source) -> Document:
    from playproof.detective.json_source.conversion import convert

    return convert(source)

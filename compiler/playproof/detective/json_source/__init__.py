"""Cases as JSON. Every JSON file in a folder passes through `recognises`, so importing this costs little."""

from __future__ import annotations

import re

from playproof_dsl.diagnostics import Fault
from playproof_dsl.located_json import plain_value
from playproof_dsl.source import Source
from playproof_dsl.tree import Document

_PARTS = {"suspects", "locations", "evidence", "actionPoints", "evidenceDistribution", "solution"}
_OWN_KEYS = re.compile(r'"(?:isGuilty|apTopics|evidenceItems|pointsToSuspect)"')
_MEANT_AS_A_CASE = re.compile(
    r"""\b(?:suspects|evidenceItems)["'”]?\s*:\s*\[|\bactionPoints["'”]?\s*:\s*\{"""
)


def recognises(text: str) -> bool:
    if not any(part in text for part in _PARTS):
        return False
    try:
        value = plain_value(Source("", text))
    except Fault:
        return _MEANT_AS_A_CASE.search(text) is not None
    return any(_is_a_case(row, text) for row in (value if isinstance(value, list) else [value])[:100])


def _is_a_case(row: object, text: str) -> bool:
    if not isinstance(row, dict) or not (parts := _PARTS.intersection(row)):
        return False
    has_blocks = any(isinstance(row[part], list) and dict in map(type, row[part]) for part in parts)
    is_own_form = has_blocks and ("culprit" in row or "extends" in row)
    return is_own_form or ("suspects" in parts and len(parts) > 1) or _OWN_KEYS.search(text) is not None


def to_document(source: Source) -> Document:
    from playproof.detective.json_source.reading import read_cases

    return read_cases(source)

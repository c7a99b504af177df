"""Cases as JSON. Every JSON file in a folder passes through `recognises`, so importing this costs little."""

from __future__ import annotations

import re

from playproof_dsl.diagnostics import Fault
from playproof_dsl.located import plain_value
from playproof_dsl.source import Source
from playproof_dsl.tree import Document

_PARTS = {"suspects", "locations", "evidence", "actionPoints", "evidenceDistribution", "solution"}
_PARTS |= {"culprit", "extends"}
_OWN_KEYS = re.compile(r'"(?:isGuilty|apTopics|evidenceItems|pointsToSuspect|implicates|keywords)"')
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
    rows = value if isinstance(value, list) else [value]
    parts = {part for row in rows if isinstance(row, dict) for part in _PARTS.intersection(row)}
    if len(parts) > 1 and not parts.isdisjoint(("suspects", "culprit")):
        return True
    return bool(parts - {"extends"}) and _OWN_KEYS.search(text) is not None


def to_document(source: Source) -> Document:
    from playproof.detective.json_source.reading import read_cases

    return read_cases(source)

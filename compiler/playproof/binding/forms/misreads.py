"""What people and spreadsheets put where a number belongs, and that could be misread."""

from __future__ import annotations

import re
from collections.abc import Iterator

from playproof_dsl import tree
from playproof_dsl.cells import placeholder, possible_misread
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.tokens import CURRENCY
from playproof_dsl.tree import Cell, Value

_POINT_AND_THREE = re.compile(r"([1-9][0-9]{0,2})\.([0-9]{2}0)(?![0-9]| ?%)")
_DASH = re.compile(rf"(?:{CURRENCY} *)?[-–—−](?: *{CURRENCY})?")
_PLACEHOLDER = re.compile(r"n[. ]?a\.?|nan|null|nil|none|tb[acd]|todo|k\. ?a\.|없음|미정", re.IGNORECASE)


def thousands_points(value: Value) -> Iterator[Diagnostic]:
    """In `.play` a point is always decimal, but whoever writes `15.000` seldom means 15."""
    if value.span.cell is not None or value.span.pointer is not None or "." not in value.span.text:
        return
    if isinstance(value, tree.Number) and (match := _POINT_AND_THREE.match(value.span.text)):
        small = match[0].rstrip("0").rstrip(".")
        message = f"`{match[0]}` is read as {small}, because a point is always decimal here"
        yield possible_misread(message, value.span, f"write `{match[1]}{match[2]}` or `{small}`")
    is_power = isinstance(value, tree.Operation) and value.operator == "^"
    for part in () if is_power else tree.parts_of(value):
        yield from thousands_points(part)


def as_figure(value: Value, is_whole: bool, warnings: list[Diagnostic]) -> Value:
    """A sheet's dash is zero, as accounts write it. Any other placeholder is refused."""
    if not isinstance(value, Cell) or value.text[:1].isdigit():
        return value
    if value.span.cell is not None and _DASH.fullmatch(value.text):
        # An accounting format pads its dash. A bare one may have been typed for "no value".
        is_padded = value.span.source.text[value.span.end : value.span.end + 1] == " "
        if not is_whole and len(value.text) == 1 and (value.span.source.sheet or not is_padded):
            advice = "write `0` or, for the field's default, leave the cell empty"
            warnings.append(possible_misread("this dash is read as zero", value.span, advice))
        return Cell("0", value.span)
    if _PLACEHOLDER.fullmatch(value.text):
        raise placeholder(value)
    return value

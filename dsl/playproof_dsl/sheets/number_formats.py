"""What a cell's number format says about its number: a duration, a date, a percentage, a unit."""

from __future__ import annotations

import operator
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from playproof_dsl.units import unit_named

_SECTION = re.compile(r'(?:"[^"]*"?|[\\_*].?|\[[^\]]*\]?|[^;])*+;?')
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[(?![hms]+\])[^\]]*\]', re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|[<>=]) *(-?[0-9]*\.?[0-9]+(?:[eE][+-]?[0-9]+)?)\]")
_CALENDAR = re.compile(r"y|mmm|d\W*m(?!m?\W*s)|(?<![hm:])m+\W*d")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}


class Meaning(NamedTuple):
    """`digits` is the fewest that are shown, where a format such as `000` does nothing but pad."""

    sort: Literal["plain", "percent", "duration", "date"]
    unit: str = ""
    digits: int = 0


def meaning_of(number_format: str, value: float) -> Meaning:
    sections = _sections(number_format)
    if len(sections) == 1:
        return _meaning(sections[0])
    section = _section_for(value, sections)
    # A section with no place for the number, such as the dash for zero, has the first one's meaning.
    shows_number = re.search("[0#?hmsdyg]", _LITERAL.sub("", section).lower())
    return _meaning(section if shows_number or _CONDITION.search(number_format) else sections[0])


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[str]:
    """Those for numbers. A fourth, or one with `@`, is for text."""
    found = [section.removesuffix(";") for section in _SECTION.findall(number_format[:255])[:-1]]
    return [section for section in found[:3] if "@" not in _LITERAL.sub("", section)] or [""]


def _section_for(value: float, sections: list[str]) -> str:
    """The first whose condition holds. Without conditions, they are for positive, negative and zero."""
    usual = (value > 0 or (value == 0 and len(sections) == 2), value < 0 or len(sections) == 2, True)
    for section, applies in zip(sections, usual, strict=False):
        if condition := _CONDITION.search(section):
            applies = _COMPARE[condition[1]](value, float(condition[2]))
        if applies:
            return section
    return ""


@lru_cache(maxsize=256)
def _meaning(section: str) -> Meaning:
    code = _LITERAL.sub("", section).lower().replace("general", "")
    if re.search("[hs]|\\[m", code) and not _CALENDAR.search(code):
        return Meaning("duration")
    if re.search("[dmy]", code):
        return Meaning("date")
    if "%" in code:
        return Meaning("percent", "%")
    if re.fullmatch("0+", section):
        return Meaning("plain", digits=len(section))
    unit = "".join(quoted + escaped for quoted, escaped in _LITERAL.findall(section)).strip()
    # A comma at the end shows thousands, so the `m` of `0,,"m"` is no unit of the stored number.
    is_unit = unit.count("/") < 2 and unit_named(unit) and not re.search("[0#?],+(?![0#?,])", code)
    return Meaning("plain", unit if is_unit else "")

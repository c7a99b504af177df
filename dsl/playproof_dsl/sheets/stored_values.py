"""A workbook's stored values, as the language writes what the designer sees in the cell."""

from __future__ import annotations

import math
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from openpyxl.utils.datetime import from_excel

from playproof_dsl.sheets.grid import Flaw, error_flaw, trimmed
from playproof_dsl.units import unit_named

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[(?![hms]+\])[^\]]*\]', re.IGNORECASE)
_DAY = 86_400_000


class Shown(NamedTuple):
    text: str
    is_typed: bool = False
    flaw: Flaw | None = None


def shown(value: object, number_format: str, epoch: datetime) -> Shown:
    """Numbers come as stored, because openpyxl would take a long duration for a date in 1900."""
    if isinstance(value, bool):
        return Shown(str(value).upper())
    if isinstance(value, (int, float)):
        return _number(value, number_format, epoch)
    if isinstance(value, time):
        value = datetime.combine(date.min, value.replace(tzinfo=None)) - datetime.min
    if isinstance(value, timedelta):
        return Shown(_clock(value / timedelta(days=1)), True)
    if isinstance(value, date):
        return Shown(str(value).removesuffix(" 00:00:00"))
    text = trimmed(re.sub(r"(?:_x000D_|\r)\n?", "\n", str(value)))
    return Shown(text, flaw=error_flaw(text))


def _number(value: float, number_format: str, epoch: datetime) -> Shown:
    if not abs(value) < 1e30 or math.isnan(value):
        return Shown("#NUM!", flaw=Flaw("this cell holds no number that a game can use", "type it again"))
    sort, unit = _meaning(number_format)
    if sort == "duration":
        return Shown(_clock(value), True)
    if sort == "date":
        moment = from_excel(min(max(value, 1), 2_900_000), epoch)
        return Shown(str(moment).removesuffix(" 00:00:00"))
    # Spreadsheets keep 15 digits; the rest is binary noise, as in 0.1 + 0.2.
    number = Decimal(f"{value:.15g}") * (100 if sort == "percent" else 1)
    return Shown(format(number.normalize() + 0, "f") + unit, True)


@lru_cache(maxsize=256)
def _meaning(number_format: str) -> tuple[str, str]:
    """What sort of number a format shows, and the unit that it puts after it, as `0 "min"` does."""
    section = number_format[:255].split(";")[0]
    code = _LITERAL.sub("", section).lower().replace("general", "")
    if re.search("[hs]|\\[m", code) and not re.search("y|mmm|d[-/.]m|m[-/.]d", code):
        return "duration", ""
    if re.search("[dmy]", code):
        return "date", ""
    if "%" in code:
        return "percent", "%"
    unit = "".join(quoted + escaped for quoted, escaped in _LITERAL.findall(section)).strip()
    return "plain", unit if unit.count("/") < 2 and unit_named(unit) else ""


def _clock(days: float) -> str:
    seconds, milliseconds = divmod(round(abs(days) * _DAY), 1000)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return "-" * (days < 0) + clock + (f".{milliseconds:03}" if milliseconds else "")

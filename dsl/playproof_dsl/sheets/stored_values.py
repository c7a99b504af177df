"""A workbook's stored values, as the language writes what the designer sees in the cell."""

from __future__ import annotations

import math
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from playproof_dsl.sheets.grid import Flaw, error_flaw, trimmed
from playproof_dsl.sheets.number_formats import meaning_of

_DAY = 86_400_000


class Shown(NamedTuple):
    text: str
    is_typed: bool = False
    flaw: Flaw | None = None
    is_struck_out: bool = False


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
    text = trimmed(re.sub(r"(?:_x000D_|\r)\n?", "\n", str(value).replace("_x000A_", "\n")))
    return Shown(text, flaw=error_flaw(text))


def _number(value: float, number_format: str, epoch: datetime) -> Shown:
    if not abs(value) < 1e30 or math.isnan(value):
        return Shown("#NUM!", flaw=Flaw("this cell holds no number that a game can use", "type it again"))
    sort, unit, digits = meaning_of(number_format, value)
    if sort == "duration":
        return Shown(_clock(value), True)
    if sort == "date":
        return _date(value, epoch)
    # Spreadsheets keep 15 digits; the rest is binary noise, as in 0.1 + 0.2.
    number = Decimal(f"{value:.15g}") * (100 if sort == "percent" else 1)
    text = format(number.normalize() + 0, "f")
    return Shown((text.zfill(digits) if text.isdigit() else text) + unit, True)


def _date(days: float, epoch: datetime) -> Shown:
    """LibreOffice and Google Sheets count back from the epoch for old dates. Excel invents 29 February 1900."""
    days += 1 <= days < 60 and epoch.year == 1899
    try:
        return Shown(str(epoch + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00"))
    except OverflowError:
        flaw = Flaw("this cell is formatted as a date, and holds none", "format it as a number")
        return Shown("###", flaw=flaw)


def _clock(days: float) -> str:
    seconds, milliseconds = divmod(round(abs(days) * _DAY), 1000)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return "-" * (days < 0) + clock + (f".{milliseconds:03}" if milliseconds else "")

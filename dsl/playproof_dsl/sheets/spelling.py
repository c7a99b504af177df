"""Numbers as spreadsheets write them in each country, respelled as the language writes them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial

from playproof_dsl.diagnostics import Diagnostic, Fault, quoted
from playproof_dsl.source import Span
from playproof_dsl.tokens import CURRENCY, unmask
from playproof_dsl.tree import Cell

_MAX_UNCLEAR = 5
_OTHER_MARK = {".": ",", ",": "."}
_FIGURES = r"[0-9]++(?:[.,][0-9]++)*+(?:[eE][+-]?[0-9]{1,3}\b)?"
_SPACED = r"[1-9][0-9]{0,2}(?:[ '’][0-9]{3}(?![0-9]))++(?:[.,][0-9]++)?"
_NUMBER = re.compile(rf'"[^"]*"|[0-9]++(?::[0-9]++)++(?:[.,][0-9]++)?|(?<!\w)(?:{_SPACED}|{_FIGURES})')
_LONE_NUMBER = re.compile(r"[+-]?([0-9]++(?:[.,][0-9]++)++) ?(?:%|[a-zA-Z/]{1,4})?")
_GROUPED = {
    ".": re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+"),
    ",": re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"),  # also as in India
}
_THREE_ZEROS = re.compile(r"[^.,]*[.,]000")
_MONEY = re.compile(rf"(-?){CURRENCY}\s*+(-?[0-9][0-9.,'’\s]*)|(-?[0-9][0-9.,'’\s]*+){CURRENCY}")
_IN_BRACKETS = re.compile(rf"(?:{CURRENCY} *)?\({CURRENCY}?[0-9][0-9.,]*%?\)")
_WHOLE = re.compile(r"[0-9]{1,9}(?:[.,]0{1,2})?|[0-9](?:[.,][0-9]{1,15})?[eE]\+0?[0-9]")
_FORMULA = re.compile(r"[*^(\[]")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"(?:[0-9]{{4}}([-/.]) ?[0-9]{{1,2}}\1 ?[0-9]{{1,2}}\.?|[0-9]{{1,2}}([-/.])[0-9]{{1,2}}\2(?:[0-9]{{2}}){{1,2}}"
    rf"|[0-9]{{1,2}}-{_MONTH}(?:-[0-9]+)?)(?:[ T][0-9]+:[0-9:.]+(?: ?[ap]m)?)?|[0-9]+:[0-9:]+ ?[ap]m",
    re.IGNORECASE,
)


def whole_number(text: str) -> str | None:
    """The digits of an id that an export wrote as `2.0` or `2.00E+00`."""
    if not _WHOLE.fullmatch(text := unmask(text)):
        return None
    number = Decimal(text.replace(",", "."))
    return text if text.isdigit() else str(int(number)) if number % 1 == 0 else None


class Spelling:
    """One sheet's way with numbers. `1,200` is read only if its field or the other numbers settle it."""

    def __init__(self, texts: Iterable[str], separator: str) -> None:
        marks = [
            _decimal_mark(match[1])
            for match in map(_LONE_NUMBER.fullmatch, map(_without_currency, texts))
            if match
        ]
        shown = set(marks) - {None}
        self._errors: dict[Span, Diagnostic] = {}
        self._decimal_mark = next(iter(shown)) if len(shown) == 1 else None
        # Where commas separate cells, the decimal mark is nearly always a point.
        self._expects_point = separator == "," and not shown
        self._usual_grouping = "." if separator == ";" else ","

    def for_column(self, texts: Iterable[str]) -> Callable[[Cell, bool], str]:
        """`15.000` may be 15 shown with three decimals, unless the column's other numbers are not shown so."""
        numbers = (text for text in texts if text[:1].isdigit())
        return partial(self._respell, not all(map(_THREE_ZEROS.fullmatch, numbers)))

    def _respell(self, is_varied: bool, cell: Cell, is_whole: bool) -> str:
        if cell.text.isascii() and cell.text.isdigit():
            return cell.text
        text = _without_currency(cell.text)
        if _IN_BRACKETS.fullmatch(text):
            message = f"{quoted(text)} is in brackets, which is how accounts write a negative number"
            raise Fault("ambiguous-number", message, cell.span, help="remove them, and write any minus sign")
        if _DATE.fullmatch(text):
            raise Fault(
                "bad-sheet",
                f"{quoted(text)} is a date or a time of day, which this field does not take",
                cell.span,
                help="for a duration, format the cell as `[h]:mm:ss`; for anything else, as text",
            )
        if text.startswith("="):
            advice = "a text file cannot hold its result; export the values, or use the workbook itself"
            raise Fault("bad-sheet", f"{quoted(text)} is a spreadsheet formula", cell.span, help=advice)
        pieces, position = [], 0
        for match in _NUMBER.finditer(unmask(text)):
            if not match[0].startswith('"'):
                pieces += [text[position : match.start()], self._number(match[0], cell, is_whole, is_varied)]
                position = match.end()
        return "".join([*pieces, text[position:]])

    def _number(self, written: str, cell: Cell, is_whole: bool, is_varied: bool) -> str:
        if not written.isdigit() and re.search("[ '’:]", written):
            return re.sub("[ '’]", "", written).replace(",", ".")
        figures, _, exponent = written.lower().partition("e")
        if not figures.isdigit():
            mark = self._mark_in(figures, bool(exponent), cell)
            if mark is None and is_whole and not _FORMULA.search(cell.text):
                mark = self._mark_in_whole_number(figures, is_varied)
            if mark is None:
                raise self._limited(_unclear(figures, cell))
            if (
                is_whole
                and written == cell.text
                and _GROUPED[mark].fullmatch(written)
                and written[-3:] != "000"
            ):
                message = f"this field takes a whole number, and in this sheet `{mark}` is the decimal mark"
                advice = f"if it separates thousands here, write `{written.replace(mark, '')}`"
                raise self._limited(Fault("wrong-type", message, cell.span, help=advice))
            figures = figures.replace(_OTHER_MARK[mark], "").replace(mark, ".")
        return format(Decimal(f"{figures}e{exponent}"), "f") if exponent else figures

    def _mark_in(self, figures: str, has_exponent: bool, cell: Cell) -> str | None:
        """The decimal mark, which the number itself need not hold."""
        marks = re.findall("[.,]", figures)
        mark = _decimal_mark(figures) or (marks[0] if has_exponent and len(marks) == 1 else None)
        if _FORMULA.search(cell.text):
            # Formulas are typed in the language's own way, in which a comma separates arguments.
            mark = "." if marks == ["."] else None
        elif mark is None and len(marks) == 1:
            is_usual = self._expects_point and marks == ["."] and not figures.endswith("0")
            mark = "." if is_usual else self._decimal_mark
        return mark

    def _mark_in_whole_number(self, figures: str, is_varied: bool) -> str | None:
        grouping = next((mark for mark in ".," if _GROUPED[mark].fullmatch(figures)), None)
        is_clear = is_varied or grouping == self._usual_grouping or not figures.endswith("000")
        return _OTHER_MARK[grouping] if grouping and is_clear else None

    def _limited(self, fault: Fault) -> Fault:
        """One setting of the spreadsheet spoils whole columns, so later cells repeat an earlier cell's error."""
        span = fault.diagnostic.span
        if len(self._errors) < _MAX_UNCLEAR:
            self._errors[span] = fault.diagnostic
        return Fault.of(self._errors.get(span) or next(iter(self._errors.values())))


def _without_currency(text: str) -> str:
    """A workbook stores `$1,200` as 1200, so its export means the same."""
    return "".join(money.groups("")).strip() if (money := _MONEY.fullmatch(text)) else text


def _decimal_mark(figures: str) -> str | None:
    """The decimal mark that a number proves by itself: `2,5`, `1,234.5` and `1.200.000` do, `1,200` does not."""
    last = "." if figures.rfind(".") > figures.rfind(",") else ","
    whole = figures.rpartition(last)[0]
    if _GROUPED[last].fullmatch(figures):
        return _OTHER_MARK[last] if last in whole else None
    return last if whole.isdigit() or _GROUPED[_OTHER_MARK[last]].fullmatch(whole) else None


def _unclear(figures: str, cell: Cell) -> Fault:
    parts = re.split("[.,]", figures)
    if len(parts) != 2 or _FORMULA.search(cell.text):
        advice = "write a decimal point and no thousands separator; a list has a space after each comma"
        return Fault(
            "ambiguous-number", f"{quoted(figures)} is not clearly one number", cell.span, help=advice
        )
    small = f"{parts[0]}.{parts[1]}".rstrip("0").rstrip(".")
    return Fault(
        "ambiguous-number",
        f"{quoted(figures)} could be {''.join(parts)} or {small}, and the sheet's other numbers do not settle it",
        cell.span,
        help=f"turn off thousands separators in the whole sheet or, for the smaller number, write `{figures}0`",
    )

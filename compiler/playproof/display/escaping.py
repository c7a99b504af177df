"""Keeps designers' text plain text, wherever it is shown."""

import re

# Control characters, and those that reorder or break a line.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\n")


def printable(text: str) -> str:
    """For a terminal, XML or HTML: one character for one. Tabs and line breaks stay."""
    return _UNSAFE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def csv_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text

"""A CSV, TSV or XLSX sheet, read as one table."""

from collections.abc import Collection

from playproof_dsl.encoding import decode
from playproof_dsl.sheets.delimited import delimited_grid
from playproof_dsl.sheets.table import document_of
from playproof_dsl.source import Span
from playproof_dsl.tree import Document

__all__ = ["SHEET_SUFFIXES", "read_sheet"]

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")


def read_sheet(
    name: str, data: bytes, used_at: Span, kinds: Collection[str] = (), sheet: str = ""
) -> Document:
    """Raises `Fault` where no table can be made out, at `used_at` if no cell is to blame.

    `kinds` are the kinds of block that may stand where the sheet is used. They tell its header from titles.
    """
    if name.lower().endswith(".xlsx"):
        from playproof_dsl.sheets.workbook import workbook_grid

        grid = workbook_grid(name, data, sheet, kinds, used_at)
    else:
        grid = delimited_grid(decode(name, data), kinds)
    return document_of(grid, kinds, used_at)

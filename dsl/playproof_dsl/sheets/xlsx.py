"""All use of openpyxl. Its worksheets fill in every empty cell that a file claims, so its parser is used alone."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE, STYLES_TYPE

from playproof_dsl.sheets.archive import Package, part_name
from playproof_dsl.sheets.grid import Flaw, shows_error
from playproof_dsl.sheets.stored_values import Shown, shown

_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
_UNCALCULATED = Shown(
    "=…",
    flaw=Flaw(
        "this formula was saved without its result",
        "open the workbook in a spreadsheet program, recalculate it and save it",
    ),
)
# Korean, Japanese and Chinese Excel have built-in formats of their own, which openpyxl does not list.
_BUILT_IN = {
    **dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd"),
    **dict.fromkeys((32, 33), "h:mm:ss"),
    **BUILTIN_FORMATS,
}


class Tab(NamedTuple):
    name: str
    is_hidden: bool
    part: str


class Merge(NamedTuple):
    """Columns count from 0 and rows from 1."""

    columns: range
    rows: range


class Contents(NamedTuple):
    rows: dict[int, dict[int, Shown]]
    merges: list[Merge]


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        cell["is_formula"] = element.find(FORMULA_TAG) is not None
        return cell


class Workbook:
    """A damaged file raises whatever openpyxl, zipfile or the XML parser makes of it."""

    def __init__(self, data: bytes) -> None:
        self._reader: Any = ExcelReader(io.BytesIO(data), keep_links=False)
        self._reader.archive = package = Package(data)
        self._reader.read_manifest()
        # openpyxl knows the styles by their usual name only. Without them a duration would be a bare number.
        manifest: Any = self._reader.package
        styles = manifest.find(STYLES_TYPE)
        if styles and part_name(styles.PartName) in package.parts:
            package.parts[ARC_STYLE] = package.getinfo(styles.PartName)
        for part in manifest.Override:
            part.PartName = f"/{part_name(part.PartName)}"
        self._reader.read_strings()
        self._reader.read_workbook()
        apply_stylesheet(self._reader.archive, self._reader.wb)
        book: Any = self._reader.wb
        formats = {**_BUILT_IN, **dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))}
        self._formats = {n: formats.get(style.numFmtId, "") for n, style in enumerate(book._cell_styles)}
        struck = {number for number, font in enumerate(book._fonts) if font.strike}
        self._struck_out = {n for n, style in enumerate(book._cell_styles) if style.fontId in struck}
        self.tabs = [
            Tab(sheet.name, sheet.state != "visible", link.target)
            for sheet, link in self._reader.parser.find_sheets()
            if link.Type.endswith("/worksheet")
        ]
        # Libraries that cannot calculate store 0 for every formula, and ask for a calculation on opening.
        settings = self._reader.archive.read(self._reader.parser.workbook_part_name)
        self._has_placeholders = re.search(rb'fullCalcOnLoad="(?:1|true)"', settings) is not None

    def contents(self, tab: Tab) -> Contents:
        rows: dict[int, dict[int, Shown]] = {}
        with self._reader.archive.open(tab.part) as file:
            parser: Any = _Parser(file, self._reader.shared_strings, data_only=True)
            for cell in _cells(parser):
                if (value := self._shown(cell)).text:
                    value = (
                        value._replace(is_struck_out=True) if cell["style_id"] in self._struck_out else value
                    )
                    rows.setdefault(cell["row"], {})[cell["column"] - 1] = value
        areas = parser.merged_cells.mergeCell if parser.merged_cells else ()
        merges = [Merge(range(a.min_col - 1, a.max_col), range(a.min_row, a.max_row + 1)) for a in areas]
        return Contents(rows, merges)

    def _shown(self, cell: dict[str, Any]) -> Shown:
        value, sort = cell["value"], cell["data_type"]
        if cell["is_formula"] and sort == "n" and (value is None or (value == 0 and self._has_placeholders)):
            return _UNCALCULATED
        if value is None:
            return Shown("")
        if sort == "e":
            return Shown(value, flaw=shows_error(value))
        return shown(value, self._formats.get(cell["style_id"], ""), self._reader.wb.epoch)


def _cells(parser: Any) -> Iterator[dict[str, Any]]:
    for _, cells in parser.parse():
        for cell in cells:
            if not (1 <= cell["row"] <= _LAST_ROW and cell["column"] <= _LAST_COLUMN):
                raise ValueError("a cell lies outside the sheet")
            yield cell

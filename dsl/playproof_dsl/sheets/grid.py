"""What a sheet of any format comes to: rows of filled cells, one of which is the header."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playproof_dsl.cells import as_key
from playproof_dsl.diagnostics import quoted
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import INVISIBLE, clean

# The header is looked for among this many rows.
HEADER_REACH = 50

# These start a comment, or the header of a column of notes.
MARKS = ("#", "//")

_INVISIBLE_EDGES = "\u200b\ufeff\u2060"
_ERROR_VALUE = re.compile(
    r"#(?:N/A|NV|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|NULO|VALOR|BUSY|FIELD)!|NAME\?|NOM\?|N/D|¡[A-Z/0]+!|¿[A-Z]+\?)|Err:5[0-9]{2}"
)
_KEY = re.compile(r'[^\W\d][^,;:!?()]*|"[^"]*"')


class Flaw(NamedTuple):
    """Why a cell has no value that can be trusted. It only counts if the cell is in the table."""

    message: str
    help: str


@dataclass(slots=True)
class GridCell:
    """`is_typed` says that the text is how the language writes a number or a duration that was stored as one."""

    text: str
    span: Span
    is_typed: bool = False
    flaw: Flaw | None = None
    is_struck_out: bool = False


@dataclass(slots=True)
class GridRow:
    """`cells` are the filled ones, by column from 0. In text files, `length` counts the empty ones too."""

    number: int
    cells: dict[int, GridCell]
    span: Span
    length: int | None = None

    @property
    def first(self) -> GridCell:
        return next(iter(self.cells.values()))


@dataclass(slots=True)
class Grid:
    """`separator` is empty for a workbook."""

    source: Source
    rows: list[GridRow]
    separator: str = ""


def cell_name(column: int, row: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row}"


def trimmed(text: str) -> str:
    return text.strip().strip(_INVISIBLE_EDGES).strip()


def shows_error(text: str) -> Flaw:
    return Flaw(f"this cell shows the spreadsheet error {quoted(text)}", "fix its formula, and save again")


def error_flaw(text: str) -> Flaw | None:
    if text.startswith("#####") and not text.strip("#"):
        return Flaw("this cell was saved as `#####`, not as its value", "widen its column, and save again")
    return shows_error(text) if _ERROR_VALUE.fullmatch(text) else None


def is_remark(row: GridRow) -> bool:
    """A comment, or the fence around text that was copied from a chat."""
    text = row.first.text
    is_alone = len(row.cells) == 1 and error_flaw(text) is None
    return (is_alone and text.startswith((*MARKS, "```"))) or text.startswith(("# ", "// "))


def kind_column(row: GridRow, kinds: Collection[str]) -> int | None:
    """The column of the ids, if the row reads as a header of one of `kinds`."""
    named = {column: cell.text for column, cell in row.cells.items() if not cell.text.startswith(MARKS)}
    keys = {column: as_key(clean(INVISIBLE.sub("", text))) for column, text in named.items()}
    found = [column for column, key in keys.items() if key.rpartition(".")[2] in kinds and key[:5] != "meta."]
    return found[0] if found and (found[0] == min(named) or len(found) == 1) else None


def reads_as_keys(row: GridRow) -> bool:
    return all(_KEY.fullmatch(cell.text) or cell.text.startswith(MARKS) for cell in row.cells.values())


def find_header(rows: Sequence[GridRow], kinds: Collection[str]) -> int | None:
    """The position of the first row that names a kind and is not only a title, such as "Level" by itself."""
    near = rows[:HEADER_REACH]
    found = [position for position, row in enumerate(near) if kind_column(row, kinds) is not None]
    wide = [position for position in found if len(near[position].cells) > 1]
    keyed = [position for position in wide if position == found[0] or reads_as_keys(near[position])]
    position = next(iter(keyed or found), None)
    # A title such as "Building, Farm" names a kind too, but the row below it is wider.
    while (
        position is not None
        and position + 1 in keyed
        and len(near[position + 1].cells) > len(near[position].cells)
    ):
        position += 1
    return position

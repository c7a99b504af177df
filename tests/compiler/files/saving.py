"""One table of techs, to be saved in many ways."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from tests.compiling import checked, compiled

CLEAN = """\
economy e {
  resources: wood
  | tech | title     | cost.wood | time     | production |
  | axe  | Café, two | 1200      | 0:06:23  | +2.5%      |
  | saw  | 톱        | 40        | 26:00:00 |            |
}
"""


def using(name, data, written=None):
    return {"a.play": f'economy e {{\n  resources: wood\n  use "{written or name}"\n}}', name: _bytes(data)}


def assert_as_clean(files):
    assert compiled(files).to_bytes() == compiled(CLEAN).to_bytes()


def the_error(files):
    [error] = checked(files).errors
    return error


def workbook(*sheets, **named):
    """A cell is a value, or a value and its number format."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in [*(("Techs", rows) for rows in sheets), *named.items()]:
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row, 1):
                value, number_format = cell if isinstance(cell, tuple) else (cell, None)
                made = sheet.cell(number, column, value)
                made.number_format = number_format or made.number_format
    return book


def edited(book, *replacements, added=None):
    """The saved workbook with its XML changed, to give what openpyxl does not write."""
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(_bytes(book))) as old, ZipFile(packed, "w", ZIP_DEFLATED) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        for before, after in replacements:
            assert any(before.encode() in part for part in parts.values()), before
            parts = {name: part.replace(before.encode(), after.encode()) for name, part in parts.items()}
        for name, part in {**parts, **(added or {})}.items():
            new.writestr(name, part)
    return packed.getvalue()


def with_shared_text(book, placeholder, text):
    """Excel keeps texts in a part of their own, where openpyxl writes them into the cells."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return edited(
        book,
        (f't="inlineStr"><is><t>{placeholder}</t></is>', 't="s"><v>0</v>'),
        ("</Types>", f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/></Types>'),
        added={"xl/texts.xml": f'<sst xmlns="{space}"><si><t>{text}</t></si></sst>'},
    )


def _bytes(data):
    if isinstance(data, Workbook):
        data.save(packed := io.BytesIO())
        return packed.getvalue()
    return data.encode() if isinstance(data, str) else data

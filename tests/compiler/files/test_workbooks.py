import subprocess
import sys
from datetime import date, time, timedelta

import pytest

from tests.compiler.files.saving import assert_as_clean, edited, the_error, using, with_shared_text, workbook
from tests.compiling import compiled, write_files

HEADER = ["Tech", "Title", "Cost.Wood", "Time", "Production"]
AXE = ["axe", "Café, two", (1200, "#,##0"), time(0, 6, 23), (0.025, "0.0%")]
SAW = ["saw", "톱", 40, timedelta(hours=26)]
ROWS = [HEADER, AXE, SAW]
NOTES = [["Read me"], ["Ask", "before editing"]]
DAY = 86400


def with_cell(name, value):
    cell = value if isinstance(value, tuple) else (value, "General")
    book = workbook(ROWS)
    book["Techs"][name], book["Techs"][name].number_format = cell
    return book


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("D2", (383 / DAY, "mm:ss")),
        ("D2", (383 / DAY, "[$-F400]h:mm:ss\\ AM/PM")),
        ("D2", (383, '0 "s"')),
        ("D2", "6min 23s"),
        ("D3", (26 / 24, "h:mm:ss")),
        ("D3", (26 / 24, "[h]:mm")),
        ("D3", (26 / 24, 'd "days" h:mm')),
        ("C2", (1200, '[Red]#,##0.00 "gold";-0')),
        ("C2", 1200.0000000000002),
        ("C2", " 1 200 "),
        ("E2", 0.025),
        ("E2", (2.5, '0.0"%"')),
        ("E2", "2,5%"),
    ],
)
def test_a_cell_means_what_it_stores(name, value):
    assert_as_clean(using("t.xlsx", with_cell(name, value)))


def test_text_as_excel_stores_it():
    assert_as_clean(
        using("t.xlsx", with_shared_text(with_cell("B2", "shared"), "shared", "Café, two_x000D_"))
    )


def test_durations_in_the_leap_day_that_excel_invents():
    sheet = workbook([["tech", "time"], ["a", (60.5, "d h:mm")]])
    assert compiled(using("t.xlsx", sheet)) == compiled(using("t.csv", "tech,time\na,1452h"))


def test_titles_margins_and_hidden_rows():
    book = workbook([["Our techs"], [], *([None, *row] for row in (HEADER, AXE, [], SAW))])
    book["Techs"].merge_cells("A1:F1")
    book["Techs"].row_dimensions[4].hidden = True
    assert_as_clean(using("t.XLSX", book))


def test_a_formula_counts_by_its_saved_result():
    def saved(result, *more):
        return using("t.xlsx", edited(with_cell("C2", "=C3*30"), ("<v />", result), *more))

    assert_as_clean(saved("<v>1200</v>"))
    for files in (saved("<v />"), saved("<v>0</v>")):
        error = the_error(files)
        assert (error.span.cell, error.message) == ("Techs!C2", "this formula was saved without its result")
    assert compiled(saved("<v>0</v>", ('fullCalcOnLoad="1"', ""))) == compiled(
        using("t.xlsx", with_cell("C2", 0))
    )


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("B2", "#DIV/0!", "spreadsheet error"),
        ("D2", (date(2024, 6, 23), "d-mmm"), "`2024-06-23` is a date"),
        ("C3", (date(2024, 5, 10), "mm-dd-yy"), "is a date"),
        ("D3", "1,200s", "1200 or 1.2"),
        ("D3", 0.5, "plain number"),
        ("C3", 1e300, "no number"),
        ("G3", "check this", "no header"),
    ],
)
def test_a_doubtful_cell_is_named_with_its_sheet(name, value, words):
    error = the_error(using("t.xlsx", with_cell(name, value)))
    assert (error.span.cell, error.line) == (f"Techs!{name}", int(name[1]))
    assert error.file.endswith("/t.xlsx") and words in error.message


def test_merged_cells():
    book = workbook([["tech", "time", "cost.wood"], ["a", "1s", 5], ["b", None, 6]])
    book["Techs"].merge_cells("B2:B3")
    assert compiled(using("t.xlsx", book)) == compiled(using("t.csv", "tech,time,cost.wood\na,1s,5\nb,1s,6"))
    book = workbook(ROWS)
    book["Techs"].merge_cells("B3:C3")
    assert "merged across columns" in the_error(using("t.xlsx", book)).message


def test_the_one_sheet_with_a_table_needs_no_name():
    book = workbook(Notes=NOTES, Old=[HEADER, SAW], New=ROWS, Blank=[])
    book["Old"].sheet_state = "hidden"
    assert_as_clean(using("t.xlsx", book))


def test_a_sheet_is_picked_by_name():
    book = workbook(**{"Axes #1": [HEADER, AXE], "톱": [HEADER, SAW]})
    assert 'use "t.xlsx#Axes #1"' in the_error(using("t.xlsx", book)).help
    misspelt = the_error(using("t.xlsx", book, "t.xlsx#Axe #1"))
    assert (misspelt.line, misspelt.label) == (3, "did you mean `Axes #1`?")
    book["톱"].sheet_state = "hidden"
    assert_as_clean(using("t.xlsx", book, 't.xlsx#axes #1"\nuse "t.xlsx#톱'))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty file"),
        (b"tech,time\n", "no Excel workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
        (edited(workbook(ROWS))[:900], "damaged"),
        (edited(workbook(ROWS), ("</sheetData>", "")), "damaged"),
        (workbook([]), "empty sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_workbook_is_blamed_on_its_use(data, words):
    error = the_error(using("t.xlsx", data))
    assert (error.code, error.span.text) == ("bad-sheet", '"t.xlsx"')
    assert words in error.message


def test_openpyxl_is_imported_only_for_a_workbook(tmp_path):
    write_files(tmp_path, using("t.csv", "tech,time\na,1s"))
    code = "import sys, playproof; print(playproof.check(sys.argv[1]).ok, 'openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True) == "True False\n"

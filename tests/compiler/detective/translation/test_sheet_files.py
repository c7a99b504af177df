import csv

import openpyxl
import pytest

from tests.compiler.detective.translation.supper import (
    KOREAN,
    checked,
    codes,
    edit,
    korean,
    project,
    translate,
)

FILES = ["ko.csv", "ko.tsv", "ko.xlsx"]


def rows_of(path):
    if path.suffix == ".xlsx":
        return [[cell or "" for cell in row] for row in openpyxl.load_workbook(path).active.values]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter="," if path.suffix == ".csv" else "\t"))


def save(path, rows):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cell in (cell for row in book.active.iter_rows() for cell in row):
            cell.data_type = "s"
        book.save(path)
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)


def filled(folder, name):
    path = project(folder, name) / name
    header, *rows = rows_of(path)
    rows = [[*row[:2], KOREAN.get(row[0], ""), *row[3:], f"note {number}"] for number, row in enumerate(rows)]
    save(path, [[*header, "#mine"], *rows])
    return path


@pytest.mark.parametrize("name", FILES)
def test_a_sheet_goes_to_the_translator_and_back(tmp_path, name):
    path = filled(tmp_path, name)
    assert codes(tmp_path) == []
    assert korean(tmp_path).description == KOREAN["description"]
    edit(tmp_path / "supper.play", '"Poison"', '"Arsenic"')
    edit(tmp_path / "supper.play", "  culprit", '  victim: "#1 chef"\n  culprit')
    edit(tmp_path / "supper.play", ' and message contains "why"', "")
    assert sorted(codes(tmp_path)) == ["missing-translation", "outdated-translation", "unused-translation"]
    assert translate(tmp_path).status == 0
    header, *rows = rows_of(path)
    by_key = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    title = by_key["evidence.poison.title"]
    assert [title[key] for key in header[1:4]] == ["Arsenic", "독약", "yes"] and title[
        "# previous"
    ] == "Poison"
    assert (
        title["#mine"].startswith("note") and by_key["# bonus.probing.when.why"]["translated"] == "왜, 어째서"
    )
    assert sorted(codes(tmp_path)) == ["missing-translation", "outdated-translation"]
    assert korean(tmp_path).evidence[0].hint == KOREAN["evidence.poison.hint"]
    assert "is up to date" in translate(tmp_path).err


@pytest.mark.parametrize("name", FILES)
def test_a_finding_stands_at_its_cell(tmp_path, name):
    path = filled(tmp_path, name)
    rows = rows_of(path)
    number = [row[0] for row in rows].index("topic.maid.notice.keywords")
    rows[number][2] = "해"
    save(path, rows)
    (finding,) = checked(tmp_path).diagnostics
    assert finding.code == "short-keyword" and finding.span.cell.endswith(f"C{number + 1}")


def test_no_text_becomes_a_formula(tmp_path):
    path = filled(tmp_path, "ko.csv")
    edit(tmp_path / "supper.play", '"Poison"', '"=1+1"')
    translate(tmp_path), translate(tmp_path, "-o", tmp_path / "copy.xlsx")
    assert [cell for row in rows_of(path) for cell in row if cell.startswith(("=", "-"))] == []
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "copy.xlsx").active for cell in row]
    assert [cell.data_type for cell in cells if str(cell.value).startswith("=")] == ["s", "s"]


def test_a_sheet_of_something_else_is_left_alone(tmp_path):
    path = filled(tmp_path, "ko.xlsx")
    book = openpyxl.load_workbook(path)
    book.create_sheet("sums")["A1"] = "=1+1"
    book.save(path)
    (tmp_path / "clues.csv").write_text("evidence,at\nknife,pantry\n")
    edit(tmp_path / "supper.play", '"Poison"', '"Arsenic"')
    for file, reason in ((path, "formulas"), (tmp_path / "clues.csv", "no column `text`")):
        before, ran = file.read_bytes(), translate(tmp_path, "-o", file)
        assert (ran.status, reason in ran.err, file.read_bytes()) == (1, True, before)


def test_one_sheet_of_a_workbook_is_written_and_the_others_stay(tmp_path):
    filled(tmp_path, "ko.csv")
    book = openpyxl.Workbook()
    book.active["A1"] = "notes"
    book.create_sheet("ko")
    book.save(tmp_path / "all.xlsx")
    assert translate(tmp_path, "-o", f"{tmp_path / 'all.xlsx'}#ko").status == 0
    assert rows_of(tmp_path / "all.xlsx") == [["notes"]]
    edit(tmp_path / "supper.play", "ko.csv", "all.xlsx#ko")
    assert codes(tmp_path) == [] and korean(tmp_path).title == KOREAN["title"]

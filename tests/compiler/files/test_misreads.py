"""What people and spreadsheets save, and the value that they meant by it."""

import io
from datetime import date, datetime
from zipfile import ZipFile

import pytest
from openpyxl.styles import Font

from playproof.binding.model import Block
from playproof.outline.expansion import NUMBERED_KINDS
from playproof_dsl.literals import write_text
from tests.compiler.files.saving import edited, the_error, using, workbook
from tests.compiling import checked, compiled, fair_case


def economy(*lines):
    return "\n".join(["economy e {", "resources: wood", *lines, "}"])


def techs(data, name="t.csv"):
    [table] = compiled(using(name, data))
    return {tech.id: tech for tech in table.techs}


def doubts(files):
    result = checked(files)
    assert result.ok
    return [warning.message for warning in result.warnings if warning.code == "possible-misread"]


def assert_same(files, *lines):
    assert compiled(files).to_bytes() == compiled(economy(*lines)).to_bytes()


@pytest.mark.parametrize(
    ("separator", "cells", "amounts"),
    [
        (",", ['"1,200"'], [1200]),
        (",", ['"15,000"'], [15000]),
        (",", ["950", "15.000"], [950, 15000]),
        (",", ['"1,20,000"'], [120000]),
        (",", ['" $1,200 "', " $-   ", " -   ", "-"], [1200, 0, 0, 0]),
        (";", ["15.000"], [15000]),
        (";", ["1.200,00\u00a0€", " -   € "], [1200, 0]),
        ("\t", ["1.234", "1,234"], [1234, 1234]),
    ],
)
def test_whole_numbers_in_a_sheet(separator, cells, amounts):
    rows = [["tech", "time", "cost.wood"], *([f"t{n}", "1s", cell] for n, cell in enumerate(cells))]
    files = using("t.csv", "\n".join(map(separator.join, rows)))
    assert_same(files, *(f"tech t{n} {{\ntime: 1s\ncost.wood: {wood}\n}}" for n, wood in enumerate(amounts)))
    assert doubts(files) == []


def test_thousands_among_amounts():
    assert_same(using("t.csv", 'tech,time,cost\na,1s,"1,200 wood"'), "tech a {\ntime: 1s\ncost: 1200 wood\n}")


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("15,000;", "15000 or 15"),
        ("1,200;2,5%", "is the decimal mark"),
        ("1;(5%)", "negative"),
        ("1;########", "#####"),
        *((f"1;{text}", "placeholder") for text in ("n/a", "N/A", "NA", "NaN", "null", "TBD", "?", "--")),
    ],
)
def test_what_is_no_clear_number_names_its_cause(cells, words):
    assert words in the_error(using("t.csv", f"tech;time;cost.wood;production\na;1s;{cells}")).message


@pytest.mark.parametrize("field", ["cost.wood: 15.000", "cost: 15.000 wood", "cost.wood: 2 * 15.000"])
def test_a_thousands_point_in_source_is_not_silent(field):
    [doubt] = doubts(economy(f"tech a {{\ntime: 1.125s * 1.200 ^ 2\n{field}\n}}"))
    assert "`15.000` is read as 15" in doubt
    assert doubts(economy("| tech | time | cost.wood |", "| a | 1s | 15.000 |")) == [doubt]


def test_a_bare_dash_outside_whole_numbers_is_zero_with_a_warning():
    assert doubts(using("t.csv", "tech,production,time\na,-,1s\nb, -   ,1s")) == ["this dash is read as zero"]


@pytest.mark.parametrize(
    ("sheet", "ids", "warned"),
    [
        ("tech,time\na,1s\n#b,1s\n//c,1s\n// d,1s\n##e,1s\n# so, and, so", "a", False),
        (",tech,time\n,a,1s\n#,b,1s\n//,c,1s\n#old,d,1s", "a", False),
        ("#,tech,time\n1,a,1s\n#,b,1s\n#3,c,1s", "a c", False),
        ("tech,time,#off\na,1s,\nb,1s,#", "a", False),
        ("#notes,tech,time\n# ask the artist,a,1s\n// later,b,1s\n#,c,1s\n# d, e", "a b", False),
        ("tech,time,//why\na,1s,# ask", "a", False),
        ("time,tech\n1s,a\n1s,#b", "a", False),
        ("#old,1s\ntech,time\na,1s", "a", False),
        ("tech,time\n#1,1s\n#2,1s", "#1 #2", False),
        ("tech,time\n1,1s\n#2,1s", "1", False),
        ("#,tech,time\n,a,1s\nx,b,1s", "a b", True),
        ("tech,time,#skip\na,1s,FALSE\nb,1s,TRUE", "a b", True),
        ("tech,time,#enabled\na,1s,yes\nb,1s,no", "a b", True),
        ("title,tech,time\nA,a,1s\n# B,b,1s", "a", True),
        ("title,tech,time\nA,a,1s\n#B,b,1s", "a b", True),
        ("tech,time\na,1s\n--b,1s", "a --b", True),
    ],
)
def test_rows_that_are_commented_out(sheet, ids, warned):
    assert (list(techs(sheet)), len(doubts(using("t.csv", sheet)))) == (ids.split(), warned)


def test_rows_that_only_look_left_out():
    book = workbook([["tech", "time"], ["a", "1s"]])
    book["Techs"]["A2"].font = Font(strike=True)
    assert "struck out" in doubts(using("t.xlsx", book))[0]
    assert "commented out" in doubts(economy("| tech | time |", "| #a | 1s |"))[0]


IDS = [
    "007",
    "1001",
    "1.5",
    "iron axe",
    "Mk 2",
    "3 arrows",
    "2nd floor",
    "R&D",
    "St. Mary",
    "bow (long)",
    "2h",
]


@pytest.mark.parametrize("id", [*IDS, "salt and pepper", "o'neil", "a/b", "none", "철 도끼", "Smith, J"])
def test_any_id_can_be_named_as_it_was_typed(id):
    files = using("t.csv", f"tech;time;requires\n{id};1s;\nb;1s;{id}\nc;1s;b, {id}")
    quoted = write_text(id)
    needs = {quoted: "[]", "b": quoted, "c": f"b, {quoted}"}
    assert_same(files, *(f"tech {tech} {{\ntime: 1s\nrequires: {needs[tech]}\n}}" for tech in needs))
    assert id in techs(files["t.csv"])


@pytest.mark.parametrize("id", IDS)
def test_any_id_can_be_named_in_a_gate(id):
    def case(name):
        more = (
            f"| evidence | from | requires |\n| {name} | start | |\n| z | | {name} or ({name} and {name}) |"
        )
        return checked(fair_case().replace("suspect cook {", f"{more}\nsuspect cook {{")).tables

    assert case(id) == case(write_text(id)) is not None


def test_numbers_as_ids_beside_numbers():
    def source(tech, mission):
        return economy(
            "building 50 { level 1..3 { time: 1s } }\nunit 101 { time: 1s }",
            "| tech | time | requires |\n| 1 | 1s | |\n| 200 | 1s | |",
            f"| t | 1s | {tech} |\n\n| mission | time | units |\n| m | 1s | {mission} |",
        )

    assert compiled(source("50 2", "20 101")) == compiled(source('"50" 2', '20 "101"'))
    assert compiled(source("1,200", "")) == compiled(source('"1", "200"', ""))


def test_a_level_wins_over_an_id_that_looks_like_one():
    lines = "building farm { level 1..2 { time: 1s } }", 'tech "farm 2" { time: 1s }'
    table = compiled(economy(*lines, "| tech | time | requires |", "| a | 1s | farm 2 |"))
    assert table == compiled(economy(*lines, "tech a {\ntime: 1s\nrequires: farm (2)\n}"))


def test_a_header_names_a_resource_as_it_was_declared():
    source = 'economy e {\nresources: Wood, "iron ore"\n%s\n}'
    table = compiled(source % "| tech | time | cost.Wood | Cost.iron ore |\n| a | 1s | 1 | 2 |")
    assert table == compiled(source % 'tech a {\ntime: 1s\ncost: 1 Wood, 2 "iron ore"\n}')


def test_zeros_stay_in_ids_and_text_but_not_in_levels():
    assert_same(economy("tech 007 {\ntime: 1s\ntitle: 042\n}"), 'tech "007" "042" { time: 1s }')
    assert list(techs(workbook([["tech", "time"], [(7, "000"), "1s"]]), "t.xlsx")) == ["007"]
    padded = economy("building b {", "| level | time |", "| 01 | 1s |", "}")
    assert_same(padded, "building b { level 1 { time: 1s } }")


def test_the_outline_knows_every_numbered_kind():
    compiled(economy())
    ours = [shape for shape in Block.__subclasses__() if shape.__module__.startswith("playproof.")]
    assert {shape.kind for shape in ours if shape.is_numbered} <= set(NUMBERED_KINDS)


@pytest.mark.parametrize("sign", "\u200e\u200d\u00ad\u202a\u2066\u3164")
def test_an_invisible_character_in_an_id_is_named(sign):
    for sheet in (f"{sign}iron,1s,\nsaw,1s,iron", f"iron,1s,\nsaw,1s,ir{sign}on"):
        [doubt] = doubts(using("t.csv", f"tech,ti{sign}me,requires\n{sheet}"))
        assert f"U+{ord(sign):04X}" in doubt


def test_speech_keeps_its_quotation_marks():
    said = '"I was home."'
    assert techs(workbook([["tech", "time", "title"], ["a", "1s", said]]), "t.xlsx")["a"].title == said
    tech = techs(f'tech,time,title,meta.a,meta.b\na,1s,""{said}"",""{said}"","""5"""')["a"]
    assert (tech.title, tech.meta) == (said, {"a": said, "b": "5"})


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (date(1888, 8, 31), "1888-08-31"),
        (date(1899, 12, 30), "1899-12-30"),
        (date(1900, 2, 28), "1900-02-28"),
        (date(1900, 3, 1), "1900-03-01"),
        (datetime(1605, 11, 4, 23, 30), "1605-11-04 23:30:00"),
        ((datetime(2024, 3, 5, 9, 30), 'm"월" d"일" h:mm'), "2024-03-05 09:30:00"),
    ],
)
def test_dates(value, text):
    assert techs(workbook([["tech", "time", "title"], ["a", "1s", value]]), "t.xlsx")["a"].title == text


@pytest.mark.parametrize(
    ("value", "number_format", "time"),
    [
        (90, '[<60]0 "s";0 "min"', "90min"),
        (30, '[<60]0 "s";0 "min"', "30s"),
        (5, '[Red][>=100]0 "h";[>=10]0 "min";0 "s"', "5s"),
        (50, '[>=100]0 "h";[>=10]0 "min";0 "s"', "50min"),
        (0.5, '[>=1]0.0 "d";h:mm', "12h"),
        (2, '[>=1]0.0 "d";h:mm', "2d"),
        (0, '[h]:mm;;"-"', "0s"),
        (0, '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)', "0s"),
        (1 / 24, "h:mm;@", "1h"),
    ],
)
def test_the_section_of_a_format_that_applies(value, number_format, time):
    book = workbook([["tech", "time"], ["a", (value, number_format)]])
    assert_same(using("t.xlsx", book), f"tech a {{ time: {time} }}")


def test_headers_in_two_rows_are_named():
    rows = [["tech", "cost", None, "time"], [None, "wood", "stone", None], ["a", 1, 2, "1s"]]
    merged = workbook(rows)
    for area in ("A1:A2", "B1:C1", "D1:D2"):
        merged["Techs"].merge_cells(area)
    exports = ("tech,cost,,time\n,wood,stone,\na,1,2,1s", "tech,time\n,(min)\na,1")
    for files in (
        using("t.xlsx", merged),
        using("t.xlsx", workbook(rows)),
        *(using("t.csv", t) for t in exports),
    ):
        assert "take two rows, 1 and 2" in the_error(files).message


@pytest.mark.parametrize(
    ("rename", "edits"),
    [
        (str.upper, ()),
        (str.lower, ()),
        (lambda name: name.replace("/", "\\"), ()),
        (
            str,
            [("/xl/worksheets/sheet1.xml", "\\xl\\Worksheets\\Sheet1.xml"), ("/xl/workbook", "/XL/Workbook")],
        ),
        (lambda name: name.replace("styles", "looks"), [("styles.xml", "looks.xml")]),
    ],
)
def test_parts_are_found_as_excel_finds_them(rename, edits):
    saved = edited(workbook([["tech", "time"], ["a", (0.5, "h:mm")]]), *edits)
    with ZipFile(io.BytesIO(saved)) as old, ZipFile(packed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(rename(name), old.read(name))
    assert_same(using("t.xlsx", packed.getvalue()), "tech a { time: 12h }")


def test_the_strict_format_is_named():
    usual, strict = (
        "schemas.openxmlformats.org/spreadsheetml/2006/main",
        "purl.oclc.org/ooxml/spreadsheetml/main",
    )
    assert "Strict" in the_error(using("t.xlsx", edited(workbook([["tech"]]), (usual, strict)))).message


@pytest.mark.parametrize(
    "cleared", ["tech b {\nrequires: none\ncost: none\n}", "| tech | requires | cost |\n| b | None | none |"]
)
def test_none_clears_what_is_inherited(cleared):
    def variant(fields, changes):
        base = economy("template: yes\ntech a { time: 1s }", f"tech b {{\ntime: 1s\n{fields}\n}}")
        return compiled(f"{base}\neconomy v {{\nextends: e\n{changes}\n}}")

    assert variant("requires: a\ncost: 5 wood", cleared) == variant("", "")


def test_none_clears_a_gate():
    gated = fair_case().replace("suspect cook {", "suspect cook {\nrequires: none")
    assert compiled(gated) == compiled(fair_case())


def test_a_sheet_that_is_checked_again_has_the_same_errors():
    """Its tree is kept between checks, as in an editor."""
    files = using("again.csv", "tech;time\na;1,200s\nb;1,300s\nc;1,400s\n")
    assert [len(checked(files).errors) for _ in range(3)] == [3, 3, 3]

import re
from unicodedata import normalize

import pytest

from tests.compiler.files.saving import CLEAN, assert_as_clean, the_error, using
from tests.compiling import checked, compiled, fair_case

HEADER = "tech,title,cost.wood,time,production\n"
AXE, SAW = 'axe,"Café, two",1200,0:06:23,+2.5%\n', "saw,톱,40,26:00:00,\n"
CSV = HEADER + AXE + SAW
SEMICOLONS = "tech;title;cost.wood;time;production\naxe;Café, two;1200;0:06:23;2,5%\nsaw;톱;40;26:00:00;\n"

SAVED = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 1).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "NFD": lambda text: normalize("NFD", text).encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "spaces at line ends": lambda text: text.replace("\n", " \n").encode(),
}
TYPED = {
    "tabs": re.sub("  +", "\t", CLEAN),
    "Markdown's rule": CLEAN.replace("production |\n", "production |\n|---|:--|--:|:-:|---|\n"),
    "header case": CLEAN.replace("tech | title     | cost.wood", "Tech | TITLE | Cost. Wood"),
    "full-width signs": CLEAN.replace(": ", "：").replace("{", "｛").replace("|", "｜").replace("40", "４０"),
}
EXPORTED = {
    "semicolons and a decimal comma": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "a declared separator": "sep=|\n" + SEMICOLONS.replace(";", "|"),
    "thousands points": SEMICOLONS.replace("1200", "1.200"),
    "thousands spaces": SEMICOLONS.replace("1200", "1\u202f200"),
    "thousands apostrophes": CSV.replace("1200", "1'200"),
    "thousands commas": CSV.replace("1200", '"1,200"'),
    "both marks": CSV.replace("1200", '"1,200.00"'),
    "an exponent": CSV.replace("1200", "1.20E+03"),
    "a share for a percentage": CSV.replace("+2.5%", "0.025"),
    "a space before the percent sign": SEMICOLONS.replace("%", "\u00a0%"),
    "header case and spaces": " Tech ,TITLE,Cost . Wood,Time ,Production\n" + AXE + SAW,
    "titles": "Tech,,,,\nExported, 2024-03-05\n\n,,Costs,,\n" + CSV,
    "a title with commas over semicolons": "Techs, old, new, all, and, more\n" + SEMICOLONS,
    "a title that names a kind": "Building,Workshop\n\n" + CSV,
    "empty rows": HEADER + ",,,,\n" + AXE + "\n  \n" + SAW + ",,,,\n" * 9,
    "empty columns": re.sub("(?m)^(\\w+),(.*)$", r",\1,,\2,", CSV),
    "spaces around quotes": CSV.replace(',"Café, two",', ', "Café, two" , '),
    "ids in a later column": re.sub("(?m)^(\\w+),(.*)$", r"\2,\1", CSV),
    "notes": "# a, b\n" + HEADER.replace("\n", ",#why\n") + AXE.replace("\n", ",#REF!\n") + "# cut,x\n" + SAW,
    "a code fence": f"```csv\n{CSV}```\n",
    "a repeated header": HEADER + AXE + HEADER + SAW,
}
# The sheet; then the code, the cell and some words of its only error.
REFUSED = {
    "lone comma": (HEADER + 'saw,,1,"1,200s",', "ambiguous-number", "D2", "1200 or 1.2"),
    "lone point": ("tech;time\nsaw;1.125s", "ambiguous-number", "B2", "1125 or 1.125"),
    "round thousand": (HEADER + "saw,,1.000,1s,", "ambiguous-number", "C2", "1000 or 1,"),
    "mixed habits": (SEMICOLONS + "x;;1;1.5s;\ny;;1;1,200s;", "ambiguous-number", "D5", "do not settle"),
    "comma in a formula": ("tech;time\nsaw;1s * max(1,2)", "ambiguous-number", "B2", "`1,2`"),
    "short clock": ("tech,time\nsaw,6:23", "ambiguous-number", "B2", "minutes and seconds"),
    "unquoted comma": (CSV + "x,,1,200,1s,\n", "ragged-row", "A4", "6 cells"),
    "cut short": (CSV + "x,,12", "ragged-row", "A4", "3 cells"),
    "open quote": (CSV + 'x,"Ax,1,1s,\n', "bad-sheet", "B4", "never closed"),
    "date": (HEADER + "saw,,2024-03-05,1s,", "bad-sheet", "C2", "is a date"),
    "date with slashes": (HEADER + "saw,,12/3/04,1s,", "bad-sheet", "C2", "is a date"),
    "time of day": ("tech,time\nsaw,12:06:23 AM", "bad-sheet", "B2", "time of day"),
    "formula": ("tech,time\nsaw,=B1*2", "bad-sheet", "B2", "formula"),
    "error in text": (HEADER + "saw,#N/A,1,1s,", "bad-sheet", "B2", "#N/A"),
    "error for an id": (CSV + "#REF!,,1,1s,", "bad-sheet", "A4", "#REF!"),
    "no header": ("tech,,time\na,1,1s\nb,2,1s", "bad-sheet", "B2", "no header"),
    "sorted with its header": (AXE + HEADER + SAW, "bad-sheet", "A1", "above the headers"),
    "two tables": (CSV + "\nunit,title\npike,Pike", "bad-sheet", "A5", "second table"),
    "a total": (CSV + "Total,,1240,26:06:23,", "bad-sheet", "A4", "total"),
    "unknown column": ("tech,time,titel\na,1s,x\nb,1s,y", "unknown-field", "C1", "`titel`"),
    "unknown kind": ("Title\nteck,time\na,1s", "unknown-block", "A2", "`teck`"),
    "nothing": ("\n,,\n", "bad-sheet", None, "empty"),
    "legacy encoding": ("tech,title\na,Café".encode("cp1252"), "bad-encoding", None, "legacy encoding"),
    "unmarked UTF-16": (CSV.encode("utf-16-le"), "bad-encoding", None, "UTF-16"),
    "a NUL": (CSV + "\0", "bad-encoding", None, "NUL"),
}


@pytest.mark.parametrize("how", SAVED)
def test_any_editor_gives_the_same_tables(how):
    assert_as_clean({"a.play": SAVED[how](CLEAN)})
    assert_as_clean(using("t.csv", SAVED[how](CSV)))


@pytest.mark.parametrize("how", TYPED)
def test_any_typing_gives_the_same_tables(how):
    assert_as_clean({"a.play": TYPED[how].encode()})


@pytest.mark.parametrize("how", EXPORTED)
def test_any_export_gives_the_same_tables(how):
    assert_as_clean(using("t.CSV", EXPORTED[how]))


def test_a_tsv_file():
    assert_as_clean(using("t.tsv", SEMICOLONS.replace(";", "\t").replace("2,5", "2.5")))


@pytest.mark.parametrize("what", REFUSED)
def test_what_could_be_misread_is_named(what):
    data, code, cell, words = REFUSED[what]
    error = the_error(using("t.csv", data))
    assert (error.code, error.span.cell) == (code, cell)
    assert words in error.message


def test_a_point_in_a_formula_is_decimal_in_any_country():
    sheet = "tech;time;production\nsaw;8s * 1.125;2,5%"
    assert compiled(using("t.csv", sheet)) == compiled(using("t.csv", "tech,time,production\nsaw,9s,2.5%"))


def test_one_setting_of_the_spreadsheet_does_not_flood_the_report():
    sheet = "tech,time\n" + "".join(f't{number},"1,{number}s"\n' for number in range(100, 150))
    assert len(checked(using("t.csv", sheet)).errors) == 5


def test_lists_flags_and_quotes_in_cells():
    def case(sheet):
        source = fair_case().replace("suspect cook {", 'suspect cook {\nuse "t.csv"')
        return compiled(
            {"a.play": source, "t.csv": f"Topic;Category;Keywords;Needs quality\n{sheet}".encode()}
        )

    clean = case("x;motive;one two, three;yes")
    assert case('x;Motive;"one two", "three";TRUE') == clean
    assert case('x;motive;"one two\nthree";Yes') == clean
    assert case('x;motive;"""one two"", “three”";1') == clean
    assert case("x;motive;one two, three;FALSE") != clean


def test_numbered_ids_as_exports_write_them():
    def levels(*ids):
        source = 'economy e {\nresources: wood\nbuilding b { use "t.csv" }\n}'
        return compiled({"a.play": source, "t.csv": "level;time\n" + "".join(f"{id};1s\n" for id in ids)})

    assert levels("1.0", "2,00", "３", "4.00E+00") == levels(1, 2, 3, 4)


def test_a_sheet_of_host_data_is_taken_as_it_stands():
    source = 'economy e {\nresources: wood\nmeta { use "t.csv" }\n}'
    [economy] = compiled({"a.play": source, "t.csv": "icon,level\nunit,2\n"})
    assert economy.meta == {"icon": {"unit": {"level": 2}}}


def test_a_flawed_row_raises_no_finding_about_the_rows_before_it():
    source = """
        economy e {
          resources: wood
          building hall { use "t.csv" }
        }
        castle c {
          economy: e
          start.stock: 50 wood
          targets: hall 2
        }"""
    error = the_error({"a.play": source, "t.csv": "level,cost.wood,time\n1,,\n2,5,1s\n3,#REF!,1s"})
    assert error.span.cell == "B4"

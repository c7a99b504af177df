"""The four formats of `check`."""

import json

import jsonschema
import pytest
from openpyxl import Workbook

from tests.compiling import fair_case, playproof, write_files
from tests.shared import SHARED, needs_shared

TYPO = fair_case().replace("  location study {}", '  location study "서재 📚" { requires: kye }')
LINE = TYPO[: TYPO.index("kye")].count("\n") + 1


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(text, format, name="case.play"):
        write_files(tmp_path, {name: text})
        return playproof("check", name, "--format", format)

    return check


def test_text_underlines_the_place_past_wide_characters(run):
    ran = run(TYPO, "text")
    assert ran.status == 1
    assert ran.out.splitlines()[1:5] == [
        f"  --> case.play:{LINE}:37",
        "   |",
        f'{LINE} |   location study "서재 📚" {{ requires: kye }}',
        f"   | {' ' * 39}^^^ did you mean `key`?",
    ]
    assert ran.out.endswith("Checked 1 case: 1 error.\n")


def test_json_counts_from_one_in_code_points(run):
    (found,) = json.loads(run(TYPO, "json").out)["diagnostics"]
    wanted = {
        "code": "unknown-reference",
        "severity": "error",
        "file": "case.play",
        "line": LINE,
        "column": 37,
    }
    assert found.items() >= wanted.items()
    assert (found["fix"]["replacement"], found["end_column"]) == ("key", 40)


def test_machine_formats_are_whole_without_findings(run):
    assert json.loads(run(fair_case(), "json").out)["diagnostics"] == []
    assert json.loads(run(fair_case(), "sarif").out)["runs"][0]["results"] == []
    assert run(fair_case(), "github").out == ""


def test_sarif_names_the_rule_and_the_region(run):
    (log,) = json.loads(run(TYPO, "sarif", "my case.play").out)["runs"]
    (result,) = log["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (
        log["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "unknown-reference"
    )
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("my%20case.play", LINE)


@needs_shared
def test_sarif_fits_the_oasis_schema(run):
    schema = json.loads((SHARED / "formats" / "sarif-schema-2.1.0.json").read_bytes())
    log = json.loads(run(TYPO + fair_case(), "sarif").out)
    assert any(result["relatedLocations"] for result in log["runs"][0]["results"])
    jsonschema.validate(log, schema)


def test_designers_text_cannot_start_an_annotation_of_its_own(run):
    hostile = fair_case().replace("culprit: cook", 'culprit: "50%\\n::error::x"')
    (line,) = run(hostile, "github", "a,b.play").out.splitlines()
    assert line.startswith("::error file=a%2Cb.play,line=2,")
    assert "50%25" in line


def test_designers_text_cannot_steer_the_terminal(run):
    shown = run(fair_case().replace("culprit: cook", 'culprit: "\x1b[2J\u202e"'), "text")
    assert shown.status == 1
    assert not {"\x1b", "\u202e"} & set(shown.out)


def test_sarif_doubles_braces_and_explains_every_rule(run):
    rule = 'rule no_mud {\n each: evidence\n require: id != "mud"\n message: "no {mud}"\n}\n'
    (log,) = json.loads(run(rule + fair_case() + "}", "sarif").out)["runs"]
    messages = " ".join(result["message"]["text"] for result in log["results"])
    assert "`}}`" in messages and not {"{", "}"} & set(messages.replace("{{", "").replace("}}", ""))
    rules = log["tool"]["driver"]["rules"]
    assert "no_mud" in [rule["id"] for rule in rules]
    assert all(rule["help"]["text"] and rule["fullDescription"]["text"] for rule in rules)


@pytest.mark.parametrize("format", ["sarif", "github"])
def test_a_finding_in_a_workbook_names_its_sheet_and_cell(run, format):
    book = Workbook()
    book.active.title = "Clues"
    for row in (["evidence", "at"], ["soot", "atic"]):
        book.active.append(row)
    book.save("more.xlsx")
    ran = run(fair_case().replace("deal: fair", 'deal: fair\n  use "more.xlsx"'), format)
    assert "cell Clues!B2: there is no location called `atic`" in ran.out

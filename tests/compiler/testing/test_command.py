"""`playproof test`: its reports and its exit status."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.compiling import playproof
from tests.shared import SHARED, needs_shared
from tests.starters import starter

TESTS = """use "case.play"
test right { on: starter
  | step | do    | expect  |
  | 1    | start | ap == 3 |
}
test "wrong <&>" { on: starter
  | step | do   | suspect | message  | expect            |
  | 1    | view |         |          |                   |
  | 2    | ask  | heir    | a\x1b[2J | ok and ap == 1000 |
}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("case.play").write_text(starter("case"), encoding="utf-8")
    Path("tests.play").write_text(TESTS, encoding="utf-8")


def test_a_failure_shows_its_place_step_expected_and_actual():
    ran = playproof("test", ".")
    assert ran.status == 1
    for part in ("tests.play:9:44", "step 2:", "expected: ap == 1000", "ap is 3", "1 passed, 1 failed"):
        assert part in ran.out
    assert "\x1b" not in ran.out


def test_junit_is_well_formed_and_counts_alike():
    ran = playproof("test", ".", "--junit", "out/report.xml", "--format", "junit")
    for suites in (ElementTree.parse("out/report.xml").getroot(), ElementTree.fromstring(ran.out)):
        assert (suites.get("tests"), suites.get("failures"), suites.get("errors")) == ("2", "1", "0")
        (failed,) = suites.findall("testsuite/testcase[failure]")
        assert (failed.get("name"), failed.get("file")) == ("wrong <&>", "tests.play")
        assert failed[0].get("message") == "step 2: expected ap == 1000, but ap is 3"


def test_json_and_annotations_give_the_place():
    found = json.loads(playproof("test", ".", "--format", "json").out)
    assert [(test["passed"], test["line"]) for test in found["tests"]] == [(True, 2), (False, 9)]
    assert "\n::error file=tests.play,line=9," in playproof("test", ".", "--format", "github").out


def test_errors_in_the_content_fail_the_run_and_reach_the_report():
    Path("case.play").write_text(starter("case", "culprit: partner", "culprit: nobody"), encoding="utf-8")
    ran = playproof("test", ".", "--junit", "report.xml")
    assert (ran.status, "unknown-reference" in ran.err) == (1, True)
    assert ElementTree.parse("report.xml").find("testsuite/testcase/error").get("type") == "unknown-reference"


def test_id_picks_tests_and_running_none_is_no_pass():
    assert playproof("test", ".", "--id", "right").status == 0
    assert playproof("test", ".", "--id", "starter").status == 1
    assert playproof("test", ".", "--id", "rihgt").status == 2
    assert playproof("test", "case.play").status == 2


def test_a_test_that_two_entries_use_runs_once():
    for name in ("a.play", "b.play"):
        Path(name).write_text('use "tests.play"\n')
    assert "Ran 2 tests" in playproof("test", ".").out


def test_the_report_never_replaces_content():
    assert playproof("test", ".", "--junit", "case.play").status == 2
    assert Path("case.play").read_text(encoding="utf-8") == starter("case")


@pytest.mark.parametrize(("band", "status"), [("0%..100%", 0), ("100%..100%", 1)])
def test_a_match_is_held_to_its_band(band, status):
    Path("match.play").write_text(
        f"match m {{\n trapper.speed: 8m/s\n balance {{ seeker_wins: {band}\n matches: 12 }}\n}}"
    )
    ran = playproof("test", "match.play", "--workers", "1")
    assert (ran.status, "balance on m" in ran.out) == (status, True)
    assert ("at:       match.play:3:2" in ran.out) == bool(status)


@needs_shared
def test_the_example_passes_and_fails_where_it_should():
    for name in ("house_rules.play", "skerry_point.play"):
        shutil.copy(SHARED / "examples" / name, name)
    assert playproof("check", "--strict", "house_rules.play").status == 0
    assert playproof("test", "house_rules.play").status == 0
    rules, case = Path("house_rules.play"), Path("skerry_point.play")
    rules.write_bytes(rules.read_bytes().replace(b"ap == 2", b"ap == 5"))
    ran = playproof("test", "house_rules.play")
    assert (ran.status, "house_rules.play:20:" in ran.out, "ap is 2" in ran.out) == (1, True, True)
    case.write_bytes(case.read_bytes().replace(b"critical   | ines", b"critical   |     ", 1))
    assert "A critical clue should implicate a suspect." in playproof("check", "house_rules.play").out

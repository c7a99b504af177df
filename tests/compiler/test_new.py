"""`playproof new`."""

from collections import Counter
from pathlib import Path

import pytest

from playproof import load
from playproof_runtime.games import PLAYED_KINDS
from tests.compiling import playproof


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("kind", PLAYED_KINDS)
def test_starters_are_clean_formatted_and_tested_side_by_side(kind):
    for name in ([], ["7 어둠-숲"]):
        assert playproof("new", kind, *name).status == 0
    for command in (["check", "--strict"], ["fmt", "--check"], ["test"]):
        ran = playproof(*command, ".")
        assert ran.status == 0, ran


def test_a_case_has_the_standard_skeleton_spread_over_its_locations():
    playproof("new", "case")
    case = load("my_case.play").pick()
    assert Counter(item.importance for item in case.evidence) == {3: 3, 2: 5, 1: 2}
    held = Counter(place for item in case.evidence for place in item.at)
    assert all(2 <= held[location.id] <= 4 for location in case.locations)


@pytest.mark.parametrize(
    ("arguments", "file", "id"),
    [
        (["cases/old-mill.play"], "cases/old-mill.play", "old_mill"),
        (["mill", "-o", "cases/"], "cases/mill.play", "mill"),
        (["-o", "mill.play"], "mill.play", "mill"),
        (["."], "my_case.play", "my_case"),
        (["and"], "and.play", "and"),
        (["%%"], "%%.play", "my_case"),
    ],
)
def test_the_name_gives_the_file_and_the_id(arguments, file, id):
    assert playproof("new", "case", *arguments).status == 0
    assert load(file).pick().id == id


def test_nothing_is_overwritten():
    Path("mine.play").write_text("# Mine.")
    assert playproof("new", "case", "mine").status == 2
    assert "case mine " in playproof("new", "case", "mine", "-o", "-").out
    assert [path.read_text() for path in Path().iterdir()] == ["# Mine."]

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


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("timer: 4min", "timer: 90s"),
        ("timer: 4min", "timer: 10min"),
        ("30Hz", "60Hz"),
        ("| scan ", "# scan "),
    ],
)
def test_the_test_of_a_match_survives_ordinary_edits(old, new):
    text = playproof("new", "match", "-o", "-").out
    assert old in text
    Path("edited.play").write_text(text.replace(old, new), encoding="utf-8")
    assert playproof("test", "edited.play").out.endswith("1 passed.\n")


@pytest.mark.parametrize(
    ("command", "kind", "suited"),
    [("prove", "match", "simulate"), ("simulate", "castle", "solve"), ("solve", "case", "prove")],
)
def test_a_command_for_another_game_names_the_right_one(command, kind, suited):
    playproof("new", kind, "mine")
    for options in ([], ["--id", "mine"]):
        ran = playproof(command, "mine.play", *options)
        assert ran.status == 2 and ran.err.endswith(f"; for a {kind}, try `playproof {suited}`\n")


@pytest.mark.parametrize("file", ["mine.es.po", "spanish.csv"])
def test_a_translation_that_is_missing_names_the_command_that_creates_it(file):
    text = playproof("new", "case", "-o", "-").out
    lines = f'language: en\n translation es {{ use "{file}" }}\n culprit:'
    Path("mine.play").write_text(text.replace("culprit:", lines, 1), encoding="utf-8")
    assert "`playproof translate mine.play --language es` creates it" in playproof("check", "mine.play").out
    playproof("translate", "mine.play", "--language", "es")
    assert Path(file).exists()

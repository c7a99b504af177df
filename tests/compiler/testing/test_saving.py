"""A game that is saved as a test passes, is formatted, and loses nothing that was in the file."""

import shlex
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playproof import Refused, load
from playproof.testing.running import first_failure
from playproof.testing.saving import check_destination, save_test
from playproof.testing.writing import written_test
from tests.compiling import checked, compiled, playproof
from tests.starters import starter

GAMES = {
    "case": [
        {"do": "search", "location": "office", "depth": "quick"},
        {"do": "search", "location": "a typo", "depth": "quick"},
        {"do": "ask", "suspect": "heir", "message": "why inherit?", "response": "", "quality": 1 / 3},
        {"do": "ask", "suspect": "cook", "message": "none", "quality": None},
        {"do": "search", "location": "kitchen", "depth": "exhaustive"},
        {"do": "accuse", "suspect": "partner"},
    ],
    "match": [
        {
            "do": "step",
            "ticks": 40,
            "seeker": {"move": "west", "light": True},
            "trapper": {"ability": "trap"},
        },
        {"do": "advance", "seeker": {}, "trapper": {"move": "north", "target": None}},
    ],
    "castle": [
        {"do": "train", "unit": "forager"},
        {"do": "train", "id": "forager"},
        {"do": "wait", "seconds": 900},
    ],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("content").mkdir()


def saved(kind, destination, content="content/game.play"):
    tables = load(content)
    messages = [{"do": "start", "seed": 5}, *GAMES[kind]]
    return save_test(Path(destination), tables, tables.pick("starter"), messages, content=[Path(content)])


def write(kind):
    Path("content/game.play").write_text(starter(kind), encoding="utf-8")


@pytest.mark.parametrize(
    "destination", ["content/t.play", "content/game.play", "t.play", "else where/t.play"]
)
@pytest.mark.parametrize("kind", GAMES)
def test_it_passes_by_the_command_that_is_suggested(folder, kind, destination):
    write(kind)
    saved(kind, destination)
    command = saved(kind, destination).partition("playproof ")[2]
    ran = playproof(*shlex.split(command))
    assert (ran.status, "Ran 2 tests" in ran.out) == (0, True), ran
    assert playproof("fmt", "--check", destination).status == 0
    assert Path(destination).read_text(encoding="utf-8").count('\nuse "') <= 1


def test_it_notices_a_later_edit(folder):
    write("case")
    saved("case", "t.play")
    Path("content/game.play").write_text(starter("case", "initial: 3", "initial: 4"), encoding="utf-8")
    assert "expected: ap == 3" in playproof("test", "t.play").out


def test_it_uses_the_file_that_declares_the_game(folder):
    write("case")
    Path("content/all.play").write_text('use "game.play"\n')
    saved("case", "content/t.play", content="content")
    assert Path("content/t.play").read_text(encoding="utf-8").startswith('use "game.play"\n')


def test_the_file_keeps_its_text_and_encoding(folder):
    write("case")
    before = "\ufeff# 메모\r\n".encode("utf-16-le")
    Path("t.play").write_bytes(before)
    saved("case", "t.play")
    assert Path("t.play").read_bytes().startswith(before)
    assert playproof("test", "t.play").status == 0


def test_from_compiled_tables_it_asks_for_the_source(folder):
    write("case")
    playproof("compile", "content", "-o", "tables.json")
    assert "Add a `use` line" in saved("case", "t.play", content="tables.json")


@pytest.mark.parametrize("name", ["notes.txt", "content/game.play/t.play", "folder.play"])
def test_a_bad_destination_is_refused_beforehand(folder, name):
    write("case")
    Path("folder.play").mkdir()
    with pytest.raises(Refused):
        check_destination(Path(name))


@cache
def case_tables():
    return compiled(starter("case"))


@settings(max_examples=25)
@given(
    st.lists(
        st.text('|\\"#,{}\n\r\t “”｜어디0a-\u00a0\u0301\x00\u2028') | st.sampled_from(["none", "the letter"]),
        max_size=4,
    )
)
def test_any_question_survives_being_written(questions):
    tables = case_tables()
    messages = [{"do": "ask", "suspect": "heir", "message": question} for question in questions]
    result = checked(starter("case") + written_test("t", tables, tables.pick(), messages))
    assert not result.diagnostics
    assert first_failure(result.tables, result.scripts[0]) is None
    assert len(result.scripts[0].steps) == max(len(questions), 1)

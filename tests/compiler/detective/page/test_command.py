"""`play --html`, and games that come back, without a browser."""

import json
import re
import shutil
from base64 import b64decode
from dataclasses import replace

import pytest

from playproof.detective.page import rendering, transcripts
from playproof.detective.proof import fair_deals
from playproof_runtime.detective import Case, Investigation
from playproof_runtime.errors import Refused
from tests.compiler.detective.page.player import BROADCAST, CASES, KESTREL, page_of
from tests.compiling import compiled, fair_case, playproof, write_files

QUESTION = {"do": "ask", "suspect": "ada", "message": "And the comet?", "language": None, "quality": 1}


def embedded(page):
    return json.loads(b64decode(re.search(r'id="embedded">([^<]*)<', page)[1]))


@pytest.fixture(scope="module")
def case():
    return compiled(KESTREL.read_text("utf-8")).get(Case)


@pytest.fixture
def folder(tmp_path, case):
    """With the case, and a game of one question."""
    game = Investigation.start(case, 5)
    game.ask("ada", QUESTION["message"], quality=1)
    shutil.copy(KESTREL, tmp_path / "case.play")
    return write_files(tmp_path, {"game.json": json.dumps({**game.save(), "transcript": [QUESTION]})})


def test_the_writer_is_warned_and_the_file_shows_no_spoiler(tmp_path):
    ran = playproof("play", KESTREL, "--html", tmp_path / "case.html")
    assert ran.status == 0 and "holds the solution" in ran.err
    page = (tmp_path / "case.html").read_text("utf-8")
    assert "default-src 'none'" in page and "unsafe-inline" not in page and "Dev" not in page
    assert playproof("play", KESTREL, "--html", "-").out == page


def test_it_holds_only_the_chosen_case_and_no_meta(tmp_path):
    noted = fair_case("first").replace("location study {}", 'location study { meta.note: "private" }')
    assert "private" in noted
    write_files(tmp_path, {"cases.play": noted + fair_case("second")})
    page = page_of(tmp_path / "cases.play", tmp_path / "case.html", "--id", "first")
    tables = embedded(page.read_text("utf-8"))["tables"]["tables"]
    assert [row["id"] for row in tables["case"]] == ["first"] and "private" not in json.dumps(tables)


def test_the_language_that_it_opens_in_can_be_chosen(tmp_path):
    page = page_of(BROADCAST, tmp_path / "case.html", "--language", "en-GB").read_text("utf-8")
    assert embedded(page)["language"] == "en" and '<html lang="en">' in page


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["case.play", "--html", "case.play"], "is source"),
        (["case.play", "--html", "."], "it is a folder"),
        (["case.play", "--html", "a.html", "--resume", "game.json"], "--resume does not apply to a web page"),
        (["case.play", "--html", "a.html", "--language", "fr"], "has no language `fr`"),
        (
            [CASES.parent / "matches", "--id", "lantern_fen", "--html", "a.html"],
            "--html does not apply to a match",
        ),
        (["case.play", "--save", "game.json"], "holds a player's questions and notes"),
    ],
)
def test_a_refusal_writes_nothing(folder, monkeypatch, arguments, error):
    monkeypatch.chdir(folder)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ran = playproof("play", *arguments)
    assert ran.status != 0 and error in ran.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_tight_case_in_old_tables_gets_its_fair_deals_or_is_refused(monkeypatch):
    source = """
        case tight {
          culprit: ann
          deal: fair
          ap.initial: 2
          ap.emergency: 0
          suspect ann {}
          suspect bob {}
          location hall {}
          evidence knife { at: hall
            importance: critical
            clears: bob }
        }"""
    old = replace(compiled(source).get(Case), fair_deals=None)
    assert "fair_deals" in embedded(rendering.render_page(old, 0))["tables"]["tables"]["case"][0]
    monkeypatch.setattr(fair_deals, "MAX_TESTS", 0)
    with pytest.raises(Refused, match="give the case more AP"):
        rendering.render_page(old, 0)


def test_an_unfinished_game_goes_on_in_the_terminal_and_into_the_test(folder):
    options = ("--resume", folder / "game.json", "--save-test", folder / "tests.play")
    assert playproof("play", folder / "case.play", *options, stdin="accuse ben").status == 0
    test = (folder / "tests.play").read_text("utf-8")
    assert "seed: 5" in test and "topics == [comet]" in test and "outcome == wrong" in test
    assert playproof("test", folder / "tests.play", "--workers", 1).status == 0


@pytest.mark.parametrize(
    ("transcript", "error"),
    [
        ([{**QUESTION, "message": "Nice weather."}], "leads to another game"),
        ([{**QUESTION, "suspect": "nobody"}], "move 1 is refused"),
        ([{**QUESTION, "language": 7}], "language"),
        ([{"do": "view"}], "move 1 of the transcript is none of"),
        ([{**QUESTION, "message": "comet " * 4000}], "longer than 20,000 characters"),
        ([QUESTION] * 2001, "2,000 moves at most"),
        ("text", "the transcript"),
    ],
)
def test_a_transcript_must_lead_to_its_save(folder, case, transcript, error):
    save = json.loads((folder / "game.json").read_text("utf-8"))
    with pytest.raises(Refused, match=error):
        transcripts.replayed(case, {**save, "transcript": transcript})

"""A case's verdict, and its timeline."""

import re

import pytest

from tests.compiler.report.test_page import Page, reported
from tests.compiling import fair_case, playproof
from tests.shared import ROOT

KESTREL = ROOT / "cases" / "detective" / "kestrel_ridge.play"


def words_of(source, folder):
    playproof("report", source, "-o", folder / "report.html")
    return " ".join(Page(folder / "report.html").text.split())


def test_a_case_that_one_style_never_solves_is_amber(tmp_path):
    text = words_of(ROOT / "gallery" / "talked_out.play", tmp_path)
    assert re.search(r"Warning Every game .* talkative players never solved it", text)
    assert "the cheapest win with seed 0" in text


@pytest.mark.parametrize(("wanted", "word"), [("1%", "Passes"), ("99.9999%", "Warning")])
def test_the_policy_says_which_win_chance_is_good(tmp_path, wanted, word):
    case = fair_case().replace(
        "deal: fair",
        "rolls: each_search\ndeal: raw\nchances.critical: 30% quick, 70% thorough, 95% exhaustive",
    )
    _, page = reported(tmp_path, f"{case}policy {{ win_chance: {wanted}\nseverity.low-win-chance: off }}")
    assert re.fullmatch(f"{word} The best play wins .* the policy asks for {wanted}.", page.verdicts[1])


def test_the_timeline_sets_claims_against_the_truth(visit, tmp_path):
    text = words_of(KESTREL, tmp_path)
    assert "Ben Sato could not get there before 22:21" in text
    page = visit(tmp_path / "report.html")
    dev = page.locator(".person", has=page.locator("h4", has_text="Dev Rao"))
    assert "caught by “The reading lamp's timer”" in dev.locator(".claim.red").inner_text()
    truth, lie = (dev.locator(f".claim.{colour} .stay").bounding_box() for colour in ("green", "red"))
    # The lie is from 22:00 to 23:00, and the truth from 22:12 to 22:16.
    minute = lie["width"] / 61
    assert ((truth["x"] - lie["x"]) / minute, truth["width"] / minute) == pytest.approx((12, 5), abs=0.1)
    assert page.locator(".person h4 .badge").all_inner_texts() == ["ruled out"] * 3 + ["the culprit"]


def test_a_broken_alibi_tells_how_it_could_have_been_done(tmp_path):
    text = words_of(ROOT / "gallery" / "broken_alibi.play", tmp_path).partition("Who was where, and")[2]
    assert "The porter not ruled out" in text
    assert "The porter could have done it at the vault at 21:09" in text


def test_an_impossible_timeline_marks_the_facts_that_clash(tmp_path):
    text = words_of(ROOT / "gallery" / "impossible_timeline.play", tmp_path)
    assert "The nurse was at the ward from 23:30 to 00:02. clashes" in text
    assert "23:45 to 00:30. clashes" not in text


def test_compiled_tables_say_why_they_have_no_timeline(tmp_path):
    playproof("compile", KESTREL, "-o", tmp_path / "tables.json")
    text = words_of(tmp_path / "tables.json", tmp_path)
    assert "Compiled tables do not hold a case’s truth" in text
    assert "So Ada Okoro cannot be the culprit." in text

"""A case's verdict, and its timeline."""

import pickle
import re
from fractions import Fraction

import pytest

from playproof.build.loading import load_any
from playproof.detective.game import GAME
from playproof.detective.proof.proving import prove
from playproof.detective.report import source_of
from playproof.detective.report.verdict import verdict
from playproof_runtime.tables import Tables
from tests.compiler.report.reading import Page, reported
from tests.compiling import checked, fair_case, playproof
from tests.shared import ROOT

KESTREL = ROOT / "cases" / "detective" / "kestrel_ridge.play"


def words_of(source, folder):
    playproof("report", source, "-o", folder / "report.html")
    return Page(folder / "report.html").words


@pytest.fixture(scope="module")
def kestrel(tmp_path_factory):
    path = tmp_path_factory.mktemp("kestrel") / "report.html"
    playproof("report", KESTREL, "-o", path)
    return path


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


def test_a_bonus_that_may_block_the_emergency_leaves_a_fair_deal_undecided(tmp_path):
    case = """case b { culprit: ann
      deal: fair
      keywords_in: message
      ap.initial: 0
      ap.cost: 2
      ap.emergency_when: empty
      suspect ann { topic t { keywords: "why"
        reward: 0 } }
      bonus curious { when: message contains "why" }
      location hall {}
      evidence x { at: hall
        importance: critical
        implicates: ann
        requires: ann.t } }"""
    proof = prove(Tables(checked(case).lowered))
    part = verdict(proof, wanted=Fraction(0))
    assert (part.word, part.verdict.partition(":")[0]) == ("Undecided", "0% to 95% of raw deals can be won")


def test_the_timeline_sets_claims_against_the_truth(visit, kestrel):
    page = visit(kestrel)
    assert page.locator(".whereabouts > b").first.inner_text() == "The crime Dome"
    dev = page.locator(".whereabouts", has_text="Dev Rao")
    assert [" ".join(row.split()) for row in dev.locator(".stay").all_inner_texts()] == [
        "Truth Dome 22:12–22:16",
        "Evidence not at Library 22:11–22:17",
        "Lie Library 22:00–23:00",
    ]
    truth, lie = (dev.locator(f".stay.{colour} .bar").bounding_box() for colour in ("green", "red"))
    minute = lie["width"] / 61
    assert ((truth["x"] - lie["x"]) / minute, truth["width"] / minute) == pytest.approx((12, 5), abs=0.1)
    assert page.locator(".person h4 .badge").all_inner_texts() == ["ruled out"] * 3 + ["the culprit"]


def test_reasons_lies_odds_and_walkthroughs_use_titles(kestrel):
    text = Page(kestrel).words
    assert "Ben Sato could not get there before 22:21" in text
    assert "From Dev Rao’s answer about “alibi”; caught by “The reading lamp's timer”." in text
    assert "Cho Min did not have two good hands. From “An X-ray of Cho's wrists”." in text
    assert "To rule out Cho Min, one of: “The ladder” and “An X-ray of Cho's wrists” “The body”," in text
    assert "search “Radio room”" in text and "accuse Dev Rao" in text
    assert "radio_log" not in text and "fuel_card" not in text


def test_one_side_of_an_or_and_one_part_of_a_lie_are_not_told_as_the_whole(tmp_path):
    text = KESTREL.read_text(encoding="utf-8")
    text = text.replace("lies: dev at library", "lies: dev at dome 22:14, dev at library")
    text = text.replace("says: ben at shed 22:00..22:25", "says: ben at shed 22:01 or cho at dome 22:01")
    words = reported(tmp_path, text)[1].words
    assert "Part of a lie Dome 22:14" in words and "True claim perhaps Dome 22:01" in words
    assert (
        words.count("Ben Sato was at the Generator shed at 22:01, or Cho Min was at the Dome at 22:01.") == 2
    )


def test_a_broken_alibi_tells_how_it_could_have_been_done(tmp_path):
    above, _, text = words_of(ROOT / "gallery" / "broken_alibi.play", tmp_path).partition("Who is ruled out")
    assert "The proof needs items that rule out the porter. No way was found" in above
    assert "The porter not ruled out" in text
    assert "The porter could have done it at the vault at 21:09" in text


def test_an_impossible_timeline_marks_the_facts_that_clash(tmp_path):
    text = words_of(ROOT / "gallery" / "impossible_timeline.play", tmp_path)
    assert "The nurse was at the ward from 23:30 to 00:02. clashes" in text
    assert "23:45 to 00:30. clashes" not in text


def test_a_timeline_can_go_to_a_worker():
    analysis = load_any([KESTREL], keep_analyses=True).analyses["kestrel_ridge"]
    source = source_of(analysis.tables[0], analysis.blocks[0], analysis.policy.for_game(GAME.policy))
    assert source.timeline and pickle.loads(pickle.dumps(source)) == source


def test_compiled_tables_say_why_they_have_no_timeline(tmp_path):
    playproof("compile", KESTREL, "-o", tmp_path / "tables.json")
    text = words_of(tmp_path / "tables.json", tmp_path)
    assert "Compiled tables do not hold a case’s truth" in text
    assert "So Ada Okoro cannot be the culprit." in text

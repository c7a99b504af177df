"""The cases that ship, and the gallery of faults."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from playproof.build.building import build
from playproof.detective.proof.assessment import assess
from playproof.detective.proof.proving import prove
from playproof_runtime.detective import Case
from playproof_runtime.detective.play.gates import each
from tests.compiler.detective.writing import CASES
from tests.compiling import playproof
from tests.shared import ROOT

GALLERY = ROOT / "gallery"
IDS = ["skerry_point", "skerry_point_storm", "last_broadcast", "night_train", "kestrel_ridge", "alhambra"]
FAULTS = {
    "long_way_round": ("gate-cycle", "`clerk.code`, which requires evidence `lab_report`"),
    "rich_too_late": ("unaffordable-proof", "costs 6 AP; 11 can be earned, but too many lie behind"),
    "overflowing_purse": ("unaffordable-proof", "the cap of 4 forfeits"),
    "needle_in_a_haystack": ("rare-fair-deal", f"only {0.2**3 * 0.95**3:.1%}"),
    "broken_alibi": ("not-deducible", "the porter could have done it at the vault at 21:09"),
    "impossible_timeline": ("impossible-story", "the nurse was at the ward from 23:30 to 00:02, but"),
    "short_of_breath": ("unwinnable-deals", "29.7%"),
}


@pytest.fixture(scope="module")
def shipped():
    result = build([CASES / f"{id}.play" for id in IDS])
    assert result.diagnostics == ()
    return result.tables


@pytest.mark.parametrize("id", IDS)
def test_a_case_is_fully_written_and_no_reply_fires_another_topic(shipped, id):
    case = shipped.get(Case, id)
    assert all(row.description for row in (case, *case.suspects, *case.locations, *case.evidence))
    assert all(item.significance for item in case.evidence)
    for rules in (case.in_language(language).rules for language in case.languages or [None]):
        for fact, (name, topic, _) in rules.topics.items():
            assert topic.reply and topic.description
            others = rules.mentioned(name.suspect, topic.reply) & ~fact
            assert [str(rules.topics[other].id) for other in each(others)] == [], name


@pytest.mark.parametrize("id", IDS)
def test_a_case_can_be_solved_in_the_terminal(shipped, id):
    typed = []
    for step in prove(shipped, id, seed=3, games=0).walkthrough.line.steps:
        match step.message:
            case {"do": "ask", "suspect": suspect, "message": keywords}:
                typed.append(f"ask {suspect} Please go through this slowly: {keywords}")
            case {"do": "present", "suspect": suspect, "evidence": items}:
                typed.append(f"present {' and '.join(items)} to {suspect}")
            case {"do": "search", "location": location, "depth": depth}:
                typed.append(f"search {location} {depth}")
            case {"do": "accuse", "suspect": suspect}:
                typed.append(f"accuse {suspect}")
    assert (
        "\nSolved."
        in playproof("play", CASES / f"{id}.play", "--id", id, "--seed", 3, stdin="\n".join(typed)).out
    )


def test_the_storm_is_harder(shipped):
    calm, storm = (assess(shipped.get(Case, id)) for id in IDS[:2])
    assert storm.ap_earnable - storm.blind_cost < calm.ap_earnable - calm.blind_cost


@pytest.mark.parametrize("name", FAULTS)
def test_a_gallery_file_shows_its_one_fault(name):
    (finding,) = build([GALLERY / f"{name}.play"]).diagnostics
    assert (finding.code, FAULTS[name][1] in finding.message) == (FAULTS[name][0], True)


def test_short_of_breath_is_won_when_the_three_searches_cost_six_at_most():
    costs = {1: Fraction(4, 10), 2: Fraction(3, 10), 3: Fraction(3, 10)}
    expected = sum(prod(costs[cost] for cost in deal) for deal in product(costs, repeat=3) if sum(deal) <= 6)
    assert assess(build([GALLERY / "short_of_breath.play"]).tables.get(Case)).winnable_deals == expected


def test_talked_out_passes_check_and_only_prove_shows_its_trap():
    result = build([GALLERY / "talked_out.play"])
    assert result.diagnostics == ()
    steps = prove(result.tables, games=0).soft_lock.line.steps
    assert sum(step.forfeited for step in steps) > 0


def test_every_gallery_file_is_tested():
    assert {path.stem for path in GALLERY.glob("*.play")} == {
        *FAULTS,
        "talked_out",
        "toll_bridge",
        "playproof",
    }

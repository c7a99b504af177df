import json
from fractions import Fraction

import pytest

import playproof as api
from playproof.detective.proof.wording import condition_text, percent
from playproof_runtime import Tables
from tests.compiling import playproof
from tests.runtime.detective.builders import all_of, any_of, case, item, location, skerry_point
from tests.shared import CASES, EXAMPLES, ROOT, needs_shared

SKERRY_POINT = CASES / "detective" / "skerry_point.play"


@pytest.fixture
def stored(tmp_path):
    def store(*tables):
        (path := tmp_path / "tables.json").write_bytes(Tables(tables).to_bytes())
        return path

    return store


def proved(*arguments):
    ran = playproof("prove", *arguments, "--format", "json", "--games", 0)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)["cases"]


@pytest.mark.parametrize("name", ["skerry_point", "skerry_point_storm", "last_broadcast", "night_train"])
def test_the_walkthrough_of_each_example_runs_to_solved(name):
    path = CASES / "detective" / f"{name}.play"
    (proof,) = proved(path, "--id", name, "--seed", 5)
    ran = playproof("run", path, stdin="\n".join(map(json.dumps, proof["walkthrough"])))
    assert json.loads(ran.out.splitlines()[-1]) == {"ok": True, "outcome": "solved"}
    assert proof["warnings"] == []


@needs_shared
def test_the_reference_case_dealt_raw(tmp_path):
    source = (EXAMPLES / "skerry_point.play").read_text("utf-8").replace("deal: fair", "deal: raw")
    (tmp_path / "raw.play").write_text(source, "utf-8")
    (proof,) = proved(tmp_path / "raw.play")
    assert (proof["winnable_deals"], proof["ap_earnable"], proof["blind_cost"]) == (0.857375, 23, 12)


def test_every_case_is_proved_unless_one_is_picked(stored):
    path = stored(skerry_point("raw"), case(id="empty"))
    assert [(proof["id"], proof["winnable_deals"]) for proof in proved(path)] == [
        ("empty", 1),
        ("skerry_point", 0.857375),
    ]
    assert [proof["id"] for proof in proved(path, "--id", "empty")] == ["empty"]
    assert playproof("prove", path, "--id", "other").status == 2


def test_past_the_budget_the_json_says_so(stored):
    ran = playproof("prove", stored(skerry_point()), "--format", "json", "--states", 1)
    (proof,) = json.loads(ran.out)["cases"]
    low, high = proof["winnable_bounds"]
    assert low <= 0.857375 <= high
    assert (proof["walkthrough"], proof["soft_lock"]) == ("unknown", "unknown")
    assert "warning: case `skerry_point`" in ran.err


def test_the_text_tells_the_whole_story(stored):
    text = " ".join(playproof("prove", stored(skerry_point()), "--seed", 7, "--games", 5).out.split())
    for phrase in (
        "85.7375% of raw deals can be won (exactly 6859/8000).",
        "1 location boathouse brass_key",
        "Walkthrough for seed 7: 6 AP, the least possible",
        "-3 0 search cottage, exhaustive finds ledger, brass_key, angry_letter; opens location boathouse",
        "Soft-lock: this deal can be lost in",
        "AP to the cap",
        "5 games each",
        "solves the case for 6 action points",
    ):
        assert phrase in text


def test_a_case_that_cannot_be_won_is_explained_and_fails(stored):
    ran = playproof("prove", stored(case(location("shed", "key"), item("key", "shed"), deal="fair")))
    assert ran.status == 1
    assert "No deal can be won." in ran.out
    assert "location `shed` requires evidence `key`, which is found in location `shed`" in ran.out


def test_source_with_a_fair_play_error_is_still_explained():
    ran = playproof("prove", ROOT / "gallery" / "overflowing_purse.play", "--format", "json")
    (proof,) = json.loads(ran.out)["cases"]
    assert (ran.status, proof["winnable_deals"], proof["walkthrough"]) == (1, 0, None)
    assert "the cap of" in proof["why_not"][0]


def test_designers_text_cannot_steer_the_terminal(stored):
    assert "\x1b" not in playproof("prove", stored(case(item("a\x1b[2J", "b\x1b[2J"), id="c\x1b[2J"))).out


def test_a_walkthrough_is_saved_as_a_test_that_passes(tmp_path):
    for source in SKERRY_POINT.parent.glob("skerry_point*"):
        (tmp_path / source.name).write_bytes(source.read_bytes())
    saved = tmp_path / "wins.play"
    assert playproof("prove", tmp_path / SKERRY_POINT.name, "--games", 0, "--save-test", saved).status == 0
    assert "solved" in saved.read_text("utf-8")
    assert playproof("test", saved).status == 0


def test_no_test_is_saved_without_a_walkthrough(stored, tmp_path):
    ran = playproof(
        "prove", stored(case(item("a", "hall", (0, 0, 0)))), "--save-test", tmp_path / "wins.play"
    )
    assert (ran.status, (tmp_path / "wins.play").exists()) == (1, False)


def test_the_api_gives_the_same_proof_each_time():
    first, second = (api.prove(Tables([skerry_point()]), seed=3, games=5) for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("share", "text"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1/2", "50%"),
        ("1/3", "33.3333%"),
        ("1e-9", "under 0.0001%"),
        ("0.99999999", "over 99.9999%"),
    ],
)
def test_only_the_certain_is_shown_as_certain(share, text):
    assert percent(Fraction(share)) == text


def test_conditions_are_bracketed_only_where_needed():
    assert condition_text(all_of(any_of("a", "b"))) == "a or b"
    assert condition_text(all_of("c", any_of("a", "ann.t"), any_of("d"))) == "c and (a or ann.t) and d"

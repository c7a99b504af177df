"""`pace`, `tune` and `solve --online`, on a castle whose best play can be worked out by hand."""

import json

import pytest

import playproof as api
from playproof.castle.plans.pace import Pace
from playproof.castle.tuning.parameters import read_parameters
from tests.compiling import playproof, write_files

# 600 gold at 60 an hour: ten hours.
MINE = """
    economy valley {
      resources: gold
      constants {
        price: 600
        output: 60/h
        pits: 1
        flourish: 1s
      }
      building mine {
        produces: gold
        copies: pits
        level 1 { rate: output }
      }
      tech win {
        cost.gold: round(price)
        time: flourish - flourish
      }
    }
    castle goal {
      economy: valley
      targets: win
      PACE
    }
"""


@pytest.fixture
def mine(tmp_path):
    def written(pace=""):
        return write_files(tmp_path, {"mine.play": MINE.replace("PACE", pace)}) / "mine.play"

    return written


@pytest.mark.parametrize(
    ("finish", "bound", "standing", "words"),
    [
        (99, 50, "outside", "too fast: a plan takes 1min 39s"),
        (300, 201, "outside", "too slow: no plan takes less than 3min 21s"),
        (200, 100, "inside", "inside: "),
        (200, 99, "undecided", "likely inside, not proved"),
        (201, 200, "undecided", "likely too slow, not proved"),
    ],
)
def test_a_verdict_is_proved_only_by_the_plan_and_the_bound_together(finish, bound, standing, words):
    pace = Pace((100, 200), finish, bound)
    assert pace.standing == standing and str(pace).startswith(words)


@pytest.mark.parametrize(
    ("pace", "status", "words"),
    [("9h..11h", 0, "inside"), ("1d..2d", 1, "too fast: a plan takes 10h"), ("1h..2h", 1, "too slow")],
)
def test_test_holds_a_castle_to_its_pace(mine, pace, status, words):
    ran = playproof("test", mine(f"pace: {pace}"))
    assert ran.status == status and f"pace on goal ({words}" in ran.out


def test_an_undecided_pace_fails_only_when_strict(mine, monkeypatch):
    from playproof.castle.plans import pace

    monkeypatch.setattr(pace, "pace_of", lambda band, plan: Pace(band, plan.finish, 0))
    content = mine("pace: 9h..11h")
    assert "not proved" in (ran := playproof("test", content)).out and ran.status == 0
    assert playproof("test", content, "--strict").status == 1
    assert "would prove `pace: 0s..11h`" in ran.out


def test_a_plan_without_missions_proves_nothing_about_the_best_play(mine):
    content = mine("pace: 1h..2h")
    gift = "mission gift { time: 90min\n reward: 600 gold }\n tech win"
    content.write_text(content.read_text().replace("tech win", gift))
    assert json.loads(playproof("solve", content, "--format", "json").out)["pace"]["side"] == "inside"
    assert "pace" not in json.loads(playproof("solve", content, "--no-missions", "--format", "json").out)
    text = playproof("solve", content, "--no-missions").out
    assert "which no plan without missions can beat" in text and "too slow" not in text


def test_tune_prints_an_edit_that_gives_the_pace(mine):
    content = mine()
    ran = playproof("tune", content, "--param", "constants.output", "--target", "2d..3d", "--format", "json")
    found = json.loads(ran.out)
    assert (ran.status, found["reached"], found["changes"]["constants.output"]["from"]) == (0, True, "60/h")
    content.write_text(content.read_text() + found["edit"] + "\n")
    assert 2 * 86_400 <= api.solve(api.compile(content), "goal_tuned").finish <= 3 * 86_400


@pytest.mark.parametrize("target", ["2d..3d", "25h", "1000min..100000s"])
def test_a_tuned_variant_does_not_inherit_the_old_pace(mine, target):
    content = mine("pace: 9h..11h")
    ran = playproof("tune", content, "--param", "output", "--target", target, "--format", "json")
    content.write_text(content.read_text() + json.loads(ran.out)["edit"] + "\n")
    ran = playproof("test", content)
    assert ran.status == 0 and "pace on goal_tuned (inside" in ran.out


def test_the_ranking_says_why_a_constant_of_zero_has_no_figures(mine):
    content = mine()
    content.write_text(content.read_text().replace("flourish: 1s", "flourish: 0s"))
    assert "`constants.flourish` is 0, so it was not tried" in playproof("tune", content).out


def test_a_constant_that_must_be_whole_stays_whole(mine):
    ran = playproof("tune", mine("pace: 100min..130min"), "--param", "pits")
    assert ran.status == 0 and "constants.pits: 5  # was 1" in ran.out


def test_a_pace_beyond_the_range_is_not_reached(mine):
    ran = playproof("tune", mine(), "--param", "price=500..700", "--target", "2d")
    assert ran.status == 1 and "was not reached" in ran.out and "constants.price: 700" in ran.out


def test_with_no_param_the_constants_are_ranked(mine):
    ranked = json.loads(playproof("tune", mine(), "--format", "json").out)["constants"]
    assert [each["path"].split(".")[1] for each in ranked] == ["pits", "output", "price", "flourish"]
    assert ranked[1]["lower"] == {"value": "54/h", "finish": 40_000, "error": None}


def test_a_range_is_read_in_the_constants_own_unit():
    (parameter,) = read_parameters({"rest": "90min"}, ["constants.rest=1h..2h"])
    assert (parameter.low, parameter.high, parameter.text(75.0)) == (60, 120, "75min")


@pytest.mark.parametrize(
    ("written", "doubled"),
    [
        ("1_000", "2000"),
        ("-5%", "-10%"),
        ("10/base_rate", "20/base_rate"),
        ("10 / base_rate", "2 * (10 / base_rate)"),
        ("1h 30min", "2 * (1h 30min)"),
    ],
)
def test_a_new_value_keeps_the_rest_of_what_was_written(written, doubled):
    (parameter,) = read_parameters({"x": written}, ["x"])
    assert parameter.text(2 * parameter.figure) == doubled


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["tune", "--param", "prise", "--target", "1d"], "did you mean `constants.price`?"),
        (["tune", "--param", "price"], "has no `pace`"),
        (["tune", "--param", "price", "--target", "50%"], "--target"),
        (["tune", "--param", "output=1..2", "--target", "1d"], "written like `1/h..4/h`"),
        (["tune", "--matches", "5"], "do not apply to the castle"),
        (["solve", "--online", "noon"], "--online"),
    ],
)
def test_wrong_calls(mine, options, words):
    ran = playproof(options[0], mine(), *options[1:])
    assert (ran.status, ran.out) == (2, "") and words in ran.err


def test_online_tries_another_schedule(mine):
    """The gold is there at 18:00, and the player at 21:00."""
    visits = "08:00..08:15, 13:00, 21:00..21:15"
    plan = json.loads(playproof("solve", mine(), "--online", visits, "--format", "json").out)
    assert (plan["finish"], plan["visits"]["count"], plan["visits"]["empty"]) == (13 * 3600, 3, 2)
    assert "  21:00:00  research  win" in playproof("solve", mine(), "--online", visits).out
    assert api.solve(api.compile(mine(f"online: {visits}")), online="always").finish == 10 * 3600


@pytest.mark.parametrize(
    ("finish", "bound", "field"),
    [(9000, 1999, "pace: 33min..3h"), (40_000, 7200, "pace: 2h..12h"), (10_801, 0, "pace: 0s..3h 1min")],
)
def test_an_undecided_pace_names_a_range_that_is_proved(mine, finish, bound, field):
    assert str(Pace((7200, 10_800), finish, bound)).endswith(f"would prove `{field}`")
    low, high = api.compile(mine(field)).pick("goal").pace
    assert Pace((low, high), finish, bound).standing == "inside"


def test_solve_names_things_and_times_alike_in_the_build_order_and_the_advice(mine):
    content = mine("online: 08:00..08:10")
    edited = content.read_text().replace(
        "tech win", 'queue research "Lab" { slots: 2 }\n tech win "The crown"'
    )
    content.write_text(edited)
    text = " ".join(playproof("solve", content).out.split())
    assert "Day 2 08:00:00 Lab The crown" in text and "before The crown (from Day 1, 08:00:00)" in text
    assert "Lab (average of 2 slots) working" in text


@pytest.mark.parametrize("pace", ["", "pace: 2d..3d"])
def test_tune_says_when_the_original_can_still_fail(mine, pace):
    text = playproof("tune", mine(pace), "--param", "output", "--target", "2d..3d").out
    assert "replace each old value" in text and ("`test` can still fail on it" in text) == bool(pace)

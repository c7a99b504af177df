"""`solve` and `verify`, from the command line and from Python."""

import csv
import io
import json
import re

import jsonschema
import pytest

import playproof as api
from playproof.castle.plans.build_order import fold
from playproof.castle.wording import clock, roughly
from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.plan import replay
from playproof_runtime.protocol import Host
from tests.compiling import playproof, write_files
from tests.runtime.castle.oracles import Audit
from tests.shared import CASES

CASTLES = CASES / "castles"

# Worked out by hand: five runs of a minute pay for the hall, which takes ten minutes more.
VILLAGE = """
    economy valley {
      resources: 나무
      building hall "Great hall" {
        level 2 {
          cost: 50 나무
          time: 10min
        }
      }
      unit "=porter" { time: 1s }
      mission haul "Haul" {
        units: 1 "=porter"
        time: 1min
        reward: 5..15 나무
      }
    }
    castle village {
      economy: valley
      targets: hall 2
    }
"""


@pytest.fixture
def village(tmp_path):
    return write_files(tmp_path, {"village.play": VILLAGE}) / "village.play"


@pytest.fixture(scope="module")
def tables():
    return api.compile(CASTLES)


@pytest.mark.parametrize("id", ["first_days", "festival", "old_seat", "first_contact"])
def test_the_original_castles_have_legal_plans(tables, id):
    rules, plan = Rules.of(tables, id), api.solve(tables, id)
    assert Audit(rules).play(plan.actions) == plan.finish >= plan.lower_bound > 0
    runs = replay(rules, plan.actions).runs
    folded = [run for step in fold(runs, plan.finish) for run in step.runs]
    assert sorted(folded) == sorted(runs)
    assert (id == "festival") == any(action.id == "castle_festival" for action in plan.actions)


def test_json_from_compiled_tables_fits_its_schema_and_verifies(village, tmp_path):
    assert playproof("compile", village, "-o", tmp_path / "tables.json").status == 0
    printed = playproof("solve", tmp_path / "tables.json", "--format", "json").out
    plan = json.loads(printed)
    jsonschema.validate(plan, api.schema("castle-plan"))
    assert plan["finish"] == 901
    assert {"kind": "build", "id": "hall", "level": 2, "start": 301, "end": 901} in plan["actions"]
    assert playproof("verify", village, "-", stdin=printed).status == 0

    early = {"kind": "build", "id": "hall", "level": 2, "start": 300, "end": 900}
    bare = {"finish": 900, "actions": [*plan["actions"][:6], early]}
    refused = playproof("verify", village, "-", stdin=json.dumps(bare))
    assert refused.status == 1
    assert (
        "step 7 (build hall 2 at 300 s) is illegal: hall 2 costs 50 나무, and the stock is 40" in refused.out
    )


def test_a_save_fits_its_schema(tables):
    host = Host(tables, "first_contact")
    host.handle({"do": "start"})
    assert host.handle({"do": "build", "id": "reactor"})["ok"]
    jsonschema.validate(host.handle({"do": "save"})["save"], api.schema("castle-save"))


def test_text_folds_repeats_and_tells_where_the_time_went(village):
    lines = [re.sub(r" +", " ", line).strip() for line in playproof("solve", village).out.splitlines()]
    for line in (
        "00:00:01 mission Haul x15 15min free",
        "00:05:01 build Great hall 2 10min 50 나무",
        "1 =porter",
        "15 runs Haul earned 150 나무",
        "waiting for 나무 5min 1s 33.4% #######",
        "Finish 00:15:01 901 s",
    ):
        assert line in lines


def test_csv_has_a_row_for_each_action_and_no_formulas(village):
    rows = list(csv.DictReader(io.StringIO(playproof("solve", village, "--format", "csv").out)))
    assert (len(rows), rows[0]["id"]) == (17, "'=porter")
    assert [(row["start"], row["cost.나무"]) for row in rows if row["kind"] == "build"] == [("301", "50")]


def test_next_is_the_first_action_of_each_queue(village):
    lines = [line.split() for line in playproof("solve", village, "--next").out.splitlines()]
    assert lines[0] == ["now", "train", "=porter"]
    actions = json.loads(playproof("solve", village, "--next", "--format", "json").out)["actions"]
    assert [(action["kind"], action["start"]) for action in actions] == [
        ("train", 0),
        ("mission", 1),
        ("build", 301),
    ]


def test_a_castle_that_only_has_to_wait_is_not_called_finished(tmp_path):
    source = VILLAGE.replace("targets: hall 2", "start.running: hall 2 4min\n      targets: hall 2")
    waiting = write_files(tmp_path, {"village.play": source}) / "village.play"
    assert playproof("solve", waiting, "--next").out.startswith("There is nothing to start: wait 00:04:00")
    assert "Build order" not in playproof("solve", waiting).out


def test_optimize_reports_progress_apart_from_a_plan_that_verifies():
    outpost = CASTLES / "outpost.play"
    ran = playproof("solve", outpost, "--optimize", "--effort", "2000", "--workers", "1", "--format", "json")
    plan = json.loads(ran.out)
    assert plan["lower_bound"] <= plan["finish"] <= plan["plain_finish"]
    assert "plans tried" in ran.err
    assert playproof("verify", outpost, "-", stdin=ran.out).status == 0


def test_the_planners_settings_change_the_plan(tables):
    usual = api.solve(tables, "first_contact")
    arguments = "solve", CASTLES / "outpost.play", "--format", "json"
    hurried = json.loads(playproof(*arguments, "--horizon", "1min").out)
    assert hurried["finish"] == api.solve(tables, "first_contact", horizon=60).finish > usual.finish
    assert (
        api.solve(tables, "first_days", train_weight=500).actions != api.solve(tables, "first_days").actions
    )


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--no-missions"], 1, "without missions: hall 2 costs 50 나무"),
        (["--id", "town"], 2, "no castle called `town`"),
        (["--horizon", "soon"], 2, "takes a duration"),
        (["--train-weight", "nan"], 2, "must be from 0 to"),
        (["--effort", "5"], 2, "needs --optimize"),
    ],
)
def test_refusals_name_their_cause_and_print_no_plan(village, options, status, words):
    ran = playproof("solve", village, *options)
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err


@pytest.mark.parametrize(
    ("seconds", "exact", "rough"),
    [
        (0, "00:00:00", "0s"),
        (750, "00:12:30", "12min 30s"),
        (86_459, "1d 00:00:59", "1d"),
        (93_600, "1d 02:00:00", "1d 2h"),
    ],
)
def test_times(seconds, exact, rough):
    assert (clock(seconds), roughly(seconds)) == (exact, rough)

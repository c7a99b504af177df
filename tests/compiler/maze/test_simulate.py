"""`simulate`: its sums, its response to edits, and its sameness wherever it runs."""

import json
import socket
import sys
from itertools import islice
from typing import get_args

import pytest

from playproof.cli.maze import choices
from playproof.maze.balance import Players, Shift, WinRate, pools, simulate
from playproof.maze.balance.contest import Batch, Contest
from playproof_runtime.errors import Refused
from playproof_runtime.maze import bots
from playproof_runtime.maze.play.series import ROTATIONS
from playproof_runtime.maze.play.tables import Generator
from playproof_runtime.maze.play.variants import with_value, without
from tests.compiler.maze.matches import HOPELESS, on_disk, small
from tests.compiling import playproof

EVERYTHING = ("--matches", 7, "--series", 2, "--latency", "100ms", "--loss", "5%", "--format", "json")


@pytest.mark.parametrize(
    ("wins", "matches", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilson_intervals_match_known_figures(wins, matches, interval):
    assert WinRate(wins, matches).interval == pytest.approx(interval, abs=5e-5)


def test_a_shift_is_judged_by_the_matches_that_changed():
    assert Shift(WinRate(200, 400), gained=12, lost=0).is_clear
    assert not Shift(WinRate(200, 400), gained=72, lost=60).is_clear


def test_the_options_spell_what_the_code_knows():
    assert list(choices.Skill) == list(bots.SKILLS)
    assert (tuple(choices.SeekerStyle), tuple(choices.TrapperStyle)) == (
        bots.SEEKER_STYLES,
        bots.TRAPPER_STYLES,
    )
    assert (tuple(choices.Rotation), tuple(choices.Generator)) == (ROTATIONS, get_args(Generator))


def test_json_holds_the_contract_and_adds_up(tmp_path):
    ran = playproof("simulate", on_disk(tmp_path), "--matches", 30, "--workers", 1, "--format", "json")
    found = json.loads(ran.out)
    assert (ran.status, found["matches"], list(found["outcomes"])) == (0, 30, ["exit", "capture", "timer"])
    assert (sum(found["outcomes"].values()), found["seeker_wins"]) == (30, found["outcomes"]["exit"] / 30)
    assert found["interval"][0] < found["seeker_wins"] < found["interval"][1]
    assert [row["matches"] for row in found["matchups"]] == [5] * 6
    assert 30 < found["ticks"] <= 30 * 1800
    assert "30/30 matches" in ran.err


def test_text_has_every_part(tmp_path):
    path = on_disk(tmp_path, "comeback.seeker.stamina: +25%")
    options = "--matches 2 --abilities --series 2 --jitter 20ms --seeker-style rush --trapper-skill novice"
    out = playproof("simulate", path, "--workers", 1, *options.split()).out
    for words in (
        "novice Trapper",
        "against ambush",
        "trapper.decoy",
        "Corrections",
        "With the buff",
        "not people",
    ):
        assert words in out
    assert "stealth" not in out


def test_each_skill_goes_to_its_own_role():
    def wins(*skills):
        return simulate(small("maze.route: 44m..56m"), matches=60, players=Players(*skills)).seeker_wins

    assert wins("expert", "novice") > wins("novice", "expert") + 0.1


def test_an_ability_is_worth_the_win_rate_without_it():
    yard = small("trapper.decoy.enabled: no")
    found = simulate(yard, matches=8, abilities=True)
    assert "decoy" not in found.worth
    for name in ("flashlight", "sprint", "trap"):
        alone = simulate(without(yard, name), matches=8)
        assert found.worth[name].without == alone.rate
        assert found.worth[name].change == pytest.approx(found.seeker_wins - alone.seeker_wins)


def test_the_comeback_buff_shortens_losing_streaks():
    buffs = ("comeback.seeker.walk.speed: +300%", "comeback.seeker.sprint.speed: +300%")
    study = simulate(small(*HOPELESS, *buffs), matches=60, series=10, rotation="fixed").series
    assert study.effect.interval[0] > 0
    assert study.with_buff.mean < study.without_buff.mean
    assert study.with_buff.longest < study.without_buff.longest
    plain = simulate(small("timer: 15s"), matches=10, series=5).series
    assert plain.with_buff == plain.without_buff


def test_batches_are_made_only_as_they_are_needed():
    endless = Batch(Contest(small()), {}, Players(), 0, range(10**15))
    assert [part.numbers.start for part in islice(endless.split(), 3)] == [0, 12, 24]


def test_the_result_is_the_same_on_cores_and_on_a_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    arguments = ("simulate", on_disk(tmp_path), *EVERYTHING)
    alone = playproof(*arguments, "--workers", 1).out
    assert json.loads(alone)["network"]["latency_ms"] == 100
    assert playproof(*arguments, "--workers", 3).out == alone
    assert playproof(*arguments, "--workers", 1, "--seed", 1).out != alone
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path,
    ) as cluster:
        assert playproof(*arguments, "--scheduler", cluster.scheduler_address).out == alone
        assert cluster.scheduler.n_tasks > 1


def test_a_seed_that_cannot_be_set_up_ends_a_long_run_with_its_reason():
    with pytest.raises(Refused, match=r"seed \d+ cannot be set up: `exits` is 99"):
        simulate(with_value(small(), "maze.exits", 99), matches=10**6, workers=2)


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pools, "CLUSTER_TIMEOUT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        ran = playproof("simulate", on_disk(tmp_path), "--scheduler", f"127.0.0.1:{ours.getsockname()[1]}")
    assert (ran.status, "cannot reach a Dask scheduler" in ran.err) == (2, True)


def test_without_the_extra_the_error_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = playproof("simulate", on_disk(tmp_path), "--scheduler", "inproc://unused")
    assert (ran.status, ".[cluster]" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "option", ["--latency 150", "--latency 1h", "--loss 120%", "--jitter -5ms", "--loss (("]
)
def test_bad_network_options_are_refused(tmp_path, option):
    ran = playproof("simulate", on_disk(tmp_path), *option.split())
    assert (ran.status, option.split()[0] in ran.err) == (2, True)


def test_the_hint_says_how_often_abilities_would_play_the_matches_again(tmp_path):
    path = on_disk(tmp_path, "trapper { ability scan {} }")
    # Once without the scan, and once without each of the Seeker's five moves.
    assert "the matches 6 more times." in playproof("simulate", path, "--matches", 2, "--workers", 1).out

"""Inside, outside or undecided: how often it is wrong, and that every command says the same."""

import json
import random
from collections import Counter
from functools import cache

import pytest

from playproof.maze.balance import WinRate, simulate
from playproof.maze.balance.judging import Measurement, Schedule
from playproof.maze.balance.wording import verdict as verdict_text
from tests.compiler.maze.matches import HOPELESS, on_disk, small
from tests.compiling import playproof


@pytest.mark.parametrize(
    ("wins", "matches", "interval"),
    [(81, 263, (0.2527, 0.3676)), (15, 148, (0.0578, 0.1617)), (0, 20, (0, 0.1684)), (29, 29, (0.8806, 1))],
)
def test_exact_intervals_match_known_figures(wins, matches, interval):
    assert WinRate(wins, matches).exact_interval(0.05) == pytest.approx(interval, abs=5e-5)


def coin_verdicts(rate, schedule, runs=400):
    chance, found = random.Random(1), Counter()
    standing_at = cache(lambda wins, stop: schedule.measurement(WinRate(wins, stop)).standing)
    for _ in range(runs):
        wins = played = 0
        for stop in schedule.stops:
            wins, played = wins + sum(chance.random() < rate for _ in range(stop - played)), stop
            if (standing := standing_at(wins, stop)) != "undecided":
                break
        found[standing] += 1 / runs
    return found


@pytest.mark.parametrize(
    ("band", "rate", "wrong"),
    [((0.4, 0.6), 0.6, "outside"), ((0.4, 0.6), 0.399, "inside"), ((0, 0.005), 0.005, "outside")],
)
def test_a_coin_at_the_edge_is_seldom_misjudged(band, rate, wrong):
    assert coin_verdicts(rate, Schedule.doubling(10, 1280, band))[wrong] <= 0.025


@pytest.mark.parametrize(("rate", "right"), [(0.5, "inside"), (0.7, "outside"), (0.3, "outside")])
def test_a_coin_clear_of_the_edge_is_decided(rate, right):
    assert coin_verdicts(rate, Schedule.doubling(10, 1280, (0.4, 0.6)))[right] > 0.97


@pytest.mark.parametrize(("wins", "matches", "cause"), [(21, 40, "too few matches"), (236, 400, "an edge")])
def test_an_undecided_rate_says_why(wins, matches, cause):
    rate = WinRate(wins, matches)
    assert cause in verdict_text(Measurement(rate, rate.interval, (0.4, 0.6)))


def test_play_goes_on_until_it_is_decided_on_any_number_of_workers():
    yard = small(*HOPELESS, "balance.seeker_wins: 0%..35%", "balance.matches: 3")
    found = simulate(yard)
    assert found.measurement.standing == "inside" and found.matches in (24, 48, 96)
    assert found.to_json() == simulate(yard, workers=2).to_json()
    assert found.outcomes == simulate(yard, matches=found.matches).outcomes
    assert simulate(yard, matches=3).measurement.standing == "undecided"


@pytest.mark.parametrize(
    ("band", "verdict", "statuses"),
    [("0%..100%", "inside", [0, 0]), ("0%..5%", "undecided", [0, 1]), ("95%..100%", "outside", [1, 1])],
)
@pytest.mark.parametrize("command", ["simulate", "test", "tune", "diff", "report"])
def test_every_command_gives_the_same_verdict(tmp_path, command, band, verdict, statuses):
    (tmp_path / "old").mkdir()
    counts = ("balance.matches: 2", "balance.max_matches: 4")
    path = on_disk(tmp_path, *HOPELESS, f"balance.seeker_wins: {band}", *counts)
    arguments = {
        "diff": (tmp_path / "old", path),
        "tune": (path, "--param", "timer=10s..10s"),
        "report": (path, "-o", tmp_path / "page.html"),
    }.get(command, (path,))
    text = playproof(command, *arguments, "--workers", 1)
    as_json = () if command == "report" else ("--format", "json")
    strict = playproof(command, *arguments, "--workers", 1, "--strict", *as_json)
    assert [text.status, strict.status] == statuses
    assert verdict in (tmp_path / "page.html").read_text() if command == "report" else verdict in text.out
    assert not as_json or f'"verdict": "{verdict}"' in json.dumps(json.loads(strict.out))

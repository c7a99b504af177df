"""Series: roles, standings and the comeback buff, in code and over the protocol."""

import pytest

from playproof_runtime.errors import Refused
from playproof_runtime.maze import Recording, Series, with_comeback
from playproof_runtime.maze.game import GAME
from playproof_runtime.maze.play.series import Standing
from playproof_runtime.protocol import Host
from playproof_runtime.tables import Tables
from tests.runtime.maze.builders import match

QUICK = match(timer=1000)


def rounds(series, outcomes):
    for outcome in outcomes:
        yield series.round
        series.record(outcome)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Series(QUICK, 1, ["ana", "bo"]).record("seeker"),
        lambda: with_comeback(QUICK, "seeker"),
        lambda: Recording(QUICK, 1, ["Seeker"]),
    ],
)
def test_a_word_that_is_no_role_or_outcome_is_refused(call):
    with pytest.raises(Refused, match=r"is no (outcome|list of roles)"):
        call()


def test_the_buff_follows_the_loser_through_both_roles_until_they_win():
    series = Series(QUICK, 1, ["ana", "bo"])
    played = list(rounds(series, ["capture", "exit", "timer", "exit", "exit", "exit"]))
    assert [now.seeker for now in played] == ["ana", "bo"] * 3
    assert [now.buffs for now in played] == [(), (), ("seeker",), ("trapper",), ("seeker",), ()]
    assert len({now.seed for now in played}) == 6
    assert series.standings["ana"] == Standing("ana", 1, 5, 1, 1, 4, buffed_matches=3, buffed_wins=1)


def test_a_round_is_set_up_with_its_buff():
    series = Series(QUICK, 1, ["ana", "bo"], "fixed")
    list(rounds(series, ["timer", "timer"]))
    played = series.start().state.rules.match
    assert (played.seeker.stamina, played.trapper.speed) == (
        QUICK.seeker.stamina * 5 // 4,
        QUICK.trapper.speed,
    )


def test_drawn_roles_are_even_and_no_comeback_means_no_buff():
    played = list(rounds(Series(match(comeback=None), 5, ["ana", "bo"], "random"), ["exit"] * 400))
    assert 170 < sum(now.seeker == "ana" for now in played) < 230
    assert not any(now.buffs for now in played)


@pytest.mark.parametrize("players", [[], ["ana"], ["ana", "ana"], ["ana", "bo", "cy"]])
def test_it_takes_two_players(players):
    with pytest.raises(Refused, match="two players"):
        Series(QUICK, 0, players)


@pytest.fixture
def third_match():
    host = Host(Tables([QUICK]))
    host.handle({"do": "start", "players": ["ana", "bo"], "rotation": "fixed", "seed": 3})
    for _ in range(2):
        assert host.handle({"do": "next"})["error"] == "match_not_over"
        assert host.handle({"do": "step", "ticks": 30})["outcome"] == "timer"
        assert host.handle({"do": "series"})["series"]["standings"][0]["losing_streak"] > 0
        opening = host.handle({"do": "next"})
    return host, opening


def test_a_host_runs_a_series_and_each_replay_verifies(third_match):
    host, opening = third_match
    assert (opening["series"]["number"], opening["buffs"]) == (3, ["seeker"])
    host.handle({"do": "step", "ticks": 30})
    assert "on the timer" in GAME.verify(None, QUICK, host.handle({"do": "replay"})["replay"])


def test_a_series_is_saved_and_loaded_but_not_with_another_history(third_match):
    host, opening = third_match
    save = host.handle({"do": "save"})["save"]
    assert Host(Tables([QUICK])).handle({"do": "load", "save": save}) == opening
    assert "goes on" in GAME.verify(None, QUICK, save)
    assert (
        host.handle({"do": "load", "save": {**save, "outcomes": ["exit", "timer"]}})["error"]
        == "replay_mismatch"
    )

"""A host seats a bot, through the protocol or the API."""

import pytest

from playproof_runtime import Host, Refused, Tables
from playproof_runtime.json_codec import encode
from playproof_runtime.maze import Recording, Seats, SeekerBot, SeekerInput, TrapperBot, play_back, statistics
from playproof_runtime.maze.bots import Lineup, play_match
from tests.runtime.maze.test_bots import SMALL

BOTH = {"seeker": {"style": "stealth"}, "trapper": {"style": "ambush", "skill": "expert"}}
EXPECTED = play_match(SMALL, 3, Lineup("stealth", "ambush", "regular", "expert"))


def started(**keys):
    host = Host(Tables([SMALL]))
    return host, host.handle({"do": "start", "seed": 3, **keys})


@pytest.mark.parametrize(
    "message", [{"do": "step", "ticks": 7}, {"do": "step", "ticks": 9999}, {"do": "advance"}]
)
def test_seated_bots_play_the_simulated_match_however_the_host_steps(message):
    host, reply = started(bots=BOTH)
    assert reply["bots"] == ["seeker", "trapper"]
    while not reply["outcome"]:
        reply = host.handle(message)
    assert reply["statistics"] == encode(EXPECTED)


def test_a_loaded_bot_goes_on_as_if_it_had_never_stopped():
    host, _ = started(bots=BOTH)
    host.handle({"do": "step", "ticks": EXPECTED.ticks // 2})
    save, other = host.handle({"do": "save"})["save"], Host(Tables([SMALL]))
    assert (save["version"], other.handle({"do": "load", "save": save})["bots"]) == (2, ["seeker", "trapper"])
    assert other.handle({"do": "step", "ticks": 9999})["statistics"] == encode(EXPECTED)


def test_the_host_gives_inputs_only_for_the_other_role():
    host, _ = started(bots={"trapper": {}})
    reply = host.handle({"do": "step", "ticks": 60, "seeker": {"light": True}})
    assert (
        reply["seeker"]["light"] and host.handle({"do": "statistics"})["statistics"]["distances"]["trapper"]
    )
    assert host.handle({"do": "step", "trapper": {"move": "east"}})["error"] == "bad_message"


def test_in_a_series_a_bot_follows_its_player_from_role_to_role():
    host, reply = started(players=["ana", "bo"], bots={"bo": {"style": "chase"}})
    assert reply["bots"] == ["trapper"]
    host.handle({"do": "step", "ticks": 9999})
    assert host.handle({"do": "next"})["bots"] == ["seeker"]
    assert host.handle({"do": "load", "save": host.handle({"do": "save"})["save"]})["bots"] == ["seeker"]


@pytest.mark.parametrize(
    ("bots", "error"),
    [
        ({"referee": {}}, "unknown_bot"),
        ({"seeker": {"style": "chase"}}, "unknown_bot"),
        ({"seeker": {"skill": "god"}}, "unknown_bot"),
        ({"seeker": {"mood": "calm"}}, "bad_message"),
        (["seeker"], "bad_message"),
    ],
)
def test_a_bot_that_does_not_exist_is_refused(bots, error):
    assert started(bots=bots)[1]["error"] == error


def test_the_api_plays_and_records_the_same_match():
    recording = Recording(SMALL, 3)
    seats = Seats(SeekerBot(SMALL, "stealth", seed=3), TrapperBot(SMALL, "ambush", "expert", seed=3))
    while not recording.state.outcome:
        seats.advance(recording)
    assert statistics(play_back(SMALL, recording.replay()).state) == EXPECTED


def test_a_bot_that_gives_the_other_roles_input_is_refused():
    class Confused:
        def act(self, view):
            return SeekerInput()

    with pytest.raises(Refused, match="must give a TrapperInput"):
        Seats(trapper=Confused()).advance(Recording(SMALL, 3))

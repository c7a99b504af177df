import json

import pytest

from playproof_runtime import Host, Refused, Tables
from playproof_runtime.maze.game import GAME
from playproof_runtime.maze.play.tables import Buff
from tests.runtime.maze.builders import match

SHORT = match(timer=10_000)


def started(**message):
    host = Host(Tables.from_json(Tables([SHORT]).to_json()))

    def send(action, **message):
        return json.loads(json.dumps(host.handle({"do": action, **message})))

    return send, send("start", **{"seed": 3, **message})


def way_out(reply):
    return reply["seeker"]["seen"][0]["open"][0]


def test_start_gives_the_map_to_the_trapper_alone():
    send, opening = started()
    assert (opening["tick"], opening["outcome"], opening["tick_rate"]) == (0, None, 30)
    assert len(opening["trapper"]["map"]["exits"]) == 2
    assert send("view", role="trapper") == {"ok": True, **opening["trapper"]}
    assert send("view", role="seeker") == {"ok": True, **opening["seeker"]}
    assert not {"map", "seed", "checksum"} & set(opening["seeker"])


def test_a_step_of_many_ticks_equals_many_steps():
    (one, opening), (other, _) = started(), started()
    inputs = {"seeker": {"move": way_out(opening), "gait": "sprint"}, "trapper": {"ability": "scan"}}
    whole = one("step", ticks=40, **inputs)
    singles = [other("step", **inputs) for _ in range(40)]
    assert whole["checksum"] == singles[-1]["checksum"]
    assert whole["events"] == [event for reply in singles for event in reply["events"]]
    assert {"tick": 2, "role": "trapper", "input": "scan", "reason": "cooldown"} in whole["ignored"]


def test_advance_stops_at_the_next_event():
    send, opening = started()
    reply = send("advance", seeker={"move": way_out(opening)})
    assert reply["ticks"] == 14  # 2 m at 4.5 m/s
    assert reply["events"][0]["kind"] == "entered"
    assert send("advance", max_ticks=3)["tick"] == 17


def test_the_last_reply_holds_the_statistics_and_the_replay_verifies():
    send, _ = started()
    reply = send("step", ticks=10**6)
    assert (reply["tick"], reply["outcome"], reply["winner"]) == (300, "timer", "trapper")
    assert reply["statistics"] == send("statistics")["statistics"]
    assert send("step")["error"] == send("advance")["error"] == "match_over"
    verdict = GAME.verify(Tables([SHORT]), SHORT, send("replay")["replay"])
    assert verdict == "All 300 ticks of `wood` play back as recorded, and the Trapper wins on the timer."


def test_a_save_loads_into_another_session():
    send, opening = started(buffs=["trapper"])
    played = send("step", ticks=25, seeker={"move": way_out(opening), "light": True})
    loaded = send("load", save=send("save")["save"], session="second")
    assert (loaded["checksum"], loaded["buffs"]) == (played["checksum"], ["trapper"])


@pytest.mark.parametrize(
    ("action", "message", "named"),
    [
        ("step", {"seeker": {"move": "up"}}, "/move"),
        ("step", {"seeker": {"mvoe": "east"}}, '"mvoe"'),
        ("step", {"seeker": "east"}, '"seeker"'),
        ("step", {"seeker": {"light": 1}}, "/light"),
        ("step", {"trapper": {"ability": "trap", "target": 1.5}}, "/target"),
        ("step", {"move": "east"}, 'inside "seeker"'),
        ("step", {"ticks": 0}, "1 or more"),
        ("advance", {"max_ticks": True}, '"max_ticks"'),
        ("view", {"role": "ghost"}, '"role"'),
        ("start", {"buffs": ["ghost"]}, '"buffs"'),
        ("accuse", {}, "step, advance"),
    ],
)
def test_a_bad_message_is_named_and_changes_nothing(action, message, named):
    send, _ = started()
    before = send("save")
    reply = send(action, **message)
    assert not reply["ok"]
    assert named in reply["detail"]
    assert send("save") == before


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"tick": 0}, "`tick` is 0"),
        ({"maze__cell": 0}, "`maze.cell` is 0"),
        ({"timer": 86_400_000}, "`timer` lasts 2,592,000 ticks"),
        ({"maze__width": 60_000}, "the maze is 60000x15"),
        ({"maze__route": (9, 1)}, "`maze.route` must run"),
        ({"comeback__buffs": (Buff("maze.width", 0, 1),)}, "names `maze.width`"),
        ({"comeback__buffs": (Buff("trapper.speed", -1_000_000, 0),)}, "with the trapper's comeback buff"),
    ],
)
def test_tables_that_the_rules_cannot_run_on_do_not_load(changes, fault):
    with pytest.raises(Refused, match=fault):
        Tables.from_json(Tables([match(**changes)]).to_json())

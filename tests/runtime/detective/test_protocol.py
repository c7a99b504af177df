import json
import subprocess
import sys
from dataclasses import replace

import pytest

from playproof_runtime import Tables
from playproof_runtime.detective.play.tables import ByDepth
from tests.runtime.detective.builders import (
    bonus,
    call,
    case,
    hosted,
    item,
    location,
    refusal_of,
    skerry_point,
    suspect,
    topic,
)

ASK = {"do": "ask", "suspect": "ines", "message": "where were you", "response": "Out.", "quality": 0.8}
SEARCH = {"do": "search", "location": "cottage", "depth": "exhaustive"}


def view_of(host, **message):
    return host.handle({"do": "view", **message})["view"]


def test_a_game_from_start_to_accusation():
    host = hosted(skerry_point())
    assert host.handle({"do": "start", "id": "skerry_point", "seed": 7}) == {"ok": True, "ap": 3}
    assert host.handle(ASK).items() >= {"ok": True, "ap": 4, "topics": ["alibi"], "bonus": None}.items()
    assert host.handle(SEARCH) == {"ok": True, "ap": 1, "found": ["ledger", "brass_key", "angry_letter"]}
    assert host.handle(SEARCH).items() >= {"ok": False, "error": "emergency_provided", "ap": 3}.items()
    save = host.handle({"do": "save"})["save"]
    assert host.handle({"do": "accuse", "suspect": "wren"}) == {"ok": True, "outcome": "wrong"}
    assert host.handle({"do": "load", "save": save}) == {"ok": True, "ap": 3}
    assert host.handle({"do": "integrity"})["integrity"]["valid"]
    assert host.handle({"do": "accuse", "suspect": "ines"}) == {"ok": True, "outcome": "guessed"}


def test_sessions_do_not_share_state():
    host = hosted(skerry_point())
    for session in ("a", "b"):
        host.handle({"do": "start", "session": session})
    host.handle({**ASK, "session": "a"})
    assert [view_of(host, session=session)["ap"] for session in ("a", "b", None)] == [4, 3, 3]


def test_a_null_score_fails_where_an_absent_one_is_judged():
    host = hosted(skerry_point())
    ask = {"do": "ask", "suspect": "ines", "message": "Where were you when the lamp went out?"}
    assert [host.handle(message)["topics"] for message in ({**ask, "quality": None}, ask)] == [[], ["alibi"]]


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ([], "bad_message"),
        ({"do": "dance"}, "unknown_action"),
        ({**ASK, "suspect": "nobody"}, "unknown_suspect"),
        ({**ASK, "suspect": ["ines"]}, "bad_message"),
        ({**ASK, "message": None}, "bad_message"),
        ({**ASK, "response": 5}, "bad_message"),
        ({**ASK, "time": {}}, "bad_message"),
        ({**SEARCH, "location": "moon"}, "unknown_location"),
        ({**SEARCH, "location": "boathouse"}, "locked"),
        ({**SEARCH, "depth": "deep"}, "bad_message"),
        ({**SEARCH, "depth": 1}, "bad_message"),
        ({**SEARCH, "time": True}, "bad_message"),
        ({"do": "accuse"}, "bad_message"),
        ({"do": "accuse", "suspect": "nobody"}, "unknown_suspect"),
        ({"do": "start", "seed": "7"}, "bad_message"),
        ({"do": "start", "seed": 2**53}, "bad_message"),
        ({"do": "start", "id": "other"}, "unknown_id"),
        ({"do": "load", "save": {}}, "malformed"),
        ({"do": "load", "save": "x"}, "bad_message"),
    ],
)
def test_a_wrong_message_changes_nothing(message, error):
    host = hosted(skerry_point(), seed=7)
    host.handle({**SEARCH, "location": "harbour"})
    before = host.handle({"do": "save"})
    reply = host.handle(message)
    assert (reply["ok"], reply["error"]) == (False, error)
    assert host.handle({"do": "save"}) == before


def test_the_view_holds_only_what_has_been_found():
    host = hosted(skerry_point(), seed=7)
    host.handle(ASK)
    host.handle({**SEARCH, "location": "harbour"})
    shown = json.dumps(view_of(host)).lower()
    assert all(word in shown for word in ("radio_log", "looks like ferryman", "about alibi"))
    secrets = "spanner ledger brass_key plotter debts money meaning culprit seed chance importance implicates"
    assert [word for word in [*secrets.split(), "inside boathouse"] if word in shown] == []
    host.handle({"do": "accuse", "suspect": "wren"})
    assert [row["significance"] for row in view_of(host)["evidence"]] == [
        "Meaning of ferryman",
        "Meaning of radio_log",
    ]


def test_views_are_the_same_whoever_did_it_and_whatever_is_still_hidden():
    table = skerry_point()
    evidence = tuple(
        replace(row, importance=1, implicates=("wren",), meta={"x": 1}) for row in table.evidence
    )
    other = replace(
        table, culprit="wren", meta={"solution": "wren"}, evidence=(*evidence, item("x", "cottage"))
    )
    hosts = [hosted(table, seed=7), hosted(other, seed=7)]
    for message in (ASK, {**SEARCH, "location": "harbour"}, {"do": "accuse", "suspect": "tobias"}):
        assert hosts[0].handle(message) == hosts[1].handle(message)
        assert view_of(hosts[0]) == view_of(hosts[1])


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (case(location("hall"), location("hall")), "`hall` is declared twice"),
        (replace(case(), culprit="nobody"), "no suspect called `nobody`"),
        (case(location("hall", "key")), "no evidence called `key`"),
        (case(item("story", given_by="ann.alibi")), "no topic called `ann.alibi`"),
        (case(suspect("ann", topic("t", [" "]))), "blank keyword"),
        (case(suspect("ann", topic("t", reward=-1))), "cannot be negative"),
        (case(bonus("odd", call("launch"))), "unknown operation"),
        (case(initial=13), "initial AP"),
        (case(cost=(2, 1, 3)), "fall with depth"),
        (case(limit=0), "at least one topic"),
        (case(replace(item("key", "hall"), chance=ByDepth(5, 4, 6))), "chances of `key`"),
    ],
)
def test_the_loader_refuses_what_the_rules_take_for_granted(table, fault):
    assert fault in refusal_of(Tables.from_json, Tables([table]).to_json()).detail


def test_a_server_can_embed_the_runtime_without_the_compiler():
    program = "import sys; old = set(sys.modules); import playproof_runtime.detective; print(*set(sys.modules) - old)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert {name.split(".")[0] for name in loaded.split()} - sys.stdlib_module_names == {"playproof_runtime"}

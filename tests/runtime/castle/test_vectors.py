"""The published vectors hold for this runtime, and would catch a port that leaves out a rule."""

import json
from typing import get_args

import pytest

from playproof_runtime import Host, load_tables
from playproof_runtime.castle.play.effects import Effects
from playproof_runtime.castle.play.state import Castle, Obstacle
from playproof_runtime.castle.play.visits import Visits
from tests.test_conformance import restricted
from tools.castle_vectors import FOLDER

VECTORS = list(map(json.loads, (FOLDER / "protocol.jsonl").read_bytes().splitlines()))


def passes():
    host = Host(load_tables(FOLDER / "tables.json"))
    return all(
        restricted(json.loads(json.dumps(host.handle(each["send"]))), each["expect"]) == each["expect"]
        for each in VECTORS
    )


def test_the_runtime_passes():
    assert passes()


def test_every_refusal_a_finish_and_a_starving_castle_are_among_them():
    replies = [each["expect"] for each in VECTORS]
    others = "unknown_id no_such_level no_such_copy nothing_running illegal_step bad_save content_changed"
    assert {reply.get("error") for reply in replies} >= {*get_args(Obstacle), *others.split()}
    assert any(reply.get("done") for reply in replies) and any(reply.get("starving") for reply in replies)


@pytest.mark.parametrize(
    ("owner", "name", "wrong"),
    [
        (Castle, "has", lambda self, amounts: True),
        (Castle, "unlocked", lambda self, job: True),
        (Visits, "next_online", lambda self, second: second),
        (Effects, "duration", lambda self, totals, queue, seconds: seconds),
        (Effects, "of_upkeep", lambda self, hourly, right=Effects.of_upkeep: right(self, {})),
    ],
)
def test_a_port_without_a_rule_fails(monkeypatch, owner, name, wrong):
    monkeypatch.setattr(owner, name, wrong)
    assert not passes()

"""The match vectors: the runtime gives them, they cover what they claim, and a wrong runtime fails them."""

import json
from dataclasses import replace

import pytest

from playproof_runtime import Host, load_tables
from playproof_runtime.maze import InputBuffer, Match, SeekerInput
from playproof_runtime.maze.play import kit, prediction, senses, tick
from playproof_runtime.maze.play import saves as replay
from playproof_runtime.maze.play.tables import EFFECTS
from tests.test_conformance import restricted
from tools.match_vectors import FOLDER, Client

TABLES = load_tables(FOLDER / "tables.json")
PROTOCOL, PREDICTION = (
    [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_bytes().splitlines()]
    for name in ("protocol", "prediction")
)


def first_failure():
    host = Host(TABLES)
    for number, vector in enumerate(PREDICTION, 1):
        if "role" in vector:
            client = Client(TABLES.get(Match, vector["id"]), vector["seed"], vector["role"])
        elif client.state.outcome or client.tick(vector["given"]) != vector["expect"]:
            return f"prediction.jsonl:{number}"
    for number, vector in enumerate(PROTOCOL, 1):
        if (
            restricted(json.loads(json.dumps(host.handle(vector["send"]))), vector["expect"])
            != vector["expect"]
        ):
            return f"protocol.jsonl:{number}"
    return None


def test_the_runtime_gives_them():
    assert first_failure() is None


def test_they_hold_every_refusal_and_every_effect():
    replies = [vector["expect"] for vector in PROTOCOL]
    reasons = "wall locked obstacle held exhausted cooldown landing no_such_ability teleporting bad_target"
    found = {each["reason"] for reply in replies for each in reply.get("ignored", ())}
    assert found == {*reasons.split(), "already_there", "out_of_range", "not_at_node"}
    errors = (
        "bad_message unknown_action match_over match_not_over bad_players not_started malformed newer_format"
    )
    assert {reply.get("error") for reply in replies} >= {
        *errors.split(),
        "replay_mismatch",
        "content_changed",
    }
    arena, used = (
        TABLES.get(Match, "arena"),
        {each["kind"] for reply in replies for each in reply.get("events", ())},
    )
    rows = (*arena.seeker.abilities, *arena.trapper.abilities)
    assert {effect for row in rows if row.id in used for effect in row.effects} == set(EFFECTS)


@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize("role", ["seeker", "trapper"])
def test_a_runtime_without_one_effect_fails_them(monkeypatch, role, effect):
    original = kit.Kit._with

    def broken(self, *arguments):
        made = original(self, *arguments)
        kept = {name: forces for name, forces in made.forces.items() if (self.role, name) != (role, effect)}
        return replace(made, forces=kept)

    monkeypatch.setattr(kit.Kit, "_with", broken)
    assert first_failure()


@pytest.mark.parametrize(
    ("owner", "name", "broken"),
    [
        (kit.Kit, "_range_marks", lambda self, rules, power, cell, target: (cell,) if target < 4 else ()),
        (kit.Force, "is_on_opponent", lambda *_: True),
        (tick, "spring", lambda *_: None),
        (senses, "_notice_blocks", lambda _: None),
        (replay, "rules_hash", lambda _: ""),
        (prediction.Predictor, "_cause", lambda *_: "input"),
        (prediction, "without_movement", lambda wish: wish),
        (SeekerInput, "repeated", lambda self: self),
        (InputBuffer, "receive", lambda *_: None),
    ],
)
def test_a_runtime_with_one_wrong_rule_fails_them(monkeypatch, owner, name, broken):
    monkeypatch.setattr(owner, name, broken)
    assert first_failure()


@pytest.mark.parametrize("field", ["map", "seed"])
def test_a_runtime_that_ignores_a_fixed_maze_fails_them(monkeypatch, field):
    original = tick.lay_out
    monkeypatch.setattr(tick, "lay_out", lambda maze, seed: original(replace(maze, **{field: None}), seed))
    assert first_failure().startswith("protocol")

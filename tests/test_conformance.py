"""The published vectors, read as a port would read them."""

import json

import pytest

from playproof_runtime import Host, load_tables
from playproof_runtime.games import GAMES
from tools.conformance import FOLDER, PRIMITIVES


def restricted(reply, expected):
    """The reply, less the keys that were added since the vector was recorded."""
    if isinstance(reply, dict) and isinstance(expected, dict):
        return {key: restricted(value, expected[key]) for key, value in reply.items() if key in expected}
    if isinstance(reply, list) and isinstance(expected, list) and len(reply) == len(expected):
        return list(map(restricted, reply, expected))
    return reply


@pytest.mark.parametrize("name", PRIMITIVES)
def test_a_primitive(name):
    vectors = json.loads((FOLDER / "primitives.json").read_bytes())[name]
    function, _ = PRIMITIVES[name]
    assert vectors
    assert [function(vector["given"]) for vector in vectors] == [vector["expect"] for vector in vectors]


@pytest.mark.parametrize("game", GAMES)
def test_a_transcript(game):
    host, lines = (
        Host(load_tables(FOLDER / "tables.json")),
        (FOLDER / f"{game}.jsonl").read_bytes().splitlines(),
    )
    assert len(lines) > 50
    for number, vector in enumerate(map(json.loads, lines), 1):
        reply = json.loads(json.dumps(host.handle(vector["send"])))
        assert restricted(reply, vector["expect"]) == vector["expect"], f"line {number}"

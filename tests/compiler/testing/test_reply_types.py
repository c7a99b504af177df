"""Each game's `scripting` part is held to what its runtime really answers."""

from functools import cache
from random import Random

import pytest

from playproof.binding.types import record
from playproof.games import game_of
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.protocol import Host
from tests.compiling import compiled
from tests.starters import starter

WAYS = ["north", "east", "south", "west"]
IDS = {
    "suspect": ["partner", "heir", "cook"],
    "location": ["study", "kitchen", "hall", "office"],
    "resource": ["timber", "clay"],
    "building": ["sawmill", "clay_pit", "barn", "cottages", "hall"],
    "tech": ["iron_tools"],
    "unit": ["forager"],
    "mission": ["gather"],
}
VALUES = {
    **IDS,
    "message": ["why the accounts?", "where were you"],
    "depth": ["quick", "exhaustive"],
    "ticks": [5, 60, 900],
    "seeker": [{"move": way, "gait": "sprint", "light": True, "dash": True} for way in WAYS],
    "trapper": [{"move": way, "ability": name} for way in WAYS for name in ("trap", "scan", "decoy")],
    "players": [["ana", "bo"], ["ana", "bo"], None],
    "role": ["seeker", "trapper", None],
    "seconds": [None, 3600],
}
# A plan's stamp says nothing of the castle.
UNTYPED = {"format", "version"}


@cache
def exchanges(kind):
    scripting, chance = game_of(kind).scripting(), Random(1)
    host, found = Host(compiled(starter(kind))), []
    actions = [name for name in scripting.all_actions if name not in ("start", "load", "accuse", "solve")]
    for seed in range(3):
        last = [name for name in ("accuse", "solve", "view", "save", "load") if name in scripting.all_actions]
        for name in ["start", *chance.choices(actions, k=60), *last]:
            keys = [key for key in scripting.all_actions[name].keys if key in VALUES]
            message = {"do": name, "seed": seed, **{key: chance.choice(VALUES[key]) for key in keys}}
            found.append(
                (name, host.handle({**message, "save": found[-1][1].get("save") if found else None}))
            )
    return found


def misfits(value, shape, path):
    if value is None or shape.name == "any":
        return
    wanted = {"number": int, "flag": bool, "text": str, "word": str, "list": list, "record": dict}[shape.name]
    if type(value) is not wanted or (shape.choices and value not in shape.choices):
        yield f"{path} is {value!r}"
    elif wanted is list:
        for item in value:
            yield from misfits(item, shape.item, path)
    elif wanted is dict:
        for key in value.keys() - UNTYPED:
            known = key in shape.members
            yield from (
                misfits(value[key], shape.members[key], f"{path}.{key}")
                if known
                else [f"{path}.{key} is untyped"]
            )


@pytest.mark.parametrize("kind", PLAYED_KINDS)
def test_every_reply_fits_its_type(kind):
    replies = game_of(kind).scripting().all_replies(lambda kind: tuple(IDS.get(kind, ())))
    assert not {
        fault for name, reply in exchanges(kind) for fault in misfits(reply, record(replies[name]), name)
    }


@pytest.mark.parametrize("kind", PLAYED_KINDS)
def test_a_test_can_send_every_action_that_the_session_knows(kind):
    host = Host(compiled(starter(kind)))
    host.handle({"do": "start"})
    known = host.handle({"do": "?"})["detail"].rpartition("one of ")[2].split(", ")
    assert set(known) - {"end"} <= set(game_of(kind).scripting().all_actions)

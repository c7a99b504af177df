"""Whatever a host is sent, be it tables, a save or a message, it is taken or refused."""

import io
import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, note

from playproof import verify
from playproof.games import game_named
from playproof_runtime.errors import Refused
from playproof_runtime.games import GAMES
from playproof_runtime.json_codec import digest
from playproof_runtime.protocol import Host
from playproof_runtime.tables import Tables
from tests.compiling import compiled
from tests.fuzz.mutations import mutated_bytes, mutated_json, no_hang, randoms, sparingly

each_game = pytest.mark.parametrize("game", GAMES)


@cache
def tables_of(game):
    return compiled({"a.play": game_named(game).text("starter").encode()})


@cache
def conversation(game):
    """Messages that make sense for the game's starter, ending in those that give something to store."""
    tables = tables_of(game)
    table = next(table for table in tables if table.kind == GAMES[game][-1])
    if game == "detective":
        suspect = table.suspects[0]
        question = f"Please tell me all about {suspect.topics[0].keywords[0]}"
        moves = [
            {"do": "ask", "suspect": suspect.id, "message": question, "response": "I will.", "quality": 0.9},
            {"do": "search", "location": table.locations[0].id, "depth": "quick", "time": 5},
            {"do": "integrity"},
            {"do": "accuse", "suspect": suspect.id},
        ]
    elif game == "maze":
        seeker, trapper = {"move": "north", "gait": "sprint", "dash": True}, {"ability": "trap", "target": 3}
        moves = [
            {"do": "step", "seeker": seeker, "trapper": trapper, "ticks": 3},
            {"do": "advance", "seeker": {"move": "east"}, "trapper": {"move": "south"}, "ticks": 40},
            {"do": "replay"},
        ]
    else:
        first = Host(tables, table.id)
        first.handle({"do": "start"})
        action = first.handle({"do": "solve"})["actions"][0]
        moves = [{"do": action["kind"], "id": action["id"]}, {"do": "wait", "seconds": 900}, {"do": "solve"}]
    return [{"do": "start", "id": table.id, "seed": 3}, *moves, {"do": "view"}, {"do": "save"}]


def quick_messages(game):
    return [message for message in conversation(game) if message["do"] != "solve"]


@cache
def stored(game):
    host = Host(tables_of(game))
    replies = [host.handle(message) for message in conversation(game)]
    assert all(reply["ok"] for reply in replies), replies
    documents = [reply.get("save") or reply.get("replay") or reply for reply in replies]
    return [document for document in documents if "format" in document]


def replies_to(lines, tables):
    with no_hang():
        Host(tables).serve(io.BytesIO(b"".join(line + b"\n" for line in lines)), replies := io.BytesIO())
    found = [json.loads(reply) for reply in replies.getvalue().split(b"\n")[:-1]]
    assert len(found) == len(lines)
    assert all(reply["ok"] or (reply["error"] and reply["detail"]) for reply in found)
    return found


def as_lines(messages):
    return [json.dumps(message).encode() for message in messages]


@each_game
@sparingly
@given(random=randoms)
def test_damaged_tables_are_refused_or_can_be_played(game, random):
    document = tables_of(game).to_json()
    document["tables"] = mutated_json(document["tables"], random)
    document["hash"] = digest(document["tables"])
    note(json.dumps(document))
    with suppress(Refused):
        with no_hang():
            tables = Tables.from_json(document)
        replies_to(as_lines(conversation(game) if random.random() < 0.2 else quick_messages(game)), tables)


@each_game
@sparingly
@given(random=randoms)
def test_a_damaged_save_replay_or_plan(game, random):
    document = mutated_json(random.choice(stored(game)), random)
    note(json.dumps(document))
    with no_hang(), suppress(Refused):
        assert verify(tables_of(game), document)
    replies_to(as_lines([{"do": "load", "save": document}, {"do": "view"}, {"do": "save"}]), tables_of(game))


@each_game
@sparingly
@given(random=randoms)
def test_a_damaged_message_gets_one_reply_and_if_refused_changes_nothing(game, random):
    messages = quick_messages(game)
    [line] = as_lines([mutated_json(random.choice(messages), random)])
    line = mutated_bytes(line, random).replace(b"\n", b"") if random.random() < 0.2 else line
    note(line)
    before, save = as_lines(messages[: random.randint(1, len(messages))]), b'{"do": "save"}'
    *_, earlier, reply, later = replies_to([*before, save, line, save], tables_of(game))
    # A search without the points for it is the one refusal that is also a move: it brings the emergency points.
    assert reply["ok"] or reply["error"] == "emergency_provided" or later == earlier

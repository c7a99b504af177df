"""The line protocol: JSON messages in, one JSON reply each, for any number of sessions."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import BinaryIO, TypeVar

from playproof_runtime.errors import Refused
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.json_codec import Json, JsonObject, decode, parse_json
from playproof_runtime.tables import Session, Tables, game_of

MAX_LINE_BYTES = 8 * 1024 * 1024
_SESSION_NAME = str | int

HandlerT = TypeVar("HandlerT")


def read(message: JsonObject, key: str, shape: Json, default: Json = ...) -> Json:
    """One checked value of a message. Without a default it is required; null counts as absent."""
    value = message.get(key)
    if shape is str and type(value) is str:  # most values, so they take the shortest way
        return value
    if value is not None:
        return decode(shape, value, f'"{key}"', "bad_message")
    if default is ...:
        raise Refused("bad_message", f'the message needs "{key}"')
    return default


def handler_for(message: JsonObject, handlers: Mapping[str, HandlerT]) -> HandlerT:
    """What a session does with this message, from its handlers by action."""
    if (action := message["do"]) not in handlers:
        known = ", ".join(["start", "load", *handlers, "end"])
        raise Refused("unknown_action", f'"do" is {json.dumps(action)}; it must be one of {known}')
    return handlers[action]


class Host:
    """Routes messages to sessions. It owns `start`, `load`, `end` and `reload`; the games own the rest.

    Set `source` to a function that reads the tables again, and the host takes `reload` messages.
    """

    def __init__(self, tables: Tables, default_id: str | None = None) -> None:
        self.source: Callable[[], Tables] | None = None
        self._tables = tables
        self._default_id = default_id
        self._sessions: dict[str | int | None, Session] = {}

    def replace_tables(self, tables: Tables) -> None:
        """From now on games start from these. Those under way keep their own, and a refusal changes nothing."""
        if not any(table.kind in PLAYED_KINDS for table in tables):
            raise Refused("no_content", "the new tables hold no game")
        if self._default_id is not None:
            tables.pick(self._default_id)
        self._tables = tables

    def handle(self, message: Json) -> JsonObject:
        """The reply to one message. A bad one gets `{"ok": false, ...}` and changes nothing."""
        name = None
        try:
            if not isinstance(message, dict):
                raise Refused("bad_message", 'a message is an object, such as {"do": "start"}')
            name = read(message, "session", _SESSION_NAME, None)
            reply = self._route(name, message)
        except Refused as refusal:
            reply = refusal.reply()
        return reply if name is None else {**reply, "session": name}

    def _route(self, name: str | int | None, message: JsonObject) -> JsonObject:
        action = read(message, "do", str)
        if action == "start":
            table = self._tables.pick(read(message, "id", str, self._default_id))
            self._sessions[name], reply = game_of(table.kind).start(self._tables, table, message)
        elif action == "load":
            save = read(message, "save", JsonObject)
            table = self._tables.pick(read(save, "id", str, self._default_id))
            self._sessions[name], reply = game_of(table.kind).load(self._tables, table, message)
        elif action == "reload" and self.source is not None:
            self.replace_tables(self.source())
            reply = {"ok": True, "ids": [table.id for table in self._tables if table.kind in PLAYED_KINDS]}
        elif name not in self._sessions:
            raise Refused("not_started", "no game is running in this session; send `start` or `load` first")
        elif action == "end":
            del self._sessions[name]
            reply = {"ok": True}
        else:
            reply = self._sessions[name].handle(message)
        return reply

    def serve(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        """Answer UTF-8 lines until the input ends. Even a blank one is answered, or its sender would wait."""
        while line := incoming.readline(MAX_LINE_BYTES + 1):
            try:
                if len(line.rstrip(b"\n")) > MAX_LINE_BYTES:
                    while line and not line.endswith(b"\n"):
                        line = incoming.readline(MAX_LINE_BYTES)
                    raise Refused("line_too_long", f"a line may hold {MAX_LINE_BYTES:,} bytes at most")
                reply = self.handle(parse_json(line, "the line"))
            except Refused as refusal:
                reply = refusal.reply()
            outgoing.write(json.dumps(reply, ensure_ascii=False).encode() + b"\n")
            outgoing.flush()

"""The protocol's messages for a case."""

from __future__ import annotations

from collections.abc import Callable

from playproof_runtime.detective.play.investigation import Investigation
from playproof_runtime.detective.play.records import Time
from playproof_runtime.detective.play.tables import Depth
from playproof_runtime.json_codec import JsonObject, encode
from playproof_runtime.protocol import handler_for, read


class CaseSession:
    def __init__(self, game: Investigation) -> None:
        self.game = game

    def handle(self, message: JsonObject) -> JsonObject:
        return {"ok": True, **handler_for(message, _HANDLERS)(self.game, message)}


def language_of(message: JsonObject) -> str | None:
    language: str | None = read(message, "language", str, None)
    return language


def _time(message: JsonObject) -> Time:
    time = message.get("time")
    if time is None or isinstance(time, float):
        return time
    stamp: Time = read(message, "time", str | int, None)
    return stamp


def _ask(game: Investigation, message: JsonObject) -> JsonObject:
    exchange = (
        read(message, "suspect", str),
        read(message, "message", str),
        read(message, "response", str, None),
    )
    # A null score is a score that failed, not an absent one: it is how JavaScript writes NaN.
    score = {"quality": message["quality"]} if "quality" in message else {}
    reply: JsonObject = encode(game.ask(*exchange, time=_time(message), **score))
    return reply


def _present(game: Investigation, message: JsonObject) -> JsonObject:
    shown = read(message, "suspect", str), read(message, "evidence", list[str])
    reply: JsonObject = encode(game.present(*shown, time=_time(message)))
    return reply


def _search(game: Investigation, message: JsonObject) -> JsonObject:
    finding = game.search(read(message, "location", str), read(message, "depth", Depth), time=_time(message))
    granted = {"emergency": finding.emergency} if finding.emergency else {}
    return {"ap": finding.ap, "found": list(finding.found), **granted}


def _accuse(game: Investigation, message: JsonObject) -> JsonObject:
    return {"outcome": game.accuse(read(message, "suspect", str), time=_time(message))}


_HANDLERS: dict[str, Callable[[Investigation, JsonObject], JsonObject]] = {
    "ask": _ask,
    "present": _present,
    "search": _search,
    "accuse": _accuse,
    "view": lambda game, message: {"view": encode(game.view(language=language_of(message)))},
    "save": lambda game, _: {"save": game.save()},
    "integrity": lambda game, _: {"integrity": encode(game.integrity())},
}

"""A game downloaded from the page is a save with a `transcript`: the messages that led to it."""

from __future__ import annotations

from typing import NamedTuple

from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.session import CaseSession, language_of
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, JsonObject, canonical, decode

MAX_MOVES = 2_000
MAX_MOVE_CHARACTERS = 20_000
_MOVES = ("ask", "present", "search", "accuse")


class Replayed(NamedTuple):
    """`messages` begin with `start`, and lead to `game`."""

    game: Investigation
    messages: list[JsonObject]


def has_transcript(save: Json) -> bool:
    return isinstance(save, dict) and "transcript" in save


def replayed(case: Case, save: Json, language: str | None = None) -> Replayed:
    """Refused unless the transcript leads to the saved game. It goes on in `language`, or in its last."""
    saved = Investigation.load(case, save)
    moves = _moves(save)
    spoken = next((language_of(move) for move in moves if move["do"] == "ask"), None)
    game = Investigation.start(case, save["seed"], language=spoken)
    messages: list[JsonObject] = [
        {"do": "start", "seed": save["seed"], **({"language": spoken} if spoken else {})}
    ]

    def speak(wanted: str | None) -> None:
        nonlocal game
        if (told := case.in_language(wanted)) is not game.case:
            game = Investigation.load(case, game.save(), language=wanted)
            messages.extend([{"do": "save"}, {"do": "load", "language": told.language}])

    for number, move in enumerate(moves, 1):
        try:
            if move["do"] == "ask":
                speak(language_of(move))
            CaseSession(game).handle(move)
        except Refused as refusal:
            if refusal.code != "emergency_provided":
                raise _differs(f"move {number} is refused: {refusal.detail}") from None
        messages.append(move)
    if game.state() != saved.state():
        raise _differs("it leads to another game")
    if language is not None:
        speak(language)
    return Replayed(game, messages)


def _moves(save: JsonObject) -> list[JsonObject]:
    moves = decode(list[JsonObject], save["transcript"], "the transcript")
    if len(moves) > MAX_MOVES:
        raise Refused("malformed", f"a transcript may have {MAX_MOVES:,} moves at most")
    for number, move in enumerate(moves, 1):
        if move.get("do") not in _MOVES:
            raise Refused("malformed", f"move {number} of the transcript is none of {', '.join(_MOVES)}")
        if len(canonical(move)) > MAX_MOVE_CHARACTERS:
            limit = f"{MAX_MOVE_CHARACTERS:,} characters"
            raise Refused("malformed", f"move {number} of the transcript is longer than {limit}")
    return moves


def _differs(how: str) -> Refused:
    return Refused(
        "content_changed",
        f"the transcript does not fit this version of the case, as {how}; "
        "use the version that the page was made from",
    )

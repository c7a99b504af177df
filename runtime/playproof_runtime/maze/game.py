"""Maze matches, as the loader and the protocol see them."""

from __future__ import annotations

from playproof_runtime.json_codec import Json, JsonObject
from playproof_runtime.maze.bots.session import BotSession, bots_asked_for, bots_stored_in
from playproof_runtime.maze.play.faults import faults
from playproof_runtime.maze.play.saves import Recording, StoredBot, play_back
from playproof_runtime.maze.play.series_session import SERIES_FORMAT, SeriesSession
from playproof_runtime.maze.play.session import MatchSession
from playproof_runtime.maze.play.tables import Match, Role
from playproof_runtime.protocol import read
from playproof_runtime.tables import RuntimeGame, Session, Tables

_ENDINGS = {
    None: "the match goes on",
    "exit": "the Seeker wins by reaching an exit",
    "capture": "the Trapper wins by capture",
    "timer": "the Trapper wins on the timer",
}


def _start(tables: Tables, match: Match, message: JsonObject) -> tuple[Session, JsonObject]:
    if message.get("players") is not None:
        return _opened(SeriesSession.start(match, message), bots_asked_for(message))
    seed, buffs = read(message, "seed", int, 0), read(message, "buffs", list[Role], [])
    return _opened(MatchSession(Recording(match, seed, buffs)), bots_asked_for(message))


def _load(tables: Tables, match: Match, message: JsonObject) -> tuple[Session, JsonObject]:
    save = message["save"]
    session = (
        SeriesSession.load(match, save) if SERIES_FORMAT.holds(save) else MatchSession(play_back(match, save))
    )
    return _opened(session, bots_stored_in(save))


def _opened(inner: MatchSession | SeriesSession, bots: tuple[StoredBot, ...]) -> tuple[Session, JsonObject]:
    session = BotSession(inner, bots) if bots else inner
    return session, session.opening()


def _verify(tables: Tables, match: Match, document: Json) -> str:
    is_series = SERIES_FORMAT.holds(document)
    state = (SeriesSession.load(match, document).recording if is_series else play_back(match, document)).state
    return f"All {state.tick:,} ticks of `{match.id}` play back as recorded, and {_ENDINGS[state.outcome]}."


GAME = RuntimeGame(
    tables=(Match,), faults=lambda tables, match: faults(match), start=_start, load=_load, verify=_verify
)

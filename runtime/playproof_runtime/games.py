"""Which games exist, and what each gives the loader and the protocol."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from playproof_runtime.json_codec import Json, JsonObject
    from playproof_runtime.tables import Table, Tables

# A game's folder, and the kinds of top-level block that it owns. The last kind is the one that is played.
GAMES: Mapping[str, tuple[str, ...]] = {
    "detective": ("case",),
    "maze": ("match",),
    "castle": ("economy", "castle"),
}
GAME_OF_KIND = {kind: game for game, kinds in GAMES.items() for kind in kinds}
PLAYED_KINDS = tuple(kinds[-1] for kinds in GAMES.values())


class Session(Protocol):
    """One game in progress."""

    def handle(self, message: JsonObject) -> JsonObject:
        """The reply to one message. Raises `Refused`, having changed nothing, for a bad one."""


@dataclass(frozen=True)
class RuntimeGame:
    """What `<game>/game.py` exports as `GAME`. Each callable gets all tables, then the one played."""

    tables: tuple[type[Table], ...]
    # Given the `start` message: the new session and the reply.
    start: Callable[[Tables, Any, JsonObject], tuple[Session, JsonObject]]
    # Given a save: the resumed session and the reply.
    load: Callable[[Tables, Any, Json], tuple[Session, JsonObject]]
    # Given a save, replay or plan: one sentence on what was confirmed. Raises `Refused` otherwise.
    verify: Callable[[Tables, Any, Json], str]


def game_of(kind: str) -> RuntimeGame:
    """Imports the game on first use, so that a host pays only for the games it runs."""
    return cast(RuntimeGame, import_module(f"playproof_runtime.{GAME_OF_KIND[kind]}.game").GAME)


def table_class(kind: str) -> type[Table]:
    return next(table for table in game_of(kind).tables if table.kind == kind)

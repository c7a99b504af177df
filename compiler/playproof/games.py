"""The one place that names the games. Each is imported when content or a command first needs it."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.checking.policy import DefaultPolicy
from playproof.contract.game import Game
from playproof.project.documents import JsonImporter
from playproof_runtime.games import GAME_OF_KIND, GAMES


def game_named(name: str) -> Game:
    match name:
        case "detective":
            from playproof.detective.game import GAME
        case "maze":
            from playproof.maze.game import GAME
        case "castle":
            from playproof.castle.game import GAME
        case _:
            raise KeyError(name)
    return GAME


def game_of(kind: str) -> Game:
    return game_named(GAME_OF_KIND[kind])


def all_games() -> Iterator[Game]:
    return map(game_named, GAMES)


def default_policies() -> tuple[DefaultPolicy, ...]:
    return tuple(game.policy for game in all_games())


def json_importer(text: str) -> JsonImporter | None:
    importers = (game.json_importer() for game in all_games())
    return next((importer for importer in importers if importer and importer.recognises(text)), None)

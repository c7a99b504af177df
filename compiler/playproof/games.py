"""A game's side of the compiler: one folder, whose parts are found by name and imported on first use."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from playproof_runtime.games import GAME_OF_KIND, GAMES

if TYPE_CHECKING:
    from playproof.binding.model import Block, Model
    from playproof.checking.checks import Check, Code
    from playproof_dsl.source import Source
    from playproof_dsl.tree import Document
    from playproof_runtime.tables import Table


class JsonImporter(Protocol):
    """The part `json_source`, for a game whose content also comes as JSON."""

    def recognises(self, text: str) -> bool:
        """A quick look, which must also hold for broken JSON that was meant as this content."""

    def to_document(self, source: Source) -> Document: ...


class Game:
    def __init__(self, name: str) -> None:
        self.name = name
        self.kinds = GAMES[name]
        self.folder = Path(__file__).with_name(name)

    def part(self, name: str) -> Any:
        package = "playproof.cli" if name == "commands" else "playproof"
        return import_module(f"{package}.{self.name}.{name}")

    def has_part(self, name: str) -> bool:
        return name == "commands" or (self.folder / f"{name}.py").is_file() or (self.folder / name).is_dir()

    def text(self, name: str) -> str:
        """A `.play` file that ships with the game: `policy`, `starter` or `checks/sample`."""
        return (self.folder / f"{name}.play").read_text(encoding="utf-8")

    @cached_property
    def blocks(self) -> Mapping[str, type[Block]]:
        return {block.kind: block for block in self.part("models").BLOCKS}

    @property
    def thresholds(self) -> type[Model]:
        thresholds: type[Model] = self.part("models").Thresholds
        return thresholds

    @cached_property
    def codes(self) -> tuple[Code, ...]:
        return tuple(self.part("checks").CODES)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        from playproof.checking.checks import Check

        return tuple(code for code in self.codes if isinstance(code, Check))

    def lower(self, block: Block) -> Table:
        table: Table = self.part("lowering").lower(block)
        return table


@cache
def game_named(name: str) -> Game:
    return Game(name)


def game_of(kind: str) -> Game:
    return game_named(GAME_OF_KIND[kind])


def games_with(part: str) -> list[Game]:
    return [game for game in map(game_named, GAMES) if game.has_part(part)]


def json_importer(text: str) -> JsonImporter | None:
    importers: list[JsonImporter] = [game.part("json_source") for game in games_with("json_source")]
    return next((importer for importer in importers if importer.recognises(text)), None)

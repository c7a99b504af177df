"""What a game gives the compiler. Each game's `game.py` has one subclass, and its instance `GAME`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from playproof.binding.model import Block, Model
from playproof.binding.types import Type
from playproof.checking.checks import Check, Code
from playproof.checking.policy import DefaultPolicy
from playproof.contract.figures import Figures
from playproof.contract.report import Options, Part
from playproof.contract.scripting import Scripting
from playproof.project.documents import JsonImporter
from playproof_runtime.games import GAMES
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.tables import Table, Tables

# A field's type and how to get its value. A model in place of a type stands for a list of such blocks.
RuleField = tuple[Type | type[Model], Callable[[Any], Any]]
RuleFields = Mapping[type[Model], Mapping[str, RuleField]]
Schemas = Mapping[str, Callable[[], JsonObject]]

# The name of the source of `Game.templates`, in place of a file's.
BUILT_IN_TEMPLATES = "the built-in templates"


class Game(ABC):
    """Every part that a game needs is abstract, so mypy rejects a game that lacks one.

    A house rule needs the models of all games. So a game imports only its models at once, and each other part
    when a command asks for it.
    """

    @property
    @abstractmethod
    def name(self) -> str:
        """Its folder, and its key in the runtime's `GAMES`."""

    @property
    @abstractmethod
    def models(self) -> tuple[type[Block], ...]:
        """The blocks that may stand at the top of a file."""

    @property
    @abstractmethod
    def thresholds(self) -> type[Model]:
        """Its fields of a `policy`. The defaults are in its `policy.play`."""

    @abstractmethod
    def codes(self) -> tuple[Code, ...]:
        """Its diagnostics, with the checks in the order in which they run."""

    @abstractmethod
    def lower(self, block: Any) -> Table:
        """The table of one of its top-level blocks."""

    @abstractmethod
    def rule_fields(self) -> RuleFields:
        """Fields that a house rule sees with the value in force, where that is not the one written."""

    @abstractmethod
    def scripting(self) -> Scripting:
        """Its protocol, for `test` blocks."""

    @abstractmethod
    def figures(self) -> Figures:
        """What `diff` compares."""

    @abstractmethod
    def report(self, tables: Tables, table: Any, options: Options) -> Part:
        """A played table's section of the report."""

    @abstractmethod
    def schemas(self) -> Schemas:
        """The JSON Schemas of what it reads and stores, by name."""

    # The parts from here on are optional.

    def finish(self, table: Any) -> Table:
        """The table with what only a runtime needs, and `check` need not wait for. Most games add nothing."""
        finished: Table = table
        return finished

    def cautions(self, table: Any) -> tuple[str, ...]:
        """What `compile` should say of a finished table, which no check has seen."""
        return ()

    def report_source(self, table: Any, block: Any, thresholds: Any) -> object:
        """What `report` needs of the block and the policy, as plain data: models cannot go to a worker.

        A compiled table has no block, and gets the default policy.
        """
        return None

    def templates(self) -> str:
        """The source of any templates that ship with it, which a block can extend without a `use`."""
        return ""

    def json_importer(self) -> JsonImporter | None:
        """The reader of its content as JSON, if it ever comes in that form."""
        return None

    # The rest follows from the parts above.

    @property
    def kinds(self) -> tuple[str, ...]:
        return GAMES[self.name]

    @property
    def folder(self) -> Path:
        return Path(__file__).parents[1] / self.name

    def text(self, name: str) -> str:
        """A `.play` file that ships with the game: `policy`, `starter` or `checks/sample`."""
        return (self.folder / f"{name}.play").read_text(encoding="utf-8")

    @cached_property
    def blocks(self) -> Mapping[str, type[Block]]:
        return {block.kind: block for block in self.models}

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        return tuple(code for code in self.codes() if isinstance(code, Check))

    @cached_property
    def policy(self) -> DefaultPolicy:
        return DefaultPolicy(self.name, self.thresholds, self.text("policy"))

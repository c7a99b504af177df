"""Maze matches, as the rest of the compiler sees them."""

from typing import Any

from playproof.checking.checks import Code
from playproof.contract.figures import Figures
from playproof.contract.game import Game, RuleFields, Schemas
from playproof.contract.report import Options, Part
from playproof.contract.scripting import Scripting
from playproof.maze.models import BLOCKS, Thresholds
from playproof_runtime.tables import Table, Tables


class MazeGame(Game):
    name = "maze"
    models = BLOCKS
    thresholds = Thresholds

    def codes(self) -> tuple[Code, ...]:
        from playproof.maze.checks import CODES

        return CODES

    def lower(self, block: Any) -> Table:
        from playproof.maze.lowering import lower

        return lower(block)

    def rule_fields(self) -> RuleFields:
        from playproof.maze.rule_fields import FIELDS

        return FIELDS

    def scripting(self) -> Scripting:
        from playproof.maze.scripting import SCRIPTING

        return SCRIPTING

    def figures(self) -> Figures:
        from playproof.maze import figures

        return figures

    def report(self, tables: Tables, table: Any, options: Options) -> Part:
        from playproof.maze.report import part

        return part(tables, table, options)

    def schemas(self) -> Schemas:
        from playproof.maze.schemas import SCHEMAS

        return SCHEMAS


GAME: Game = MazeGame()

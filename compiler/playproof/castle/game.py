"""Castle economies, as the rest of the compiler sees them."""

from typing import Any

from playproof.castle.models import BLOCKS, Thresholds
from playproof.checking.checks import Code
from playproof.contract.figures import Figures
from playproof.contract.game import Game, RuleFields, Schemas
from playproof.contract.report import Options, Part
from playproof.contract.scripting import Scripting
from playproof_runtime.tables import Table, Tables


class CastleGame(Game):
    name = "castle"
    models = BLOCKS
    thresholds = Thresholds

    def codes(self) -> tuple[Code, ...]:
        from playproof.castle.checks import CODES

        return CODES

    def lower(self, block: Any) -> Table:
        from playproof.castle.lowering import lower

        return lower(block)

    def rule_fields(self) -> RuleFields:
        from playproof.castle.rule_fields import FIELDS

        return FIELDS

    def scripting(self) -> Scripting:
        from playproof.castle.scripting import SCRIPTING

        return SCRIPTING

    def figures(self) -> Figures:
        from playproof.castle import figures

        return figures

    def report(self, tables: Tables, table: Any, options: Options) -> Part:
        from playproof.castle.report import part

        return part(tables, table, options)

    def schemas(self) -> Schemas:
        from playproof.castle.schemas import SCHEMAS

        return SCHEMAS


GAME: Game = CastleGame()

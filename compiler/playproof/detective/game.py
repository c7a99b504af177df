"""Detective cases, as the rest of the compiler sees them."""

from typing import Any

from playproof.checking.checks import Code
from playproof.contract.figures import Figures
from playproof.contract.game import Game, RuleFields, Schemas
from playproof.contract.report import Options, Part
from playproof.contract.scripting import Scripting
from playproof.detective import json_source
from playproof.detective.models import BLOCKS, Thresholds
from playproof.project.documents import JsonImporter
from playproof_runtime.tables import Table, Tables


class DetectiveGame(Game):
    name = "detective"
    models = BLOCKS
    thresholds = Thresholds

    def codes(self) -> tuple[Code, ...]:
        from playproof.detective.checks import CODES

        return CODES

    def lower(self, block: Any) -> Table:
        from playproof.detective.lowering import lower

        return lower(block)

    def finish(self, table: Any) -> Table:
        from playproof.detective.proof.fair_deals import with_fair_deals

        return with_fair_deals(table)

    def cautions(self, table: Any) -> tuple[str, ...]:
        from playproof.detective.checks.cautions import cautions

        return cautions(table)

    def rule_fields(self) -> RuleFields:
        from playproof.detective.rule_fields import FIELDS

        return FIELDS

    def scripting(self) -> Scripting:
        from playproof.detective.scripting import SCRIPTING

        return SCRIPTING

    def figures(self) -> Figures:
        from playproof.detective import figures

        return figures

    def report(self, tables: Tables, table: Any, options: Options) -> Part:
        from playproof.detective.report import part

        return part(tables, table, options)

    def report_source(self, table: Any, block: Any, thresholds: Any) -> object:
        from playproof.detective.report import source_of

        return source_of(table, block, thresholds)

    def schemas(self) -> Schemas:
        from playproof.detective.schemas import SCHEMAS

        return SCHEMAS

    def templates(self) -> str:
        return self.text("templates")

    def json_importer(self) -> JsonImporter:
        return json_source


GAME: Game = DetectiveGame()

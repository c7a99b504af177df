"""Castle economies, as the loader and the protocol see them."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.castle.play.faults import castle_faults, economy_faults
from playproof_runtime.castle.play.plan import verify_plan
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.saves import SAVE_FORMAT, restore
from playproof_runtime.castle.play.session import CastleSession
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable
from playproof_runtime.castle.solver.planner import plan_castle
from playproof_runtime.json_codec import Json, JsonObject
from playproof_runtime.tables import RuntimeGame, Session, Tables


def _start(tables: Tables, table: CastleTable, message: JsonObject) -> tuple[Session, JsonObject]:
    return _opened(Castle(Rules.of(tables, table.id)))


def _load(tables: Tables, table: CastleTable, message: JsonObject) -> tuple[Session, JsonObject]:
    return _opened(restore(Rules.of(tables, table.id), message["save"]))


def _opened(castle: Castle) -> tuple[Session, JsonObject]:
    session = CastleSession(castle, plan_castle)
    return session, session.view()


def _verify(tables: Tables, table: CastleTable, document: Json) -> str:
    rules = Rules.of(tables, table.id)
    if SAVE_FORMAT.holds(document):
        castle = restore(rules, document)
        return f"the save is legal: {len(castle.runs):,} actions of `{table.id}`, up to {castle.now:,} s"
    finish = verify_plan(rules, document)
    return f"the plan is legal: {len(document['actions']):,} actions meet the targets of `{table.id}` at {finish:,} s"


def _faults(tables: Tables, table: EconomyTable | CastleTable) -> Iterator[str]:
    return economy_faults(table) if isinstance(table, EconomyTable) else castle_faults(table, tables)


GAME = RuntimeGame(
    tables=(EconomyTable, CastleTable), faults=_faults, start=_start, load=_load, verify=_verify
)

"""Detective cases, as the loader and the protocol see them."""

from __future__ import annotations

from collections.abc import Callable

from playproof_runtime.detective.play.faults import faults
from playproof_runtime.detective.play.investigation import Investigation
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.play.session import CaseSession, language_of
from playproof_runtime.detective.play.tables import Case
from playproof_runtime.json_codec import Json, JsonObject
from playproof_runtime.protocol import read
from playproof_runtime.tables import RuntimeGame, Session, Tables


def _opened(game: Investigation) -> tuple[Session, JsonObject]:
    return CaseSession(game), {"ok": True, "ap": game.ap}


def _start(tables: Tables, case: Case, message: JsonObject) -> tuple[Session, JsonObject]:
    return _opened(Investigation.start(case, read(message, "seed", int, 0), language=language_of(message)))


def _load(tables: Tables, case: Case, message: JsonObject) -> tuple[Session, JsonObject]:
    return _opened(Investigation.load(case, message["save"], language=language_of(message)))


def _verify(tables: Tables, case: Case, save: Json) -> str:
    state = Investigation.load(case, save).state()
    standing = f"ended as {state.outcome}" if state.outcome else f"stands at {state.current} AP"
    return (
        f"the save of `{case.id}` replays: the game {standing}, with {len(state.evidence)} of its items found"
    )


def _deal_tester(rules: Rules) -> Callable[[Deal], bool]:
    """Most tables say which deals are fair, so most servers never load the solver."""
    from playproof_runtime.detective.solver.dealing import DealTester

    return DealTester(rules)


GAME = RuntimeGame(
    tables=(Case,),
    faults=lambda tables, case: faults(case),
    start=_start,
    load=_load,
    verify=_verify,
    solver=_deal_tester,
)

"""Castle economies: the rules of play, plans and their replay, and the planner."""

from typing import TYPE_CHECKING

from playproof_runtime.exports import export_lazily

if TYPE_CHECKING:
    from playproof_runtime.castle.plan import Action, Plan, verify_plan
    from playproof_runtime.castle.planner import plan_castle
    from playproof_runtime.castle.rules import Rules
    from playproof_runtime.castle.tables import CastleTable, EconomyTable

__all__ = ["Action", "CastleTable", "EconomyTable", "Plan", "Rules", "plan_castle", "verify_plan"]

export_lazily(
    __name__,
    {
        ".plan": "Action Plan verify_plan",
        ".planner": "plan_castle",
        ".rules": "Rules",
        ".tables": "CastleTable EconomyTable",
    },
)

"""Castle economies: the rules of play, plans and their replay, and the planner."""

from playproof_runtime.castle.play.plan import Action, Plan, verify_plan
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable
from playproof_runtime.castle.solver.planner import plan_castle

__all__ = ["Action", "CastleTable", "EconomyTable", "Plan", "Rules", "plan_castle", "verify_plan"]

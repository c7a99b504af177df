"""Decides whether a deal can be won, exactly. docs/proofs.md gives the arguments."""

from playproof_runtime.detective.solver.best_first import Budget, OverBudget
from playproof_runtime.detective.solver.moves import Move, Position, opening
from playproof_runtime.detective.solver.solve import winning_line

__all__ = ["Budget", "Move", "OverBudget", "Position", "opening", "winning_line"]

"""Decides whether a deal can be won, exactly. It is in the runtime for tables that do not store their fair deals.

`solve` gives the method. A seed's fair deal is its first that can be won, so every solver finds the same one.
"""

from playproof_runtime.detective.solver.best_first import Budget, OverBudget
from playproof_runtime.detective.solver.moves import Move, Position, opening
from playproof_runtime.detective.solver.solve import winning_line

__all__ = ["Budget", "Move", "OverBudget", "Position", "opening", "winning_line"]

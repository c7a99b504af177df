"""Finds a win by trying easier games first.

1. On credit: searches alone, with no cap, and gated topics pay in advance.
2. Uncapped: searches alone, with no cap.
3. The real game, over searches and questions.

If an easier game cannot be won, the real one cannot. Otherwise questions are added to its route. If the real rules
accept the result, that is a win, and no real win is cheaper than the cheapest of an easier game.
"""

from __future__ import annotations

from playproof_runtime.detective.play.gates import SHUT
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver.best_first import Budget
from playproof_runtime.detective.solver.capped import CappedSearch
from playproof_runtime.detective.solver.moves import Move, Position
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.routes import Routes
from playproof_runtime.detective.solver.schedule import Schedule

# Laying out a puzzle takes about as long as visiting this many states.
_SETUP_STATES = 10


def winning_line(
    rules: Rules, deal: Deal, start: Position, budget: Budget, cheapest: bool = False
) -> list[Move] | None:
    """Moves that meet the proof, or None if no play does. Raises `OverBudget` rather than guess."""
    budget.spend(_SETUP_STATES)
    puzzle = Puzzle(rules, deal, start)
    if puzzle.proof == SHUT:
        return None
    for on_credit in (True, False) if puzzle.for_income(start.facts) & rules.all_items else (True,):
        # Any route is found sooner than the cheapest, but is less likely to fit under the cap.
        for cheapest_route in (True,) if cheapest else (False, True):
            route = Routes(puzzle, on_credit).find(budget, cheapest_route)
            if route is None:
                return None
            if (line := Schedule(puzzle).follow(route, for_income=not on_credit)) is not None:
                return line
    return CappedSearch(puzzle, budget).find(cheapest)

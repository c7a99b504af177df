"""Whether a deal is fair, for tables that do not say."""

from __future__ import annotations

from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver.best_first import Budget, OverBudget
from playproof_runtime.detective.solver.moves import opening
from playproof_runtime.detective.solver.solve import winning_line
from playproof_runtime.errors import Refused

STATES_PER_GAME = 1_000_000


class DealTester:
    """Past its budget it refuses. To skip the deal would make a seed's game depend on the solver's skill."""

    def __init__(self, rules: Rules, states: int = STATES_PER_GAME) -> None:
        self._rules = rules
        self._budget = Budget(states)
        self._verdicts: dict[Deal, bool] = {}

    def __call__(self, deal: Deal) -> bool:
        if deal not in self._verdicts:
            try:
                line = winning_line(self._rules, deal, opening(self._rules), self._budget)
            except OverBudget:
                detail = f"the solver could not find this seed's fair deal in {self._budget.states:,} states"
                raise Refused("no_fair_deal", detail) from None
            self._verdicts[deal] = line is not None
        return self._verdicts[deal]

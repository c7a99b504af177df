"""Which deal a seed gets."""

from __future__ import annotations

from contextlib import suppress

from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver import Budget, OverBudget, opening, winning_line
from playproof_runtime.errors import Refused

MAX_DEALS = 10_000
STATES_PER_DEAL = 30_000
STATES_PER_GAME = 150_000


def deal_number(rules: Rules, seed: int, budget: Budget | None = None) -> int:
    """0 for a raw deal. A fair one is the first that is proved winnable without any bonus."""
    if rules.case.deal == "raw":
        return 0
    budget = budget or Budget(STATES_PER_GAME)
    rejected: set[Deal] = set()
    for number in range(MAX_DEALS):
        deal, effort = rules.deal(seed, number), Budget(STATES_PER_DEAL)
        # A deal that is too hard to decide is never handed out as fair.
        with suppress(OverBudget):
            if deal not in rejected and winning_line(rules, deal, opening(rules), effort) is not None:
                budget.used += effort.used
                return number
        rejected.add(deal)
        budget.used += effort.used + 1
        if budget.used > budget.states:
            break
    raise Refused("no_fair_deal", f"none of the first {number + 1:,} deals of seed {seed} is proved winnable")

"""Which deal a seed gets."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from playproof_runtime.detective.play.reach import has_ap_to_spare, is_within_reach
from playproof_runtime.detective.play.rows import DEPTHS, FairDeals
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.errors import Refused
from playproof_runtime.tables import game_of

MAX_DEALS = 10_000


def deal_number(rules: Rules, seed: int, can_be_won: Callable[[Deal], bool] | None = None) -> int:
    """0 for a raw deal. A fair one is the first that can be won without any bonus.

    `can_be_won` stands in for the solver, where the tables do not say which deals are fair.
    """
    case = rules.case
    if case.deal == "raw":
        return 0
    if case.fair_deals is not None:
        can_be_won = partial(is_fair, rules, case.fair_deals)
    elif has_ap_to_spare(rules):
        can_be_won = partial(is_within_reach, rules)
    elif can_be_won is None:
        solver = game_of("case").solver
        assert solver is not None
        can_be_won = solver(rules)
    for number in range(MAX_DEALS):
        if can_be_won(rules.deal(seed, number)):
            return number
    raise Refused("no_fair_deal", f"none of the first {MAX_DEALS:,} deals of seed {seed} is proved winnable")


def is_fair(rules: Rules, fair: FairDeals, deal: Deal) -> bool:
    number = fair.start
    while number > 1:
        test = fair.tests[number - 2]
        number = test.found if deal[DEPTHS.index(test.depth)] & rules.item_facts[test.item] else test.missed
    return number == 1

"""Puts the winnable deals into a case's table, so that a runtime can deal fairly without a solver."""

from __future__ import annotations

from dataclasses import replace

from playproof.detective.proof.dependencies import luckiest_deal
from playproof.detective.proof.odds import winnable_deals
from playproof_runtime.detective.play.reach import has_ap_to_spare
from playproof_runtime.detective.play.tables import Case
from playproof_runtime.detective.solver import Budget, OverBudget, opening
from playproof_runtime.detective.solver.puzzle import Puzzle

MAX_STATES = 100_000
MAX_TESTS = 20_000


def with_fair_deals(case: Case) -> Case:
    """A case with AP to spare needs none. Past the limits, a table leaves the same deals to the solver.

    Call it again after any change to the rules or the keywords.
    """
    if case.deal != "fair" or has_ap_to_spare(case.rules):
        return replace(case, fair_deals=None) if case.fair_deals else case
    rules = case.rules
    try:
        deals = winnable_deals(Puzzle(rules, luckiest_deal(rules), opening(rules)), Budget(MAX_STATES))
    except OverBudget:
        return replace(case, fair_deals=None)
    return replace(case, fair_deals=deals if len(deals.tests) <= MAX_TESTS else None)

"""Puts the winnable deals into a case's table, so that a runtime can deal fairly without a solver."""

from __future__ import annotations

from dataclasses import replace

from playproof.detective.proof.dependencies import luckiest_puzzle
from playproof.detective.proof.odds.diagram import Diagram
from playproof.detective.proof.odds.winnable_share import winnable_deals
from playproof_runtime.detective.play.reach import has_ap_to_spare
from playproof_runtime.detective.play.tables import Case, FairDeals
from playproof_runtime.detective.solver import Budget, OverBudget

MAX_STATES = 100_000
MAX_TESTS = 20_000


def with_fair_deals(case: Case) -> Case:
    """A case with AP to spare needs none. Past the limits, a table leaves the same deals to the solver.

    Call it again after any change to the rules, or to the keywords of the case's own language.
    """
    if case.deal != "fair" or has_ap_to_spare(case.rules):
        return replace(case, fair_deals=None) if case.fair_deals else case
    return replace(case, fair_deals=_listed_deals(case))


def dealt_alike(case: Case, language: str | None) -> Case:
    """The case in a language, as a table of its own that gives each seed the same deal."""
    told = case.in_language(language)
    if case.deal == "fair" and case.fair_deals is None and told.rules.dealing_hash != case.rules.dealing_hash:
        return replace(told, fair_deals=_listed_deals(case))
    return told


def _listed_deals(case: Case) -> FairDeals | None:
    try:
        sets, won = winnable_deals(luckiest_puzzle(case.rules), Diagram(Budget(MAX_STATES)))
    except OverBudget:
        return None
    deals = sets.as_tests(won)
    return deals if len(deals.tests) <= MAX_TESTS else None

"""Proves a case fair: its exact odds, and for one seed the cheapest win and a way to lose."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from playproof.detective.proof.assessment import DEFAULT_STATES, Assessment, assess
from playproof.detective.proof.obstacles import Shortfall, shortfall
from playproof.detective.proof.players import GAMES, StyleResult, simulate
from playproof.detective.proof.soft_lock import SoftLock, soft_lock
from playproof.detective.proof.walkthrough import Walkthrough, walkthrough
from playproof_runtime import Refused, Tables
from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.play.tables import Case
from playproof_runtime.detective.solver import Budget, OverBudget, opening
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.json_codec import decode

__all__ = ["Proof", "prove"]

Unknown = Literal["unknown"]


@dataclass(frozen=True)
class Proof:
    """`deal` is the seed's deal number, and null if `deal: fair` finds none.

    `walkthrough` is null if that deal cannot be won, and `soft_lock` if there is no win to throw away or no
    sensible way to do so. Either is "unknown" if the budget ran out, and `warnings` then says so.

    `hidden` are the items, of use to the proof, that this deal hides for good. `shortfall` is set if the deal
    is lost for want of AP.
    """

    case: Case
    seed: int
    deal: int | None
    assessment: Assessment
    walkthrough: Walkthrough | Unknown | None
    soft_lock: SoftLock | Unknown | None
    hidden: tuple[str, ...]
    shortfall: Shortfall | None
    players: tuple[StyleResult, ...]
    warnings: tuple[str, ...]


def prove(
    tables: Tables, id: str | None = None, *, seed: int = 0, states: int = DEFAULT_STATES, games: int = GAMES
) -> Proof:
    """Each of the three proofs may visit `states` states. Each style of player is given `games` games."""
    case = tables.get(Case, id)
    decode(int, seed, "the seed", "bad_option")
    rules, assessment = case.rules, assess(case, states)
    number = _deal_number(rules, seed, assessment)
    win, loss, hidden, lack = None, None, 0, None
    if number is not None:
        deal = rules.deal(seed, number)
        win, loss = _lines(rules, seed, deal, states)
        hidden = sum(rules.item_facts[item] for item in assessment.at_risk) & ~deal[-1]
        lack = shortfall(Puzzle(rules, deal, opening(rules)), Budget(states)) if win is None else None
    players = () if assessment.winnable is False else simulate(rules, seed, games)
    warnings = _warnings(assessment, win, loss, states)
    return Proof(case, seed, number, assessment, win, loss, rules.item_ids(hidden), lack, players, warnings)


def _deal_number(rules: Rules, seed: int, assessment: Assessment) -> int | None:
    if rules.case.deal == "fair" and assessment.winnable is False:
        return None
    try:
        return deal_number(rules, seed)
    except Refused:
        return None


def _lines(
    rules: Rules, seed: int, deal: Deal, states: int
) -> tuple[Walkthrough | Unknown | None, SoftLock | Unknown | None]:
    try:
        win = walkthrough(rules, seed, deal, states)
    except OverBudget:
        return "unknown", "unknown"
    try:
        return win, None if win is None else soft_lock(rules, seed, deal, states)
    except OverBudget:
        return win, "unknown"


def _warnings(
    assessment: Assessment, win: Walkthrough | Unknown | None, loss: SoftLock | Unknown | None, states: int
) -> tuple[str, ...]:
    open_questions = {
        "the share of winnable deals is known only within bounds": assessment.winnable_deals is None,
        "it is not known whether this deal can be won": win == "unknown",
        "the walkthrough wins, but a cheaper one may exist": isinstance(win, Walkthrough)
        and not win.cheapest,
        "it is not known whether sensible play can lose this deal": loss == "unknown",
    }
    reason = f"the budget of {states:,} states ran out"
    return tuple(f"{question}: {reason}" for question, is_open in open_questions.items() if is_open)

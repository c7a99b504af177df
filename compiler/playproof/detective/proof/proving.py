"""Proves a case fair: its exact odds, and for one seed the cheapest win and a way to lose."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.detective.proof.assessment import DEFAULT_STATES, Assessment, assess
from playproof.detective.proof.fair_deals import dealt_alike
from playproof.detective.proof.lines import Undecided
from playproof.detective.proof.luck import Luck
from playproof.detective.proof.obstacles import shortfall
from playproof.detective.proof.players import GAMES, simulate
from playproof.detective.proof.result import Proof, Unknown
from playproof.detective.proof.soft_lock.search import SoftLock, soft_lock
from playproof.detective.proof.walkthrough import Walkthrough, walkthrough
from playproof_dsl.diagnostics import counted
from playproof_runtime import Refused, Tables
from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.tables import Case
from playproof_runtime.detective.solver import Budget, OverBudget, opening
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.json_codec import decode

_CAN_BE_WON = "this deal can be won"
_CAN_BE_LOST = "sensible play can lose this deal"


def prove(
    tables: Tables,
    id: str | None = None,
    *,
    seed: int = 0,
    states: int = DEFAULT_STATES,
    games: int = GAMES,
    language: str | None = None,
) -> Proof:
    """Each of the three proofs may visit `states` states. Each style of player is given `games` games."""
    case = dealt_alike(tables.get(Case, id), language)
    decode(int, seed, "the seed", "bad_option")
    rules, assessment = case.rules, assess(case, states)
    number = _deal_number(rules, seed, assessment)
    win: Walkthrough | Unknown | None = None
    loss: SoftLock | Unknown | None = None
    hidden, lack, warnings = 0, None, list(_inexact_odds(assessment, states))
    if number is not None:
        luck = Luck(rules, seed, number)
        win, loss = _lines(luck, states, warnings)
        if win is None and not rules.rolls_again:
            lack = shortfall(Puzzle(rules, luck.deal, opening(rules)), Budget(states))
        hidden = rules.facts_of(assessment.at_risk) & ~luck.deal[-1]
    players = () if assessment.winnable is False else simulate(rules, seed, games)
    return Proof(
        case, seed, number, assessment, win, loss, rules.item_ids(hidden), lack, players, tuple(warnings)
    )


def _deal_number(rules: Rules, seed: int, assessment: Assessment) -> int | None:
    if rules.case.deal == "fair" and assessment.winnable is False:
        return None
    try:
        return deal_number(rules, seed)
    except Refused:
        return None


def _lines(
    luck: Luck, states: int, warnings: list[str]
) -> tuple[Walkthrough | Unknown | None, SoftLock | Unknown | None]:
    """The win and the loss. It adds a warning for each thing that it leaves open."""

    def unknown(question: str, reason: Exception) -> Unknown:
        warnings.append(f"it is not known whether {question}: {str(reason) or _ran_out(states)}")
        return "unknown"

    try:
        win = walkthrough(luck, states)
    except (OverBudget, Undecided) as reason:
        return unknown(_CAN_BE_WON, reason), unknown(_CAN_BE_LOST, reason)
    if win is None:
        return None, None
    if not win.cheapest:
        why = (
            "a bonus that comes with a question changed its cost"
            if win.changed_by_a_bonus
            else _ran_out(states)
        )
        warnings.append(f"the walkthrough wins, but a cheaper one may exist: {why}")
    try:
        return win, soft_lock(luck, states)
    except (OverBudget, Undecided) as reason:
        return win, unknown(_CAN_BE_LOST, reason)


def _inexact_odds(assessment: Assessment, states: int) -> Iterator[str]:
    reason = assessment.why_inexact if assessment.blocking_bonus else _ran_out(states)
    if assessment.win_chance_bounds is None and assessment.winnable_deals is None:
        yield f"the share of winnable deals is known only within bounds: {reason}"
    if assessment.win_chance_bounds is not None and assessment.win_chance is None:
        yield f"the chance of winning is known only within bounds: {reason}"


def _ran_out(states: int) -> str:
    return f"the budget of {counted(states, 'state')} ran out"

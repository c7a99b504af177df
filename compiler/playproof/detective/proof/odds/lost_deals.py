"""Whether other keywords lose deals that a case's own keywords win."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from operator import or_

from playproof.detective.proof.dependencies import luckiest_puzzle
from playproof.detective.proof.odds.diagram import NEVER, Diagram
from playproof.detective.proof.odds.winnable_share import winnable_deals
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.tables import Suspect
from playproof_runtime.detective.solver import Budget


def topics_lost(own: Rules, other: Rules) -> int:
    """The topics of the questions that one of the own keywords asks, and the other keywords cannot.

    With none, the other keywords can play every line that the own ones can.
    """
    lost = 0
    for suspect, counterpart in zip(own.case.suspects, other.case.suspects, strict=True):
        offered = _questions(other, counterpart)
        for topics in _questions(own, suspect) - offered:
            lost |= topics & ~reduce(or_, (each for each in offered if not each & ~topics), 0)
    return lost


def _questions(rules: Rules, suspect: Suspect) -> set[int]:
    return {rules.mentioned(suspect.id, keyword) for topic in suspect.topics for keyword in topic.keywords}


def share_lost(own: Rules, other: Rules, states: int) -> Fraction:
    """Of the deals that the own keywords can win, those that the others cannot. Raises `OverBudget`."""
    # Coins are ranked by the gates alone, and every language has the same gates, so one diagram holds both sets.
    diagram = Diagram(Budget(2 * states))
    won, still_won = (winnable_deals(luckiest_puzzle(rules), diagram)[1] for rules in (own, other))
    lost = diagram.without(won, still_won)
    return Fraction(0) if lost == NEVER else diagram.probability(lost) / diagram.probability(won)

"""What a player can do, stripped of words, and the position that results."""

from __future__ import annotations

from typing import NamedTuple

from playproof_runtime.detective.play.gates import holds
from playproof_runtime.detective.play.rules import Deal, Rules


class Position(NamedTuple):
    facts: int
    ap: int


class Ask(NamedTuple):
    """A message made of these keywords. `topics` are those it earns, whether or not they can pay now.

    With `presented`, it is no message: those items are shown, which can be done only once they are held.
    """

    suspect: str
    keywords: tuple[str, ...]
    score: int | None
    topics: int
    presented: int = 0


class Search(NamedTuple):
    location: str
    depth: int


class Claim(NamedTuple):
    bonus: int


Move = Ask | Search | Claim


def opening(rules: Rules) -> Position:
    """The start, for a proof of winning: the bonuses are marked as taken, so that none is counted on."""
    return Position(rules.opening | rules.all_bonuses, rules.case.ap.initial)


def gains(rules: Rules, move: Ask | Claim, facts: int) -> int:
    if isinstance(move, Claim):
        return move.bonus & ~facts
    return 0 if move.presented & ~facts else rules.paying(move.topics, facts)


def after_earning(rules: Rules, position: Position, earned: int) -> Position:
    return Position(rules.settled(position.facts | earned), rules.credited(position.ap, rules.reward(earned)))


def after(rules: Rules, deal: Deal, position: Position, move: Move) -> Position | None:
    """None if the move is refused or earns nothing.

    A search that is too dear takes the emergency AP and is tried again. Taking it sooner never helps.
    """
    if not isinstance(move, Search):
        earned = gains(rules, move, position.facts)
        return after_earning(rules, position, earned) if earned else None
    cost = rules.costs[move.depth]
    if position.ap < cost and rules.emergency_left(position.facts):
        position = after_earning(rules, position, rules.emergency)
    facts, ap = position
    if ap < cost or not holds(rules.location_gates[move.location], facts):
        return None
    return Position(rules.settled(facts | rules.finds(move.location, move.depth, deal, facts)), ap - cost)

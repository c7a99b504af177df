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


class Emergency(NamedTuple):
    """Under `emergency_when: empty`: a search at 0 AP that even the emergency AP cannot pay for.

    It is refused, and the AP stay, so that questions can add to them.
    """

    search: Search


Move = Ask | Search | Claim | Emergency


def opening(rules: Rules) -> Position:
    """The start, for a proof of winning: the bonuses are marked as taken, so that none is counted on."""
    return Position(rules.opening | rules.all_bonuses, rules.case.ap.initial)


def gains(rules: Rules, move: Ask | Claim, facts: int) -> int:
    if isinstance(move, Claim):
        return move.bonus & ~facts if holds(rules.bonus_gates[move.bonus], facts) else 0
    return 0 if move.presented & ~facts else rules.paying(move.topics, facts)


def after_earning(rules: Rules, position: Position, earned: int) -> Position:
    return Position(rules.settled(position.facts | earned), rules.credited(position.ap, rules.reward(earned)))


def after_paying(rules: Rules, position: Position, search: Search) -> Position | None:
    """None if the search is refused. One that is too expensive takes the emergency AP, and is tried again."""
    cost = rules.costs[search.depth]
    if position.ap < cost and rules.grants_emergency(*position):
        position = after_earning(rules, position, rules.emergency)
    facts, ap = position
    return (
        Position(facts, ap - cost)
        if cost <= ap and holds(rules.location_gates[search.location], facts)
        else None
    )


def emergency_moves(rules: Rules, position: Position) -> list[Emergency]:
    """None or one. Under the usual rule there is none, as taking the AP before they are needed never helps."""
    if not (rules.emergency_needs_zero and rules.grants_emergency(*position)):
        return []
    if rules.costs[-1] <= rules.credited(0, rules.case.ap.emergency):
        return []
    places = [location for location, gate in rules.location_gates.items() if holds(gate, position.facts)]
    return [Emergency(Search(location, len(rules.costs) - 1)) for location in places[:1]]


def after(rules: Rules, deal: Deal, position: Position, move: Move) -> Position | None:
    """None if the move is refused or earns nothing."""
    if isinstance(move, Emergency):
        is_open = holds(rules.location_gates[move.search.location], position.facts)
        is_granted = is_open and rules.grants_emergency(*position)
        return after_earning(rules, position, rules.emergency) if is_granted else None
    if not isinstance(move, Search):
        earned = gains(rules, move, position.facts)
        return after_earning(rules, position, earned) if earned else None
    if (paid := after_paying(rules, position, move)) is None:
        return None
    facts, ap = paid
    return Position(rules.settled(facts | rules.finds(move.location, move.depth, deal, facts)), ap)

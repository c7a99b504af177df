"""The cheapest win of one deal, as messages."""

from __future__ import annotations

from dataclasses import dataclass

from playproof.detective.proof.lines import Line, Recorder
from playproof.detective.proof.wording import message_for, worded
from playproof_runtime.detective.play.gates import holds
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver import Budget, Move, OverBudget, Position, opening, winning_line
from playproof_runtime.detective.solver.moves import Ask, Search, after


@dataclass(frozen=True)
class Walkthrough:
    """`cheapest` is false if the budget ran out before a cheaper one was ruled out."""

    line: Line
    cheapest: bool


def walkthrough(rules: Rules, seed: int, deal: Deal, states: int) -> Walkthrough | None:
    """None if the deal cannot be won. Raises `OverBudget` if that is not known."""
    try:
        moves, cheapest = winning_line(rules, deal, opening(rules), Budget(states), cheapest=True), True
    except OverBudget:
        moves, cheapest = winning_line(rules, deal, opening(rules), Budget(states)), False
    if moves is None:
        return None
    return Walkthrough(_replayed(rules, seed, _trimmed(rules, deal, moves)), cheapest)


def _trimmed(rules: Rules, deal: Deal, moves: list[Move]) -> list[Move]:
    """Without the moves that the win can spare. The emergency AP is not drawn on just to save a question."""
    ending = _ending(rules, deal, moves)
    assert ending is not None
    for place in reversed(range(len(moves))):
        shorter = moves[:place] + moves[place + 1 :]
        other = _ending(rules, deal, shorter)
        if (
            other is not None
            and holds(rules.proof, other.facts)
            and not other.facts & rules.emergency & ~ending.facts
        ):
            moves = shorter
    return moves


def _ending(rules: Rules, deal: Deal, moves: list[Move]) -> Position | None:
    position: Position | None = opening(rules)
    for move in moves:
        position = position and after(rules, deal, position, move)
    return position


def _replayed(rules: Rules, seed: int, moves: list[Move]) -> Line:
    """A bonus that no wording avoids only adds AP, so at worst it puts off the emergency."""
    recorder = Recorder(rules.case, seed)
    for move in moves:
        assert isinstance(move, (Ask, Search))
        message = message_for(worded(rules, move) if isinstance(move, Ask) else move)
        if not recorder.send(message)["ok"]:
            recorder.send(message)
    outcome = recorder.send({"do": "accuse", "suspect": rules.case.culprit})["outcome"]
    if outcome != "solved":
        raise AssertionError(f"the prover's walkthrough of `{rules.case.id}` ends as {outcome}")
    return recorder.line()

"""The cheapest win of one deal, as messages."""

from __future__ import annotations

from dataclasses import dataclass

from playproof.detective.proof.exchanges import message_for, worded
from playproof.detective.proof.lines import Line, LineRecorder, Undecided
from playproof.detective.proof.luck import Luck, Turn
from playproof_runtime.detective.play.gates import holds
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.solver import Budget, Move, OverBudget, Position, opening
from playproof_runtime.detective.solver.moves import Ask, Claim, Emergency, Search
from playproof_runtime.json_codec import JsonObject


@dataclass(frozen=True)
class Walkthrough:
    """`cheapest` is false if the budget ran out before a cheaper one was ruled out, or if `changed_by_a_bonus`."""

    line: Line
    cheapest: bool
    changed_by_a_bonus: bool = False


def walkthrough(luck: Luck, states: int) -> Walkthrough | None:
    """None if the deal cannot be won. Raises `OverBudget` or `Undecided` if that is not known."""
    start = Turn(opening(luck.rules), luck.no_searches)
    try:
        moves, cheapest = luck.winning_line(start, Budget(states), cheapest=True), True
    except OverBudget:
        moves, cheapest = luck.winning_line(start, Budget(states)), False
    if moves is None:
        return None
    moves = _trimmed(luck, start, moves)
    line = _replayed(luck, start, moves, Budget(states))
    planned = sum(luck.rules.costs[move.depth] for move in moves if isinstance(move, Search))
    return Walkthrough(line, cheapest and line.spent == planned, line.spent != planned)


def _trimmed(luck: Luck, start: Turn, moves: list[Move]) -> list[Move]:
    """Without the moves that the win can spare. The emergency AP is not drawn on just to save a question."""
    rules, ending = luck.rules, _ending(luck, start, moves)
    assert ending is not None
    for place in reversed(range(len(moves))):
        shorter = moves[:place] + moves[place + 1 :]
        other = _ending(luck, start, shorter)
        if other is not None and holds(rules.proof, other) and not other & rules.emergency & ~ending:
            moves = shorter
    return moves


def _ending(luck: Luck, start: Turn, moves: list[Move]) -> int | None:
    """The facts after the moves, if all can be made."""
    turn: Turn | None = start
    for move in moves:
        turn = turn and luck.after(turn, move)
    return None if turn is None else turn.position.facts


def _message(rules: Rules, move: Move) -> JsonObject:
    assert not isinstance(move, Claim)
    if isinstance(move, Ask):
        return message_for(worded(rules, move))
    return message_for(move.search if isinstance(move, Emergency) else move)


def _replayed(luck: Luck, turn: Turn, moves: list[Move], budget: Budget) -> Line:
    """A bonus that no wording avoids only adds AP. That matters only where the emergency needs a balance of 0."""
    rules = luck.rules
    recorder = LineRecorder(rules, luck.seed)
    while moves:
        move, *moves = moves
        message = _message(rules, move)
        reply = recorder.send(message)
        if not reply["ok"] and isinstance(move, Search):
            recorder.send(message)
        if isinstance(move, Search):
            turn = Turn(turn.position, luck.next_search(turn.searches, move.location)[1])
        if reply.get("bonus") and rules.emergency_needs_zero:
            turn = Turn(Position(recorder.facts | rules.all_bonuses, reply["ap"]), turn.searches)
            if (rest := luck.winning_line(turn, budget, cheapest=True)) is None:
                raise Undecided(f"the bonus `{reply['bonus']}` keeps the balance from reaching 0")
            moves = _trimmed(luck, turn, rest)
    outcome = recorder.send({"do": "accuse", "suspect": rules.case.culprit})["outcome"]
    if outcome != "solved":
        raise AssertionError(f"the prover's walkthrough of `{rules.case.id}` ends as {outcome}")
    return recorder.line()

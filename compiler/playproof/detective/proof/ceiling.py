"""A proof of safety for cases so generous that their searches can be made in too many orders to try.

It splits on what a stranded player holds and lacks. Holding an item opens income; lacking one rules out the
searches that would have found it, and all behind it. Each part ends once income covers what can be spent.
"""

from __future__ import annotations

from playproof_runtime.detective.gates import each, holds
from playproof_runtime.detective.solver import Budget
from playproof_runtime.detective.solver.puzzle import Puzzle, closure, missing

# Weighing one part takes about as long as visiting this many states.
_STATES_PER_PART = 3


def cannot_overspend(puzzle: Puzzle, budget: Budget) -> bool:
    """For the start of a game. False proves nothing."""
    rules = puzzle.rules
    sources = [(fact, way.gate) for fact, ways in puzzle.ways.items() for way in ways]
    pending = [(puzzle.start.facts, 0)]
    while pending:
        budget.spend(_STATES_PER_PART)
        held, lacked = pending.pop()
        held = closure(puzzle.free, held)
        possible = closure([source for source in sources if not source[0] & lacked], puzzle.start.facts)
        if held & ~possible or holds(puzzle.proof, held):
            continue
        income = puzzle.start.ap + rules.reward(held & rules.all_topics | rules.all_bonuses | rules.emergency)
        outlay = _most_spent(puzzle, possible, lacked) + rules.costs[puzzle.depths[-1]]
        # Whoever forfeits anything is left with a full purse.
        if outlay <= min(income, rules.cap):
            continue
        undecided = possible & rules.all_items & ~held
        goals = [missing(puzzle.proof, held), puzzle.for_proof(held)] if holds(puzzle.proof, possible) else []
        goals.append(puzzle.for_topics(held) if outlay <= rules.cap else 0)
        item = next((item for goal in goals for item in each(goal & undecided)), None)
        if item is None:
            return False
        pending += [(held | item, lacked), (held, lacked | item)]
    return True


def _most_spent(puzzle: Puzzle, possible: int, lacked: int) -> int:
    """Each depth of each location once, and a repeat for each item behind a gate."""
    rules = puzzle.rules
    repeats = possible & rules.gated_items & puzzle.deal[-1] & ~puzzle.start.facts
    return repeats.bit_count() * rules.costs[puzzle.depths[-1]] + sum(
        rules.costs[depth]
        for location, stock in rules.stock.items()
        if holds(rules.location_gates[location], possible)
        for depth in puzzle.depths
        if not stock & puzzle.deal[depth] & lacked & ~rules.gated_items
    )

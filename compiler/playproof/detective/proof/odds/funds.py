"""Bounds on what a proof costs and on what a player can pay, which settle many deals at once."""

from __future__ import annotations

from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.reach import closure, sure_funds
from playproof_runtime.detective.play.rules import Deal
from playproof_runtime.detective.solver import Budget
from playproof_runtime.detective.solver.moves import Search
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import questions_of


def spare_funds(luckiest: Puzzle) -> int:
    """The sure funds, from topics that the proof does not need."""
    rules = luckiest.rules
    return sure_funds(rules, luckiest.for_proof(luckiest.start.facts) | questions_of(rules).overlapping)


def needed_finds(luckiest: Puzzle, deal: Deal, route: list[Search], budget: Budget) -> list[int]:
    """For each search of a winning route, the items that it must bring for the rest to work."""
    rules, facts, finds = luckiest.rules, closure(luckiest.free, luckiest.start.facts), []
    for location, depth in route:
        finds.append(rules.finds(location, depth, deal, facts) & luckiest.for_proof(facts))
        facts = closure(luckiest.free, facts | finds[-1])
    for item in each(sum(finds)):
        budget.spend()
        lighter = [items & ~item for items in finds]
        if _wins(luckiest, route, lighter):
            finds = lighter
    return [items for items in finds if items]


def _wins(puzzle: Puzzle, route: list[Search], finds: list[int]) -> bool:
    rules, facts = puzzle.rules, closure(puzzle.free, puzzle.start.facts)
    for search, items in zip(route, finds, strict=True):
        if items:
            gates = [rules.location_gates[search.location], *(rules.item_gates[item] for item in each(items))]
            if not all(holds(gate, facts) for gate in gates):
                return False
            facts = closure(puzzle.free, facts | items)
    return holds(puzzle.proof, facts)

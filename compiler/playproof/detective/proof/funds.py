"""Bounds on what a proof costs and on what a player can pay, which settle many deals at once."""

from __future__ import annotations

from playproof_runtime.detective.play.gates import each, holds
from playproof_runtime.detective.play.rules import Deal
from playproof_runtime.detective.solver import Budget
from playproof_runtime.detective.solver.moves import Search
from playproof_runtime.detective.solver.puzzle import Puzzle, closure
from playproof_runtime.detective.solver.questions import questions_of


def sure_funds(luckiest: Puzzle) -> int:
    """AP that can be spent on any searches in any deal, whatever the cap forfeits."""
    rules, start = luckiest.rules, luckiest.start
    # Asked only when the next search is unaffordable, a topic finds at least this much room under the cap.
    room = rules.cap - _highest_cost(luckiest) + 1
    tied_up = luckiest.for_proof(start.facts) | rules.gated_topics | questions_of(rules).overlapping
    spare = rules.all_topics & luckiest.reachable & ~tied_up
    uncertain = rules.emergency if rules.emergency_needs_zero else 0
    return start.ap + sum(
        min(rules.rewards[fact], room) for fact in each(spare | rules.emergency & ~uncertain)
    )


def always_affordable(luckiest: Puzzle) -> bool:
    """Whether the sure funds pay for the most expensive way to the proof in any deal."""
    wanted = each(luckiest.for_proof(luckiest.start.facts))
    # A search is needed only once for each gate at each location.
    searches = {way for fact in wanted for way in luckiest.ways[fact] if way.location is not None}
    return sure_funds(luckiest) >= len(searches) * _highest_cost(luckiest)


def _highest_cost(puzzle: Puzzle) -> int:
    return max((puzzle.rules.costs[depth] for depth in puzzle.depths), default=0)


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

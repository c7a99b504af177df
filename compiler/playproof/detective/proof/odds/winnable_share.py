"""The exact share of raw deals that can be won. A set of deals is a decision diagram, with an exact probability.

1. The gates, evaluated on such sets, give the deals whose proof can be reached. With AP to spare, that is the answer.
2. Otherwise, deals are removed if the searches that they cannot avoid cost too much.
3. The luckiest undecided deal is solved. A win also decides every deal that the same route wins, and a loss every
   deal that is no luckier. This repeats until no deal is left.

For an `n of (…)`, the items are counted location by location.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from playproof.detective.proof.odds.deal_sets import DealSets
from playproof.detective.proof.odds.diagram import ALWAYS, NEVER, Diagram
from playproof.detective.proof.odds.funds import needed_finds, spare_funds
from playproof_runtime.detective.play.gates import OPEN, each
from playproof_runtime.detective.play.reach import has_ap_to_spare
from playproof_runtime.detective.play.rules import Deal
from playproof_runtime.detective.solver import Budget, Move, OverBudget, winning_line
from playproof_runtime.detective.solver.moves import Search
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import questions_of
from playproof_runtime.detective.solver.routes import Routes
from playproof_runtime.detective.solver.schedule import Schedule

# Scheduling one search of a route takes about as long as visiting this many states.
_STATES_PER_SCHEDULED_SEARCH = 2
# Counting settles an `n of (…)` at once, but costs more than the few steps that `check` often needs.
_STEPS_BEFORE_COUNTING = 2


@dataclass(frozen=True)
class Odds:
    """The share lies from `low` to `high`, which are equal unless the budget ran out.

    `reachable` is the share with unlimited AP, and null if even that is not known. `at_risk` are
    the items whose rolls decide that share.
    """

    low: Fraction
    high: Fraction
    reachable: Fraction | None
    at_risk: int


def odds(luckiest: Puzzle, budget: Budget, enough: Fraction | None = None) -> Odds:
    """Stops early once the share is known to be `enough`, and more than none."""
    diagram = Diagram(budget)
    sets = DealSets(luckiest, diagram)
    reachable, at_risk, won, undecided = None, 0, NEVER, ALWAYS
    with suppress(OverBudget):
        undecided = sets.reachable()
        reachable, at_risk = diagram.probability(undecided), sets.items_deciding(undecided)
        for progress in _decide_in_steps(luckiest, sets, undecided, budget):
            has_grown, (won, undecided) = progress[0] != won, progress
            if has_grown and undecided != NEVER and enough is not None and diagram.probability(won) >= enough:
                break
    low = diagram.probability(won)
    return Odds(low, low + diagram.probability(undecided), reachable, at_risk)


def winnable_deals(luckiest: Puzzle, diagram: Diagram) -> tuple[DealSets, int]:
    """Exactly those that can be won, as an event of the diagram. Raises `OverBudget` rather than leave one out."""
    sets = DealSets(luckiest, diagram)
    *_, (won, _) = _decide_in_steps(luckiest, sets, sets.reachable(), diagram.budget)
    return sets, won


def _decide_in_steps(
    luckiest: Puzzle, sets: DealSets, reachable: int, budget: Budget
) -> Iterator[tuple[int, int]]:
    """The deals that are won and those that are undecided, after each step, until none is undecided."""
    if has_ap_to_spare(luckiest.rules):
        yield reachable, NEVER
        return
    diagram, unavoidable = sets.diagram, list(luckiest.unavoidable_finds.values())
    won, undecided = NEVER, diagram.both(reachable, sets.brought_for(unavoidable, luckiest.all_funds))
    for step in count():
        yield won, undecided
        if undecided == NEVER:
            return
        if step == _STEPS_BEFORE_COUNTING and (quota := luckiest.quota) is not None:
            with suppress(OverBudget), budget.halved():
                undecided = diagram.both(undecided, sets.quota_for(quota, luckiest.all_funds))
                if _is_only_a_quota(luckiest):
                    sure = sets.quota_for(quota, spare_funds(luckiest))
                    won, undecided = diagram.either(won, sure), diagram.without(undecided, sure)
        else:
            can_win, deals = _decide_many(luckiest, sets, undecided, budget)
            won, undecided = diagram.either(won, deals) if can_win else won, diagram.without(undecided, deals)


def _is_only_a_quota(luckiest: Puzzle) -> bool:
    """Whether the proof is one `n of (…)` and some required items, each in one place and behind no gate."""
    proof, ways = luckiest.proof, luckiest.ways
    parts = proof.nested if proof.needs_all else (proof,)
    wanted = [ways[fact] for fact in each(luckiest.for_proof(luckiest.start.facts))]
    is_open = all(len(own) == 1 and own[0].gate == OPEN for own in wanted)
    is_searched = all(own[0].location is not None for own in wanted)
    return luckiest.quota is not None and len(parts) == 1 and not parts[0].nested and is_open and is_searched


def _decide_many(luckiest: Puzzle, sets: DealSets, undecided: int, budget: Budget) -> tuple[bool, int]:
    """Solves one of the deals. Gives its verdict, and all the deals for which the same argument holds."""
    rules, start, deal = luckiest.rules, luckiest.start, sets.luckiest_of(undecided)
    line = winning_line(rules, deal, start, budget)
    if line is not None:
        return True, _won_the_same_way(luckiest, sets, deal, line, budget)
    if (
        questions_of(rules).luck_can_hurt
        and Routes(Puzzle(rules, deal, start), False).find(budget, False) is not None
    ):
        return False, sets.just(deal)
    return False, sets.no_luckier_than(deal)


def _won_the_same_way(luckiest: Puzzle, sets: DealSets, deal: Deal, line: list[Move], budget: Budget) -> int:
    """The deals won by the line at fixed depths, or by its route at whatever depths each deal calls for."""
    deeper_line = _with_deeper_searches(Puzzle(luckiest.rules, deal, luckiest.start), line, budget)
    route = [move for move in deeper_line if isinstance(move, Search)]
    won = sets.won_by(deeper_line, deal)
    if all(search.depth == luckiest.depths[-1] for search in route):
        return won
    finds = needed_finds(luckiest, deal, route, budget)
    return sets.diagram.either(won, sets.brought_for(finds, spare_funds(luckiest)))


def _with_deeper_searches(puzzle: Puzzle, line: list[Move], budget: Budget) -> list[Move]:
    """The line with its spare AP spent on deeper searches, so that it wins unluckier deals too."""
    route = [move for move in line if isinstance(move, Search)]
    costs, deepest = puzzle.rules.costs, puzzle.depths[-1] if route else 0
    all_deep = [Search(search.location, deepest) for search in route]

    def scheduled(trial: list[Search]) -> list[Move] | None:
        if sum(costs[search.depth] for search in trial) > puzzle.all_funds:
            return None
        budget.spend(_STATES_PER_SCHEDULED_SEARCH * len(trial))
        return Schedule(puzzle).follow(trial, for_income=False) or Schedule(puzzle).follow(
            trial, for_income=True
        )

    if (deepened := scheduled(all_deep)) is not None:
        return deepened
    for place, search in reversed(list(enumerate(route))):
        for depth in range(deepest, search.depth, -1):
            trial = [*route[:place], Search(search.location, depth), *route[place + 1 :]]
            if (deepened := scheduled(trial)) is not None:
                route, line = trial, deepened
                break
    return line

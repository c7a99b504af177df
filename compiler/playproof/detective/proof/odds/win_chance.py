"""Under `rolls: each_search`: the chance that the best play wins, for a player who knows where to look.

That player does not know the rolls, so the best move is worked out for each set of items and each balance. A simple
player, who has only the AP that are certain, gives a lower bound, and the game without a cap an upper one. The real
game is searched only if they differ.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from playproof.detective.proof.odds.funds import spare_funds
from playproof_runtime.detective.play.gates import SHUT, each, holds
from playproof_runtime.detective.play.reach import closure
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.tables import MILLION
from playproof_runtime.detective.solver import Budget, Move, OverBudget, Position, winning_line
from playproof_runtime.detective.solver.earnings import Earnings
from playproof_runtime.detective.solver.moves import Search, after, after_paying
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import questions_of

NONE, CERTAIN = Fraction(0), Fraction(1)

# The work recurses for each move of a line.
_LONGEST_LINE = 160
_SEARCHES_FOR_A_FLOOR = 100
# A simple player looks at this many items of a search, and a ceiling is worked out from this many.
_FEW_ITEMS = 4


def win_chance(luckiest: Puzzle, states: int, enough: Fraction | None = None) -> tuple[Fraction, Fraction]:
    """Bounds, which are equal unless the budget runs out or the chance is known to be `enough`."""
    rules, start = luckiest.rules, luckiest.start
    low, high, sure = NONE, CERTAIN, spare_funds(luckiest)
    with suppress(OverBudget):
        if not _can_be_won(luckiest, Budget(states)):
            return NONE, NONE
    with suppress(OverBudget):
        funds = min(sure, _SEARCHES_FOR_A_FLOOR * min(filter(None, rules.costs), default=0))
        low = _UncappedGame(luckiest, Budget(states), earns=False, is_simple=True).chance(start.facts, funds)
    if low == CERTAIN or (low and enough is not None and low >= enough):
        return low, high
    budget = Budget(states)
    uncapped = _UncappedGame(luckiest, budget, earns=True)
    try:
        high = uncapped.chance_at(start)
    except OverBudget:
        return low, _ceiling(luckiest, Budget(states))
    if low == high or sure == luckiest.all_funds:
        return high, high
    with suppress(OverBudget):
        low = high = _RealGame(luckiest, uncapped, budget).chance(start)
    return low, high


def _can_be_won(luckiest: Puzzle, budget: Budget) -> bool:
    """False only if no rolls can win."""
    rules = luckiest.rules
    if questions_of(rules).luck_can_hurt:
        return luckiest.proof != SHUT
    return winning_line(rules, luckiest.deal, luckiest.start, budget) is not None


def _ceiling(luckiest: Puzzle, budget: Budget) -> Fraction:
    """The chance for a player who is given all the AP, and everything but a few of the hardest items."""
    rules, unavoidable = luckiest.rules, sum(luckiest.unavoidable_finds.values())
    hardest = sorted(each(unavoidable), key=lambda item: _chance_per_ap(rules, item))[:_FEW_ITEMS]
    with suppress(OverBudget):
        given = luckiest.reachable & ~sum(hardest)
        return _UncappedGame(luckiest, budget, earns=False, must_find=sum(hardest)).chance(
            given, luckiest.all_funds
        )
    return CERTAIN


def _chance_per_ap(rules: Rules, item: int) -> Fraction:
    """The best chance for each AP."""
    chances = rules.items[item].chance.values()
    return max(Fraction(chance, cost or 1) for chance, cost in zip(chances, rules.costs, strict=True))


def _outcomes(rules: Rules, depth: int, items: int, budget: Budget) -> list[tuple[int, Fraction]]:
    """Each set of the items that a search can find, with its chance. A free one is repeated until it finds any."""
    outcomes = [(0, CERTAIN)]
    for item in each(items):
        budget.spend(len(outcomes) // 2)
        chance = Fraction(rules.items[item].chance.values()[depth], MILLION)
        sides = [side for side in ((0, 1 - chance), (item, chance)) if side[1]]
        outcomes = [(found | more, share * part) for found, share in outcomes for more, part in sides]
    if rules.costs[depth] or outcomes[0][0]:
        return outcomes
    return [(found, share / (1 - outcomes[0][1])) for found, share in outcomes[1:]]


class _UncappedGame:
    """The game without a cap, in which all open AP are at hand.

    With `earns`, topics add to them as they open, and no real player does better. Without, and with funds that
    are sure, a real player can do as well. A simple player always goes for the easiest item that would help.
    """

    def __init__(
        self, puzzle: Puzzle, budget: Budget, earns: bool, is_simple: bool = False, must_find: int = 0
    ) -> None:
        self._puzzle = puzzle
        self._rules = puzzle.rules
        self._budget = budget
        self._earners = puzzle.reachable & puzzle.rules.all_topics if earns else 0
        self._is_simple = is_simple
        self._must_find = must_find
        self._chances: dict[tuple[int, int], Fraction] = {}
        self._outlooks: dict[int, tuple[int, int]] = {}
        self._choices: dict[int, list[tuple[int, list[tuple[int, int, Fraction]]]]] = {}

    def chance_at(self, position: Position, length: int = 0) -> Fraction:
        facts, ap = position
        funds = ap + self._rules.emergency_left(facts) + self._income(facts)
        return self.chance(facts, funds, length)

    def chance(self, facts: int, funds: int, length: int = 0) -> Fraction:
        facts, wanted = self._outlook(facts)
        if not wanted:
            return CERTAIN
        if (wanted, funds) not in self._chances:
            if length > _LONGEST_LINE:
                raise OverBudget
            best = NONE
            for cost, outcomes in self._searches(facts, wanted):
                if cost <= funds and best < CERTAIN:
                    self._budget.spend((len(outcomes) + 1) // 2)
                    total = NONE
                    for held, income, share in outcomes:
                        total += share * self.chance(held, funds - cost + income, length + 1)
                    best = max(best, total)
            self._chances[wanted, funds] = best
        return self._chances[wanted, funds]

    def _outlook(self, facts: int) -> tuple[int, int]:
        """The facts with all that needs no search, and those still wanted: none once the proof is met."""
        if facts not in self._outlooks:
            puzzle, held = self._puzzle, closure(self._puzzle.free, facts)
            wanted = self._must_find & ~held or puzzle.for_proof(held)
            self._outlooks[facts] = held, wanted and wanted | puzzle.wanted(self._earners & ~held, held)
        return self._outlooks[facts]

    def _income(self, facts: int) -> int:
        return self._rules.reward(self._outlook(facts)[0] & self._earners & ~facts)

    def _searches(self, facts: int, wanted: int) -> list[tuple[int, list[tuple[int, int, Fraction]]]]:
        """For each search, its cost and its outcomes: the facts after it, the AP that open, and the chance."""
        if wanted not in self._choices:
            choices = []
            for depth, items in self._sought(facts, wanted):
                outcomes = _outcomes(self._rules, depth, items, self._budget)
                results = [(facts | found, self._income(facts | found), share) for found, share in outcomes]
                choices.append((self._rules.costs[depth], results))
            self._choices[wanted] = choices
        return self._choices[wanted]

    def _sought(self, facts: int, wanted: int) -> set[tuple[int, int]]:
        rules, puzzle = self._rules, self._puzzle
        sought = {
            (depth, items)
            for location, gate in rules.location_gates.items()
            if holds(gate, facts)
            for depth in puzzle.depths
            if (items := rules.finds(location, depth, puzzle.deal, facts) & wanted)
        }
        if not (self._is_simple and sought):
            return sought
        first = max(
            sorted({item for _, items in sought for item in each(items)}),
            key=lambda item: _chance_per_ap(rules, item),
        )
        return {
            (depth, first | sum(islice(each(items & ~first), _FEW_ITEMS - 1)))
            for depth, items in sought
            if items & first
        }


class _RealGame:
    """The game as it is. A move is tried only if it could, without the cap, beat the best so far."""

    def __init__(self, puzzle: Puzzle, uncapped: _UncappedGame, budget: Budget) -> None:
        self._puzzle = puzzle
        self._rules = puzzle.rules
        self._uncapped = uncapped
        self._budget = budget
        self._earnings = Earnings(puzzle, budget)
        self._chances: dict[Hashable, Fraction] = {}

    def chance(self, position: Position, length: int = 0) -> Fraction:
        if holds(self._puzzle.proof, position.facts):
            return CERTAIN
        if (key := self._earnings.key(position)) not in self._chances:
            if length > _LONGEST_LINE:
                raise OverBudget
            best = NONE
            for ceiling, outcomes in sorted(self._options(position, length), key=lambda option: -option[0]):
                if ceiling > best:
                    total = NONE
                    for following, share in outcomes:
                        total += share * self.chance(following, length + 1)
                    best = max(best, total)
            self._chances[key] = best
        return self._chances[key]

    def _options(
        self, position: Position, length: int
    ) -> Iterator[tuple[Fraction, list[tuple[Position, Fraction]]]]:
        searches = [
            Search(location, depth) for location in self._rules.stock for depth in self._puzzle.depths
        ]
        for move in self._earnings.moves(position, searches):
            if outcomes := self._results(position, move):
                self._budget.spend((len(outcomes) + 1) // 2)
                ceilings = (
                    share * self._uncapped.chance_at(following, length) for following, share in outcomes
                )
                yield sum(ceilings, NONE), outcomes

    def _results(self, position: Position, move: Move) -> list[tuple[Position, Fraction]]:
        rules, deal = self._rules, self._puzzle.deal
        if not isinstance(move, Search):
            following = after(rules, deal, position, move)
            return [] if following is None else [(following, CERTAIN)]
        items = rules.finds(move.location, move.depth, deal, position.facts) & self._earnings.tracked
        is_useful = items or self._earnings.may_waste(position.facts)
        if not is_useful or (paid := after_paying(rules, position, move)) is None:
            return []
        outcomes = _outcomes(rules, move.depth, items, self._budget)
        return [(Position(rules.settled(paid.facts | found), paid.ap), share) for found, share in outcomes]

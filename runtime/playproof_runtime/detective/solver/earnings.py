"""The moves worth trying in the real game, where the cap makes the order of questions matter."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from playproof_runtime.detective.play.gates import each
from playproof_runtime.detective.play.reach import highest_cost
from playproof_runtime.detective.play.rules import Deal
from playproof_runtime.detective.solver.best_first import Budget
from playproof_runtime.detective.solver.moves import (
    Ask,
    Claim,
    Move,
    Position,
    Search,
    emergency_moves,
    gains,
)
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import questions_of, raised_together


class Earnings:
    """A plain earner is a topic or bonus that opens nothing and pays alone. Those of equal reward are
    interchangeable, and none is needed while every search is affordable.

    `tracked` are the facts that make a difference beyond their reward.
    """

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._rules = rules = puzzle.rules
        questions, facts = questions_of(rules), puzzle.start.facts
        asks = questions.exhaustive(budget)
        self.tracked = puzzle.for_proof(facts) | puzzle.for_income(facts) | raised_together(asks)
        self.tracked |= questions.in_presentations | rules.emergency
        # Any location is a place to waste AP.
        self.tracked |= puzzle.for_locations(facts) if rules.emergency_needs_zero else 0
        self._special = [ask for ask in asks if ask.topics & self.tracked]
        self._plain: list[Ask | Claim] = [ask for ask in asks if not ask.topics & self.tracked]
        self._plain += map(Claim, each(rules.all_bonuses & ~facts))
        self._highest_cost = highest_cost(rules)
        self._offers: dict[int, list[tuple[int, Ask | Claim]]] = {}

    def key(self, position: Position) -> Hashable:
        """Equal for positions with the same future."""
        rewards = sorted(reward for reward, _ in self._offers_at(position.facts))
        return position.facts & self.tracked, position.ap, tuple(rewards)

    def may_waste(self, facts: int) -> bool:
        """Under `emergency_when: empty` it can pay to waste AP, so until they are granted every move counts."""
        return self._rules.emergency_needs_zero and self._rules.emergency_left(facts) > 0

    def moves(self, position: Position, searches: Iterable[Search]) -> list[Move]:
        may_waste, is_short = self.may_waste(position.facts), position.ap < self._highest_cost
        plain = dict(reversed(self._offers_at(position.facts))) if may_waste or is_short else {}
        if plain and not may_waste and self._all_fits(max(plain), position.facts):
            return [plain[max(plain)]]
        return [*self._special, *searches, *emergency_moves(self._rules, position), *plain.values()]

    def searches(self, facts: int, deal: Deal) -> Iterator[Search]:
        """Those that find something more than a shallower one would."""
        may_waste = self.may_waste(facts)
        for location in self._rules.stock:
            shallower = 0
            for depth in self._puzzle.depths:
                found = self._rules.finds(location, depth, deal, facts) & self.tracked
                if may_waste or found != shallower:
                    yield Search(location, depth)
                shallower = found

    def _all_fits(self, reward: int, facts: int) -> bool:
        """Whether earning this now can never lead to a forfeit. There is then no reason to wait."""
        others = self._puzzle.unearned(facts | ~self.tracked)
        return self._highest_cost - 1 + reward + others <= self._rules.cap

    def _offers_at(self, facts: int) -> list[tuple[int, Ask | Claim]]:
        if facts not in self._offers:
            rules = self._rules
            offers = ((rules.reward(gains(rules, move, facts)), move) for move in self._plain)
            self._offers[facts] = [offer for offer in offers if offer[0]]
        return self._offers[facts]

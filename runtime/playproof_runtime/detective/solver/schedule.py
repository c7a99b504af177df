"""Turns a route into a real line under the cap, by asking each question as late as possible.

This is greedy, so a failure proves nothing. A success is a line that the rules have accepted.
"""

from __future__ import annotations

from playproof_runtime.detective.play.gates import Gate, each, holds
from playproof_runtime.detective.play.reach import closure
from playproof_runtime.detective.solver.moves import (
    Ask,
    Claim,
    Move,
    Search,
    after,
    after_earning,
    emergency_moves,
    gains,
)
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.questions import questions_of


class Schedule:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._rules = rules = puzzle.rules
        self._position = puzzle.start
        self._line: list[Move] = []
        self._earners: list[Ask | Claim] = [*questions_of(rules).simple, *map(Claim, each(rules.all_bonuses))]

    def follow(self, route: list[Search], for_income: bool) -> list[Move] | None:
        """With `for_income`, the route also searches for what opens topics."""
        puzzle, rules = self._puzzle, self._rules
        for search in route:
            askable = closure(puzzle.free, self._position.facts)
            if not holds(rules.location_gates[search.location], askable):
                return None
            wanted = puzzle.for_proof(askable) | (puzzle.for_income(askable) if for_income else 0)
            sought = rules.finds(search.location, search.depth, puzzle.deal, askable) & wanted
            self._open(
                [rules.location_gates[search.location], *(rules.item_gates[item] for item in each(sought))]
            )
            self._earn_up_to(rules.costs[search.depth], wanted | puzzle.for_proof(self._position.facts))
            position = after(rules, puzzle.deal, self._position, search)
            if position is None:
                return None
            self._position = position
            self._line.append(search)
        self._open([rules.proof])
        return self._line if holds(rules.proof, self._position.facts) else None

    def _open(self, gates: list[Gate]) -> None:
        for topic in self._topics_behind(gates):
            # Under a limit, the topics declared earlier may have to be heard first.
            asks: list[Ask | Claim] = [ask for ask in questions_of(self._rules).simple if ask.topics & topic]
            while not self._position.facts & topic and self._earn(asks, topic):
                pass

    def _topics_behind(self, gates: list[Gate]) -> list[int]:
        """Topics that open the gates without a search, in an order that works, and none to spare."""
        facts = self._position.facts
        order: list[tuple[int, Gate, int]] = []
        while not all(holds(gate, facts) for gate in gates):
            ready = [
                (fact, gate, facts)
                for fact, gate in self._puzzle.free
                if not facts & fact and holds(gate, facts)
            ]
            if not ready:
                return []
            order += ready
            facts |= sum(fact for fact, _, _ in ready)
        must_hold, needed = [(gate, facts) for gate in gates], []
        for fact, own_gate, earlier in reversed(order):
            if all(holds(gate, facts & known & ~fact) for gate, known in must_hold):
                facts &= ~fact
            else:
                must_hold.append((own_gate, earlier))
                needed.append(fact)
        return [fact for fact in reversed(needed) if fact & self._rules.all_topics]

    def _earn_up_to(self, cost: int, wanted: int) -> None:
        rules = self._rules
        if rules.emergency_needs_zero and rules.grants_emergency(*self._position):
            # The balance may never be 0 again.
            if cost <= rules.credited(0, rules.case.ap.emergency):
                return
            for move in emergency_moves(rules, self._position):
                self._position = after_earning(rules, self._position, rules.emergency)
                self._line.append(move)
        while self._position.ap < cost and self._earn(self._earners, wanted):
            pass

    def _earn(self, moves: list[Ask | Claim], wanted: int) -> bool:
        """Make the move that forfeits least; then prefer one needed anyway, ungated, and well paid."""
        rules, (facts, ap) = self._rules, self._position
        choices = []
        for place, move in enumerate(moves):
            if earned := gains(rules, move, facts):
                reward = rules.reward(earned)
                forfeited = ap + reward - rules.credited(ap, reward)
                rank = (forfeited, not earned & wanted, bool(earned & rules.gated_topics), -reward)
                choices.append((*rank, place, earned))
        if choices:
            place, earned = min(choices)[-2:]
            self._position = after_earning(rules, self._position, earned)
            self._line.append(moves[place])
        return bool(choices)

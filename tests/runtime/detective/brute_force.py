"""Answers found by sending every message to the real runtime. It shares no code with the solvers.

A state is the facts, the AP, and the searches of each location where rolls depend on them. A deal maps each item
to the least depth that finds it: 3 for none.
"""

from copy import copy
from fractions import Fraction
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import combinations, count, product
from math import prod

from playproof_runtime import Refused
from playproof_runtime.detective import Investigation
from playproof_runtime.detective.play.state import Progress
from tests.runtime.detective.naive_rules import DEPTHS, MILLION


def every_deal(case, items=None, depths=(0, 1, 2, 3)):
    """Each distinct way that the rolls can fall, with its probability. A roll counts as the next of `depths`."""
    options = []
    for item in case.evidence if items is None else items:
        tops = [*item.chance.values(), MILLION] if item.at else [0, 0, 0, MILLION]
        edges = [0, *(tops[depth] for depth in depths)]
        shares = [Fraction(edges[place + 1] - edges[place], MILLION) for place in range(len(depths))]
        options.append(
            [(item.id, depth, share) for depth, share in zip(depths, shares, strict=True) if share]
        )
    for rolls in product(*options):
        yield {id: depth for id, depth, _ in rolls}, prod(share for _, _, share in rolls)


def questions(case):
    """Every mixture of keywords, well and badly asked, and every presentation.

    A bonus's words are tried alone: with keywords, they do what two exchanges would.
    """
    bonus_words = {part.value for bonus in case.bonuses for part in bonus.when.walk() if part.op == "literal"}
    items = [item.id for item in case.evidence]
    for suspect in case.suspects:
        words = {word for topic in suspect.topics for word in topic.keywords}
        messages = [" ".join(some) for kind in (words, bonus_words) for some in _subsets(sorted(kind), 9)]
        qualities = (None, 1) if any(topic.needs_quality for topic in suspect.topics) else (1,)
        for message, quality in product(messages, qualities):
            yield {"do": "ask", "suspect": suspect.id, "message": message, "quality": quality}
            if words & bonus_words:
                yield {
                    "do": "ask",
                    "suspect": suspect.id,
                    "message": "",
                    "response": message,
                    "quality": quality,
                }
        for some in _subsets(items, 3) if any(topic.refutes for topic in suspect.topics) else ():
            yield {"do": "present", "suspect": suspect.id, "evidence": list(some)}


def _subsets(values, most):
    return [some for size in range(min(most, len(values))) for some in combinations(values, size + 1)]


class BruteForce:
    def __init__(self, case, seed=0, number=0):
        self.case = case
        self._rules = copy(case.rules)
        self._game = Progress(self._rules, seed, number)
        self._player = Investigation(self._game, None)
        self._questions = list(questions(case))
        self._places = [place.id for place in case.locations]
        self.start = self._state()
        self._answers, self._is_won = cache(self._answers), cache(self._is_won)
        self._useful_questions = cache(self._useful_questions)
        self._forget()

    def _forget(self):
        self._moves, self.can_win = cache(self._all_moves), cache(self._can_win)

    def redeal(self, deal):
        """Every search now has these rolls."""
        facts = self._rules.item_facts
        rolls = tuple(sum(facts[id] for id in deal if deal[id] <= depth) for depth in range(3))
        self.rolls = rolls
        self._game._deal, self._rules.rolled_again = rolls, lambda *search: rolls
        self._forget()
        return self

    def _state(self):
        game = self._game
        return game.facts, game.ap, tuple(sorted(game.searches.items())) if self.case.rolls != "once" else ()

    def send(self, state, message):
        """The state after a message, and what it cost: None unless a search was made."""
        game, player = self._game, self._player
        game.facts, game.ap, game.searches, game.spent = state[0], state[1], dict(state[2]), 0
        game.acquisitions, game.actions, game.spendings, game.evidence, game.outcome = [], [], [], [], None
        try:
            getattr(player, message["do"])(**{key: message[key] for key in message if key != "do"})
        except Refused:
            return self._state(), None
        return self._state(), game.spent if game.spendings else None

    def after(self, state, message):
        return self.send(state, message)[0]

    def _is_won(self, facts):
        self._game.facts, self._game.outcome = facts, None
        return self._game.accuse(self.case.culprit, None).outcome == "solved"

    def _useful_questions(self, facts):
        """One for each set of facts that can follow. The balance has no say in that."""
        by_result = {self.after((facts, 0, ()), message)[0]: message for message in self._questions}
        return [message for result, message in by_result.items() if result != facts]

    def _answers(self, facts, ap):
        return [self.after((facts, ap, ()), message)[:2] for message in self._useful_questions(facts)]

    def _search(self, state, location, depth):
        return self.send(state, {"do": "search", "location": location, "depth": DEPTHS[depth]})

    def _all_moves(self, state):
        """Each state that can follow, with the search that led there, if one did, and its cost."""
        moves = [((*answer, state[2]), None, None) for answer in self._answers(*state[:2])]
        for search in product(self._places, range(3)):
            following, cost = self._search(state, *search)
            if following != state:
                moves.append((following, search, cost))
        return moves

    def _can_win(self, state):
        return self._is_won(state[0]) or any(self.can_win(move[0]) for move in self._moves(state))

    def least_ap(self, start=None):
        """The least AP that a win still costs, or None if there is no way to win."""
        order, seen = count(1), set()
        frontier = [(0, 0, start or self.start)]
        while frontier:
            spent, _, state = heappop(frontier)
            if state not in seen:
                seen.add(state)
                if self._is_won(state[0]):
                    return spent
                for following, _, cost in self._moves(state):
                    heappush(frontier, (spent + (cost or 0), -next(order), following))
        return None

    def could_find(self, state, location, depth):
        """Whether a repeat of this search, if it were paid for, could find anything."""
        rich = (state[0], self.case.ap.cost.exhaustive, state[2])
        oracle = self if self.case.rolls == "once" else self._luckiest
        return oracle._search(rich, location, depth)[0][0] != state[0]

    @cached_property
    def _luckiest(self):
        return BruteForce(self.case).redeal(next(every_deal(self.case))[0])

    def can_be_lost(self):
        """Whether sensible play reaches a state with no way to win."""

        @cache
        def can_lose(state, searched):
            if self._is_won(state[0]) or not self.can_win(state):
                return not self.can_win(state)
            for following, search, cost in self._moves(state):
                if search not in searched or self.could_find(state, *search):
                    covered = () if cost is None else [(search[0], depth) for depth in range(search[1] + 1)]
                    if can_lose(following, searched.union(covered)):
                        return True
            return False

        return can_lose(self.start, frozenset())

    def win_chance(self):
        """For a case that rolls for each search, and has no free one."""

        @cache
        def chance(facts, ap):
            if self._is_won(facts):
                return 1
            chances = [chance(*answer) for answer in self._answers(facts, ap)]
            for location, depth in product(self._places, range(3)):
                here = [item for item in self.case.evidence if location in item.at]
                outcomes = [
                    (self.redeal(deal)._search((facts, ap, ()), location, depth)[0][:2], share)
                    for deal, share in every_deal(self.case, here, (depth, 3))
                ]
                if outcomes[0][0] != (facts, ap):
                    chances.append(sum(share * chance(*following) for following, share in outcomes))
            return max(chances, default=0)

        return chance(*self.start[:2])

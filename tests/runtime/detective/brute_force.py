"""The rules written a second time, naively, and answers found by trying every message and search.

It reads the tables and shares no code with the runtime or the solvers. A state is (facts, AP), and a deal maps
each item to the least depth that finds it: 3 for none.
"""

from fractions import Fraction
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, count, product
from math import prod

from playproof_runtime.rng import Random, derive

DEPTHS = ("quick", "thorough", "exhaustive")
MILLION = 1_000_000
EMERGENCY = "the emergency"


def deal_of(case, seed, number=0):
    rolls = {item.id: Random(derive(seed, number, item.id)).below(MILLION) for item in case.evidence}
    return {
        item.id: sum(rolls[item.id] >= chance for chance in item.chance.values()) for item in case.evidence
    }


def every_deal(case):
    """Each distinct way that the rolls can fall, with its probability."""
    options = []
    for item in case.evidence:
        edges = [0, *item.chance.values(), MILLION] if item.at else [0, 0, 0, 0, MILLION]
        shares = [(depth, Fraction(edges[depth + 1] - edges[depth], MILLION)) for depth in range(4)]
        options.append([(item.id, depth, share) for depth, share in shares if share])
    for rolls in product(*options):
        yield {id: depth for id, depth, _ in rolls}, prod(share for _, _, share in rolls)


def holds(condition, facts):
    parts = [name in facts for name in (*condition.evidence, *map(str, condition.topics))]
    parts += [holds(inner, facts) for inner in condition.nested]
    return all(parts) if condition.needs == "all" else any(parts)


class BruteForce:
    """Each bonus must be of the form `message contains WORD`."""

    def __init__(self, case, deal):
        self.case = case
        self._bonus_words = {bonus.id: bonus.when.operands[1].value for bonus in case.bonuses}
        self._settled, self._answers = cache(self._settled), cache(self._answers)
        self.redeal(deal)
        self.start = (self._settled(frozenset()), case.ap.initial)
        self._places = {place.id: place for place in case.locations}
        self._suspects = {suspect.id: suspect for suspect in case.suspects}
        self.questions = [question for suspect in case.suspects for question in self._questions(suspect)]

    def redeal(self, deal):
        self._deal = deal
        self.finds, self._moves, self.can_win = map(cache, (self._finds, self._all_moves, self._can_win))
        return self

    def _questions(self, suspect):
        words = sorted({word for topic in suspect.topics for word in topic.keywords})
        messages = [" ".join(some) for size in range(len(words)) for some in combinations(words, size + 1)]
        qualities = (None, 1) if any(topic.needs_quality for topic in suspect.topics) else (1,)
        spoken = product([suspect.id], [*messages, *self._bonus_words.values()], qualities)
        items = [item.id for item in self.case.evidence if any(topic.refutes for topic in suspect.topics)]
        shown = [(suspect.id, frozenset(some), 1) for size in (1, 2, 3) for some in combinations(items, size)]
        return [*spoken, *shown]

    def _settled(self, facts):
        given = {
            item.id
            for item in self.case.evidence
            if (item.automatic or any(str(topic) in facts for topic in item.given_by))
            and holds(item.requires, facts)
        }
        return facts if given <= facts else self._settled(facts | given)

    def _answer(self, facts, name, message, quality):
        """The facts after a question, and the AP that it pays. A message that is a set presents those items."""
        suspect, shown = self._suspects[name], message if isinstance(message, frozenset) else frozenset()
        if not holds(suspect.requires, facts) or not shown <= facts:
            return facts, 0
        is_good = quality is not None and quality * MILLION >= self.case.quality_threshold
        topics = [
            (f"{name}.{topic.id}", topic.reward)
            for topic in suspect.topics
            if f"{name}.{topic.id}" not in facts
            and (
                any(word in message for word in topic.keywords)
                or any(map(shown.issuperset, topic.contradicted_by))
            )
            and (is_good or not topic.needs_quality)
            and holds(topic.requires, facts)
        ]
        bonuses = [
            (f"bonus {bonus.id}", bonus.reward)
            for bonus in self.case.bonuses
            if f"bonus {bonus.id}" not in facts and self._bonus_words[bonus.id] in message
        ]
        paid = dict(topics[: self.case.topics_per_exchange] + bonuses[:1])
        return self._settled(facts.union(paid)), sum(paid.values())

    def _answers(self, facts):
        answers = dict(self._answer(facts, *question) for question in self.questions)
        return [(following, reward) for following, reward in answers.items() if following != facts]

    def _finds(self, facts, location, depth):
        """None if the location is locked."""
        if not holds(self._places[location].requires, facts):
            return None
        here = [item for item in self.case.evidence if location in item.at and self._deal[item.id] <= depth]
        return frozenset(item.id for item in here if holds(item.requires, facts)) - facts

    def _earned(self, state, facts, reward):
        return facts, min(self.case.ap.maximum, state[1] + reward)

    def _search(self, state, location, depth):
        """The state after a search, and what it cost: None if it was refused."""
        (facts, ap), cost = state, self.case.ap.cost.values()[depth]
        found = self.finds(facts, location, depth)
        if found is not None and cost <= ap:
            return (self._settled(facts | found), ap - cost), cost
        if found is None or EMERGENCY in facts or not self.case.ap.emergency:
            return state, None
        return self._earned(state, facts | {EMERGENCY}, self.case.ap.emergency), None

    def after(self, state, message):
        if message["do"] == "search":
            return self._search(state, message["location"], DEPTHS.index(message["depth"]))[0]
        said = frozenset(message["evidence"]) if message["do"] == "present" else message["message"]
        answer = self._answer(state[0], message["suspect"], said, message.get("quality", 1))
        return self._earned(state, *answer)

    def _all_moves(self, state):
        """Each state that can follow, with the search that led there, if one did, and its cost."""
        moves = [(self._earned(state, *answer), None, None) for answer in self._answers(state[0])]
        for search in product(self._places, range(3)):
            following, cost = self._search(state, *search)
            if following != state:
                moves.append((following, search, cost))
        return moves

    def _moves_and_grants(self, state):
        """A proof of losing grants every unclaimed bonus, even where no suspect is open to earn it from."""
        unclaimed = [bonus for bonus in self.case.bonuses if f"bonus {bonus.id}" not in state[0]]
        grants = [self._earned(state, state[0] | {f"bonus {bonus.id}"}, bonus.reward) for bonus in unclaimed]
        return [*self._moves(state), *((following, None, None) for following in grants)]

    def _can_win(self, state):
        return holds(self.case.proof, state[0]) or any(
            self.can_win(move[0]) for move in self._moves_and_grants(state)
        )

    def least_ap(self, start=None):
        """The least AP that a win still costs, or None if there is no way to win."""
        order, seen = count(1), set()
        frontier = [(0, 0, start or self.start)]
        while frontier:
            spent, _, state = heappop(frontier)
            if state not in seen:
                seen.add(state)
                if holds(self.case.proof, state[0]):
                    return spent
                for following, _, cost in self._moves_and_grants(state):
                    heappush(frontier, (spent + (cost or 0), -next(order), following))
        return None

    def can_be_lost(self):
        """Whether sensible play reaches a state with no way to win. A repeat is sensible if it finds more."""

        @cache
        def can_lose(state, searched):
            if holds(self.case.proof, state[0]) or not self.can_win(state):
                return not self.can_win(state)
            for following, search, cost in self._moves(state):
                if search not in searched or self.finds(state[0], *search):
                    covered = () if cost is None else [(search[0], depth) for depth in range(search[1] + 1)]
                    if can_lose(following, searched.union(covered)):
                        return True
            return False

        return can_lose(self.start, frozenset())


def winnable_share(case):
    oracle = BruteForce(case, {})
    return sum(share for deal, share in every_deal(case) if oracle.redeal(deal).can_win(oracle.start))

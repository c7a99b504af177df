"""Answers found by trying every message and search on real games. It shares nothing with the solvers."""

from copy import copy
from fractions import Fraction
from heapq import heappop, heappush
from itertools import combinations, count, product
from math import prod

from playproof_runtime import Refused
from playproof_runtime.detective import Investigation
from playproof_runtime.detective.progress import Progress
from playproof_runtime.detective.tables import DEPTHS, MILLION


def every_deal(case):
    """Each distinct way that the rolls can fall, with its probability."""
    options = []
    for item in case.evidence:
        edges = [0, *item.chance.values(), MILLION] if item.at else [0, 0, 0, 0, MILLION]
        shares = [(level, Fraction(edges[level + 1] - edges[level], MILLION)) for level in range(4)]
        options.append([(case.rules.item_facts[item.id], level, share) for level, share in shares if share])
    for rolls in product(*options):
        deal = tuple(sum(fact for fact, level, _ in rolls if level <= depth) for depth in range(3))
        yield deal, prod(share for _, _, share in rolls)


def game_of(progress):
    return Investigation(progress, 0, 0, "")


def _copy(progress):
    twin = copy(progress)
    twin.evidence, twin.searches, twin.acquisitions, twin.spendings, twin.actions = [], {}, [], [], []
    return twin


def _solved(progress):
    return _copy(progress).accuse(progress.rules.case.culprit, None).outcome == "solved"


class BruteForce:
    """`bonus_words` are the words that earn the case's bonuses; without them, none is ever earned."""

    def __init__(self, case, deal, bonus_words=()):
        self.start = Progress(case.rules, deal)
        self._actions = [("search", place.id, depth) for place in case.locations for depth in DEPTHS]
        for suspect in case.suspects:
            words = sorted({word for topic in suspect.topics for word in topic.keywords})
            messages = [
                " ".join(some) for size in range(len(words)) for some in combinations(words, size + 1)
            ]
            scores = (0, 1) if any(topic.needs_quality for topic in suspect.topics) else (1,)
            self._actions += [("ask", suspect.id, message, score) for message in messages for score in scores]
            self._actions += [("ask", suspect.id, word, 1) for word in bonus_words]
        self._known = {}

    def fresh(self):
        return _copy(self.start)

    def _successors(self, progress):
        key = (progress.facts, progress.ap)
        if key not in self._known:
            outcomes = ((action, self._try(progress, action)) for action in self._actions)
            self._known[key] = [
                (action, twin, twin.spent - progress.spent)
                for action, twin in outcomes
                if twin is not None and (twin.facts, twin.ap) != key
            ]
        return self._known[key]

    def _try(self, progress, action):
        twin = _copy(progress)
        try:
            if action[0] == "ask":
                game_of(twin).ask(action[1], action[2], "", quality=action[3])
            else:
                game_of(twin).search(action[1], action[2])
        except Refused as refusal:
            return twin if refusal.code == "emergency_provided" else None
        return twin

    def least_ap(self, start=None):
        """The least AP that a win still costs, or None if there is no way to win."""
        order, seen = count(1), set()
        frontier = [(0, 0, _copy(start or self.start))]
        while frontier:
            spent, _, progress = heappop(frontier)
            if (progress.facts, progress.ap) not in seen:
                seen.add((progress.facts, progress.ap))
                if _solved(progress):
                    return spent
                for _, following, cost in self._successors(progress):
                    heappush(frontier, (spent + cost, next(order), following))
        return None

    def can_be_lost(self):
        """Whether sensible play reaches a state with no way to win. A repeat is sensible if it finds more."""
        pending, seen, winnable = [(self.start, frozenset())], set(), set()
        while pending:
            progress, searched = pending.pop()
            key = (progress.facts, progress.ap)
            if (key, searched) in seen or _solved(progress):
                continue
            seen.add((key, searched))
            if key not in winnable and self.least_ap(progress) is None:
                return True
            winnable.add(key)
            for action, following, _ in self._successors(progress):
                if action[0] == "ask":
                    pending.append((following, searched))
                elif action[1:] not in searched or self.would_find(progress, *action[1:]):
                    covered = {(action[1], depth) for depth in DEPTHS[: DEPTHS.index(action[2]) + 1]}
                    pending.append((following, searched | covered if following.spendings else searched))
        return False

    def would_find(self, progress, location, depth):
        rich = _copy(progress)
        rich.ap = MILLION
        return bool(rich.search(location, depth, None).found)


def winnable_share(case):
    return sum(share for deal, share in every_deal(case) if BruteForce(case, deal).least_ap() is not None)

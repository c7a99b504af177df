"""Whether other keywords lose deals that a case's own keywords win."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import or_

from playproof.detective.proof.dependencies import luckiest_puzzle
from playproof.detective.proof.odds.diagram import ALWAYS, NEVER, Diagram
from playproof.detective.proof.odds.winnable_share import winnable_deals
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.tables import DEPTHS, MILLION, FairDeals, Suspect
from playproof_runtime.detective.solver import Budget


def topics_lost(own: Rules, other: Rules) -> int:
    """The topics of the questions that one of the own keywords asks, and the other keywords cannot.

    With none, the other keywords can play every line that the own ones can.
    """
    lost = 0
    for suspect, counterpart in zip(own.case.suspects, other.case.suspects, strict=True):
        offered = _questions(other, counterpart)
        for topics in _questions(own, suspect) - offered:
            lost |= topics & ~reduce(or_, (each for each in offered if not each & ~topics), 0)
    return lost


def _questions(rules: Rules, suspect: Suspect) -> set[int]:
    return {rules.mentioned(suspect.id, keyword) for topic in suspect.topics for keyword in topic.keywords}


def share_lost(own: Rules, other: Rules, states: int) -> Fraction:
    """Of the deals that the own keywords can win, those that the others cannot. Raises `OverBudget`."""
    before, after = (winnable_deals(luckiest_puzzle(rules), Budget(states)) for rules in (own, other))
    events = _Events(own, Diagram(Budget(states)))
    won = events.of(before)
    lost = events.diagram.without(won, events.of(after))
    return (
        Fraction(0) if lost == NEVER else events.diagram.probability(lost) / events.diagram.probability(won)
    )


class _Events:
    """Two sets of deals in one diagram, although each may test the items in an order of its own."""

    def __init__(self, rules: Rules, diagram: Diagram) -> None:
        self._rules, self.diagram = rules, diagram
        self._found: dict[str, dict[str, int]] = {}

    def of(self, deals: FairDeals) -> int:
        diagram, events = self.diagram, [NEVER, ALWAYS]
        for test in reversed(deals.tests):
            self._add_coins(test.item)
        for test in deals.tests:
            found = self._found[test.item][test.depth]
            either = diagram.both(found, events[test.found]), diagram.without(events[test.missed], found)
            events.append(diagram.either(*either))
        return events[deals.start]

    def _add_coins(self, item: str) -> None:
        """Found by the deepest search; if so, by the next too; and so on."""
        if item in self._found:
            return
        chances = (MILLION, *reversed(self._rules.items[self._rules.item_facts[item]].chance.values()))
        first, event = len(self._found) * len(DEPTHS), ALWAYS
        self._found[item] = {}
        for rank, (depth, (deeper, chance)) in enumerate(
            zip(DEPTHS[::-1], pairwise(chances), strict=True), first
        ):
            event = self.diagram.both(event, self.diagram.coin(rank, Fraction(chance, deeper or 1)))
            self._found[item][depth] = event

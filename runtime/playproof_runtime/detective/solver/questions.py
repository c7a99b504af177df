"""The questions worth asking. Keywords can overlap, so some topics cannot be raised without others."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache

from playproof_runtime.detective.play.gates import OPEN, each
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.tables import MILLION, MOST_PRESENTED, Suspect
from playproof_runtime.detective.solver.best_first import Budget
from playproof_runtime.detective.solver.moves import Ask
from playproof_runtime.text import recurring


class Questions:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    @cached_property
    def simple(self) -> list[Ask]:
        spoken = [ask for asks in self._by_suspect.values() for ask in _without_needless(asks)]
        return spoken + self._presentations

    @cached_property
    def _presentations(self) -> list[Ask]:
        return [
            self._presenting(suspect, items)
            for suspect, refutations in self._rules.refutations.items()
            for items in dict(refutations)
        ]

    def _presenting(self, suspect: str, items: int) -> Ask:
        return Ask(suspect, (), None, self._rules.refuted(suspect, items), items)

    @cached_property
    def in_presentations(self) -> int:
        """The topics that presenting can fire, and the items that it takes."""
        return sum({fact for ask in self._presentations for fact in each(ask.topics | ask.presented)})

    @cached_property
    def overlapping(self) -> int:
        """The topics that some needed question raises together with another."""
        overlap = any(recurring([keyword for keyword, _ in rows]) for rows in self._rules.keywords.values())
        return raised_together(self.simple if overlap else self._presentations)

    @cached_property
    def _by_suspect(self) -> dict[str, list[Ask]]:
        return {suspect.id: self._one_keyword(suspect) for suspect in self._rules.case.suspects}

    def _one_keyword(self, suspect: Suspect) -> list[Ask]:
        """Each keyword asked well, and then asked badly, which leaves the topics that need quality open."""
        rules = self._rules
        keywords = [keyword for topic in suspect.topics for keyword in topic.keywords]
        mentions = [(keyword, rules.mentioned(suspect.id, keyword)) for keyword in keywords]
        return [
            Ask(suspect.id, (keyword,), score, rules.earned(topics, score))
            for score in (MILLION, failing_score(rules))
            for keyword, topics in mentions
        ]

    @cached_property
    def luck_can_hurt(self) -> bool:
        """Whether a find can open a topic that then fires along with another, past the cap."""
        rules = self._rules
        return any(rules.gate(rules.topics[fact].row.requires) != OPEN for fact in each(self.overlapping))

    def exhaustive(self, budget: Budget) -> list[Ask]:
        """Enough questions to do whatever any message can.

        Several keywords in one message do what they would one by one, unless a limit or a gate comes between.
        """
        if self._rules.case.topics_per_exchange is None and not self.luck_can_hurt:
            return self.simple
        asks: list[Ask] = []
        for singles in self._by_suspect.values():
            needed = _without_needless(singles)
            asks += _combinations(singles, budget) if raised_together(needed) else needed
        return asks + self._every_presentation(budget)

    def _every_presentation(self, budget: Budget) -> list[Ask]:
        found = {(ask.suspect, ask.presented): ask for ask in self._presentations}
        for single in self._presentations if raised_together(self._presentations) else ():
            budget.spend(len(found))
            for suspect, items in list(found):
                items |= single.presented
                if suspect == single.suspect and items.bit_count() <= MOST_PRESENTED:
                    found.setdefault((suspect, items), self._presenting(suspect, items))
        return list(found.values())


@lru_cache(maxsize=16)
def questions_of(rules: Rules) -> Questions:
    return Questions(rules)


def failing_score(rules: Rules) -> int | None:
    return 0 if rules.case.quality_threshold else None


def _without_needless(asks: list[Ask]) -> list[Ask]:
    """One question for each set of topics, leaving out sets whose topics can all be raised alone."""
    alone = sum({ask.topics for ask in asks if ask.topics.bit_count() == 1})
    needed: dict[int, Ask] = {}
    for ask in asks:
        if ask.topics.bit_count() == 1 or ask.topics & ~alone:
            needed.setdefault(ask.topics, ask)
    return list(needed.values())


def raised_together(asks: Iterable[Ask]) -> int:
    topics = 0
    for ask in asks:
        if ask.topics.bit_count() > 1:
            topics |= ask.topics
    return topics


def _combinations(singles: list[Ask], budget: Budget) -> list[Ask]:
    found = {(ask.score, ask.topics): ask for ask in reversed(singles) if ask.topics}
    for single in list(found.values()):
        budget.spend(len(found))
        for other in [ask for ask in found.values() if ask.score == single.score]:
            topics = other.topics | single.topics
            both = Ask(single.suspect, other.keywords + single.keywords, single.score, topics)
            found.setdefault((single.score, topics), both)
    return list({ask.topics: ask for ask in reversed(found.values())}.values())

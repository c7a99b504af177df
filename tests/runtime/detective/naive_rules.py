"""The rules written a second time, naively, for the runtime to be held against.

It reads the tables and shares no code with the runtime but the random numbers.
"""

from collections import Counter

from playproof_runtime.rng import Random, derive

DEPTHS = ("quick", "thorough", "exhaustive")
MILLION = 1_000_000


def deal_of(case, seed, number=0, *search):
    """For each item, the least depth that finds it: 3 for none."""
    rolls = {item.id: Random(derive(seed, number, item.id, *search)).below(MILLION) for item in case.evidence}
    return {
        item.id: sum(rolls[item.id] >= chance for chance in item.chance.values()) for item in case.evidence
    }


def holds(condition, facts):
    parts = [name in facts for name in (*condition.evidence, *map(str, condition.topics))]
    parts += [holds(inner, facts) for inner in condition.nested]
    return all(parts) if condition.needs == "all" else sum(parts) >= condition.at_least


class NaiveGame:
    """Each bonus must be of the form `message contains WORD`."""

    def __init__(self, case, seed):
        self.case, self.seed = case, seed
        self.facts, self.ap, self.searches = set(), case.ap.initial, Counter()
        self._gain({})

    def _gain(self, rewards):
        self.facts.update(rewards)
        self.ap = min(self.case.ap.maximum, self.ap + sum(rewards.values()))
        for _ in self.case.evidence:
            self.facts |= {
                item.id
                for item in self.case.evidence
                if (item.automatic or any(str(topic) in self.facts for topic in item.given_by))
                and holds(item.requires, self.facts)
            }

    def ask(self, name, message, response, quality):
        case, facts = self.case, self.facts
        suspect = next(row for row in case.suspects if row.id == name)
        heard = message if case.keywords_in == "message" else f"{message} {response}"
        is_good = quality is not None and quality * MILLION >= case.quality_threshold
        topics = [
            (f"{name}.{topic.id}", topic.reward)
            for topic in suspect.topics
            if any(word in heard for word in topic.keywords)
            and (is_good or not topic.needs_quality)
            and holds(topic.requires, facts)
        ]
        bonuses = [
            ((bonus.id, name if bonus.per == "suspect" else ""), bonus.reward)
            for bonus in case.bonuses
            if bonus.when.operands[1].value in message
        ]
        topics, bonuses = ([row for row in rows if row[0] not in facts] for rows in (topics, bonuses))
        if holds(suspect.requires, facts):
            self._gain(dict(topics[: case.topics_per_exchange] + bonuses[: case.bonuses_per_exchange]))

    def search(self, location, depth):
        case, level = self.case, DEPTHS.index(depth)
        cost, needs_zero = case.ap.cost.values()[level], case.ap.emergency_when == "empty"
        if not holds(next(row for row in case.locations if row.id == location).requires, self.facts):
            return
        if cost > self.ap and "the emergency" not in self.facts and not (needs_zero and self.ap):
            self._gain({"the emergency": case.ap.emergency})
            if not needs_zero:
                return
        if cost <= self.ap:
            self.ap -= cost
            self.searches[location] += 1
            search = (location, self.searches[location]) if case.rolls == "each_search" else ()
            deal = deal_of(case, self.seed, 0, *search)
            here = [item for item in case.evidence if location in item.at and deal[item.id] <= level]
            self._gain({item.id: 0 for item in here if holds(item.requires, self.facts)})

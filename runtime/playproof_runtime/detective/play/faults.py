"""What the loader refuses in a case's table, since the rules take it for granted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from playproof_runtime.detective.play.languages import language_faults
from playproof_runtime.detective.play.phrases import Title
from playproof_runtime.detective.play.rows import (
    MILLION,
    MOST_PRESENTED,
    ByDepth,
    CaseRows,
    Condition,
    TopicId,
)
from playproof_runtime.expression import is_operation
from playproof_runtime.tables import unknown_ids


def faults(case: CaseRows) -> Iterator[str]:
    yield from _repeated_ids(case)
    yield from _dangling_references(case)
    yield from _dangling_in_reasoning(case)
    yield from _numbers_out_of_range(case)
    yield from _wrong_dealing(case)
    yield from language_faults(case)
    for suspect in case.suspects:
        for topic in suspect.topics:
            if not all(keyword.strip() for keyword in topic.keywords):
                yield f"topic `{suspect.id}.{topic.id}` has a blank keyword"
            if topic.refutes is None and topic.contradicted_by:
                yield f"topic `{suspect.id}.{topic.id}` has `contradicted_by`, but refutes nothing"
            if topic.refutes is not None and topic.keywords:
                yield f"topic `{suspect.id}.{topic.id}` refutes another, so it cannot have keywords"
            if not all(1 <= len(items) <= MOST_PRESENTED for items in topic.contradicted_by):
                yield f"topic `{suspect.id}.{topic.id}` needs a set of items that cannot be presented"
    for bonus in case.bonuses:
        if not all(is_operation(part.op) for part in bonus.when.walk()):
            yield f"bonus `{bonus.id}` uses an unknown operation"


def _topic_ids(case: CaseRows) -> list[TopicId]:
    return [TopicId(suspect.id, topic.id) for suspect in case.suspects for topic in suspect.topics]


def _repeated_ids(case: CaseRows) -> Iterator[str]:
    ids: dict[str, Iterable[object]] = {
        "suspect": (suspect.id for suspect in case.suspects),
        "topic": _topic_ids(case),
        "bonus": (bonus.id for bonus in case.bonuses),
        "location": (location.id for location in case.locations),
        "evidence": (item.id for item in case.evidence),
    }
    for kind, names in ids.items():
        yield from (
            f"{kind} `{name}` is declared twice" for name, count in Counter(names).items() if count > 1
        )


def _conditions(case: CaseRows) -> Iterator[Condition]:
    topics = [topic for suspect in case.suspects for topic in suspect.topics]
    yield from case.proof.walk()
    for rows in (case.suspects, topics, case.locations, case.evidence):
        for row in rows:
            yield from row.requires.walk()


def _dangling_references(case: CaseRows) -> Iterator[str]:
    suspects, topics = {suspect.id for suspect in case.suspects}, set(_topic_ids(case))
    locations, evidence = {place.id for place in case.locations}, {item.id for item in case.evidence}
    yield from unknown_ids("suspect", [case.culprit], suspects)
    for item in case.evidence:
        yield from unknown_ids("suspect", item.implicates + item.clears, suspects)
        yield from unknown_ids("location", item.at, locations)
        yield from unknown_ids("topic", item.given_by, topics)
    for condition in _conditions(case):
        yield from unknown_ids("evidence", condition.evidence, evidence)
        yield from unknown_ids("topic", condition.topics, topics)


def _dangling_in_reasoning(case: CaseRows) -> Iterator[str]:
    topics = [topic for suspect in case.suspects for topic in suspect.topics]
    item_sets = [items for topic in topics for items in topic.contradicted_by]
    item_sets += [argument.evidence for argument in case.deduction]
    phrases = [phrase for topic in topics for phrase in topic.statement]
    phrases += [phrase for item in case.evidence for phrase in item.shows]
    phrases += case.reasons
    named = [Title("suspect", argument.suspect) for argument in case.deduction]
    named += [Title("location", walk.to) for place in case.locations for walk in place.walks]
    named += [Title("evidence", item) for items in item_sets for item in items]
    named += [title for phrase in phrases for title in phrase.titles()]
    yield from (f"there is no {name.kind} called `{name.id}`" for name in named if name not in case.titles)
    if not all(0 <= step < len(case.reasons) for argument in case.deduction for step in argument.steps):
        yield "an argument has a step that is not among the reasons"


def _wrong_dealing(case: CaseRows) -> Iterator[str]:
    if case.deal == "fair" and case.rolls == "each_search":
        yield "a case that rolls for each search has no deal, so it cannot be `fair`"
    if (fair := case.fair_deals) is not None:
        yield from unknown_ids(
            "evidence", (test.item for test in fair.tests), {item.id for item in case.evidence}
        )
        steps = [
            (number, to) for number, test in enumerate(fair.tests, 2) for to in (test.found, test.missed)
        ]
        if not all(0 <= to < number for number, to in [*steps, (len(fair.tests) + 2, fair.start)]):
            yield "each test of `fair_deals` must lead to an earlier one, or to 0 or 1"


def _rises(values: ByDepth) -> bool:
    return 0 <= values.quick <= values.thorough <= values.exhaustive


def _numbers_out_of_range(case: CaseRows) -> Iterator[str]:
    rewards = [topic.reward for suspect in case.suspects for topic in suspect.topics]
    if not 0 <= case.ap.initial <= case.ap.maximum:
        yield "the initial AP must lie between 0 and the maximum"
    if min([case.ap.emergency, *rewards, *(bonus.reward for bonus in case.bonuses)]) < 0:
        yield "rewards and emergency AP cannot be negative"
    if not _rises(case.ap.cost):
        yield "costs cannot be negative or fall with depth"
    if not 0 <= case.quality_threshold <= MILLION:
        yield "the quality threshold must lie between 0 and 1"
    if case.topics_per_exchange is not None and case.topics_per_exchange < 1:
        yield "an exchange must be able to pay at least one topic"
    if case.bonuses_per_exchange < 1:
        yield "an exchange must be able to pay at least one bonus"
    if any(part.at_least < 1 or (part.needs == "all" and part.at_least > 1) for part in _conditions(case)):
        yield "`at_least` must be 1 or more, and belongs to a condition that needs `any`"
    for item in case.evidence:
        if not _rises(item.chance) or item.chance.exhaustive > MILLION:
            yield f"the chances of `{item.id}` must lie between 0 and 1, and cannot fall with depth"

"""Sets of items as one short condition, with what they share taken out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from playproof_runtime.detective.play.tables import Condition


def one_set_of_each(families: Sequence[Sequence[tuple[str, ...]]]) -> Condition:
    """What some family cannot do without is named once, and is taken for granted in all of them."""
    required = tuple(item for sets in families for item in _shared(sets))
    if not required:
        return all_of(map(any_set_of, families))
    rests = [_minimal(_without(required, sets)) for sets in families]
    return all_of([Condition("all", required, (), ()), one_set_of_each(rests)])


def _shared(sets: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    uses = Counter(item for items in sets for item in items)
    return tuple(item for item, count in uses.items() if count == len(sets))


def _without(dropped: Iterable[str], sets: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    gone = set(dropped)
    return [tuple(item for item in items if item not in gone) for items in sets]


def _minimal(sets: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    kept: dict[frozenset[str], tuple[str, ...]] = {}
    for items in sorted(sets, key=len):
        if not any(map(frozenset(items).issuperset, kept)):
            kept[frozenset(items)] = items
    return list(kept.values())


def any_set_of(sets: Sequence[tuple[str, ...]]) -> Condition:
    """No set may lie inside another. `a, b` and `a, c` become `a and (b or c)`."""
    if () in sets:
        return all_of(())
    if shared := _shared(sets):
        return all_of([Condition("all", shared, (), ()), any_set_of(_without(shared, sets))])
    branches = []
    while sets:
        uses = Counter(item for items in sets for item in items)
        commonest = max(uses, key=uses.__getitem__)
        rest = _beside(commonest, sets)
        alike = [item for item in uses if uses[item] == len(rest) and set(_beside(item, sets)) == set(rest)]
        branches.append(all_of([Condition("any", tuple(alike), (), ()), any_set_of(rest)]))
        sets = [items for items in sets if set(alike).isdisjoint(items)]
    return _joined(Condition("any", (), (), tuple(branches)))


def _beside(item: str, sets: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    return _without([item], (items for items in sets if item in items))


def all_of(conditions: Iterable[Condition]) -> Condition:
    return _joined(Condition("all", (), (), tuple(conditions)))


def _joined(outer: Condition) -> Condition:
    """Without needless nesting or repeats."""
    evidence, topics, nested = [*outer.evidence], [*outer.topics], list[Condition]()
    for inner in outer.nested:
        is_single = len(inner.evidence) + len(inner.topics) + len(inner.nested) == 1
        if inner.at_least == 1 and (inner.needs == outer.needs or is_single):
            evidence += inner.evidence
            topics += inner.topics
            nested += inner.nested
        else:
            nested.append(inner)
    nested = list(dict.fromkeys(nested))
    if outer.nested != tuple(nested) and nested:
        return _joined(Condition(outer.needs, tuple(evidence), tuple(topics), tuple(nested)))
    if len(nested) == 1 and not evidence and not topics:
        return nested[0]
    return Condition(outer.needs, tuple(dict.fromkeys(evidence)), tuple(dict.fromkeys(topics)), tuple(nested))

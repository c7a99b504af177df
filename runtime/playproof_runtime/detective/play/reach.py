"""What a player can reach with unlimited AP, and a simple proof that a case has enough."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from playproof_runtime.detective.play.gates import Gate, both, each, holds
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.text import occurs, recurring


class Way(NamedTuple):
    """A fact can be had once the gate holds: by searching the location, or for nothing if there is none."""

    gate: Gate
    location: str | None


def usable_depths(rules: Rules) -> list[int]:
    return [depth for depth, cost in enumerate(rules.costs) if cost <= rules.cap]


def ways_to_facts(rules: Rules, findable: int) -> dict[int, list[Way]]:
    ways = {fact: [Way(gate, None)] for fact, (_, row, gate) in rules.topics.items() if row.can_fire}
    ways.update((fact, [Way(gate, None)]) for fact, gate in (rules.gifts | rules.bonus_gates).items())
    for location, stock in rules.stock.items():
        for fact in each(stock & findable):
            gate = both(rules.location_gates[location], rules.item_gates[fact])
            ways.setdefault(fact, []).append(Way(gate, location))
    return ways


def closure(sources: list[tuple[int, Gate]], facts: int) -> int:
    """With every fact whose gate holds, or comes to hold."""
    while sources:
        before, waiting = facts, []
        for fact, gate in sources:
            if facts & fact or holds(gate, facts):
                facts |= fact
            else:
                waiting.append((fact, gate))
        sources = waiting if facts != before else []
    return facts


def missing(gate: Gate, facts: int) -> int:
    """Every fact that would bring the gate nearer to holding."""
    if holds(gate, facts):
        return 0
    lacking = gate.facts & ~facts
    for inner in gate.nested:
        lacking |= missing(inner, facts)
    return lacking


def highest_cost(rules: Rules) -> int:
    return max((rules.costs[depth] for depth in usable_depths(rules)), default=0)


def is_within_reach(rules: Rules, deal: Deal) -> bool:
    depths = usable_depths(rules)
    ways = ways_to_facts(rules, deal[depths[-1]] if depths else 0)
    return holds(
        rules.proof, closure([(fact, way.gate) for fact in ways for way in ways[fact]], rules.opening)
    )


def sure_funds(rules: Rules, tied_up: int) -> int:
    """AP that can be spent on any searches in any deal, whatever the cap forfeits. Some topics are left out."""
    # Asked only when the next search is unaffordable, a topic finds at least this much room under the cap.
    room = rules.cap - highest_cost(rules) + 1
    spare = (
        sum(fact for fact, topic in rules.topics.items() if topic.row.keywords)
        & ~rules.gated_topics
        & ~tied_up
    )
    spare |= 0 if rules.emergency_needs_zero else rules.emergency
    return rules.case.ap.initial + sum(min(rules.rewards[fact], room) for fact in each(spare))


@lru_cache(maxsize=16)
def has_ap_to_spare(rules: Rules) -> bool:
    """If so, every deal that is within reach can be won. Tables rely on this test, so it must never change."""
    ways = ways_to_facts(rules, rules.all_items)
    needed, pending = 0, missing(rules.proof, rules.opening)
    while pending:
        needed |= pending
        for fact in each(pending):
            for way in ways.get(fact, ()):
                pending |= missing(way.gate, rules.opening)
        pending &= ~needed
    # The items of a location that have no gate of their own come with one search.
    searches = {
        (way.location, fact & rules.gated_items)
        for fact in each(needed)
        for way in ways.get(fact, ())
        if way.location is not None
    }
    return sure_funds(rules, needed | _overlapping(rules)) >= len(searches) * highest_cost(rules)


def _overlapping(rules: Rules) -> int:
    """The topics that one keyword mentions together with another."""
    topics = 0
    for keywords in rules.keywords.values():
        inner = recurring([keyword for keyword, _ in keywords])
        for whole, topic in keywords if inner else ():
            for part, other in keywords:
                topics |= topic | other if topic != other and occurs(part, whole) else 0
    return topics

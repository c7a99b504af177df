"""Why something can never be had, or the proof never paid for. Only root causes are given."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from playproof.detective.proof.dependencies import Dependencies, Thing
from playproof_runtime.detective.play.gates import SHUT, holds
from playproof_runtime.detective.play.reach import missing
from playproof_runtime.detective.play.rules import Deal, Rules
from playproof_runtime.detective.solver import Budget, OverBudget, Position, winning_line
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.routes import Routes
from playproof_runtime.json_codec import LARGEST_INTEGER

Relation = Literal["requires", "is found in", "is given by", "belongs to"]
_SOURCE_RELATIONS: dict[str, Relation] = {
    "location": "is found in",
    "topic": "is given by",
    "suspect": "belongs to",
}
_DEAD_END_REASONS = {
    "no_source": "has no source",
    "no_chance": "has no chance of being found",
    "too_dear": "is found only by a search that costs more than the cap",
    "no_keywords": "has no keyword",
    "no_alternative": "requires something that no item gives",
}
ShortfallCause = Literal["total", "order", "cap", "emergency"]
DeadEndReason = Literal["no_source", "no_chance", "too_dear", "no_keywords", "no_alternative"]


@dataclass(frozen=True)
class Link:
    thing: Thing
    relation: Relation
    other: Thing

    def __str__(self) -> str:
        return f"{self.thing} {self.relation} {self.other}"


@dataclass(frozen=True)
class Circle:
    """The first link is a `requires`. `from_proof` leads from a part of the proof to the circle, and is null
    if the proof does not wait on it."""

    links: tuple[Link, ...]
    from_proof: tuple[Thing, ...] | None

    def text(self, name: Callable[[Thing], str]) -> str:
        links = ", which ".join(f"{link.relation} {name(link.other)}" for link in self.links)
        return f"{name(self.links[0].thing)} {links}"

    def __str__(self) -> str:
        return self.text(str)


@dataclass(frozen=True)
class DeadEnd:
    thing: Thing
    reason: DeadEndReason
    from_proof: tuple[Thing, ...] | None

    def __str__(self) -> str:
        return f"{self.thing} {_DEAD_END_REASONS[self.reason]}"


@dataclass(frozen=True)
class Shortfall:
    """A deal whose proof is reachable cannot be paid for. `needed` is the least that its searches cost.

    The cause is `total` if the case has too few AP, `order` if some open too late, `cap` if any way to
    the proof forfeits too many, and `emergency` if it would do to grant those AP at any balance.
    """

    cause: ShortfallCause
    needed: int
    earnable: int
    cap: int

    @property
    def reason(self) -> str:
        cost = f"the proof costs {self.needed} AP"
        if self.cause == "total":
            return f"{cost}, and only {self.earnable} can be earned"
        earnable = f"{cost}; {self.earnable} can be earned"
        if self.cause == "order":
            return f"{earnable}, but too many lie behind searches that cannot be paid for"
        if self.cause == "emergency":
            return f"{earnable}, but the emergency AP come only at a balance of 0"
        return f"{earnable}, but the cap of {self.cap} forfeits too many in any order"

    def __str__(self) -> str:
        return f"even in the luckiest deal {self.reason}"


def blockages(graph: Dependencies) -> Iterator[Circle | DeadEnd]:
    """Each is granted once it is found, so what merely follows from it is not reported."""
    facts, everything = graph.reachable, sum(graph.things)
    from_proof = graph.paths_from(missing(graph.rules.proof, facts), facts)
    while blocked := everything & ~facts:
        group = _innermost_group(graph, next(fact for fact in graph.things if fact & blocked), facts)
        entry = next((fact for fact in from_proof if fact in group), None)
        path = None if entry is None else tuple(graph.things[fact] for fact in _path_to(entry, from_proof))
        sourceless = [fact for fact in group if not holds(graph.gates[fact], everything)]
        if sourceless:
            yield DeadEnd(graph.things[sourceless[0]], _dead_end_reason(graph, sourceless[0]), path)
        else:
            yield Circle(_circle(graph, group, facts), path)
        facts = graph.reached_from(facts | sum(group))


def _innermost_group(graph: Dependencies, start: int, facts: int) -> list[int]:
    """Things that all wait on one another, and on nothing else that is blocked."""
    while True:
        behind = graph.paths_from(start, facts)
        deeper = next((fact for fact in reversed(behind) if start not in graph.paths_from(fact, facts)), None)
        if deeper is None:
            return [fact for fact in graph.things if fact in behind]
        start = deeper


def _path_to(fact: int, led_from: dict[int, int]) -> list[int]:
    path = [fact]
    while led_from[path[-1]]:
        path.append(led_from[path[-1]])
    return path[::-1]


def _circle(graph: Dependencies, group: list[int], facts: int) -> tuple[Link, ...]:
    start = next(fact for fact in group if not holds(graph.requires[fact], facts))
    path = [start, *_path_to(start, graph.paths_from(missing(graph.requires[start], facts), facts))]
    links = []
    for fact, following in pairwise(path):
        other = graph.things[following]
        required = missing(graph.requires[fact], facts) & following
        links.append(
            Link(graph.things[fact], "requires" if required else _SOURCE_RELATIONS[other.kind], other)
        )
    return tuple(links)


def _dead_end_reason(graph: Dependencies, fact: int) -> DeadEndReason:
    if graph.requires[fact] == SHUT:
        return "no_alternative"
    if (item := graph.rules.items.get(fact)) is None:
        return "no_keywords"
    return "no_source" if not item.at else "too_dear" if item.chance.exhaustive else "no_chance"


def cost_to_finish(rules: Rules, deal: Deal, facts: int, budget: Budget) -> int:
    """The least that the searches for a reachable proof cost a player with AP to spare."""
    route = Routes(Puzzle(rules, deal, Position(facts, LARGEST_INTEGER)), on_credit=True).find(budget, True)
    assert route is not None
    return sum(rules.costs[search.depth] for search in route)


def shortfall(lost: Puzzle, budget: Budget) -> Shortfall | None:
    """For a deal that cannot be won. None if AP are not the cause, or if the budget runs out."""
    if lost.proof == SHUT:
        return None
    rules = lost.rules
    try:
        needed = cost_to_finish(rules, lost.deal, lost.start.facts, budget)
        if needed > lost.all_funds:
            return Shortfall("total", needed, lost.all_funds, rules.cap)
        if rules.emergency_needs_zero:
            any_balance = Rules(replace(rules.case, ap=replace(rules.case.ap, emergency_when="short")))
            if winning_line(any_balance, lost.deal, lost.start, budget) is not None:
                return Shortfall("emergency", needed, lost.all_funds, rules.cap)
        uncapped = Routes(lost, on_credit=False).find(budget, False)
    except OverBudget:
        return None
    return Shortfall("order" if uncapped is None else "cap", needed, lost.all_funds, rules.cap)

"""Requirements that go round in a circle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from playproof.binding.forms.references import Requirement
from playproof.castle.checks.blocks import inside, name_of, owner_of
from playproof.castle.checks.examples import realm
from playproof.castle.lowering import lowest
from playproof.castle.models import Building, Economy, Level, Tech, meaning
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import Related

Node = Level | Tech
# What each needs first, and the requirement that says so; None between a level and the one below it.
Graph = dict[Node, dict[Node, Requirement | None]]

_MAX_SHOWN = 8


@dataclass(frozen=True)
class Link:
    """`later` needs `earlier`."""

    later: Node
    earlier: Node
    written: Requirement | None


@dataclass(frozen=True)
class Circle:
    """Levels and techs that all need each other, and the shortest circle through the first of them."""

    members: frozenset[Node]
    links: tuple[Link, ...]


def circles(economy: Economy) -> list[Circle]:
    graph = _graph(economy)
    found: list[Circle] = []
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            members = _group_around(error.args[1][0], graph)
        else:
            return found
        first = next(
            node
            for node in graph
            if node in members and any(item and other in members for other, item in graph[node].items())
        )
        found.append(Circle(members, _shortest_circle(first, graph)))
        graph = {node: {} if node in members else needs for node, needs in graph.items()}


def _graph(economy: Economy) -> Graph:
    """Level 1 of a building is left out, since a castle may have it from the start."""
    owners: list[Building | Tech] = [*inside(economy, Tech), *inside(economy, Building)]
    nodes: dict[tuple[str, str, int], Node] = {}
    for owner in owners:
        levels = [level for level in inside(owner, Level) if level.number > isinstance(owner, Building)]
        nodes |= {(owner.kind, owner.id, level.number): level for level in levels}
        if isinstance(owner, Tech) and not levels:
            nodes["tech", owner.id, 1] = owner
    graph: Graph = {}
    for (kind, id, number), node in nodes.items():
        needs = graph[node] = {}
        items = vars(node).get("requires", ())
        if isinstance(node, Level):
            items = (*items, *vars(owner_of(node)).get("requires", ()))
            if below := nodes.get((kind, id, number - 1)):
                needs[below] = None
        for item in items:
            if (needed := nodes.get((meaning(item), item.name, lowest(item)))) is not None:
                needs.setdefault(needed, item)
    return graph


def _routes(start: Node, graph: Graph) -> dict[Node, Node]:
    """For all that `start` needs, however indirectly: what needs it on a shortest way there."""
    needed_by: dict[Node, Node] = {}
    queue = [start]
    for node in queue:
        for needed in graph[node]:
            if needed not in needed_by:
                needed_by[needed] = node
                queue.append(needed)
    return needed_by


def _group_around(node: Node, graph: Graph) -> frozenset[Node]:
    backwards: Graph = {other: {} for other in graph}
    for later, needs in graph.items():
        for earlier in needs:
            backwards[earlier][later] = None
    return frozenset(_routes(node, graph).keys() & _routes(node, backwards).keys())


def _shortest_circle(start: Node, graph: Graph) -> tuple[Link, ...]:
    """A run of levels of one building is one link."""
    needed_by, path = _routes(start, graph), [start]
    while (node := needed_by[path[-1]]) is not start:
        path.append(node)
    links: list[Link] = []
    for later, earlier in pairwise([start, *reversed(path)]):
        written = graph[later][earlier]
        if links and written is None and links[-1].written is None:
            links[-1] = Link(links[-1].later, earlier, None)
        else:
            links.append(Link(later, earlier, written))
    return tuple(links)


@check(
    "requirement-cycle",
    "error",
    on=Economy,
    bad=realm("| tech | time | requires |", "| bow  | 1h   | rope     |", "| rope | 1h   | bow      |"),
    good=realm("| tech | time | requires |", "| bow  | 1h   | rope     |", "| rope | 1h   |          |"),
)
def requirement_cycle(economy: Economy, context: Context) -> Iterator[Finding]:
    """Techs or levels require each other in a circle.

    Each waits for the next, so none of them can ever start, and neither can anything that needs them.
    """
    for found in context.once(circles, economy):
        circle = found.links
        first, *others = [
            Related(link.written.span, _sentence(link)) for link in circle if link.written is not None
        ]
        yield Finding(
            circle_message([name_of(link.later) for link in circle]),
            first.span,
            about=circle[0].later,
            related=tuple(others[:_MAX_SHOWN]),
            notes=tuple(map(_sentence, circle)),
            help="remove one of these requirements",
        )


def circle_message(names: list[str]) -> str:
    shown = names if len(names) <= _MAX_SHOWN else [*names[: _MAX_SHOWN - 1], "…", names[-1]]
    return f"requirements go round in a circle: {' -> '.join([*shown, names[0]])}"


def _sentence(link: Link) -> str:
    return f"{name_of(link.later)} {'requires' if link.written else 'comes after'} {name_of(link.earlier)}"


CODES = (requirement_cycle,)

"""Where a role can go from each cell, on foot and by jumps, if nobody is in the way."""

from __future__ import annotations

from collections.abc import Container, Iterator
from math import isqrt

from playproof_runtime.maze.play.grid import OPEN_SIDES, Grid, edge
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.rules import Power, Rules
from playproof_runtime.maze.play.tables import Role

MAX_PAIRS = 3_000_000  # of a cell and another in an ability's range


def goes_anywhere(grid: Grid, power: Power) -> bool:
    """A range with too many cells counts as no limit. That can hide a fault, but never makes one up."""
    side = 2 * isqrt(power.range) + 1
    pairs = min(side, grid.width) * min(side, grid.height) * len(grid.openings)
    return pairs > MAX_PAIRS or power.range >= grid.apart(0, len(grid.openings) - 1)


class Ways:
    def __init__(self, rules: Rules, layout: Layout, role: Role, on_foot: bool = False) -> None:
        self.rules, self.chart, self.role = rules, layout.chart, role
        self.spawn = layout.seeker_spawn if role == "seeker" else layout.trapper_spawn
        self.ends = frozenset(self.chart.exits if role == "seeker" else ())
        self.jumps = [
            power for power in rules.powers[role].values() if "jump" in power.effects and not on_foot
        ]
        self._delays: dict[str, int] = {"door": 0}
        if role == "seeker":
            # A jump cuts a vault or a slide short.
            self._delays |= {kind: 1 if self.jumps else ticks for kind, ticks in rules.crossings.items()}
        self._unlimited = {power.id for power in self.jumps if goes_anywhere(self.chart.grid, power)}
        self._nodes_near: dict[tuple[str, int], list[int]] = {}
        for power in self.jumps:
            for node in self.chart.shadow_nodes if power.target == "node" else ():
                for cell in (
                    [self.spawn] if power.id in self._unlimited else self.chart.grid.within(node, power.range)
                ):
                    self._nodes_near.setdefault((power.id, cell), []).append(node)

    def steps(self, cell: int) -> Iterator[tuple[int, int]]:
        """Each neighbour that can be entered, and the ticks that an obstacle on the way takes."""
        grid, barriers = self.chart.grid, self.chart.barriers
        for side in OPEN_SIDES[grid.openings[cell]]:
            if (delay := self._delays.get(barriers.get(edge(cell, side), "door"))) is not None:
                yield cell + grid.strides[side], delay

    def aims(self, power: Power, cell: int) -> list[int]:
        """The cells or the nodes in a jump's range. One without a limit is best made at once, from the spawn."""
        if power.target == "node":
            return self._nodes_near.get((power.id, cell), [])
        if power.id in self._unlimited:
            return list(self.rules.cells) if cell == self.spawn else []
        return list(self.chart.grid.within(cell, power.range))


def landings(power: Power, aims: list[int], nodes: tuple[int, ...]) -> list[int]:
    """A jump between nodes needs one of them in range, and then goes to any other."""
    if power.links_nodes and aims:
        return [node for node in nodes if aims != [node]]
    return aims


class Flood:
    """The cells that the Seeker can ever be in. It enters no cell of `stops` until it is told to."""

    def __init__(self, ways: Ways, stops: Container[int] = ()) -> None:
        self.reached: set[int] = set()
        self.waiting: set[int] = set()  # the stops that it has come to
        self._ways, self._stops = ways, stops
        self._node_jumps: dict[Power, set[int]] = {
            each: set() for each in ways.jumps if each.target == "node"
        }
        self._seen_from: dict[int, list[int]] = {}
        self._seen: set[int] = set()  # the Seeker can aim only at these nodes
        for node in ways.chart.shadow_nodes if self._node_jumps else ():
            for cell in ways.chart.grid.cross(node, ways.rules.beam_cells):
                self._seen_from.setdefault(cell, []).append(node)
        self.enter(ways.spawn)

    def enter(self, first: int) -> None:
        self.waiting.discard(first)
        self.reached.add(first)
        pending = [first]
        while pending:
            onward = self._onward(pending.pop())
            for cell in onward if pending else (*onward, *self._nodes_to_land_on()):
                if cell in self.reached:
                    continue
                if cell in self._stops:
                    self.waiting.add(cell)
                else:
                    self.reached.add(cell)
                    pending.append(cell)

    def _onward(self, cell: int) -> list[int]:
        if cell in self._ways.ends:
            return []
        self._seen.update(self._seen_from.get(cell, ()))
        onward = [neighbour for neighbour, _ in self._ways.steps(cell)]
        for power in self._ways.jumps:
            if power.target == "node":
                self._node_jumps[power].update(self._ways.aims(power, cell))
            else:
                onward += self._ways.aims(power, cell)
        return onward

    def _nodes_to_land_on(self) -> Iterator[int]:
        for power, aims in self._node_jumps.items():
            yield from landings(power, list(aims & self._seen), tuple(self._seen))


def cells_on_every_way(ways: Ways, route: list[int]) -> list[int]:
    """Those of one route to an exit that no way to any exit avoids. The spawn is not among them."""
    flood, found = Flood(ways, {*route}), []
    for cell in route[1:]:
        if not flood.reached.isdisjoint(ways.ends):
            break
        if flood.waiting == {cell}:
            found.append(cell)
        flood.enter(cell)
    return found

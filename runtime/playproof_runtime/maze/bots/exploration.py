"""Where the Seeker should go next in a maze that it only partly knows. Costs are in cells walked."""

from __future__ import annotations

from heapq import heappop, heappush

from playproof_runtime.maze.bots.possible_exits import PossibleExits
from playproof_runtime.maze.play.grid import OPEN_SIDES, UNREACHED, Grid, opposite
from playproof_runtime.maze.play.knowledge import KnownMap
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.state import SeenCell
from playproof_runtime.rng import Random

# The cost of a cell that is 0, 1, 2... steps from where the Trapper seems to be.
DANGER = (150, 24, 8, 4, 2, 1)
_EXPLORING = 40  # how much farther a known exit may be than new ground, and still come first
_POCKET = 60  # the cost of new ground that holds no exit: at best it is a way round
_WARY = 17  # square cells: new ground nearer than this to a threat costs the difference
_HIDING = 150  # so a way through the Trapper is worse than waiting, and any way round is better


class Explorer:
    def __init__(self, rules: Rules, methodical: bool, random: Random) -> None:
        maze, walk = rules.match.maze, rules.speeds["walk"]
        self._maze = maze
        self.known = KnownMap(maze.width, maze.height)
        self.danger: dict[int, int] = {}
        self._threats: tuple[int, ...] = ()
        self._inside = Grid.unwalled(maze.width, maze.height).openings
        self._methodical = methodical
        self._possible_exits: PossibleExits | None = None
        self._random = random
        self._unreached = [UNREACHED] * len(self._inside)
        # For each cell seen: its neighbours, each with the edge to it.
        self._ways: dict[int, list[tuple[int, int]]] = {}
        self._tie_breaks: dict[int, int] = {}
        blocks = [power.duration for power in rules.powers["trapper"].values() if "block" in power.effects]
        delays = {"door": 0, "locked": max(blocks, default=0), **rules.crossings}
        self._barrier_costs = {
            barrier: ticks * walk // (2 * rules.half_cell) for barrier, ticks in delays.items()
        }

    def learn(self, seen: tuple[SeenCell, ...]) -> bool:
        """Takes in a view's `seen`, and tells whether anything in it was news."""
        if not self.known.learn(seen):
            return False
        if self._methodical:
            self._possible_exits = self._possible_exits or PossibleExits(
                self._maze, self.known.grid, spawn=seen[0].cell
            )
        strides = self.known.grid.strides
        for cell, openings, _, _ in seen:
            if cell not in self._ways:
                self._ways[cell] = [(cell + strides[side], cell * 4 + side) for side in OPEN_SIDES[openings]]
                if self._possible_exits:
                    self._possible_exits.rule_out(cell)
        return True

    def fear(self, threats: tuple[int, ...]) -> None:
        """Marks the cells that a Trapper at any of these could soon reach, for all the Seeker knows."""
        self._threats = threats
        self.danger = danger = dict.fromkeys(threats, DANGER[0])
        cells, grid, barriers = self.known.cells, self.known.grid, self.known.barriers
        ring = list(danger)
        for cost in DANGER[1:]:
            inner, ring = ring, []
            for cell in inner:
                # Two steps through unseen ground are too much of a guess.
                guessing = cell not in cells and cost == DANGER[1]
                for side in OPEN_SIDES[self._inside[cell] if guessing else grid.openings[cell]]:
                    neighbour = cell + grid.strides[side]
                    if neighbour in danger or barriers.get(cell * 4 + side) in ("vault", "slide"):
                        continue
                    if neighbour not in cells or grid.openings[neighbour] >> opposite(side) & 1:
                        danger[neighbour] = cost
                        ring.append(neighbour)

    def route(self, start: int) -> list[int]:
        """The cells to the best of an exit, new ground and a hiding place, last first, ending in `start`."""
        danger, barrier_costs, ways = self.danger, self._barrier_costs, self._ways
        exits, barriers = self.known.exits, self.known.barriers
        least_extra = 0 if exits else _EXPLORING
        came_from, costs, size = {start: start}, self._unreached.copy(), len(self._unreached)
        goal, best, costs[start] = start, UNREACHED, 0
        queue = [start]  # each is a cost times `size`, plus a cell: faster to compare than a pair
        while queue:
            entry = heappop(queue)
            cost, cell = entry // size, entry % size
            if cost + least_extra >= best:
                break
            if cell in exits:
                goal = cell
                break
            if cell not in ways:
                if (total := cost + self._cost_of_exploring(cell)) < best:
                    goal, best = cell, total
                continue
            if cost + _HIDING < best and (total := cost + _HIDING + 3 * danger.get(cell, 0)) < best:
                goal, best = cell, total
            for neighbour, side in ways[cell]:
                if (so_far := costs[neighbour]) <= (onward := cost + 1):
                    continue
                if neighbour in danger:
                    onward += danger[neighbour]
                if side in barriers:
                    onward += barrier_costs.get(barriers[side], UNREACHED)
                if onward < so_far:
                    costs[neighbour], came_from[neighbour] = onward, cell
                    heappush(queue, onward * size + neighbour)
        path = [goal]
        while path[-1] != start:
            path.append(came_from[path[-1]])
        return path

    def _cost_of_exploring(self, cell: int) -> int:
        """Less near a possible exit, and a fixed random cost for each cell keeps the Seeker from changing its mind."""
        steps = self._possible_exits.steps_from(cell) if self._possible_exits else 0
        if steps is None:
            steps = _POCKET
        if cell not in self._tie_breaks:
            self._tie_breaks[cell] = self._random.next() % 2
        cost = _EXPLORING + steps + self._tie_breaks[cell]
        # New ground may be a dead end, which near the Trapper is fatal.
        for threat in self._threats:
            if (apart := self.known.grid.apart(cell, threat)) < _WARY:
                cost += _WARY - apart
        return cost + 2 * self.danger.get(cell, 0)

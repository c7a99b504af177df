"""What the Trapper believes about the Seeker, and where each ability would do most harm."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from playproof_runtime.maze import TrapperView
from playproof_runtime.maze.play.grid import UNREACHED
from playproof_runtime.maze.play.layout import Chart
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.tables import AbilityName

Use = tuple[AbilityName, int | None]

_FRESH = 1200  # milliseconds for which a sighting says where the Seeker is
_STALE = 4000  # milliseconds after which it is worth a scan
_NEARING = 8  # steps from an exit at which the Seeker is worth a decoy
_ESCAPING = 5  # and at which they are worth a trap or a lock, however far off the Trapper is


@dataclass(frozen=True, slots=True)
class Belief:
    cell: int
    tick: int
    exact: bool  # False for the middle of a warm zone
    came_from: int | None


class Tactics:
    def __init__(self, rules: Rules, chart: Chart) -> None:
        self._rules = rules
        self._chart = chart
        self._fresh, self._stale = rules.ticks(_FRESH), rules.ticks(_STALE)
        self._striking = max(self.cells_in("trap") + 1, self.cells_in("lock"), 3)
        self._to_exit = chart.exit_distances
        self._onward: dict[int, int] = {}
        self._traps_near: dict[int, list[Use]] = {}
        self._doors: dict[tuple[int, int], int] = {}
        for number, (cell, other) in enumerate(chart.doors):
            self._doors[cell, other] = self._doors[other, cell] = number

    def way_out(self, cell: int, most: int) -> list[int]:
        """Up to `most` cells of the shortest way from a cell to its nearest exit."""
        steps, grid = self._to_exit, self._chart.grid
        way: list[int] = []
        for _ in range(min(most, steps[cell])):
            if cell not in self._onward:
                self._onward[cell] = grid.nearest_neighbour(cell, steps)
            cell = self._onward[cell]
            way.append(cell)
        return way

    def cells_in(self, ability: AbilityName) -> int:
        """How many cells the Trapper walks while one use of an ability lasts."""
        rules = self._rules
        power = rules.powers.get(ability)
        return power.duration * rules.trapper_speed // (2 * rules.half_cell) if power else 0

    def chances(self, view: TrapperView, belief: Belief | None, posted: bool) -> Iterator[Use]:
        """Uses of the abilities that are ready, best first. Some may be out of range."""
        ready = self._rules.powers.keys() - view.ready_at.keys()
        if not ready:
            return
        age = view.tick - belief.tick if belief else self._stale
        if belief and belief.exact and (view.seeker or age <= self._fresh):
            if view.tracked_by != "trap":
                yield from self._against(view, belief, ready)
            return
        if "scan" in ready and (age >= self._stale or (belief and not belief.exact)):
            yield "scan", None
        if "trap" in ready and (posted or age >= self._stale):
            yield from self._blind_traps(view.body.cell)
        if "decoy" in ready and belief and age < self._stale:
            yield from self._decoys(belief, view.body.cell)

    def _blind_traps(self, lair: int) -> list[Use]:
        """With nobody to aim at, a junction is where a trap is most likely to be trodden on."""
        if lair not in self._traps_near:
            grid = self._chart.grid
            around = reversed(grid.distances([lair], 2))
            self._traps_near[lair] = [
                ("trap", cell) for cell in around if grid.openings[cell].bit_count() > 2
            ]
        return self._traps_near[lair]

    def _against(self, view: TrapperView, belief: Belief, ready: set[AbilityName]) -> Iterator[Use]:
        chart, lair = self._chart, view.body.cell
        if "trap" in ready or "lock" in ready:
            steps = chart.on_foot(lair, self._striking).get(belief.cell, UNREACHED)
            escaping = self._to_exit[belief.cell] <= _ESCAPING
            ahead = self._ahead(belief, lair, steps) if escaping or steps <= self._striking else []
            if "trap" in ready and (steps <= self.cells_in("trap") + 1 or escaping):
                yield "trap", ahead[0] if ahead else belief.came_from
            if "lock" in ready:
                if escaping:
                    yield from self._locks([belief.cell, *self.way_out(belief.cell, _ESCAPING)])
                if steps <= self.cells_in("lock"):
                    yield from self._locks([belief.cell, *ahead])
        if "decoy" in ready:
            yield from self._decoys(belief, view.body.cell)

    def _ahead(self, belief: Belief, lair: int, steps: int) -> list[int]:
        """The next few cells of a Seeker who keeps going, away from the Trapper if that is near."""
        grid, cell = self._chart.grid, belief.cell
        behind = [belief.came_from]
        if steps <= 3:
            from_lair = self._chart.on_foot(lair, 3)
            behind = [near for near in grid.neighbours(cell) if from_lair.get(near, steps) < steps]
        way: list[int] = []
        while len(way) < 3 and (onward := [near for near in grid.neighbours(cell) if near not in behind]):
            behind.append(cell)
            cell = max(onward, key=lambda near: grid.openings[near].bit_count())
            way.append(cell)
        return way

    def _locks(self, way: list[int]) -> Iterator[Use]:
        for passage in pairwise(way):
            if passage in self._doors:
                yield "lock", self._doors[passage]

    def _decoys(self, belief: Belief, lair: int) -> Iterator[Use]:
        """A sound on the way out turns the Seeker back from it, which is no use where the Trapper waits."""
        way = self.way_out(belief.cell, _NEARING) if self._to_exit[belief.cell] <= _NEARING else []
        if way and lair not in way[-2:]:
            yield "decoy", way[:2][-1]

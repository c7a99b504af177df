"""What the Trapper believes about the Seeker, and where each ability would do most harm."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playproof_runtime.maze.bots.purposes import Purpose, Use, aimed_along, aimed_at, purpose_of
from playproof_runtime.maze.play.grid import UNREACHED
from playproof_runtime.maze.play.kit import Landmarks
from playproof_runtime.maze.play.layout import Chart
from playproof_runtime.maze.play.rules import Power, Rules
from playproof_runtime.maze.play.tables import MILLION, EffectName
from playproof_runtime.maze.play.views import TrapperView

_FRESH = 1200  # milliseconds for which a sighting says where the Seeker is
_STALE = 4000  # milliseconds after which it is worth a search
_NEARING = 8  # steps from an exit at which the Seeker is worth a lure
_ESCAPING = 5  # and at which they are worth stopping, however far off the Trapper is
_CLOSING = 6  # steps from the Seeker at which it is worth being fast or hidden
_STOPPING: tuple[EffectName, ...] = ("hold", "slow")
_ORDER: tuple[Purpose, ...] = ("stun", "search", "snare", "barrier", "boost", "lure")


class Belief(NamedTuple):
    cell: int
    tick: int
    exact: bool  # False for the middle of a warm zone
    came_from: int | None


class Tactics:
    def __init__(self, rules: Rules, chart: Chart) -> None:
        self._rules = rules
        self._chart = chart
        self._landmarks = Landmarks(chart.doors, chart.shadow_nodes, chart.exits)
        self._fresh, self._stale = rules.ticks(_FRESH), rules.ticks(_STALE)
        powers = [(purpose_of(power), power) for power in rules.powers["trapper"].values()]
        self.jumps = [power for purpose, power in powers if purpose == "travel"]
        self._powers = [pair for wanted in _ORDER for pair in powers if pair[0] == wanted]
        self._worth = {power.id: self._worth_from(purpose, power) for purpose, power in self._powers}
        self._striking = max([3, *self._worth.values()])
        self._to_exit = chart.exit_distances
        self._onward: dict[int, int] = {}
        self._blind: dict[tuple[str, int], list[Use]] = {}

    def way_out(self, cell: int, most: int) -> list[int]:
        """Up to `most` cells of the shortest way from a cell to its nearest exit."""
        steps, grid = self._to_exit, self._chart.grid
        way: list[int] = []
        for _ in range(min(most, steps.get(cell, 0))):
            if cell not in self._onward:
                self._onward[cell] = grid.nearest_neighbour(cell, steps)
            cell = self._onward[cell]
            way.append(cell)
        return way

    def cells_in(self, power: Power) -> int:
        """How many cells the Trapper walks while one use of an ability lasts."""
        return power.duration * self._rules.trapper_speed // (2 * self._rules.half_cell)

    def cells_gained(self, view: TrapperView) -> int:
        """How far the Trapper gets on a Seeker who has set off a hold or a slow, with two cells to spare."""
        gains = [
            self.cells_in(force.power) * (MILLION if name == "hold" else force.power.strength) // MILLION + 2
            for name in _STOPPING
            for force in view.kit.forces.get(name, ())
            if force.power.trigger == "entry"
        ]
        return max(gains, default=0)

    def _worth_from(self, purpose: Purpose, power: Power) -> int:
        """The most steps from the Seeker at which the Trapper can profit by an ability."""
        if purpose in ("snare", "stun"):
            return self.cells_in(power) + 1
        return self.cells_in(power) if purpose == "barrier" else _CLOSING if purpose == "boost" else 0

    def chances(self, view: TrapperView, belief: Belief | None, posted: bool) -> Iterator[Use]:
        """Uses of the abilities that are ready, best first. Some may be out of range."""
        ready = [pair for pair in self._powers if pair[1].id not in view.ready_at]
        if not ready:
            return
        age, trapper_cell = view.tick - belief.tick if belief else self._stale, view.body.cell
        if belief and belief.exact and (view.seeker or age <= self._fresh):
            if not is_held(view):
                steps = self._chart.on_foot(trapper_cell, self._striking).get(belief.cell, UNREACHED)
                to_exit = self._to_exit.get(belief.cell, UNREACHED)
                for purpose, power in ready:
                    if purpose == "lure" and to_exit <= _NEARING:
                        yield from self._lures(power, belief, trapper_cell)
                    elif purpose == "snare" and "slow" in power.effects and "hold" not in power.effects:
                        # It costs the Seeker time wherever it is, so it need not wait for the Trapper to be near.
                        for way in (
                            self._ahead(belief, trapper_cell, steps),
                            self.way_out(belief.cell, _NEARING),
                        ):
                            yield from aimed_along(power, self._landmarks, belief.cell, way)
                    elif purpose not in ("lure", "search") and (
                        steps <= self._worth[power.id] or to_exit <= _ESCAPING
                    ):
                        yield from self._against(belief, trapper_cell, steps, purpose, power)
            return
        for purpose, power in ready:
            if purpose == "search" and (age >= self._stale or (belief and not belief.exact)):
                yield power.id, None
            elif purpose == "snare" and (posted or age >= self._stale):
                yield from self._blind_snares(power, trapper_cell)
            elif purpose == "boost" and belief and age < self._stale and not posted:
                yield from aimed_at(power, self._landmarks, trapper_cell)
            elif purpose == "lure" and belief and age < self._stale:
                yield from self._lures(power, belief, trapper_cell)

    def _blind_snares(self, power: Power, trapper_cell: int) -> list[Use]:
        """With nobody to aim at, a junction, a door or a node is where the Seeker is most likely to pass."""
        if (power.id, trapper_cell) not in self._blind:
            grid = self._chart.grid
            self._blind[power.id, trapper_cell] = [
                use
                for cell in reversed(grid.distances([trapper_cell], 2))
                if power.target != "cell" or grid.openings[cell].bit_count() > 2
                for use in aimed_at(power, self._landmarks, cell)
            ]
        return self._blind[power.id, trapper_cell]

    def _against(
        self, belief: Belief, trapper_cell: int, steps: int, purpose: Purpose, power: Power
    ) -> Iterator[Use]:
        """For a Seeker who is near, or about to escape."""
        cell, marks = belief.cell, self._landmarks
        if purpose == "boost":
            yield from aimed_at(power, marks, trapper_cell)
        elif purpose == "stun":
            if self._chart.grid.apart(trapper_cell, cell) <= power.range:
                yield power.id, None
        elif purpose == "barrier":
            if self._to_exit.get(cell, UNREACHED) <= _ESCAPING:
                yield from aimed_along(power, marks, cell, self.way_out(cell, _ESCAPING))
            if steps <= self._worth[power.id]:
                yield from aimed_along(power, marks, cell, self._ahead(belief, trapper_cell, steps))
        else:
            if power.trigger == "use" and "hold" in power.effects:
                yield from aimed_at(power, marks, cell)
            way = self._ahead(belief, trapper_cell, steps) or (
                [] if belief.came_from is None else [belief.came_from]
            )
            yield from aimed_along(power, marks, cell, way[:1] if power.target == "cell" else way)

    def _ahead(self, belief: Belief, trapper_cell: int, steps: int) -> list[int]:
        """The next few cells of a Seeker who keeps going, away from the Trapper if that is near."""
        grid, cell = self._chart.grid, belief.cell
        behind = [belief.came_from]
        if steps <= 3:
            from_trapper = self._chart.on_foot(trapper_cell, 3)
            behind = [near for near in grid.neighbours(cell) if from_trapper.get(near, steps) < steps]
        way: list[int] = []
        while len(way) < 3 and (onward := [near for near in grid.neighbours(cell) if near not in behind]):
            behind.append(cell)
            cell = max(onward, key=lambda near: grid.openings[near].bit_count())
            way.append(cell)
        return way

    def _lures(self, power: Power, belief: Belief, trapper_cell: int) -> Iterator[Use]:
        """A sound on the way out turns the Seeker back from it, which is no use where the Trapper waits."""
        is_nearing = self._to_exit.get(belief.cell, UNREACHED) <= _NEARING
        way = self.way_out(belief.cell, _NEARING) if is_nearing else []
        if way and trapper_cell not in way[-2:]:
            yield from aimed_along(
                power, self._landmarks, belief.cell, way[:2][-1:] if power.target == "cell" else way
            )


def is_held(view: TrapperView) -> bool:
    """Whether the Seeker has set off an ability that still holds them."""
    return "hold" in view.kit.forces and any(
        force.power.trigger == "entry" for force in view.kit.forces["hold"]
    )

"""Whether the Trapper could do anything to a Seeker on a given run. "No" is a proof, and "yes" is not."""

from __future__ import annotations

from itertools import pairwise

from playproof.maze.proof.arrivals import Arrival, Arrivals
from playproof.maze.proof.ways import goes_anywhere
from playproof_runtime.maze.play.grid import edge, opposite
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.movement import Body
from playproof_runtime.maze.play.rules import Power, Rules


def hinders(power: Power) -> bool:
    """Any `entry` ability ends a move when it is set off, so it counts too."""
    return power.trigger == "entry" or "block" in power.effects or _holds_or_slows(power)


def _holds_or_slows(power: Power) -> bool:
    return "hold" in power.effects or ("slow" in power.effects and power.strength > 0)


class Interception:
    def __init__(self, rules: Rules, layout: Layout, trapper: Arrivals) -> None:
        self._rules, self._chart, self._trapper = rules, layout.chart, trapper
        self._powers = [power for power in rules.powers["trapper"].values() if hinders(power)]
        self._soonest: dict[tuple[str, int], int] = {}
        self._doors: dict[int, list[int]] = {}  # the cells beyond each cell's doors
        for cell, other in layout.chart.doors:
            self._doors.setdefault(cell, []).append(other)
            self._doors.setdefault(other, []).append(cell)

    def may_pass(self, arrival: Arrival) -> bool:
        """A quick test for the search of a route, on the Seeker's best times."""
        assert arrival.earlier is not None
        is_met = (
            arrival.cell not in self._chart.exits and self._trapper.tick_at(arrival.cell, 0) < arrival.tick
        )
        return not is_met and not self._can_act(
            arrival.earlier.cell, arrival.cell, arrival.tick, not arrival.by
        )

    def can_stop(self, route: list[Arrival], track: list[Body]) -> bool:
        """`track` is the Seeker's place after each tick. The last tick wins, even within the Trapper's reach."""
        places = {arrival.cell: place for place, arrival in enumerate(route)}
        for tick, (start, end) in enumerate(pairwise(track), start=1):
            passed = route[places[start.cell] : places[end.cell] + 1]
            if any(self._can_act(last.cell, each.cell, tick, not each.by) for last, each in pairwise(passed)):
                return True
            if tick == len(track) - 1:
                break
            # The Seeker moves first, past a Trapper who has had one tick less.
            if self._first_touch(end) <= tick or self._first_touch(start) < tick:
                return True
            if any(self._first_touch(Body(cell, 0, 0)) < tick for cell in self._centres(passed, start, end)):
                return True
        return False

    def _centres(self, passed: list[Arrival], start: Body, end: Body) -> list[int]:
        """The cells whose centres a move may have crossed or landed on."""
        if len(passed) == 1:
            return [start.cell] * (start.side != end.side)
        is_onward = passed[1].by is None and start.cell + self._chart.grid.strides[start.side] == end.cell
        return [] if is_onward and end.side == opposite(start.side) else [arrival.cell for arrival in passed]

    def _first_touch(self, body: Body) -> int:
        """The first tick at which this place can be within the Trapper's reach."""
        reach, paths = self._rules.reach, self._chart.footpaths
        tick = self._trapper.tick_at(body.cell, body.offset - reach)
        if paths.openings[body.cell] >> body.side & 1:
            rest = 2 * self._rules.half_cell - body.offset
            tick = min(tick, self._trapper.tick_at(body.cell + paths.strides[body.side], rest - reach))
        return tick

    def _can_act(self, cell: int, onward: int, tick: int, on_foot: bool) -> bool:
        """Whether an ability can catch a Seeker who is in `cell` until they go on to the next in that tick."""
        grid = self._chart.grid
        is_door = on_foot and self._chart.barriers.get(edge(cell, grid.direction(cell, onward))) == "door"
        for power in self._powers:
            # Each is a cell that must be in the Trapper's range, and the tick by whose end they must be there.
            chances: list[tuple[int, int]] = []
            waits, holds = power.trigger == "entry", power.trigger == "use" and _holds_or_slows(power)
            blocks = power.trigger == "use" and "block" in power.effects
            if power.target == "self":
                chances += [(cell, tick - 1)] * (tick > 1)
            elif power.target == "door":
                chances += [(cell, tick - 1), (onward, tick - 1)] * (is_door and (waits or blocks))
                if holds and cell in self._doors:
                    chances += [(each, tick - 2) for each in (cell, *self._doors[cell])]
            else:
                chances += [(cell, tick - 1)] * blocks + [(cell, tick - 2)] * holds
                chances += [(onward, tick - 1)] * (blocks or (waits and onward not in self._chart.exits))
                if power.target == "node":
                    chances = [chance for chance in chances if chance[0] in self._chart.shadow_nodes]
            if any(self._in_range_from(power, mark) <= latest for mark, latest in chances):
                return True
        return False

    def _in_range_from(self, power: Power, cell: int) -> int:
        if (power.id, cell) not in self._soonest:
            grid = self._chart.grid
            is_near = power.links_nodes or goes_anywhere(grid, power)
            self._soonest[power.id, cell] = (
                0 if is_near else min(map(self._trapper.tick, grid.within(cell, power.range)))
            )
        return self._soonest[power.id, cell]

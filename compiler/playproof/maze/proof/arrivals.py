"""For each cell, a tick before which a role cannot be in it, and the route that the bound comes from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from playproof.maze.proof.pace import Pace
from playproof.maze.proof.ways import Ways, landings
from playproof_runtime.maze.play.kit import NEVER
from playproof_runtime.maze.play.rules import Power

MAX_ARRIVALS = 400_000


@dataclass(slots=True, eq=False)
class Arrival:
    """One way of coming into a cell: over its edge or, at the start and after a jump, at its centre."""

    cell: int
    tick: int
    halves: int = 0  # of a cell, walked so far
    lead: int = 0  # halves still to go to the centre
    idle: int = 0  # ticks spent without walking
    jumps: int = 0
    landed: int = 0  # the tick of the last jump's end
    by: Power | None = None
    earlier: Arrival | None = None

    def is_as_good_as(self, other: Arrival) -> bool:
        return (
            (self.halves, self.lead) <= (other.halves, other.lead)
            and self.idle <= other.idle
            and self.jumps <= other.jumps
            and self.landed <= other.landed
        )

    def route(self) -> list[Arrival]:
        route = [self]
        while (earlier := route[-1].earlier) is not None:
            route.append(earlier)
        return route[::-1]


class Arrivals:
    """Dijkstra's search by ticks. A cell keeps each arrival that no other beats on all counts.

    It ends once it has found all the role's exits, or at its limit. No arrival that it left out comes before
    `horizon`, so what it says is still a bound.
    """

    def __init__(self, ways: Ways, pace: Pace, is_open: Callable[[Arrival], bool] | None = None) -> None:
        self._ways, self._pace, self._half = ways, pace, ways.rules.half_cell
        self._kept: dict[int, list[Arrival]] = {}
        self.horizon = NEVER
        order, unfound = count(1), set(ways.ends)
        queue, tried = [(0, 0, 0, Arrival(ways.spawn, 0))], 0
        while queue:
            tick, _, _, arrival = heappop(queue)
            if not self._is_new(arrival):
                continue
            self._kept.setdefault(arrival.cell, []).append(arrival)
            unfound.discard(arrival.cell)
            if tried > MAX_ARRIVALS or (ways.ends and not unfound):
                self.horizon = tick
                break
            for onward in () if arrival.cell in ways.ends else self._onward(arrival):
                tried += 1
                if self._is_new(onward) and (is_open is None or is_open(onward)):
                    heappush(queue, (onward.tick, onward.halves, next(order), onward))

    def first(self, cell: int) -> Arrival | None:
        return self._kept[cell][0] if cell in self._kept else None

    def tick(self, cell: int) -> int:
        return self._kept[cell][0].tick if cell in self._kept else self.horizon

    def tick_at(self, cell: int, beyond: int) -> int:
        """For a point that is so many length units past the cell's centre, or short of it."""
        best = self.horizon - max(0, -(beyond // self._pace.usual))
        for each in self._kept.get(cell, ()):
            distance = (each.halves + each.lead) * self._half + beyond
            best = min(best, max(each.landed, self._pace.ticks_for(distance, each.idle)))
        return best

    def _is_new(self, arrival: Arrival) -> bool:
        for each in self._kept.get(arrival.cell, ()):  # noqa: SIM110 (`any` takes twice as long)
            if each.is_as_good_as(arrival):
                return False
        return True

    def _onward(self, last: Arrival) -> Iterator[Arrival]:
        ways, halves = self._ways, last.halves + last.lead + 1
        for cell, delay in ways.steps(last.cell):
            if last.by is None and last.earlier is not None and cell == last.earlier.cell:
                continue
            # The first tick of a vault or a slide already enters the cell.
            tick = max(last.tick, self._pace.ticks_for(halves * self._half, last.idle + min(delay, 1)))
            yield Arrival(cell, tick, halves, 1, last.idle + delay, last.jumps, last.landed, None, last)
        for power in ways.jumps:
            if not (aims := ways.aims(power, last.cell)):
                continue
            ready = last.jumps // len(ways.jumps) * min(each.cooldown for each in ways.jumps)
            wind_up = power.duration if power.trigger == "use" else 0  # the user need not wait for the others
            # Only at a steady pace is a wait lost time: otherwise the way here could have been taken slowly.
            idle = last.idle + wind_up + (max(0, ready - last.tick) if self._pace.is_steady else 0)
            landed = max(last.tick, ready) + wind_up
            tick = max(landed, self._pace.ticks_for(last.halves * self._half, idle))
            for cell in landings(power, aims, ways.chart.shadow_nodes):
                yield Arrival(cell, tick, last.halves, 0, idle, last.jumps + 1, landed, power, last)

"""How a body travels. Each cell is a cross of four arms from its centre, and bodies run along the arms.

Nothing here knows the state of a match, so a client can run it on the part of the maze that it knows.
"""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass

from playproof_runtime.maze.play.grid import STEPS, Grid
from playproof_runtime.maze.play.layout import Barrier
from playproof_runtime.maze.play.tables import MILLION, PartsPerMillion

_SOLID = ("locked", "vault", "slide")


@dataclass(slots=True)
class Body:
    cell: int
    side: int  # the arm that it is on
    offset: int  # length units from the centre, up to half a cell

    def place(self) -> Body:
        return Body(self.cell, self.side, self.offset)


@dataclass(slots=True)
class Terrain:
    grid: Grid
    barriers: dict[int, Barrier]  # by edge
    stops: Container[int]  # cells that end a move on entry: exits, and those with an `entry` ability
    wires: Container[int] = ()  # edges that do so too: those of a door with an `entry` ability


def travel(
    body: Body, direction: int, distance: int, terrain: Terrain, half_cell: int
) -> tuple[int, str | None]:
    """Go to the centre of the cell if need be, then out by that side and straight on.

    Returns the distance covered, and what blocked the way if anything did: `wall`, or any barrier but a door.
    """
    grid, left = terrain.grid, distance
    while True:
        if body.side != direction:
            if left < body.offset:
                body.offset -= left
                return distance, None
            left -= body.offset
            body.side, body.offset = direction, 0
        if not grid.openings[body.cell] >> direction & 1:
            return distance - left, "wall"
        if body.offset + left < half_cell:
            body.offset += left
            return distance, None
        left -= half_cell - body.offset
        body.offset = half_cell
        if (barrier := terrain.barriers.get(body.cell * 4 + direction)) and barrier in _SOLID:
            return distance - left, barrier
        body.cell += grid.strides[direction]
        body.side = direction ^ 2
        if body.cell in terrain.stops or body.cell * 4 + body.side in terrain.wires:
            return distance - left, None


def paced(speed: int, pace: PartsPerMillion) -> int:
    return speed if pace == MILLION else max(1, speed * pace // MILLION)


def reason_for(blocker: str) -> str:
    return blocker if blocker in ("wall", "locked") else "obstacle"


def clear_run(body: Body, direction: int, grid: Grid, half_cell: int) -> int:
    """How far the body can go that way before it meets a wall or the edge of its cell."""
    if not grid.openings[body.cell] >> direction & 1:
        return body.offset
    return half_cell - body.offset if body.side == direction else half_cell + body.offset


def coordinates(body: Body, width: int, half_cell: int) -> tuple[int, int]:
    """Length units east and south of the maze's north-west corner."""
    y, x = divmod(body.cell, width)
    east, south = STEPS[body.side]
    return (2 * x + 1) * half_cell + east * body.offset, (2 * y + 1) * half_cell + south * body.offset

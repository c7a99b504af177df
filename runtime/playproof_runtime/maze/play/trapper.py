"""The Trapper's share of a tick. The server and a predicting client both call `move_trapper`."""

from __future__ import annotations

from dataclasses import dataclass

from playproof_runtime.json_codec import since
from playproof_runtime.maze.play.grid import NORTH
from playproof_runtime.maze.play.kit import Slow
from playproof_runtime.maze.play.movement import Body, Terrain, paced, reason_for, travel
from playproof_runtime.maze.play.released import WINDING_UP
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.tables import MILLION, PartsPerMillion


@dataclass(slots=True)
class TrapperBody(Body):
    held: int = since(2, 0)  # ticks left
    slows: tuple[Slow, ...] = since(2, ())
    pace: PartsPerMillion = since(2, MILLION)

    def copy(self) -> TrapperBody:
        return TrapperBody(self.cell, self.side, self.offset, self.held, self.slows, self.pace)

    def hold(self, ticks: int) -> None:
        self.held = ticks

    def land(self, cell: int) -> None:
        self.cell, self.side, self.offset = cell, NORTH, 0


def move_trapper(
    rules: Rules, terrain: Terrain, body: TrapperBody, direction: int | None, is_winding_up: bool
) -> tuple[int, str | None]:
    """One tick, which changes `body`. Gives the distance covered, and why the move was ignored if it was."""
    if body.held:
        body.held -= 1
        return 0, None if direction is None else "held"
    if direction is None:
        return 0, None
    if is_winding_up:
        return 0, WINDING_UP
    speed = paced(rules.trapper_speed, body.pace)
    distance, blocker = travel(body, direction, speed, terrain, rules.half_cell)
    return distance, blocker and reason_for(blocker)

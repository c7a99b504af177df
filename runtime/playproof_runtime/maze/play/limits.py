"""The range of each number that the rules can run on, and how much a maze has room for."""

from __future__ import annotations

from playproof_runtime.maze.play.tables import GAITS, MILLION, Match, Maze
from playproof_runtime.maze.play.variants import abilities_by_path

MAX_CELLS = 1_000_000  # of a bare maze
MAX_MATCH_CELLS = 62_500
MAX_WILSON_SIDE = 2000  # random walks take time by the square of the longer side
MAX_PLACED = 250  # of each kind of thing
MAX_ABILITIES = 32  # of each role
MAX_TICK_RATE = 1000
MAX_TICKS = 1_000_000  # in any duration

_DISTANCE = (0, 100_000_000)
_LENGTH = (1, _DISTANCE[1])
_SPEED = (1, 1_000_000)
_DURATION = (0, 86_400_000)
_SHARE = (0, MILLION)

# The least and the most of every number, in the tables' units.
BOUNDS: dict[str, tuple[int, int]] = {
    "tick": (1, MAX_TICK_RATE),
    "timer": _DURATION,
    "maze.width": (1, MAX_MATCH_CELLS),
    "maze.height": (1, MAX_MATCH_CELLS),
    "maze.cell": (100, 1_000_000),
    "maze.loops": _SHARE,
    "maze.exits": (1, MAX_PLACED),
    "maze.separation": _DISTANCE,
    **{f"maze.{name}": (0, MAX_PLACED) for name in ("doors", "obstacles", "shadow_nodes", "cameras")},
    "maze.camera_range": _DISTANCE,
    "seeker.stamina": _DURATION,
    "seeker.recovery": _DURATION,
    "seeker.second_wind": _SHARE,
    "seeker.hearing": _DISTANCE,
    **{f"seeker.{gait}.speed": _SPEED for gait in GAITS},
    **{f"seeker.{name}.noise": _DISTANCE for name in (*GAITS, "dash", "vault", "slide")},
    **{f"seeker.{name}.duration": _DURATION for name in ("dash", "vault", "slide")},
    "seeker.flashlight.range": _DISTANCE,
    "seeker.flashlight.glow": _DISTANCE,
    "seeker.dash.distance": _LENGTH,
    "seeker.dash.cooldown": _DURATION,
    "trapper.speed": _SPEED,
    "trapper.reach": _DISTANCE,
    "trapper.sight": _DISTANCE,
    "trapper.heatmap.fade": _DURATION,
    "trapper.heatmap.zone": _DISTANCE,
    "trapper.heatmap.floor": _DISTANCE,
    "comeback.after": (1, MILLION),
    "network.repeat": _DURATION,
    "balance.matches": (1, 100 * MILLION),
    "balance.max_matches": (1, 100 * MILLION),
}
ABILITY_BOUNDS = {
    "cooldown": _DURATION,
    "duration": _DURATION,
    "limit": (1, MAX_PLACED),
    "range": _DISTANCE,
    "strength": (0, 10 * MILLION),
}


def bounds_in(match: Match) -> dict[str, tuple[int, int]]:
    """`BOUNDS`, and those of the numbers of this match's abilities."""
    found = dict(BOUNDS)
    for path, row in abilities_by_path(match).items():
        found |= {f"{path}.{name}": bounds for name, bounds in ABILITY_BOUNDS.items()}
        if "slow" in row.effects:
            found[f"{path}.strength"] = _SHARE
        elif "haste" not in row.effects:
            del found[f"{path}.strength"]
    return found


def durations_in(match: Match) -> list[str]:
    return [path for path, bounds in bounds_in(match).items() if bounds is _DURATION]


def ticks_of(milliseconds: int, tick_rate: int) -> int:
    """A duration to the nearest tick; a half rounds up."""
    return (milliseconds * tick_rate + 500) // 1000


def room(maze: Maze) -> dict[str, int]:
    """The most of each thing that any maze of this size has a place for."""
    cells = maze.width * maze.height
    border = cells - max(maze.width - 2, 0) * max(maze.height - 2, 0)
    return {
        "exits": min(border, cells - 1),
        "doors": cells - 1,
        "obstacles": (maze.width - 1) * (maze.height - 1),
        "shadow_nodes": max(cells - 1 - maze.exits, 0),
        "cameras": cells - 1,
    }

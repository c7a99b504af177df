"""The numbers that the rules can run on. Fairness is the compiler's business; this only keeps them safe."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.tables import GAITS, MILLION, ROLES, TRAPPER_ABILITIES, Match, Maze
from playproof_runtime.maze.play.variants import value_at, with_comeback

MAX_CELLS = 1_000_000  # of a bare maze
MAX_MATCH_CELLS = 62_500
MAX_WILSON_SIDE = 2000  # random walks take time by the square of the longer side
MAX_PLACED = 250  # of each kind of thing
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
    **{f"trapper.{name}.cooldown": _DURATION for name in TRAPPER_ABILITIES},
    **{f"trapper.{name}.duration": _DURATION for name in TRAPPER_ABILITIES},
    **{f"trapper.{name}.limit": (1, MAX_PLACED) for name in TRAPPER_ABILITIES},
    **{f"trapper.{name}.range": _DISTANCE for name in TRAPPER_ABILITIES},
    "comeback.after": (1, MILLION),
    "network.repeat": _DURATION,
    "balance.matches": (1, 100 * MILLION),
    "balance.max_matches": (1, 100 * MILLION),
}
DURATIONS = tuple(path for path, bounds in BOUNDS.items() if bounds is _DURATION)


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


def faults(match: Match) -> Iterator[str]:
    yield from _number_faults(match)
    buffs = match.comeback.buffs if match.comeback else ()
    strays = [buff.path for buff in buffs if buff.path not in BOUNDS or not buff.path.startswith(ROLES)]
    for path in strays:
        yield f"the comeback buff names `{path}`, which is no number of the Seeker or the Trapper"
    for role in ROLES if buffs and not strays else ():
        for fault in _number_faults(with_comeback(match, [role])):
            yield f"with the {role}'s comeback buff, {fault}"


def require_playable(match: Match) -> None:
    for fault in _number_faults(match):
        raise Refused("bad_tables", f"match `{match.id}`: {fault}")


def _number_faults(match: Match) -> Iterator[str]:
    for path, (least, most) in BOUNDS.items():
        value = value_at(match, path)
        if value is None:
            continue
        if not least <= value <= most:
            yield f"`{path}` is {value:,}, outside {least:,} to {most:,}"
        elif path in DURATIONS and (ticks := ticks_of(value, match.tick)) > MAX_TICKS:
            yield f"`{path}` lasts {ticks:,} ticks, and the limit is {MAX_TICKS:,}"
    maze = match.maze
    if not 2 <= maze.width * maze.height <= MAX_MATCH_CELLS:
        yield f"the maze is {maze.width}x{maze.height}, and a match needs 2 to {MAX_MATCH_CELLS:,} cells"
    if maze.route and not 0 <= maze.route[0] <= maze.route[1]:
        yield "`maze.route` must run from a shorter distance to a longer one"
    if match.balance and not 0 <= match.balance.seeker_wins[0] <= match.balance.seeker_wins[1] <= MILLION:
        yield "`balance.seeker_wins` must run from a smaller share to a larger one"

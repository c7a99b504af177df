"""The numbers that the rules can run on. Fairness is the compiler's business; this only keeps them safe."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import fields

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.released import RELEASED, abilities_of
from playproof_runtime.maze.play.tables import GAITS, MILLION, ROLES, SENSES, Ability, Match, Maze, Role
from playproof_runtime.maze.play.variants import abilities_by_path, value_at, with_comeback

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
# An ability's id is also the kind of its event, and the name of an input and of a count.
_RESERVED = re.compile(
    "entered|saw|sounds|spotted|lost|heard|heat|landed|exhausted|rested|freed|arrived|expired|ready|trapped|held"
    r"|pace|corrected|exit|capture|timer|dash_over|dash_ready|move|gait|lit_ticks"
    r"|\w+_distance|ability|.*[.,=].*|",
    re.DOTALL,
)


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


def ability_fault(match: Match, role: Role, row: Ability) -> tuple[str, str] | None:
    """What leaves an ability without meaning: the key at fault, and why."""
    is_field = row.id in (each.name for each in fields(getattr(match, role))) and row.id not in RELEASED
    is_sense = row.id in SENSES and "reveal" in row.effects
    if is_field or is_sense or _RESERVED.fullmatch(row.id):
        return "id", "its id has another meaning in a match, or holds `.`, `,` or `=`"
    if not row.effects:
        return "effect", "it has no effect"
    if row.trigger == "entry" and row.target == "self":
        return "trigger", "`entry` needs a cell, a door or a node as its target, to lie in wait there"
    if "block" in row.effects and row.target == "self":
        return "effect", "`block` needs a cell, a door or a node as its target"
    if "jump" in row.effects and row.target in ("self", "door"):
        return "effect", "`jump` needs a cell or a node as its target, to land on"
    if "slow" in row.effects and row.strength > MILLION:
        return "strength", "`slow` can take away 100% of the speed at most"
    return None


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
    unknown = [buff.path for buff in buffs if not _is_buffable(match, buff.path)]
    for path in unknown:
        yield f"the comeback buff names `{path}`, which is no number of the Seeker or the Trapper"
    for role in ROLES if buffs and not unknown else ():
        for fault in _number_faults(with_comeback(match, [role])):
            yield f"with the {role}'s comeback buff, {fault}"


def _is_buffable(match: Match, path: str) -> bool:
    """A buff to an ability that the match lacks does nothing."""
    role, *names = path.split(".")
    if role not in ROLES or path in BOUNDS:
        return role in ROLES
    if len(names) != 2 or names[1] not in ABILITY_BOUNDS:
        return False
    return isinstance(value_at(match, f"{role}.{names[0]}"), Ability | None)


def require_playable(match: Match) -> None:
    for fault in _number_faults(match):
        raise Refused("bad_tables", f"match `{match.id}`: {fault}")


def _number_faults(match: Match) -> Iterator[str]:
    for role in ROLES:
        player = getattr(match, role)
        ids = [row.id for row in abilities_of(player)]
        if len(ids) > MAX_ABILITIES or len(set(ids)) < len(ids):
            yield f"the {role} may have {MAX_ABILITIES} abilities, each with an id of its own"
        for row in player.abilities:
            if fault := ability_fault(match, role, row):
                yield f"`{role}.{row.id}`: {fault[1]}"
                return
    for path, bounds in bounds_in(match).items():
        value, (least, most) = value_at(match, path), bounds
        if value is None:
            continue
        if not least <= value <= most:
            yield f"`{path}` is {value:,}, outside {least:,} to {most:,}"
        elif bounds is _DURATION and (ticks := ticks_of(value, match.tick)) > MAX_TICKS:
            yield f"`{path}` lasts {ticks:,} ticks, and the limit is {MAX_TICKS:,}"
    maze = match.maze
    if not 2 <= maze.width * maze.height <= MAX_MATCH_CELLS:
        yield f"the maze is {maze.width}x{maze.height}, and a match needs 2 to {MAX_MATCH_CELLS:,} cells"
    if maze.map and (unsound := next(maze.map.faults(), None)):
        yield f"`maze.map` cannot be played: {unsound}"
    for name, number in maze.map.numbers().items() if maze.map else ():
        if getattr(maze, name) != number:
            yield f"`maze.{name}` is {getattr(maze, name):,}, and the drawn map makes it {number:,}"
    if maze.seed is not None and maze.seed < 0:
        yield "`maze.seed` cannot be negative"
    if maze.route and not 0 <= maze.route[0] <= maze.route[1]:
        yield "`maze.route` must run from a shorter distance to a longer one"
    if match.balance and not 0 <= match.balance.seeker_wins[0] <= match.balance.seeker_wins[1] <= MILLION:
        yield "`balance.seeker_wins` must run from a smaller share to a larger one"

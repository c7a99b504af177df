"""What the loader refuses in a match's table. Fairness is left to the compiler."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import fields

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.limits import (
    ABILITY_BOUNDS,
    BOUNDS,
    MAX_ABILITIES,
    MAX_MATCH_CELLS,
    MAX_TICKS,
    bounds_in,
    durations_in,
    ticks_of,
)
from playproof_runtime.maze.play.released import RELEASED, abilities_of
from playproof_runtime.maze.play.tables import MILLION, ROLES, SENSES, Ability, Match, Role
from playproof_runtime.maze.play.variants import value_at, with_comeback

# An ability's id is also the kind of its event, and the name of an input and of a count.
_RESERVED = re.compile(
    "entered|saw|sounds|spotted|lost|heard|heat|landed|exhausted|rested|freed|arrived|expired|ready|trapped|held"
    r"|pace|corrected|exit|capture|timer|dash_over|dash_ready|move|gait|lit_ticks"
    r"|\w+_distance|ability|.*[.,=].*|",
    re.DOTALL,
)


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
    durations = durations_in(match)
    for path, (least, most) in bounds_in(match).items():
        if (value := value_at(match, path)) is None:
            continue
        if not least <= value <= most:
            yield f"`{path}` is {value:,}, outside {least:,} to {most:,}"
        elif path in durations and (ticks := ticks_of(value, match.tick)) > MAX_TICKS:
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


def ability_fault(match: Match, role: Role, row: Ability) -> tuple[str, str] | None:
    """What leaves an ability without meaning: the key at fault, and why."""
    is_field = row.id in (each.name for each in fields(getattr(match, role))) and row.id not in RELEASED
    is_sense = row.id in SENSES and "reveal" in row.effects
    if is_field or is_sense or _RESERVED.fullmatch(row.id):
        return "id", "its id has another meaning in a match, or holds `.`, `,` or `=`"
    if not row.effects:
        return "effect", "it has no effect"
    if row.trigger == "entry" and row.target == "self":
        return "trigger", "`entry` needs a cell, a door or a node as its target, to wait there"
    if "block" in row.effects and row.target == "self":
        return "effect", "`block` needs a cell, a door or a node as its target"
    if "jump" in row.effects and row.target in ("self", "door"):
        return "effect", "`jump` needs a cell or a node as its target, to land on"
    if "slow" in row.effects and row.strength > MILLION:
        return "strength", "`slow` can take away 100% of the speed at most"
    return None

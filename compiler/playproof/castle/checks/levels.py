"""A building's levels must be whole: all there, each with its time and with what the building gives."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from playproof.binding.model import Unreadable
from playproof.castle.checks.blocks import has_unread_lines, inside, level_list, level_runs
from playproof.castle.checks.examples import realm, tower
from playproof.castle.models import Building, Economy, Level, Tech, WithLevels
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import joined, quoted

ROLES = {"rate": ("produces",), "capacity": ("stores", "houses")}


def gives(building: WithLevels, figure: str) -> bool:
    """Whether its levels are meant to have a `rate`, or a `capacity`."""
    return has_role(building, figure) or any(
        isinstance(vars(level).get(figure), dict) for level in inside(building, Level) if level.number
    )


def has_role(building: WithLevels, figure: str) -> bool:
    return isinstance(building, Building) and any(getattr(building, role) for role in ROLES[figure])


def gaps(building: WithLevels) -> list[tuple[int, int]]:
    """Runs of missing levels. A building that gives nothing may leave out level 1."""
    numbers = [level.number for level in building.levels if level.number]
    if isinstance(building, Tech):
        numbers = [0, *numbers]
    elif any(gives(building, figure) for figure in ROLES):
        numbers = [0, *(numbers or [2])]
    else:
        numbers = [1, *numbers]
    return [(low + 1, high - 1) for low, high in pairwise(numbers) if high > low + 1]


def _level_zero(owner: WithLevels, level: Level) -> Iterator[Finding]:
    if isinstance(owner, Tech):
        advice = "remove it: level 0 is a tech that is not researched yet, and it gives nothing"
        yield Finding(f"the levels of {quoted(owner.id)} must start at 1", about=level, help=advice)
    elif any(level.cost.values()) or level.time or level.requires:
        yield Finding(
            f"the levels of {quoted(owner.id)} that are bought must start at 1",
            about=level,
            help="level 0 is a building that is not built yet: it may give something, but has no price",
        )


@check(
    "level-gap",
    "error",
    on=WithLevels,
    integrity=True,
    bad=tower("| 2     | 20 wood | 5min |", "| 4     | 40 wood | 9min |"),
    good=tower("| 2     | 20 wood | 5min |", "| 3     | 40 wood | 9min |"),
)
def level_gap(building: WithLevels, context: Context) -> Iterator[Finding]:
    """A building's or a tech's levels do not run from 1 to the top without a gap.

    Levels are bought one by one, so nothing above a gap could be reached.
    """
    levels = building.levels
    if levels and not levels[0].number:
        yield from _level_zero(building, levels[0])
    for first, last in gaps(building):
        after = next((level for level in levels if level.number > last), None)
        yield Finding(
            f"{quoted(building.id)} has no {level_runs([(first, last)])}",
            about=after or building,
            notes=(f"level {last + 1} can only be bought from level {last}",) if after and first > 1 else (),
            help="add what is missing, or number the levels in order",
        )


@check(
    "incomplete-level",
    "error",
    on=WithLevels,
    integrity=True,
    bad=realm("building mill {", "  level 3 { time: 9min", "    cost: 40 wood }", "}"),
    good=realm("building mill {", "  level 3 { time: 9min", "    cost: 40 wood", "    rate: 120/h }", "}"),
)
def incomplete_level(building: WithLevels, context: Context) -> Iterator[Finding]:
    """A level lacks its time, or the rate or capacity that its building is for.

    An empty cell is more often a mistake than a zero, so a zero must be written.
    """
    for key, zero in (("time", "0s"), ("rate", "0/h"), ("capacity", "0")):
        with suppress(Unreadable):
            levels = [level for level in inside(building, Level) if not has_unread_lines(level)]
            first = 2 if key == "time" and isinstance(building, Building) else 1
            due = [level for level in levels if level.number >= first]
            lacking = [level for level in due if level.is_readable(key) and getattr(level, key) is None]
            if lacking and (key == "time" or gives(building, key)):
                yield Finding(
                    f"{quoted(building.id)} has no `{key}` at {level_list(level.number for level in lacking)}",
                    about=lacking[0],
                    help=f"give it one; if none is meant, write `{zero}`",
                )


def first_stray(building: WithLevels, figure: str) -> Level | None:
    """The first level with a rate or a capacity that is for nothing."""
    if has_role(building, figure):
        return None
    given = ((level, vars(level).get(figure)) for level in inside(building, Level))
    return next((level for level, value in given if value is not None and not isinstance(value, dict)), None)


@check(
    "missing-role",
    "error",
    on=WithLevels,
    integrity=True,
    bad=realm("building shed {", "  level 1 { capacity: 50 }", "}"),
    good=realm("building shed {", "  stores: wood", "  level 1 { capacity: 50 }", "}"),
)
def missing_role(building: WithLevels, context: Context) -> Iterator[Finding]:
    """A building's levels have a rate or a capacity, but it does not say of what.

    The figures would have no effect on play.
    """
    for figure, roles in ROLES.items():
        with suppress(Unreadable):
            stray = None if has_unread_lines(building) else first_stray(building, figure)
            if stray and isinstance(building, Tech):
                message = f"the levels of {quoted(building.id)} have a `{figure}` that does not say of what"
                yield Finding(message, stray.span(figure), help=f"name the resource, as in `{figure}.wood`")
            elif stray:
                yield Finding(
                    f"the levels of {quoted(building.id)} have a `{figure}`, "
                    f"but it does not say what it {joined(roles, 'or')}",
                    notes=tuple(_unserved(building.enclosing(Economy), roles[0])),
                    help=f"add {joined((f'`{role}: …`' for role in roles), 'or')}",
                )


def _unserved(economy: Economy, role: str) -> Iterator[str]:
    served = {name for building in inside(economy, Building) for name in vars(building).get(role, ())}
    if unserved := [name for name in vars(economy).get("resources", ()) if name not in served]:
        yield f"nothing {role} {joined(unserved, 'or')}"


CODES = (level_gap, incomplete_level, missing_role)

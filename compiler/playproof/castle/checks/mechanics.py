"""Techs with levels, copies, power and running jobs must be written in a way that has one meaning."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.castle.checks.blocks import has_unread_lines, name_of
from playproof.castle.checks.examples import goal, realm
from playproof.castle.lowering import lower_castle, lower_economy
from playproof.castle.models import Building, Castle, Copy, Economy, Level, Tech
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import quoted
from playproof_runtime.castle.play.faults import MAX_LEVELS_OF_ALL_COPIES
from playproof_runtime.castle.play.running import running_faults

_OF_A_LEVEL = ("cost", "time", "production", "boost", "scale")


@check(
    "mixed-tech",
    "error",
    on=Tech,
    integrity=True,
    bad=realm("tech saw {", "  cost: 5 wood", "  level 1..2 { time: 1h * level }", "}"),
    good=realm("tech saw {", "  level 1..2 { time: 1h * level", "    cost: 5 wood }", "}"),
)
def mixed_tech(tech: Tech, context: Context) -> Iterator[Finding]:
    """A tech has levels and also a cost, a time or an effect of its own.

    A tech with levels is bought level by level, and gives what its present level gives.
    """
    for key in _OF_A_LEVEL if tech.levels else ():
        if vars(tech).get(key):
            message = f"{quoted(tech.id)} has levels, so its `{key}` belongs on them"
            yield Finding(message, tech.span(key), help=f"move it into `level 1..{tech.top} {{ … }}`")


@check(
    "no-such-copy",
    "error",
    on=Copy,
    integrity=True,
    bad=realm("building mill {", "  copy 2 { requires: barn 2 }", "}"),
    good=realm("building mill {", "  copies: 2", "  copy 2 { requires: barn 2 }", "}"),
)
def no_such_copy(copy: Copy, context: Context) -> Iterator[Finding]:
    """A building says what one of its copies requires, but has no such copy.

    Copies are counted from 1, up to the building's `copies`.
    """
    building = copy.enclosing(Building)
    if not 1 <= copy.number <= building.copies and not has_unread_lines(building):
        has = "one copy" if building.copies == 1 else f"{building.copies} copies"
        advice = f"write `copies: {copy.number}`" if copy.number else "count them from 1"
        yield Finding(f"there is no {name_of(copy)}: it has {has}", help=advice)


def _walls(levels: int) -> str:
    return realm("building wall {", "  copies: 500", f"  level 1..{levels} {{ time: 1s }}", "}")


@check("too-many-copies", "error", on=Economy, integrity=True, bad=_walls(401), good=_walls(2))
def too_many_copies(economy: Economy, context: Context) -> Iterator[Finding]:
    """The copies of an economy's buildings have more than 200,000 levels in all.

    Each level of each copy is a purchase of its own, and that many cannot be planned.
    """
    sizes = {row: row.copies * row.top for row in economy.buildings if row.copies > 1}
    if sum(sizes.values()) > MAX_LEVELS_OF_ALL_COPIES:
        yield Finding(
            f"the copies have {sum(sizes.values()):,} levels in all, and the limit is {MAX_LEVELS_OF_ALL_COPIES:,}",
            max(sizes, key=sizes.__getitem__).span("copies"),
            help="leave out the copies or the levels that no target needs",
        )


_PLANT = ("building plant {", "  level 1 { supplies: 5 }", "}")


@check(
    "undeclared-power",
    "error",
    on=Economy,
    integrity=True,
    bad=realm(*_PLANT),
    good=realm("power: steam", *_PLANT),
)
def undeclared_power(economy: Economy, context: Context) -> Iterator[Finding]:
    """A level supplies or draws power, and the economy has no `power`.

    Power is off until an economy names it.
    """
    if economy.power is None and not has_unread_lines(economy):
        levels = (model for model in economy.walk() if isinstance(model, Level))
        for level, key in ((level, key) for level in levels for key in ("supplies", "draws")):
            if vars(level).get(key):
                message = f"{name_of(level)} {key} power, and the economy has none"
                yield Finding(message, level.span(key), level, help="name it, as in `power: energy`")
                return


@check(
    "impossible-running",
    "error",
    on=Castle,
    integrity=True,
    bad=realm() + goal("start.running: mill 2min, barn 1min", "targets: mill 2"),
    good=realm() + goal("start.running: mill 2min, scout 1min", "targets: mill 2"),
)
def impossible_running(castle: Castle, context: Context) -> Iterator[Finding]:
    """A castle starts with a job under way that cannot be.

    Each job buys the level above `start.levels`, and needs a slot of its queue, or its crew from `start.units`.
    """
    running = castle.start.running
    if not running:
        return
    table = lower_castle(castle)
    faults = dict(running_faults(table, lower_economy(castle.economy.target)))
    for place, job in enumerate(running):
        is_tech = job.name.kind == "tech"
        now = table.start.tech_levels.get(job.name, job.name in table.start.techs) if is_tech else None
        following = 1 + (table.start.levels.get(job.name, 1) if now is None else now)
        if place in faults:
            yield Finding(faults[place], job.span, help="remove it, or change the rest of the start")
        elif job.level is not None and job.name.kind not in ("building", "tech"):
            yield Finding(f"a {job.name.kind} has no level", job.span, help="name it once for each job")
        elif job.level not in (None, following):
            message = (
                f"{quoted(job.name)} starts at level {following - 1}, so level {job.level} is not the next"
            )
            yield Finding(message, job.span, help=f"write level {following}, or leave the level out")


CODES = (mixed_tech, no_such_copy, too_many_copies, undeclared_power, impossible_running)

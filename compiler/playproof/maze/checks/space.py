"""Whether the maze has space for what is asked of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.examples import sample
from playproof.maze.checks.problems import Problem, findings
from playproof.maze.quantities import metres
from playproof_dsl.diagnostics import counted
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.limits import MAX_MATCH_CELLS, room
from playproof_runtime.maze.play.placement import lay_out, trial_seeds
from playproof_runtime.maze.play.tables import Match, Maze

GRID = ("maze.map", "maze.width", "maze.height", "maze.cell")


@dataclass(frozen=True)
class Trial:
    """What setting up the first seeds showed. It stops at the first that fails."""

    longest_route: int  # in steps
    failure: str | None


@lru_cache(maxsize=64)
def try_seeds(maze: Maze) -> Trial:
    """Cached, since this is most of a check's time, and most edits and variants leave the maze alone."""
    longest = 0
    for seed in range(1 if maze.is_fixed else trial_seeds(maze)):
        try:
            layout = lay_out(maze, seed)
        except Refused as refusal:
            return Trial(longest, refusal.detail)
        if maze.route is None:
            steps = layout.chart.grid.distances([layout.seeker_spawn])
            longest = max(longest, *(steps.get(cell, 0) for cell in layout.chart.exits))
    return Trial(longest, None)


@check(
    "maze-size",
    "error",
    on=models.Maze,
    integrity=True,
    bad=sample("maze.width: 1000", "maze.height: 1000"),
    good=sample("maze.width: 10", "maze.height: 10"),
)
def maze_size(maze: models.Maze, context: Context) -> Iterator[Finding]:
    """The maze has too few cells or too many.

    A match needs one cell to start in and another to leave by. A very large maze would be too slow to set up.
    """
    cells = maze.width * maze.height
    if maze.map is None and not 2 <= cells <= MAX_MATCH_CELLS:
        yield Finding(
            f"a {maze.width}x{maze.height} maze has {counted(cells, 'cell')}, "
            f"and a match needs 2 to {MAX_MATCH_CELLS:,}",
            at=maze.span("width" if maze.width >= maze.height else "height"),
            help=f"make it {'larger' if cells < 2 else 'smaller'}",
        )


@check(
    "no-room",
    "error",
    on=models.Match,
    unless=("maze-size",),
    bad=sample("maze.exits: 30"),
    good=sample("maze.exits: 3"),
)
def no_room(source: models.Match, context: Context) -> Iterator[Finding]:
    """There are more things to place than the maze has places for.

    Exits need border cells, doors need passages, and each obstacle needs an inner wall that can be opened.
    """
    return findings(source, context, _overcrowding, reads=(*GRID, "maze.exits"))


def _overcrowding(match: Match) -> Iterator[Problem]:
    maze = match.maze
    if maze.map is not None:
        return
    size = f"a {maze.width}x{maze.height} maze"
    for name, most in room(maze).items():
        if (wanted := getattr(maze, name)) > most:
            message = f"`{name}` is {wanted}, and {size} has room for {most}"
            yield Problem(message, (f"maze.{name}",), "place fewer, or make the maze larger")
    if maze.separation > (longest := (maze.width * maze.height - 1) * maze.cell):
        message = f"the spawns cannot be {metres(maze.separation)} apart: no way in {size} is over {metres(longest)}"
        yield Problem(message, ("maze.separation",), "lower it, or make the maze larger")


@check(
    "route-off-grid",
    "error",
    on=models.Match,
    unless=("maze-size",),
    bad=sample("maze.route: 300m..400m"),
    good=sample("maze.route: 30m..40m"),
)
def route_off_grid(source: models.Match, context: Context) -> Iterator[Finding]:
    """No way through this grid has the length that `route` asks for.

    A route is a whole number of steps from cell to cell, and it cannot visit a cell twice.
    """
    return findings(source, context, _impossible_route, reads=GRID)


def _impossible_route(match: Match) -> Iterator[Problem]:
    maze = match.maze
    if maze.route is None:
        return
    (low, high), steps = maze.route, maze.width * maze.height - 1
    least, cell = max(1, -(-low // maze.cell)), metres(maze.cell)
    paths = ("maze.route", "maze.cell")
    if least > steps:
        message = f"a route of {metres(low)} or more does not fit a {maze.width}x{maze.height} maze"
        sums = (
            f"a way through every cell takes {counted(steps, 'step')} x {cell} = {metres(steps * maze.cell)}"
        )
        yield Problem(message, paths, "shorten the route, or make the maze larger", (sums,))
    elif least * maze.cell > high:
        message = f"no whole number of {cell} cells is from {metres(low)} to {metres(high)} long"
        advice = f"widen the range to include {metres(least * maze.cell)}"
        yield Problem(message, paths, advice)


@check(
    "setup-failed",
    "error",
    on=models.Match,
    unless=("maze-size", "no-room", "route-off-grid"),
    bad=sample("maze.route: 200m..220m"),
    good=sample("maze.route: 40m..60m"),
)
def setup_failed(source: models.Match, context: Context) -> Iterator[Finding]:
    """One of the first seeds, up to 20, gives no maze that fits.

    Set-up generates the maze again and again, to find places for the spawns and the exits. A match with this
    seed could not start.
    """
    return (replace(each, stops_play=True) for each in findings(source, context, _failed_set_up, ("maze",)))


def _failed_set_up(match: Match) -> Iterator[Problem]:
    if (failure := try_seeds(match.maze).failure) is None:
        return
    if "`prim`" in failure:
        paths = ("maze.generator", "maze.width", "maze.height")
        yield Problem(failure, paths, "write `generator: prim`, or make the maze shorter")
    elif "Trapper" in failure:
        yield Problem(failure, ("maze.separation", "maze"), "lower `separation`, or make the maze larger")
    else:
        advice = "widen `route`, ask for fewer `exits`, or lengthen the ways with fewer `loops` or more cells"
        yield Problem(failure, ("maze.route", "maze.exits", "maze"), advice)

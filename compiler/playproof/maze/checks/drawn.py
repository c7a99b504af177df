"""What can be wrong with the file of a drawn map, and with the fields beside it."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.binding.model import members
from playproof.checking.checks import Code, Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.examples import FAIR_MAP, drawn_sample
from playproof_dsl.diagnostics import listed

BAD_MAP = Code(
    "bad-map",
    "error",
    "A drawn map cannot be read as a maze.",
    "It needs whole walls around it, one spawn for each role, and an exit. Things stand in cells, and doors "
    "and obstacles between them. A cell is named `x,y`, from `0,0` in the north-west.",
    bad=drawn_sample(FAIR_MAP.replace("T", "?")),
    good=drawn_sample(FAIR_MAP),
    is_integrity=True,
)


@check(
    "idle-maze-field",
    "warning",
    on=models.Match,
    bad=drawn_sample(FAIR_MAP, "maze.doors: 3"),
    good=drawn_sample(FAIR_MAP),
)
def idle_maze_field(source: models.Match, context: Context) -> Iterator[Finding]:
    """A field for the generator has no effect, because the map is drawn.

    A drawn map gives the size, the walls and all that is placed. Fields that the match inherits are not reported.
    """
    maze, block = source.maze, source.origin.node.span
    written = [key for key in members(models.Maze) if maze.is_set(key) and block.covers(maze.span(key))]
    idle = [key for key in written if key in models.GENERATOR_FIELDS and getattr(maze, key) is not None]
    if maze.map is not None and idle:
        yield Finding(
            f"{listed(idle, limit=12)} {'have' if idle[1:] else 'has'} no effect on a drawn map",
            at=maze.span(idle[0]),
            help=f"remove {'them' if idle[1:] else 'it'}, or write `map: none` to generate the maze",
        )

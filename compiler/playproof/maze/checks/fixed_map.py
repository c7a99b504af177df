"""The proofs on a maze that is the same in every match: a drawn one, or one whose seed is pinned."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.examples import FAIR_MAP, drawn_sample
from playproof.maze.checks.problems import Problem, findings
from playproof.maze.drawing.text import cell_name
from playproof.maze.proof.proofs import Kind, proofs_of
from playproof.maze.proof.wording import drawing, explanations
from playproof_runtime.maze.play.tables import Match

_READS = ("maze", "seeker", "trapper", "tick", "timer")
_NO_MAZE = ("maze-size", "no-room", "route-off-grid", "setup-failed", "zero-ticks")
_FAIR = drawn_sample(FAIR_MAP)


def map_problems(match: Match, kind: Kind) -> Iterator[Problem]:
    if (proofs := proofs_of(match)) is None:
        return
    for each in explanations(proofs, kind):
        paths = ("maze.seed" if match.maze.map is None else "maze.map", *["timer"] * (kind == "exit-too-far"))
        advice = each.help + ("" if match.maze.map else "; or pin another seed")
        yield Problem(
            each.message, paths, advice, (*each.notes, *drawing(proofs, each.fault)), each.fault.cell
        )


def _findings(source: models.Match, context: Context, kind: Kind) -> Iterator[Finding]:
    return findings(source, context, partial(map_problems, kind=kind), _READS)


def _row(cells: str) -> str:
    wall = "+---" * (len(cells) // 4) + "+"
    return f"{wall}\n{cells}\n{wall}"


@check(
    "unreachable-exit",
    "error",
    on=models.Match,
    unless=_NO_MAZE,
    bad=drawn_sample(FAIR_MAP.replace(" d E", " | E")),
    good=_FAIR,
)
def unreachable_exit(source: models.Match, context: Context) -> Iterator[Finding]:
    """The Seeker cannot reach one of the exits of a fixed map.

    Walls shut it off, or an obstacle that this Seeker cannot pass, and none of their jumps leads there.
    """
    return _findings(source, context, "unreachable-exit")


@check(
    "exit-behind-exit",
    "warning",
    on=models.Match,
    unless=_NO_MAZE,
    bad=drawn_sample(FAIR_MAP.replace("    d E", "d E   E")),
    good=_FAIR,
)
def exit_behind_exit(source: models.Match, context: Context) -> Iterator[Finding]:
    """Every way to an exit of a fixed map enters another exit first.

    The match ends there, so the exit behind it is never used.
    """
    return _findings(source, context, "exit-behind-exit")


@check(
    "exit-too-far",
    "error",
    on=models.Match,
    unless=_NO_MAZE,
    bad=drawn_sample(FAIR_MAP, "maze.cell: 1km"),
    good=_FAIR,
)
def exit_too_far(source: models.Match, context: Context) -> Iterator[Finding]:
    """An exit of a fixed map cannot be reached before the timer ends.

    That holds with no Trapper in the way, and with the best use of stamina, dashes, hastes and jumps.
    """
    return _findings(source, context, "exit-too-far")


@check(
    "walled-in-trapper",
    "warning",
    on=models.Match,
    unless=(*_NO_MAZE, "unreachable-exit"),
    bad=drawn_sample(_row("| S       E | T |")),
    good=_FAIR,
)
def walled_in_trapper(source: models.Match, context: Context) -> Iterator[Finding]:
    """The Trapper of a fixed map cannot get to any cell that the Seeker can reach.

    Walls or obstacles shut them off, and none of their jumps leads out.
    """

    def judge(match: Match) -> Iterator[Problem]:
        if (proofs := proofs_of(match)) and not proofs.can_meet():
            spawn = cell_name(proofs.layout.trapper_spawn, proofs.layout.chart.grid.width)
            yield Problem(
                f"from cell {spawn}, the Trapper cannot get to any cell that the Seeker can reach",
                ("maze.map" if match.maze.map else "maze.seed",),
                "open a wall, or move the Trapper's spawn",
            )

    return findings(source, context, judge, _READS)


@check(
    "choke-point",
    "warning",
    on=models.Match,
    unless=(*_NO_MAZE, "unreachable-exit"),
    bad=drawn_sample(_row("| S       T   E |")),
    good=_FAIR,
)
def choke_point(source: models.Match, context: Context) -> Iterator[Finding]:
    """One cell of a fixed map is on every way out, and the Trapper reaches it first.

    The Trapper can then wait there for the Seeker.
    """
    return _findings(source, context, "choke-point")


@check(
    "unstoppable-exit",
    "warning",
    on=models.Match,
    unless=_NO_MAZE,
    bad=drawn_sample(_row("| T           S   E |")),
    good=_FAIR,
)
def unstoppable_exit(source: models.Match, context: Context) -> Iterator[Finding]:
    """The Seeker reaches an exit of a fixed map before anything can stop them.

    The Trapper can neither come within reach, nor hold, slow or block them on that route. Players learn a
    fixed map, and then the Seeker always wins.
    """
    return _findings(source, context, "unstoppable-exit")

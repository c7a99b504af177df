"""Whether the Seeker is safe for long enough after spawning, on every seed."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.problems import Problem, findings, sample
from playproof.maze.checks.space import GRID
from playproof.maze.checks.timer import best_pace
from playproof.maze.proof.proofs import proofs_of
from playproof.maze.quantities import metres, seconds, written
from playproof_dsl.diagnostics import counted
from playproof_runtime.maze.play.grid import UNREACHED
from playproof_runtime.maze.play.released import abilities_of
from playproof_runtime.maze.play.tables import Match


@check(
    "spawn-capture",
    "error",
    on=models.Match,
    unless=("maze-size",),
    bad=sample("trapper.reach: 8m"),
    good=sample("trapper.reach: 8m", "maze.separation: 20m"),
)
def spawn_capture(source: models.Match, context: Context) -> Iterator[Finding]:
    """The Seeker can be caught before they can move.

    The Trapper may spawn as near as `maze.separation`, or jump to the Seeker's side.
    The policy's `reaction_time` sets how long the Seeker must be safe.
    """
    reaction = context.thresholds(models.Thresholds).reaction_time
    reads = (*GRID, "tick", "maze.separation", "maze.shadow_nodes")
    return findings(source, context, partial(early_capture, reaction=reaction), reads)


def early_capture(match: Match, reaction: Fraction) -> Iterator[Problem]:
    maze = match.maze
    needed = 1000 * max(reaction, Fraction(1, match.tick))
    from_spawn, from_node = _fewest_steps(match)
    walk, sums = _approach(match, from_spawn * maze.cell)
    if walk <= needed:
        paths = ("trapper.reach", "maze.map" if maze.map else "maze.separation", "trapper.speed")
        sums = (
            f"the spawns {'are' if maze.is_fixed else 'may be'} {counted(from_spawn, 'cell')} apart: {sums}"
        )
        part = "move a spawn" if maze.map else "raise `maze.separation`"
        yield _caught(walk, needed, paths, f"{part}, or shorten `trapper.reach`", sums)
        return
    for row in abilities_of(match.trapper):
        can_land = (
            maze.shadow_nodes > 1 if row.target == "node" else row.range is None or row.range >= maze.cell
        )
        if "jump" in row.effects and row.trigger == "use" and can_land:
            steps = from_node if row.target == "node" else 0
            walk, sums = _approach(match, steps * maze.cell)
            if (time := row.duration + walk) <= needed:
                paths = (f"trapper.{row.id}.duration", "trapper.reach", "trapper.speed")
                spot = {0: "the Seeker's cell", 1: "the next cell"}.get(steps, "the nearest shadow node")
                sums = f"`{row.id}` to {spot}: {seconds(row.duration)}, and then {sums}"
                yield _caught(time, needed, paths, f"lengthen `{paths[0]}`, or shorten `trapper.reach`", sums)


def _fewest_steps(match: Match) -> tuple[int, int]:
    """To the Seeker's spawn from the Trapper's, and from a shadow node. The generator puts no node at the spawn."""
    if (proofs := proofs_of(match)) is None:
        return UNREACHED if match.maze.map else max(1, -(-match.maze.separation // match.maze.cell)), 1
    layout = proofs.layout
    steps = layout.chart.on_foot(layout.seeker_spawn)
    from_nodes = (steps.get(node, UNREACHED) for node in layout.chart.shadow_nodes)
    return steps.get(layout.trapper_spawn, UNREACHED), min(from_nodes, default=UNREACHED)


def _approach(match: Match, distance: int) -> tuple[Fraction, str]:
    reach, speed = match.trapper.reach, int(match.trapper.speed * best_pace(match.trapper))
    time = Fraction(max(0, distance - reach) * 1000, speed)
    return (
        time,
        f"({metres(distance)} - {metres(reach)} of reach) at {written(speed, 'speed')} = {seconds(time)}",
    )


def _caught(time: Fraction, needed: Fraction, paths: tuple[str, ...], advice: str, sums: str) -> Problem:
    when = f"{seconds(time)} after spawning" if time else "as they spawn"
    return Problem(
        f"the Seeker can be caught {when}, and needs over {seconds(needed)} to move", paths, advice, (sums,)
    )

"""Whether the Seeker is safe for long enough after spawning, on every seed."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.examples import sample
from playproof.maze.checks.problems import Problem, findings
from playproof.maze.checks.space import GRID
from playproof.maze.proof.proofs import Proofs, proofs_of
from playproof.maze.quantities import metres, seconds, written
from playproof_dsl.diagnostics import counted
from playproof_runtime.maze.play.grid import UNREACHED
from playproof_runtime.maze.play.released import abilities_of
from playproof_runtime.maze.play.tables import MILLION, Ability, Match, Maze
from playproof_runtime.maze.play.tick import set_up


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
    maze, proofs = match.maze, proofs_of(match)
    if maze.map and not proofs:
        return
    needed = 1000 * max(reaction, Fraction(1, match.tick))
    apart = max(1, -(-maze.separation // maze.cell))
    if proofs:
        apart = proofs.layout.chart.on_foot(proofs.layout.seeker_spawn).get(
            proofs.layout.trapper_spawn, UNREACHED
        )
    walk, sums = _approach(match, apart)
    if walk <= needed:
        paths = ("trapper.reach", "maze.map" if maze.map else "maze.separation", "trapper.speed")
        sums = f"the spawns {'are' if maze.is_fixed else 'may be'} {counted(apart, 'cell')} apart: {sums}"
        part = "move a spawn" if maze.map else "raise `maze.separation`"
        yield _caught(walk, needed, paths, f"{part}, or shorten `trapper.reach`", sums)
        return
    for row in abilities_of(match.trapper):
        if "jump" in row.effects and row.trigger == "use" and row.duration <= needed:
            steps = _landing_on_map(proofs, row) if proofs else _landing_on_any_seed(maze, row, apart)
            walk, sums = _approach(match, steps)
            if (time := row.duration + walk) <= needed:
                paths = (f"trapper.{row.id}.duration", "trapper.reach", "trapper.speed")
                spot = {0: "the Seeker's cell", 1: "the next cell"}.get(
                    steps, f"{steps} cells from the Seeker"
                )
                when = "" if maze.is_fixed else "on some seeds, "
                sums = f"{when}`{row.id}` to {spot}: {seconds(row.duration)}, and then {sums}"
                yield _caught(time, needed, paths, f"lengthen `{paths[0]}`, or shorten `trapper.reach`", sums)


def _landing_on_map(proofs: Proofs, jump: Ability) -> int:
    """The fewest steps to the Seeker's spawn, after a jump that the rules allow from the Trapper's."""
    rules, layout = proofs.rules, proofs.layout
    kit = set_up(rules.match, 0, layout).kits["trapper"]
    for cell, steps in layout.chart.on_foot(layout.seeker_spawn).items():
        if not kit.objection(rules, layout.trapper_spawn, 0, jump.id, cell):
            return steps
    return UNREACHED


def _landing_on_any_seed(maze: Maze, jump: Ability, apart: int) -> int:
    """No node is ever placed at the spawn. Except in a corridor, there may be just one wall between the spawns."""
    if jump.target == "node":
        return 1 if maze.shadow_nodes > 1 else UNREACHED
    if jump.range is None:
        return 0
    if jump.range < maze.cell:
        return UNREACHED
    return max(0, apart - jump.range // maze.cell) if 1 in (maze.width, maze.height) else 0


def _approach(match: Match, steps: int) -> tuple[Fraction, str]:
    """The Trapper's time to come within reach, with the strongest haste that works at once, and its sums."""
    trapper, distance = match.trapper, steps * match.maze.cell
    if distance <= trapper.reach:
        return Fraction(0), f"{metres(distance)} is within the reach of {metres(trapper.reach)}"
    hastes = (row.strength for row in trapper.abilities if "haste" in row.effects and row.trigger == "use")
    speed = trapper.speed * (MILLION + max(hastes, default=0)) // MILLION
    time = Fraction((distance - trapper.reach) * 1000, speed)
    way = f"({metres(distance)} - {metres(trapper.reach)} of reach)"
    return time, f"{way} at {written(speed, 'speed')} = {seconds(time)}"


def _caught(time: Fraction, needed: Fraction, paths: tuple[str, ...], advice: str, sums: str) -> Problem:
    when = f"{seconds(time)} after spawning" if time else "as they spawn"
    return Problem(
        f"the Seeker can be caught {when}, and needs over {seconds(needed)} to move", paths, advice, (sums,)
    )

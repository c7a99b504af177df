"""Whether the Seeker has a chance, on every seed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.draft import draft_of
from playproof.maze.checks.flaws import Flaw, findings, sample
from playproof.maze.checks.space import GRID, trial_seeds, try_seeds
from playproof.maze.quantities import metres, seconds, to_table, written
from playproof_dsl.diagnostics import counted
from playproof_runtime.maze.play.limits import ticks_of
from playproof_runtime.maze.play.tables import Ability, Match

_NO_MAZE = ("maze-size", "route-off-grid")
_RUN_PATHS = ("timer", "maze.route", "seeker.stamina", "seeker.sprint.speed", "seeker.walk.speed")


@dataclass(frozen=True)
class Run:
    """A Seeker who knows the way, meets nobody and never dashes."""

    distance: int
    time: Fraction  # milliseconds
    sums: tuple[str, ...]


def perfect_run(match: Match, steps: int) -> Run:
    """The fastest way spends all stamina, and then all that each stretch of walking wins back."""
    seeker, distance = match.seeker, steps * match.maze.cell
    sprint, walk = Fraction(seeker.sprint.speed, 1000), Fraction(seeker.walk.speed, 1000)
    burst = min(Fraction(distance), seeker.stamina * sprint)
    time = burst / sprint
    sums = [f"sprinting: {metres(burst)} at {written(seeker.sprint.speed, 'speed')} = {seconds(time)}"]
    if rest := distance - burst:
        sprinting = Fraction(seeker.stamina, max(1, seeker.stamina + seeker.recovery))
        pace = sprinting * sprint + (1 - sprinting) * walk
        time += rest / pace
        sums.append(
            f"walking, and sprinting as stamina returns: {metres(rest)} at {metres(pace * 1000)}/s "
            f"= {seconds(rest / pace)}"
        )
    crossing = max((way.duration for way in (seeker.vault, seeker.slide) if way), default=0)
    if crossing and (obstacles := min(match.maze.obstacles, steps)):
        time += obstacles * crossing
        sums.append(f"obstacles: up to {obstacles} x {seconds(crossing)} = {seconds(obstacles * crossing)}")
    return Run(distance, time, tuple(sums))


def _run_findings(
    source: models.Match, context: Context, judge: Callable[[Match], Iterator[Flaw]]
) -> Iterator[Finding]:
    reads = (*GRID, "maze.obstacles", "seeker.recovery", "seeker.vault.duration", "seeker.slide.duration")
    maze = context.once(draft_of, source).match.maze
    return findings(source, context, judge, reads if maze.route else (*reads, "maze"))


def _longest_run(match: Match) -> tuple[Run, str]:
    """And what to call its route. Without `route`, nothing but the seeds tells how long one gets."""
    maze = match.maze
    if maze.route is None:
        steps = try_seeds(maze).longest_route
        return perfect_run(match, steps), f"the longest route of {trial_seeds(maze)} seeds"
    steps = min(maze.route[1] // maze.cell, maze.width * maze.height - 1)
    return perfect_run(match, steps), "the longest route"


@check(
    "timer-too-short",
    "error",
    on=models.Match,
    unless=_NO_MAZE,
    bad=sample("timer: 5s"),
    good=sample("timer: 1min"),
)
def timer_too_short(source: models.Match, context: Context) -> Iterator[Finding]:
    """The longest route cannot be run before the timer ends.

    On some seeds the Seeker would lose with a map, perfect use of stamina and no Trapper in the way.
    """
    return _run_findings(source, context, impossible_run)


def impossible_run(match: Match) -> Iterator[Flaw]:
    run, route = _longest_run(match)
    if run.time > match.timer and ticks_of(match.timer, match.tick):
        timer = written(match.timer, "duration")
        yield Flaw(
            f"{route}, {metres(run.distance)}, takes {seconds(run.time)} to run, and the timer is {timer}",
            _RUN_PATHS,
            f"raise `timer` well above {ceil(run.time / 1000)}s, or shorten `maze.route`",
            (
                *run.sums,
                f"in all: {seconds(run.time)}, which is {seconds(run.time - match.timer)} too long",
            ),
        )


@check(
    "tight-timer",
    "warning",
    on=models.Match,
    unless=(*_NO_MAZE, "timer-too-short"),
    bad=sample("timer: 12s"),
    good=sample("timer: 1min"),
)
def tight_timer(source: models.Match, context: Context) -> Iterator[Finding]:
    """The timer leaves little more than a perfect run needs.

    The Seeker does not know the maze, and has to search it. The policy's `timer_margin` sets the slack.
    """
    margin = context.thresholds(models.Thresholds).timer_margin

    def judge(match: Match) -> Iterator[Flaw]:
        run, route = _longest_run(match)
        if (wanted := run.time * (1 + margin)) > match.timer >= run.time:
            yield Flaw(
                f"the timer is {written(match.timer, 'duration')}, and {route} takes {seconds(run.time)} "
                "without one wrong turn",
                _RUN_PATHS,
                f"raise `timer` to {ceil(wanted / 1000)}s or more, or shorten `maze.route`",
                (f"{seconds(run.time)} + {written(to_table(margin, 'share'), 'share')} = {seconds(wanted)}",),
            )

    return _run_findings(source, context, judge)


@check(
    "endless-lock",
    "error",
    on=models.Match,
    bad=sample("trapper.lock.duration: 30s", "trapper.lock.cooldown: 25s"),
    good=sample("trapper.lock.duration: 8s", "trapper.lock.cooldown: 25s"),
)
def endless_lock(source: models.Match, context: Context) -> Iterator[Finding]:
    """Locks can keep the Seeker shut in.

    A door may be the only way out. If the lock is ready again by the time that it ends, or outlasts the
    match, that door need never open.
    """
    return findings(source, context, endless_locks, reads=("tick", "maze.doors"))


def endless_locks(match: Match) -> Iterator[Flaw]:
    if match.trapper.lock and match.maze.doors:
        yield from _unending(match, "lock", match.trapper.lock, "a door can be kept locked")


@check(
    "endless-trap",
    "error",
    on=models.Match,
    bad=sample("trapper.trap.duration: 30s", "trapper.trap.cooldown: 20s"),
    good=sample("trapper.trap.duration: 4s", "trapper.trap.cooldown: 20s"),
)
def endless_trap(source: models.Match, context: Context) -> Iterator[Finding]:
    """Traps can chain into an endless hold.

    If the next trap is ready before the last lets go, the Trapper sets it in the Seeker's next cell, again
    and again.
    """
    return findings(source, context, endless_traps, reads=("tick",))


def endless_traps(match: Match) -> Iterator[Flaw]:
    if match.trapper.trap:
        yield from _unending(match, "trap", match.trapper.trap, "the Seeker can be held in traps")


def _unending(match: Match, name: str, ability: Ability, danger: str) -> Iterator[Flaw]:
    lasts, waits = ticks_of(ability.duration, match.tick), ticks_of(ability.cooldown, match.tick)
    duration, cooldown = written(ability.duration, "duration"), written(ability.cooldown, "duration")
    paths = (f"trapper.{name}.duration", f"trapper.{name}.cooldown")
    if lasts >= waits > 0:
        yield Flaw(
            f"{danger} without end: a {name} holds for {duration}, and the next is ready after {cooldown}",
            paths,
            f"make the {name}'s `duration` shorter than its `cooldown`",
            (
                f"time free between two: {cooldown} - {duration} = {seconds(ability.cooldown - ability.duration)}",
                f"at {match.tick}Hz: {waits:,} - {lasts:,} = {waits - lasts:,} ticks, and it must be 1 or more",
            ),
        )
    # A timer that is too short for the route is at fault itself.
    elif ability.duration >= match.timer >= _least_timer(match):
        timer = written(match.timer, "duration")
        message = f"{danger} for the whole match: a {name} holds for {duration}, and the timer is {timer}"
        yield Flaw(message, (paths[0], "timer"), f"make `{paths[0]}` much shorter than `timer`")


def _least_timer(match: Match) -> Fraction:
    maze = match.maze
    return perfect_run(match, maze.route[1] // maze.cell if maze.route else maze.width + maze.height).time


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

    The Trapper may spawn as near as `maze.separation`, or on a shadow node with another beside the Seeker.
    The policy's `reaction_time` sets how long the Seeker must be safe.
    """
    reaction = context.thresholds(models.Thresholds).reaction_time
    reads = (*GRID, "tick", "maze.separation", "maze.shadow_nodes")
    return findings(source, context, partial(early_capture, reaction=reaction), reads)


def early_capture(match: Match, reaction: Fraction) -> Iterator[Flaw]:
    maze, trapper = match.maze, match.trapper
    needed = 1000 * max(reaction, Fraction(1, match.tick))
    nearest = max(1, -(-maze.separation // maze.cell)) * maze.cell
    walk, sums = _approach(match, nearest)
    if walk <= needed:
        paths = ("trapper.reach", "maze.separation", "trapper.speed")
        sums = f"the spawns may be {counted(nearest // maze.cell, 'cell')} apart: {sums}"
        yield _caught(walk, needed, paths, "raise `maze.separation`, or shorten `trapper.reach`", sums)
    elif trapper.teleport and maze.shadow_nodes > 1:
        walk, sums = _approach(match, maze.cell)
        if (time := trapper.teleport.duration + walk) <= needed:
            paths = ("trapper.teleport.duration", "trapper.reach", "trapper.speed")
            sums = f"a teleport to the next cell: {seconds(trapper.teleport.duration)}, and then {sums}"
            yield _caught(time, needed, paths, "lengthen the teleport, or shorten `trapper.reach`", sums)


def _approach(match: Match, distance: int) -> tuple[Fraction, str]:
    reach, speed = match.trapper.reach, match.trapper.speed
    time = Fraction(max(0, distance - reach) * 1000, speed)
    return (
        time,
        f"({metres(distance)} - {metres(reach)} of reach) at {written(speed, 'speed')} = {seconds(time)}",
    )


def _caught(time: Fraction, needed: Fraction, paths: tuple[str, ...], advice: str, sums: str) -> Flaw:
    when = f"{seconds(time)} after spawning" if time else "as they spawn"
    return Flaw(
        f"the Seeker can be caught {when}, and needs over {seconds(needed)} to move", paths, advice, (sums,)
    )

"""Whether the timer leaves the Seeker time for the longest route, on every seed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.draft import draft_of
from playproof.maze.checks.problems import Problem, findings, sample
from playproof.maze.checks.space import GRID, try_seeds
from playproof.maze.drawing.text import cell_name
from playproof.maze.proof.proofs import proofs_of
from playproof.maze.quantities import metres, seconds, to_table, written
from playproof_runtime.maze.play.limits import ticks_of
from playproof_runtime.maze.play.placement import trial_seeds
from playproof_runtime.maze.play.tables import MILLION, Match, Seeker, Trapper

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
    source: models.Match, context: Context, judge: Callable[[Match], Iterator[Problem]]
) -> Iterator[Finding]:
    reads = [*GRID, "maze.obstacles", "seeker.recovery", "seeker.vault.duration", "seeker.slide.duration"]
    maze = context.once(draft_of, source).match.maze
    if maze.is_fixed:
        reads += ["maze", "seeker", "tick"]
    return findings(source, context, judge, reads if maze.route else (*reads, "maze"))


def _longest_run(match: Match) -> tuple[Run, str]:
    """And what to call its route. Without `route`, nothing but the seeds tells how long one gets."""
    maze = match.maze
    if maze.is_fixed:
        ways = proofs.quickest_ways() if (proofs := proofs_of(match)) else []
        if not proofs or not ways:
            return Run(0, Fraction(0), ()), ""
        run = Run(ways[-1].halves * maze.cell // 2, Fraction(1000 * ways[-1].tick, match.tick), ())
        return run, f"the way to the exit in cell {cell_name(ways[-1].cell, maze.width)}"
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


def _is_impossible(match: Match, run: Run) -> bool:
    """Even if the Seeker's best haste never ended. A jump may cut any route short."""
    if match.maze.is_fixed:
        return run.time * match.tick > 1000 * ticks_of(match.timer, match.tick)
    can_jump = any("jump" in row.effects for row in match.seeker.abilities)
    return not can_jump and run.time > match.timer * best_pace(match.seeker)


def best_pace(player: Seeker | Trapper) -> Fraction:
    """Of their usual speed, with their strongest haste."""
    return 1 + Fraction(
        max((row.strength for row in player.abilities if "haste" in row.effects), default=0), MILLION
    )


def impossible_run(match: Match) -> Iterator[Problem]:
    if match.maze.is_fixed:
        return  # `exit-too-far` is exact there
    run, route = _longest_run(match)
    if _is_impossible(match, run) and ticks_of(match.timer, match.tick):
        timer = written(match.timer, "duration")
        yield Problem(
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

    def judge(match: Match) -> Iterator[Problem]:
        run, route = _longest_run(match)
        if (wanted := run.time * (1 + margin)) > match.timer and not _is_impossible(match, run):
            yield Problem(
                f"the timer is {written(match.timer, 'duration')}, and {route} takes {seconds(run.time)} "
                "without one wrong turn",
                _RUN_PATHS,
                f"raise `timer` to {ceil(wanted / 1000)}s or more, "
                f"or shorten {'that way' if match.maze.is_fixed else '`maze.route`'}",
                (f"{seconds(run.time)} + {written(to_table(margin, 'share'), 'share')} = {seconds(wanted)}",),
            )

    return _run_findings(source, context, judge)

"""Whether the timer leaves the Seeker time for the longest route, on every seed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.draft import draft_of
from playproof.maze.checks.examples import sample
from playproof.maze.checks.problems import Problem, findings
from playproof.maze.checks.space import GRID, try_seeds
from playproof.maze.drawing.text import cell_name
from playproof.maze.proof.pace import Pace
from playproof.maze.proof.proofs import proofs_of
from playproof.maze.quantities import metres, seconds, seconds_at_least, to_table, written
from playproof_dsl.diagnostics import listed
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.limits import ticks_of
from playproof_runtime.maze.play.placement import trial_seeds
from playproof_runtime.maze.play.rules import rules_of
from playproof_runtime.maze.play.tables import Match

_NO_MAZE = ("maze-size", "route-off-grid")
_RUN_PATHS = ("timer", "maze.route", "seeker.stamina", "seeker.sprint.speed", "seeker.walk.speed")


@dataclass(frozen=True)
class Run:
    """A Seeker who knows the way, meets nobody, and uses no dash or ability."""

    distance: int
    obstacles: int
    time: Fraction  # milliseconds
    sums: tuple[str, ...]


def perfect_run(match: Match, steps: int) -> Run:
    """The fastest way spends all stamina, and then all that comes back while walking."""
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
    obstacles = min(match.maze.obstacles, steps)
    if crossing and obstacles:
        time += obstacles * crossing
        sums.append(f"obstacles: up to {obstacles} x {seconds(crossing)} = {seconds(obstacles * crossing)}")
    return Run(distance, obstacles, time, tuple(sums))


def _run_findings(
    source: models.Match, context: Context, judge: Callable[[Match], Iterator[Problem]]
) -> Iterator[Finding]:
    reads = [*GRID, "maze.obstacles", "seeker.recovery", "seeker.vault.duration", "seeker.slide.duration"]
    maze = context.once(draft_of, source).match.maze
    if maze.is_fixed:
        reads += ["maze", "seeker", "tick"]
    return findings(source, context, judge, reads if maze.route else (*reads, "maze"))


def _longest_run(match: Match) -> tuple[Run, str]:
    """Of a generated maze, and what to call its route. Without `route`, only the seeds tell how long one gets."""
    maze = match.maze
    if maze.route is None:
        steps = try_seeds(maze).longest_route
        return perfect_run(match, steps), f"the longest route of {trial_seeds(maze)} seeds"
    steps = min(maze.route[1] // maze.cell, maze.width * maze.height - 1)
    return perfect_run(match, steps), "the longest route"


def _left_out(match: Match) -> list[str]:
    """What could make the Seeker faster than in a `Run`."""
    own = [row.id for row in match.seeker.abilities if {"haste", "jump"} & {*row.effects}]
    return ["dash", *own] if match.seeker.dash else own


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

    A Seeker who knows the way and meets no Trapper would lose on it, even with the best use of stamina, dashes
    and hastes. Every obstacle is taken to be on the way. A Seeker who can `jump` always passes this check.
    """
    return _run_findings(source, context, impossible_run)


def impossible_run(match: Match) -> Iterator[Problem]:
    if match.maze.is_fixed or any("jump" in row.effects for row in match.seeker.abilities):
        return  # `exit-too-far` judges a fixed map, and a jump may cut any route short
    run, route = _longest_run(match)
    if run.time <= match.timer or not ticks_of(match.timer, match.tick):
        return
    notes = [*run.sums, f"in all: {seconds(run.time)}, which is {seconds(run.time - match.timer)} too long"]
    if helps := _left_out(match):
        try:
            rules = rules_of(match)
        except Refused:
            return  # a number is out of range, which has a check of its own
        idle = run.obstacles * max(rules.crossings.values(), default=0)
        least = Pace(rules, "seeker").ticks_for(run.distance * rules.millimetre, idle)
        if least <= rules.timer:
            return
        notes.append(f"with the best use of {listed(helps)}: at least {seconds_at_least(least, match.tick)}")
    timer = written(match.timer, "duration")
    yield Problem(
        f"{route}, {metres(run.distance)}, takes {seconds(run.time)} to run, and the timer is {timer}",
        _RUN_PATHS,
        f"raise `timer` well above {ceil(run.time / 1000)}s, or shorten `maze.route`",
        tuple(notes),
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
    """The timer leaves little more time than a perfect run needs.

    The Seeker does not know the maze, and has to search it. The policy's `timer_margin` sets how much more time
    there should be.
    """
    margin = context.thresholds(models.Thresholds).timer_margin

    def too_tight(match: Match, time: Fraction, claim: str, way: str, *notes: str) -> Iterator[Problem]:
        if (wanted := time * (1 + margin)) > match.timer:
            yield Problem(
                f"the timer is {written(match.timer, 'duration')}, and {claim} without one wrong turn",
                _RUN_PATHS,
                f"raise `timer` to {ceil(wanted / 1000)}s or more, or shorten {way}",
                (
                    f"{seconds(time)} + {written(to_table(margin, 'share'), 'share')} = {seconds(wanted)}",
                    *notes,
                ),
            )

    def judge(match: Match) -> Iterator[Problem]:
        if match.maze.is_fixed:
            proofs = proofs_of(match)
            if proofs and (ways := proofs.quickest_ways()) and ways[-1].tick <= proofs.rules.timer:
                time = Fraction(ways[-1].tick * 100 // match.tick * 10)
                name = cell_name(ways[-1].cell, match.maze.width)
                claim = f"the way to the exit in cell {name} takes at least {seconds(time)}"
                yield from too_tight(match, time, claim, "that way")
        elif ticks_of(match.timer, match.tick) and not any(impossible_run(match)):
            (run, route), helps = _longest_run(match), _left_out(match)
            notes = [f"that is with no use of {listed(helps, 'or')}"] if helps else []
            yield from too_tight(
                match, run.time, f"{route} takes {seconds(run.time)}", "`maze.route`", *notes
            )

    return _run_findings(source, context, judge)

"""Whether `check` would pass a candidate of `tune` that has no source.

A check needs source, so this calls what each error's check calls. A test holds that list to the game's codes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from playproof.maze import models
from playproof.maze.checks import endless, fixed_map, numbers, spawns, timer
from playproof.maze.checks.space import try_seeds
from playproof.maze.game import GAME
from playproof_runtime.maze.play.faults import faults
from playproof_runtime.maze.play.tables import ROLES, Match
from playproof_runtime.maze.play.variants import with_comeback

# Gives a candidate's first error, if it has one.
Screen = Callable[[Match], str | None]


def default_screen(original: Match) -> Screen:
    """Goes by the default policy, except that a problem of the original must have been allowed."""
    allowed = {paths for paths, _ in _errors(original)}
    return lambda match: next((message for paths, message in _errors(match) if paths not in allowed), None)


def _errors(match: Match) -> Iterator[tuple[tuple[str, ...], str]]:
    if fault := next(faults(match), None):
        yield (), fault
        return
    if failure := try_seeds(match.maze).failure:
        yield ("maze",), failure
    thresholds = GAME.policy.thresholds
    assert isinstance(thresholds, models.Thresholds)
    for played in (match, *(with_comeback(match, [role]) for role in ROLES)):
        for problem in (
            *numbers.vanishing_durations(played),
            *numbers.gaits_out_of_order(played),
            *numbers.inescapable_trapper(played),
            *fixed_map.map_problems(played, "unreachable-exit"),
            *fixed_map.map_problems(played, "exit-too-far"),
            *timer.impossible_run(played),
            *endless.endless_blocks(played),
            *endless.endless_holds(played),
            *endless.endless_turns(played),
            *spawns.early_capture(played, thresholds.reaction_time),
        ):
            if not problem.only_warns:
                yield problem.paths, ("" if played is match else "with a comeback buff, ") + problem.message

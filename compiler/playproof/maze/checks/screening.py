"""The checks' errors for a table that has no source, such as a candidate of `tune`."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from playproof.checking.policy import Policy
from playproof.games import game_named
from playproof.maze import models
from playproof.maze.checks import fair_play, numbers
from playproof.maze.checks.space import Trial, try_seeds
from playproof_runtime.maze.limits import faults
from playproof_runtime.maze.tables import ROLES, Match
from playproof_runtime.maze.variants import with_comeback


class Screen:
    """Goes by the default policy, except that a flaw which the original match has is let through."""

    def __init__(self, original: Match) -> None:
        thresholds = Policy().for_game(game_named("maze"))
        assert isinstance(thresholds, models.Thresholds)
        self._reaction: Fraction = thresholds.reaction_time
        self._trials: dict[str, Trial] = {}
        self._accepted = {paths for paths, _ in self._errors(original)}

    def objection(self, match: Match) -> str | None:
        return next((message for paths, message in self._errors(match) if paths not in self._accepted), None)

    def _errors(self, match: Match) -> Iterator[tuple[tuple[str, ...], str]]:
        if fault := next(faults(match), None):
            yield (), fault
            return
        if (key := repr(match.maze)) not in self._trials:
            self._trials[key] = try_seeds(match.maze)
        trial = self._trials[key]
        if trial.failure:
            yield ("maze",), trial.failure
        for played in (match, *(with_comeback(match, [role]) for role in ROLES)):
            for flaw in (
                *numbers.vanishing_durations(played),
                *numbers.gaits_out_of_order(played),
                *numbers.inescapable_trapper(played),
                *fair_play.impossible_run(played, trial),
                *fair_play.endless_locks(played),
                *fair_play.endless_traps(played),
                *fair_play.early_capture(played, self._reaction),
            ):
                yield flaw.paths, ("" if played is match else "with a comeback buff, ") + flaw.message

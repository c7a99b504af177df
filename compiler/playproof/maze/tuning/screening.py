"""Whether `check` would pass a candidate of `tune`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from playproof.build.loading import is_compiled, stored_text
from playproof.build.pipeline import analyse
from playproof.checking.policy import Policy
from playproof.games import game_named
from playproof.maze import models
from playproof.maze.checks import fair_play, numbers
from playproof.maze.checks.space import try_seeds
from playproof.maze.forms import measure_of, numbers_of
from playproof.maze.quantities import written
from playproof.project.entries import Entry, find_entries
from playproof.project.files import Reader
from playproof_runtime.maze.play.limits import faults
from playproof_runtime.maze.play.tables import ROLES, Match
from playproof_runtime.maze.play.variants import value_at, with_comeback

# Gives a candidate's first error, if it has one.
Screen = Callable[[Match], str | None]


def screen_for(match: Match, paths: Sequence[Path], root: Path | None) -> Screen:
    """Source is checked with its own policy, allowances and house rules, which compiled tables lack."""
    sources = [path for path in paths if not is_compiled(stored_text(path))]
    for entry in find_entries(sources, Reader(), root) if sources else ():
        if any(block.id == match.id for block in analyse(entry).blocks):
            return partial(_error_in_source, entry, match)
    return default_screen(match)


def _error_in_source(entry: Entry, original: Match, candidate: Match) -> str | None:
    edit = "".join(
        f"{path}: {written(value, measure_of(form))}\n"
        for path, form in numbers_of(models.Match).items()
        if (value := value_at(candidate, path)) != value_at(original, path)
    )
    found = analyse(entry, {original.id: edit}).diagnostics
    return next((diagnostic.message for diagnostic in found if diagnostic.severity == "error"), None)


def default_screen(original: Match) -> Screen:
    """Goes by the default policy, except that a flaw of the original must have been allowed."""
    allowed = {paths for paths, _ in _errors(original)}
    return lambda match: next((message for paths, message in _errors(match) if paths not in allowed), None)


def _errors(match: Match) -> Iterator[tuple[tuple[str, ...], str]]:
    if fault := next(faults(match), None):
        yield (), fault
        return
    if failure := try_seeds(match.maze).failure:
        yield ("maze",), failure
    thresholds = Policy().for_game(game_named("maze"))
    assert isinstance(thresholds, models.Thresholds)
    for played in (match, *(with_comeback(match, [role]) for role in ROLES)):
        for flaw in (
            *numbers.vanishing_durations(played),
            *numbers.gaits_out_of_order(played),
            *numbers.inescapable_trapper(played),
            *fair_play.impossible_run(played),
            *fair_play.endless_locks(played),
            *fair_play.endless_traps(played),
            *fair_play.early_capture(played, thresholds.reaction_time),
        ):
            yield flaw.paths, ("" if played is match else "with a comeback buff, ") + flaw.message

"""Screens the candidates of `tune` by checking them as source."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from playproof.build.pipeline import analyse
from playproof.build.reading import projects_in
from playproof.maze import models
from playproof.maze.forms import measure_of
from playproof.maze.quantities import written
from playproof.maze.tuning.screening import Screen, default_screen
from playproof.project.entries import Entry, find_entries
from playproof.project.files import Reader
from playproof.project.stored import is_compiled, stored_text
from playproof_runtime.maze.play.limits import bounds_in
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.variants import value_at


def screen_for(match: Match, paths: Sequence[Path], root: Path | None) -> Screen:
    """Source is checked with its own policy, allowances and house rules, which compiled tables lack."""
    sources = [path for path in paths if not is_compiled(stored_text(path))]
    for entry in find_entries(sources, projects_in(Reader(), root)) if sources else ():
        if any(block.id == match.id for block in analyse(entry).blocks):
            return partial(_error_in_source, entry, match)
    return default_screen(match)


def _error_in_source(entry: Entry, original: Match, candidate: Match) -> str | None:
    edit = "".join(
        f"{path}: {written(value, measure_of(models.form_at(path)))}\n"
        for path in bounds_in(original)
        if (value := value_at(candidate, path)) != value_at(original, path)
    )
    found = analyse(entry, {original.id: edit}).diagnostics
    return next((diagnostic.message for diagnostic in found if diagnostic.severity == "error"), None)

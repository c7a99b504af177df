"""Screens the candidates of `tune` by checking them as source."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from playproof.build.pipeline import analyse
from playproof.cli.sources import source_of
from playproof.maze import models
from playproof.maze.forms import measure_of
from playproof.maze.quantities import written
from playproof.maze.tuning.screening import Screen, default_screen
from playproof.project.entries import Entry
from playproof_runtime.maze.play.limits import bounds_in
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.variants import value_at


def screen_for(match: Match, paths: Sequence[Path], root: Path | None) -> Screen:
    """Source is checked with its own policy, allowances and house rules, which compiled tables lack."""
    found = source_of(match.id, paths, root)
    return partial(_error_in_source, found[0], match) if found else default_screen(match)


def _error_in_source(entry: Entry, original: Match, candidate: Match) -> str | None:
    edit = "".join(
        f"{path}: {written(value, measure_of(models.form_at(path)))}\n"
        for path in bounds_in(original)
        if (value := value_at(candidate, path)) != value_at(original, path)
    )
    found = analyse(entry, {original.id: edit}).diagnostics
    return next((diagnostic.message for diagnostic in found if diagnostic.severity == "error"), None)

"""A match's side of `tune`. Where the match has source, every candidate is checked as source."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from playproof.build.pipeline import analyse
from playproof.cli.maze.progress import progress_bar
from playproof.cli.options import TextOrJson
from playproof.cli.printing import note, say, say_json
from playproof.cli.sources import source_of
from playproof.contract.standing import Standing
from playproof.maze import models
from playproof.maze.balance import Players
from playproof.maze.balance.pools import open_pool
from playproof.maze.forms import measure_of
from playproof.maze.quantities import written
from playproof.maze.tuning import search, wording
from playproof.maze.tuning.parameters import read_parameters, read_target
from playproof.maze.tuning.screening import Screen, default_screen
from playproof.project.entries import Entry
from playproof.workers import core_count
from playproof_runtime.maze.play.limits import bounds_in
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.variants import value_at


def tune_match(
    match: Match,
    paths: list[Path],
    root: Path | None,
    params: list[str],
    target: str | None,
    seed: int,
    workers: int | None,
    format: TextOrJson,
    players: Players,
    matches: int | None,
    scheduler: str | None,
) -> Standing | None:
    parameters, aim = read_parameters(match, params), read_target(match, target)

    def report(trial: search.Trial) -> None:
        note(wording.trial_line(parameters, trial))

    with (
        open_pool(workers or core_count(), scheduler) as pool,
        progress_bar("Tuning", in_logs=False) as progress,
    ):
        bench = search.Bench(pool, players, seed, matches, progress, report)
        result = search.tune(match, parameters, aim, bench, screen_for(match, paths, root))
    if format is TextOrJson.text:
        say(wording.tuning_text(result))
    else:
        say_json(wording.tuning_json(result))
    return result.confirmed.standing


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

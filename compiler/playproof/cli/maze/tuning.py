"""A match's side of `tune`. Where the match has source, every candidate is checked as source."""

from __future__ import annotations

from functools import partial

from playproof.build.pipeline import Analysis
from playproof.cli.maze.progress import progress_bar
from playproof.cli.printing import note
from playproof.cli.tuning import Request, with_edit
from playproof.contract.standing import Standing
from playproof.maze import models
from playproof.maze.balance import Players
from playproof.maze.balance.pools import open_pool
from playproof.maze.forms import measure_of
from playproof.maze.quantities import written
from playproof.maze.tuning import search, wording
from playproof.maze.tuning.parameters import read_parameters, read_target
from playproof.maze.tuning.screening import Screen, default_screen
from playproof.workers import core_count
from playproof_runtime.maze.play.limits import bounds_in
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.variants import value_at


def tune_match(
    match: Match, request: Request, players: Players, matches: int | None, scheduler: str | None
) -> Standing | None:
    parameters, target = read_parameters(match, request.params), read_target(match, request.target)

    def report(trial: search.Trial) -> None:
        note(wording.trial_line(parameters, trial))

    with (
        open_pool(request.workers or core_count(), scheduler) as pool,
        progress_bar("Tuning", in_logs=False) as progress,
    ):
        evaluator = search.Evaluator(pool, players, request.seed, matches, progress, report)
        tuning = search.tune(match, parameters, target, evaluator, screen_for(match, request.source))
    request.show(wording.tuning_text(tuning), wording.tuning_json(tuning))
    return tuning.confirmed.standing


def screen_for(match: Match, source: Analysis | None) -> Screen:
    """Source is checked with its own policy, allowances and house rules, which compiled tables lack."""
    return partial(_error_in_source, source, match) if source else default_screen(match)


def _error_in_source(source: Analysis, original: Match, candidate: Match) -> str | None:
    edit = {
        path: written(value, measure_of(models.form_at(path)))
        for path in bounds_in(original)
        if (value := value_at(candidate, path)) != value_at(original, path)
    }
    _, error = with_edit(source, original.id, edit)
    return error

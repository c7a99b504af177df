"""The names of queues and of runs on the page."""

from __future__ import annotations

from collections.abc import Sequence

from playproof.castle.wording import Names, title_of
from playproof_dsl.diagnostics import capitalised
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Run

_USUAL_QUEUES = {"build": "Building", "train": "Training"}


def queue_titles(rules: Rules) -> dict[str, str]:
    names = {queue: Names(rules, titles=True).queue(queue) for queue in rules.queues}
    return {queue: _USUAL_QUEUES.get(name) or capitalised(name) for queue, name in names.items()}


def runs_name(rules: Rules, runs: Sequence[Run]) -> str:
    """`Sawmill 2..4`, `Field #2 level 3` or `Spearman × 30`."""
    first, last, title = runs[0].job, runs[-1].job, title_of(rules, runs[0].job)
    if not first.shows_level:
        return f"{title} × {len(runs):,}" if len(runs) > 1 else title
    levels = f"{first.level}..{last.level}" if len(runs) > 1 else first.level
    return f"{title} level {levels}" if first.copy else f"{title} {levels}"

"""A progress bar on standard error: redrawn in a terminal, and a few plain lines in a log."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playproof.cli.printing import note
from playproof.maze.balance.pools import Progress

_LOGGED_STEPS = 4


@contextmanager
def progress_bar(label: str, in_logs: bool = True) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield _Log(label) if in_logs else None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        label,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "matches",
        progress.TimeRemainingColumn(),
    )
    # No refreshing thread, because worker processes are forked while the bar is up.
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


class _Log:
    def __init__(self, label: str) -> None:
        self._label, self._shown = label, 0

    def __call__(self, done: int, total: int) -> None:
        if (steps := done * _LOGGED_STEPS // total) > self._shown:
            self._shown = steps % _LOGGED_STEPS  # more matches may follow, if these do not decide
            note(f"{self._label} [{'#' * (20 * done // total):-<20}] {done:,}/{total:,} matches")

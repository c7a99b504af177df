"""The optimiser's progress on standard error: one line that is rewritten in a terminal, and a few in a log."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from playproof.castle.wording import clock
from playproof.cli.printing import note

if TYPE_CHECKING:
    from playproof.castle.optimize import Progress

_LOGGED_STEPS = 10


@contextmanager
def progress_notes() -> Iterator[Callable[[Progress], None]]:
    if not sys.stderr.isatty():
        yield _Log()
        return
    try:
        yield lambda progress: _rewrite(_line(progress))
    finally:
        _rewrite("")


def _rewrite(line: str) -> None:
    print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)


def _line(progress: Progress) -> str:
    if not progress.evaluations:
        return "preparing the search (the first one on a machine compiles for a while)"
    return f"{progress.evaluations:,} of {progress.effort:,} plans tried; best {clock(progress.finish)}"


class _Log:
    def __init__(self) -> None:
        self._shown = -1

    def __call__(self, progress: Progress) -> None:
        if (steps := progress.evaluations * _LOGGED_STEPS // max(1, progress.effort)) > self._shown:
            self._shown = steps
            note(_line(progress))

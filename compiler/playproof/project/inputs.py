"""The files that the running command has read, so that it writes over none of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_inputs: ContextVar[set[str | Path] | None] = ContextVar("inputs", default=None)


@contextmanager
def own_inputs() -> Iterator[None]:
    """What is read inside counts only inside. It goes around a command, or a mere look at a file."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def note_inputs(paths: Iterable[str | Path]) -> None:
    if (inputs := _inputs.get()) is not None:
        inputs.update(paths)


def input_at(path: Path) -> Path | None:
    """The input that is the same file as this, whatever the links or the spelling that lead to it."""
    for other in (_inputs.get() or ()) if os.path.isfile(path) else ():
        with suppress(OSError, ValueError):
            if os.path.samefile(path, other):
                return Path(other)
    return None

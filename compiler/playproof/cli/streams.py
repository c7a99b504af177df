"""Standard input, output and error, in whatever state the caller left them."""

import io
import os
import sys
from contextlib import suppress


def prepare() -> None:
    """All are UTF-8. A closed one is opened on nothing, or the next file opened would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it stays open)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def give_up(error: OSError) -> None:
    """Says what failed, if that is still possible, and keeps Python from trying the streams again at exit."""
    if not isinstance(error, BrokenPipeError):
        with suppress(OSError):
            where = error.filename or "standard input or output"
            print(f"error: {where}: {error.strerror or error}", file=sys.stderr, flush=True)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

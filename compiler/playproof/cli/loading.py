"""Content for a command. The compiler is imported only when it is needed, so that `--help` is fast."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from playproof.cli.printing import note_errors
from playproof.workers import core_count
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.build.results import Build
    from playproof.project.files import Reader
    from playproof_runtime.tables import Tables

STANDARD_INPUT = Path("-")


def standard_input(limit: int) -> bytes:
    data = sys.stdin.buffer.read(limit + 1)
    if len(data) > limit:
        raise Refused("too_large", f"the input is larger than the limit of {limit >> 20} MiB")
    return data


def with_standard_input(paths: list[Path], root: Path | None) -> tuple[list[Path], Reader | None]:
    """`-` among the paths becomes a file that only the reader has."""
    if STANDARD_INPUT not in paths:
        return paths, None
    from playproof.project.given_text import as_file
    from playproof.project.stored import MAX_STORED_BYTES

    given, reader = as_file(standard_input(MAX_STORED_BYTES), "stdin", root)
    return [given if path == STANDARD_INPUT else path for path in paths], reader


def load_content(paths: list[Path], root: Path | None = None) -> Tables:
    """Tables to play or analyse. Errors are printed, and end the command."""
    tables, result = load_with_findings(paths, root)
    if not result.ok:
        raise typer.Exit(1)
    return tables


def load_with_findings(
    paths: list[Path], root: Path | None, reader: Reader | None = None, keep_analyses: bool = False
) -> tuple[Tables, Build]:
    """For commands that also take unfair content. Errors are printed, and end the command if there are no tables."""
    from playproof.build.loading import load_any

    result = load_any(paths, root, core_count(), reader, keep_analyses)
    note_errors(result)
    if result.tables is None:
        raise typer.Exit(1)
    return result.tables, result

"""Arguments and helpers that commands share. Importing it costs only typer."""

from __future__ import annotations

import json
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from playproof.display.escaping import printable
from playproof.workers import core_count
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import LARGEST_INTEGER

if TYPE_CHECKING:
    from playproof.build.results import CheckResult
    from playproof.project.files import Reader
    from playproof_runtime.tables import Tables

Sources = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Files or folders.", show_default=False)
]
Content = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Source files, folders or compiled tables.", show_default=False),
]
Root = Annotated[
    Path | None,
    typer.Option(
        "--root", metavar="FOLDER", help="The project's root. Default: the nearest with a playproof.play."
    ),
]
Id = Annotated[
    str | None, typer.Option("--id", metavar="ID", help="The block to use, where there are several.")
]
Seed = Annotated[
    int, typer.Option("--seed", metavar="N", min=0, max=LARGEST_INTEGER, help="Fixes all chance.")
]
SaveTest = Annotated[
    Path | None,
    typer.Option("--save-test", metavar="FILE", help="Add what you play to this .play file, as a test."),
]
StrictBand = Annotated[
    bool, typer.Option("--strict", help="Also exit with 1 if a balance band or a pace is undecided.")
]
Workers = Annotated[
    int | None, typer.Option("--workers", metavar="N", min=1, max=256, help="Cores to use. Default: all.")
]


class TextOrJson(StrEnum):
    text = "text"
    json = "json"


Format = Annotated[TextOrJson, typer.Option("--format", help="How to print the result.")]

STANDARD_INPUT = Path("-")

# Refusals that are the caller's fault rather than the content's.
_WRONG_CALLS = (
    "bad_option",
    "id_needed",
    "no_content",
    "unknown_id",
    "unknown_language",
    "unreadable",
    "unwritable",
)


def report_refusal(refusal: Refused) -> int:
    """Prints it, and gives the exit status."""
    hint = " (with --id)" if refusal.code == "id_needed" else ""
    note(f"error: {refusal.detail}{hint}")
    return 2 if refusal.code in _WRONG_CALLS else 1


def say(text: str) -> None:
    """A result, to standard output. Control characters in designers' text are replaced."""
    print(printable(text))


def say_json(value: object, indent: int | None = None) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=indent))


def note(text: str) -> None:
    """Progress or trouble, to standard error."""
    print(printable(text), file=sys.stderr)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def note_errors(result: CheckResult) -> None:
    from playproof.output.text import render_diagnostic

    for error in result.errors:
        print(render_diagnostic(error, wants_colour(sys.stderr)), end="\n\n", file=sys.stderr)


def with_standard_input(paths: list[Path], root: Path | None) -> tuple[list[Path], Reader | None]:
    """`-` among the paths becomes a file that only the reader has."""
    if STANDARD_INPUT not in paths:
        return paths, None
    from playproof.project.given_text import as_file
    from playproof.project.stored import MAX_STORED_BYTES

    given, reader = as_file(sys.stdin.buffer.read(MAX_STORED_BYTES + 1), "stdin", root)
    return [given if path == STANDARD_INPUT else path for path in paths], reader


def load_content(paths: list[Path], root: Path | None = None) -> Tables:
    """Tables to play or analyse. Errors are printed, and end the command."""
    tables, is_fair = load_even_if_unfair(paths, root)
    if not is_fair:
        raise typer.Exit(1)
    return tables


def load_even_if_unfair(paths: list[Path], root: Path | None = None) -> tuple[Tables, bool]:
    """For commands that explain what is unfair. The flag is false if errors were printed: then exit with 1."""
    tables, result = load_with_findings(paths, root)
    return tables, result.ok


def load_with_findings(
    paths: list[Path], root: Path | None, reader: Reader | None = None
) -> tuple[Tables, CheckResult]:
    """Errors are printed, and end the command if they leave no tables."""
    from playproof.build.loading import load_any

    result = load_any(paths, root, core_count(), reader)
    if not result.ok:
        note_errors(result)
    if result.tables is None:
        raise typer.Exit(1)
    return result.tables, result

"""`diff`."""

from __future__ import annotations

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.options import Root, Seed, StrictBand, Workers
from playproof.cli.printing import say, say_json
from playproof.contract.standing import any_fails
from playproof.workers import core_count
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.build.results import Build


class DiffFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="A file, a folder or compiled tables.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The same after the edit.")],
    format: Annotated[
        DiffFormat, typer.Option("--format", help="`markdown` is for a pull request.")
    ] = DiffFormat.text,
    fail_on_break: Annotated[
        bool, typer.Option("--fail-on-break", help="Exit with 1 unless existing saves are sure to load.")
    ] = False,
    matches: Annotated[
        int | None,
        typer.Option(
            "--matches",
            metavar="N",
            min=1,
            max=1_000_000,
            help="Bot matches for a win rate. Default: as in simulate.",
        ),
    ] = None,
    strict: StrictBand = False,
    seed: Seed = 0,
    root: Root = None,
    workers: Workers = None,
) -> None:
    """Show what an edit does to the figures, and to existing saves."""
    from playproof.contract.figures import Effort
    from playproof.diffing import rendering
    from playproof.diffing.comparing import compare
    from playproof.project.stored import is_compiled, stored_text

    effort = Effort(seed, matches, workers or core_count())
    before, after = (_loaded(path, root, effort.workers) for path in (old, new))
    if not any(result.blocks or result.diagnostics for result in (before, after)):
        raise Refused("no_content", "there is nothing to compare: neither side holds a game")
    is_source = not any(is_compiled(stored_text(path)) for path in (old, new))
    comparison = compare(before, after, effort, with_findings=is_source)
    if format is DiffFormat.json:
        say_json(rendering.as_json(comparison), indent=2)
    else:
        say((rendering.as_text if format is DiffFormat.text else rendering.as_markdown)(comparison))
    misses_band = any_fails(
        (figure.standing for each in comparison.changes for figure in each.figures), strict
    )
    raise typer.Exit(
        1 if comparison.errors or misses_band or (fail_on_break and comparison.worst != "kept") else 0
    )


def _loaded(path: Path, root: Path | None, workers: int) -> Build:
    """The old version often lies outside the root, in a copy. A folder may be empty before its first file."""
    from playproof.build.loading import load_any
    from playproof.build.results import Build
    from playproof_runtime.tables import Tables

    is_outside = (
        root is not None and root.is_dir() and not Path(os.path.realpath(path)).is_relative_to(root.resolve())
    )
    try:
        return load_any([path], None if is_outside else root, workers)
    except Refused as refusal:
        if refusal.code == "no_content" and path.is_dir():
            return Build((), (), Tables(()))
        raise

"""`check` and `compile`."""

from __future__ import annotations

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.common import Root, Sources, Workers, core_count, note, wants_colour
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.results import CheckResult


class DiagnosticFormat(StrEnum):
    text = "text"
    json = "json"
    sarif = "sarif"
    github = "github"


Format = Annotated[DiagnosticFormat, typer.Option("--format", help="How to print the diagnostics.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]


def check(
    paths: Sources,
    format: Format = DiagnosticFormat.text,
    strict: Strict = False,
    root: Root = None,
    workers: Workers = None,
) -> None:
    """Check content for integrity and fair play."""
    from playproof.build import build

    result = build(paths, root=root, workers=workers or core_count(), keep_tables=False)
    _print(result, format)
    raise typer.Exit(_status(result, strict))


def compile(
    paths: Sources,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the tables.")
    ],
    format: Format = DiagnosticFormat.text,
    strict: Strict = False,
    root: Root = None,
    workers: Workers = None,
) -> None:
    """Check content and write its tables. With errors, nothing is written."""
    from playproof.build import build
    from playproof.content.files import Reader, display_name, write_atomically

    reader = Reader()
    result = build(paths, root=root, reader=reader, workers=workers or core_count())
    _print(result, format)
    if _status(result, strict) or result.tables is None:
        note(f"{display_name(output)} was not written.")
        raise typer.Exit(1)
    if not result.tables:
        raise Refused("no_content", "there is nothing to compile: the files hold no game")
    if output.suffix.lower() == ".play" or (output.resolve() in reader.requested and _is_source(output)):
        raise Refused("bad_option", f"{display_name(output)} is source; give the tables a file of their own")
    write_atomically(output, result.tables.to_bytes())
    note(f"Wrote {display_name(output)}.")


def _is_source(path: Path) -> bool:
    from playproof.games import json_importer
    from playproof.loading import is_compiled, stored_text

    text = stored_text(path)
    return not is_compiled(text) and (path.suffix.lower() != ".json" or json_importer(text or "") is not None)


def _print(result: CheckResult, format: DiagnosticFormat) -> None:
    if format is DiagnosticFormat.text:
        from playproof.output.text import render_text

        print(render_text(result, wants_colour(sys.stdout)), flush=True)
        return
    from playproof.output.machine import render_github, render_json, render_sarif

    if rendered := {"json": render_json, "sarif": render_sarif, "github": render_github}[format](result):
        print(rendered, flush=True)


def _status(result: CheckResult, strict: bool) -> int:
    return 1 if result.errors or (strict and result.warnings) else 0


COMMANDS = {"check": check, "compile": compile}

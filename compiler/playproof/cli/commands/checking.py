"""`check` and `compile`."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.common import (
    STANDARD_INPUT,
    Root,
    Sources,
    Workers,
    note,
    report_refusal,
    wants_colour,
    with_standard_input,
)
from playproof.workers import core_count
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.build.results import CheckResult
    from playproof.project.files import Reader


class DiagnosticFormat(StrEnum):
    text = "text"
    json = "json"
    sarif = "sarif"
    github = "github"


Format = Annotated[DiagnosticFormat, typer.Option("--format", help="How to print the diagnostics.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
Fix = Annotated[bool, typer.Option("--fix", help="First fix what has only one possible meaning.")]
Watch = Annotated[bool, typer.Option("--watch", help="Check again whenever a file changes, until Ctrl-C.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Use no earlier result, and keep none.")]


def check(
    paths: Sources,
    format: Format = DiagnosticFormat.text,
    strict: Strict = False,
    fix: Fix = False,
    watch: Watch = False,
    root: Root = None,
    workers: Workers = None,
    no_cache: NoCache = False,
) -> None:
    """Check content for integrity and fair play.

    The path `-` is standard input, as .play or JSON.
    """
    from playproof.build.building import build

    if STANDARD_INPUT in paths and (fix or watch):
        raise Refused("bad_option", "--fix and --watch need files, and `-` is standard input")
    paths, given = with_standard_input(paths, root)

    def run(reader: Reader | None, workers: int) -> int:
        checking = partial(
            build, paths, root=root, reader=reader, workers=workers, keep_tables=False, use_cache=not no_cache
        )
        result = _fixed(checking) if fix else checking()
        _print(result, format)
        return _status(result, strict)

    if watch:
        # One process, because the reader must see every file that is read.
        _keep_checking(partial(run, workers=1))
    else:
        raise typer.Exit(run(given, workers or core_count()))


def _fixed(checking: Callable[[], CheckResult]) -> CheckResult:
    from playproof.fixing import fix_and_check, left_alone
    from playproof_dsl.diagnostics import counted

    result, fixed = fix_and_check(checking)
    for name, count in fixed.items():
        note(f"Made {counted(count, 'fix', 'fixes')} in {name}.")
    for name in left_alone(result):
        note(f"{name} is read-only, and was left alone.")
    return result


def _keep_checking(run: Callable[[Reader], object]) -> None:
    """A wrong path ends the first run. Later it is only reported, as the file may be back in a moment."""
    from playproof.project.files import display_name
    from playproof.project.watching import WatchingReader

    reader = WatchingReader()
    with suppress(KeyboardInterrupt):
        run(reader)
        while True:
            note("Watching for changes. Ctrl-C stops.")
            changed, reader = reader.wait_for_change(), WatchingReader()
            note(f"\n{time.strftime('%H:%M:%S')} {display_name(changed)} changed.")
            try:
                run(reader)
            except Refused as refusal:
                report_refusal(refusal)


def compile(
    paths: Sources,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Where to write the tables; `-` is standard output."
        ),
    ],
    format: Format = DiagnosticFormat.text,
    strict: Strict = False,
    root: Root = None,
    workers: Workers = None,
    no_cache: NoCache = False,
) -> None:
    """Check content and write its tables. With errors, nothing is written.

    The path `-` is standard input, as .play or JSON.
    """
    from playproof.build.building import build
    from playproof.output.writing import write_file
    from playproof.project.files import display_name

    paths, reader = with_standard_input(paths, root)
    result = build(paths, root=root, reader=reader, workers=workers or core_count(), use_cache=not no_cache)
    is_piped = str(output) == "-"
    with redirect_stdout(sys.stderr if is_piped else sys.stdout):
        _print(result, format)
    if _status(result, strict) or result.tables is None:
        note("No tables were written." if is_piped else f"{display_name(output)} was not written.")
        raise typer.Exit(1)
    if not result.tables:
        raise Refused("no_content", "there is nothing to compile: the files hold no game")
    if is_piped:
        sys.stdout.buffer.write(result.tables.to_bytes())
        return
    write_file(output, result.tables.to_bytes())
    note(f"Wrote {display_name(output)}.")


def _print(result: CheckResult, format: DiagnosticFormat) -> None:
    from playproof.output.machine import render_github, render_json
    from playproof.output.text import render_text

    if format is DiagnosticFormat.sarif:
        from playproof.output.sarif import render_sarif

        rendered = render_sarif(result)
    elif format is DiagnosticFormat.text:
        rendered = render_text(result, wants_colour(sys.stdout))
    else:
        rendered = render_json(result) if format is DiagnosticFormat.json else render_github(result)
    if rendered:
        print(rendered, flush=True)


def _status(result: CheckResult, strict: bool) -> int:
    return 1 if result.errors or (strict and result.warnings) else 0

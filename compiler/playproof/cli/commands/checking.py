"""`check` and `compile`."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.loading import STANDARD_INPUT, with_standard_input
from playproof.cli.options import Root, Sources, Workers
from playproof.cli.printing import note, report_refusal, wants_colour
from playproof.workers import core_count
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.build.results import CheckResult
    from playproof.project.files import Reader
    from playproof_runtime.tables import Tables

_STANDARD_OUTPUT = Path("-")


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
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Where to write the tables; `-` is standard output."
        ),
    ] = None,
    types: Annotated[
        Path | None,
        typer.Option("--types", metavar="FILE.ts", help="Where to write the ids as TypeScript types."),
    ] = None,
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
    from playproof.games import game_of
    from playproof.project.files import display_name

    writers = _writers(output, types)
    paths, reader = with_standard_input(paths, root)
    result = build(paths, root=root, reader=reader, workers=workers or core_count(), use_cache=not no_cache)
    with redirect_stdout(sys.stderr if _STANDARD_OUTPUT in writers else sys.stdout):
        _print(result, format)
    if _status(result, strict) or result.tables is None:
        for path in writers:
            note(
                "No tables were written."
                if path == _STANDARD_OUTPUT
                else f"{display_name(path)} was not written."
            )
        raise typer.Exit(1)
    if not result.tables:
        raise Refused("no_content", "there is nothing to compile: the files hold no game")
    for table in result.tables:
        for caution in game_of(table.kind).cautions(table):
            note(f"warning: {caution}.")
    _write({path: writer(result.tables) for path, writer in writers.items()})


def _writers(output: Path | None, types: Path | None) -> dict[Path, Callable[[Tables], bytes]]:
    from playproof_runtime.tables import Tables

    if output is None and types is None:
        raise Refused(
            "bad_option", "say where to write: `-o FILE` for the tables, `--types FILE.ts` for their ids"
        )
    writers: dict[Path, Callable[[Tables], bytes]] = {} if output is None else {output: Tables.to_bytes}
    if types is not None:
        from playproof.cli.detective.id_types import id_types

        if output is not None and os.path.realpath(output) == os.path.realpath(types):
            raise Refused("bad_option", "`-o` and `--types` need a file each")
        writers[types] = lambda tables: id_types(tables).encode()
    return writers


def _write(files: dict[Path, bytes]) -> None:
    """If one file is refused, none is written."""
    from playproof.output.writing import check_destination, write_file
    from playproof.project.files import display_name

    for path in files:
        if path != _STANDARD_OUTPUT:
            check_destination(path)
    for path, data in files.items():
        if path == _STANDARD_OUTPUT:
            sys.stdout.buffer.write(data)
        else:
            write_file(path, data)
            note(f"Wrote {display_name(path)}.")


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

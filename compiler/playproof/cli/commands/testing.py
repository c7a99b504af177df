"""`test`."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.options import Content, Root, StrictBand, Workers
from playproof.cli.printing import note_errors, say, say_json
from playproof.workers import core_count
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables

if TYPE_CHECKING:
    from collections.abc import Iterator

    from playproof.build.results import Build
    from playproof.contract.verdicts import Verdict


class VerdictFormat(StrEnum):
    text = "text"
    json = "json"
    junit = "junit"
    github = "github"


def run_tests(
    paths: Content,
    id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Only this test, or the tests on this block.")
    ] = None,
    format: Annotated[
        VerdictFormat, typer.Option("--format", help="How to print the results.")
    ] = VerdictFormat.text,
    junit: Annotated[
        Path | None, typer.Option("--junit", metavar="FILE", help="Also write the results as JUnit XML.")
    ] = None,
    strict: StrictBand = False,
    allow_empty: Annotated[bool, typer.Option("--allow-empty", help="Pass if there is no test.")] = False,
    root: Root = None,
    workers: Workers = None,
    language: Annotated[
        str | None,
        typer.Option(
            "--language",
            metavar="TAG",
            help="Play the tests of cases in this language, and leave out those that name another.",
        ),
    ] = None,
) -> None:
    """Run `test` blocks, and check each balance band and pace."""
    from playproof.build.loading import load_any
    from playproof.output.writing import check_destination, write_file
    from playproof.testing import rendering

    workers = workers or core_count()
    result = load_any(paths, root, workers)
    if junit is not None:
        check_destination(junit)
    note_errors(result)
    if language is not None and result.tables is not None:
        result = _in_language(result, result.tables, language)
    verdicts = []
    for verdict in _verdicts(result, id, workers, strict):
        verdicts.append(verdict)
        if format in ("text", "github"):
            print(rendering.verdict_text(verdict), flush=True)
    if not verdicts and result.ok and (id is not None or not allow_empty):
        raise _nothing_to_run(result, id)
    if junit is not None:
        write_file(junit, rendering.junit(verdicts, result.errors).encode())
    _conclude(verdicts, result, format)
    raise typer.Exit(0 if result.ok and not any(verdict.failure for verdict in verdicts) else 1)


def _in_language(result: Build, tables: Tables, language: str) -> Build:
    from playproof.cli.detective.commands import cases_asked_for, in_language
    from playproof_runtime.detective.play.languages import language_for, plain_tag

    cases = in_language(cases_asked_for(tables, None), language)
    tags = {case.id: language_for(case, language) for case in cases}
    scripts = tuple(
        replace(script, language=tags[script.on])
        for script in result.scripts
        if script.on in tags
        and plain_tag(script.language) in ("", plain_tag(tags[script.on]), plain_tag(language))
    )
    if result.scripts and not scripts:
        raise Refused("no_content", f"no test here can be played in `{language}`")
    return replace(result, scripts=scripts, tables=Tables(cases))


def _verdicts(result: Build, id: str | None, workers: int, strict: bool) -> Iterator[Verdict]:
    from playproof.testing.running import placed, run_tests
    from playproof_runtime.text import nfc

    if result.tables is not None:
        scripts = [script for script in result.scripts if id is None or nfc(id) in (script.id, script.on)]
        measured = [table for table in result.tables if id is None or nfc(id) == table.id]
        for verdict in run_tests(result.tables, scripts, measured, workers, strict):
            yield placed(verdict, result.places)


def _nothing_to_run(result: Build, id: str | None) -> Refused:
    from playproof_dsl.diagnostics import listed

    if id is not None and result.scripts:
        known = listed(dict.fromkeys(script.id for script in result.scripts))
        return Refused("unknown_id", f"no test is called `{id}` or plays it; the tests are {known}")
    return Refused(
        "no_content", "there is no `test` block here; name the file or the folder that holds the tests"
    )


def _conclude(verdicts: list[Verdict], result: Build, format: VerdictFormat) -> None:
    from playproof.output.machine import render_github
    from playproof.testing import rendering

    if format is VerdictFormat.json:
        say_json(rendering.as_json(verdicts, result.errors), indent=2)
    elif format is VerdictFormat.junit:
        print(rendering.junit(verdicts, result.errors), end="")
    else:
        annotated = (*result.errors, *rendering.as_annotations(verdicts))
        if format is VerdictFormat.github and annotated:
            print(render_github(replace(result, diagnostics=annotated)))
        say(rendering.summary_text(verdicts, result.errors))

"""`report`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from playproof.cli.options import Content, Root, Seed, StrictBand, Workers
from playproof.cli.printing import note, note_errors
from playproof.contract.standing import Standing, any_fails
from playproof.workers import core_count


def report(
    paths: Content,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the page.")
    ] = Path("report.html"),
    seed: Seed = 0,
    matches: Annotated[
        int | None,
        typer.Option(
            "--matches", metavar="N", min=1, help="Bot matches for a win rate. Default: as in simulate."
        ),
    ] = None,
    optimize: Annotated[bool, typer.Option("--optimize", help="Show castles' optimised plans.")] = False,
    strict: StrictBand = False,
    root: Root = None,
    workers: Workers = None,
) -> None:
    """Write one HTML page with findings, proofs, balance and plans. It is written even if there are errors."""
    from playproof.build.loading import load_any
    from playproof.contract.report import Options, Part
    from playproof.output.writing import check_destination, write_file
    from playproof.project.files import display_name
    from playproof.report.page import page

    options = Options(seed, matches, optimize, workers or core_count())
    result = load_any(paths, root, keep_analyses=True)
    check_destination(output)
    note_errors(result)
    name = ", ".join(path.resolve().name for path in paths[:3]) + (", …" if paths[3:] else "")
    standings: list[Standing | None] = []

    def analysed(id: str, part: Part) -> None:
        standings.append(part.standing)
        note(f"Analysed {id}. {part.verdict}" if part.standing else f"Analysed {id}.")

    write_file(output, page(result, name, options, analysed).encode())
    note(f"Wrote {display_name(output)}.")
    raise typer.Exit(0 if result.ok and not any_fails(standings, strict) else 1)

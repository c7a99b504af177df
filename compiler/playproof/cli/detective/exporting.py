"""`export`: a case as JSON."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from playproof.cli.detective.commands import Force, cases_asked_for
from playproof.cli.loading import with_standard_input
from playproof.cli.options import Id, Root, Sources
from playproof.cli.printing import note, note_errors, say_json

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write. Default: print it.")
]
Complete = Annotated[
    bool, typer.Option("--complete", help="Write every key, as the schema `case-strict` has them.")
]


def export(
    paths: Sources,
    id: Id = None,
    output: Output = None,
    complete: Complete = False,
    force: Force = False,
    root: Root = None,
) -> None:
    """Turn a case into JSON. Several cases make a list."""
    from playproof.build.building import build
    from playproof.cli.detective.importing import write_source
    from playproof.exporting import case_as_json

    paths, reader = with_standard_input(paths, root)
    result = build(paths, root=root, reader=reader, keep_analyses=True)
    note_errors(result)
    if result.tables is None:
        raise typer.Exit(1)
    cases = [case_as_json(result, case.id, complete) for case in cases_asked_for(result.tables, id)]
    exported = cases if cases[1:] else cases[0]
    if output is None:
        say_json(exported, indent=2)
    else:
        note(write_source(output, json.dumps(exported, ensure_ascii=False, indent=2) + "\n", force, ".json"))
    raise typer.Exit(0 if result.ok else 1)

"""`translate`: writes a case's text into a file for a translator, or brings that file up to date."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from playproof.cli.options import Id, Root
from playproof.cli.printing import note


def translate(
    path: Annotated[
        Path, typer.Argument(metavar="FILE", help="A case, as .play or JSON.", show_default=False)
    ],
    language: Annotated[
        str, typer.Option("--language", metavar="TAG", help="The language to translate into, such as en.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .po, .csv, .tsv or .xlsx file. Default: the one that the case uses, or NAME.TAG.po beside it.",
        ),
    ] = None,
    missing: Annotated[
        bool, typer.Option("--missing", help="Leave out what the case already has from elsewhere.")
    ] = False,
    id: Id = None,
    root: Root = None,
) -> None:
    """Write a case's text into a PO file or a sheet, for a translator.

    Run it again after the case has changed. Translations and comments are kept.
    """
    from playproof.cli.detective.translation_files import update_file

    for line in update_file(path, language, output, id, root, missing):
        note(line)

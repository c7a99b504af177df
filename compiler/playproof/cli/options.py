"""Arguments and options that several commands take."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from playproof_runtime.json_codec import LARGEST_INTEGER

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
Id = Annotated[str | None, typer.Option("--id", metavar="ID", help="The block to use, if there are several.")]
Seed = Annotated[
    int,
    typer.Option(
        "--seed", metavar="N", min=0, max=LARGEST_INTEGER, help="The same seed gives the same result."
    ),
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

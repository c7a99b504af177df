"""`new`."""

from __future__ import annotations

import os
import re
import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from playproof.cli.printing import say
from playproof_dsl.diagnostics import capitalised
from playproof_runtime.errors import Refused
from playproof_runtime.games import PLAYED_KINDS

Kind = StrEnum("Kind", PLAYED_KINDS)  # type: ignore[misc]


def new(
    kind: Annotated[
        Kind, typer.Argument(help=f"What to start: {', '.join(PLAYED_KINDS)}.", show_default=False)
    ],
    name: Annotated[
        str | None,
        typer.Argument(
            help="Its id, or the path of the file to write. Default: my_case, and so on.", show_default=False
        ),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The file, if not NAME.play. `-` is standard output."
        ),
    ] = None,
) -> None:
    """Write a commented starter, with a test. No file is ever overwritten."""
    from playproof.project.files import display_name

    usual = f"my_{kind}"
    named = _file_at(name, usual) if name else None
    path = _file_at(output, named.stem if named else usual) if output else named or _file_at(usual, usual)
    text = _starter(kind, _words_in((named or path).stem) or _words_in(usual))
    if (output or name) == "-":
        print(text, end="")
        return
    _create(path, text)
    say(f"Wrote {display_name(path)}. Next: playproof check {shlex.quote(display_name(path))}")


def _file_at(written: str, usual: str) -> Path:
    """A folder gets a file of the usual name."""
    path = Path(written)
    if os.path.isdir(path) or written.endswith(("/", os.sep)):
        return path / f"{usual}.play"
    return path if path.suffix.lower() == ".play" else Path(f"{path}.play")


def _words_in(name: str) -> list[str]:
    from playproof_dsl.tokens import clean

    return "".join(char if char != "_" and f"_{char}".isidentifier() else " " for char in clean(name)).split()


def _starter(kind: str, words: list[str]) -> str:
    """The file that ships calls its block `starter`."""
    from playproof.games import game_of
    from playproof_dsl.formatter import format_source
    from playproof_dsl.literals import write_id, write_text
    from playproof_dsl.source import Source

    id, title = "_".join(words), " ".join(words)

    def renamed(match: re.Match[str]) -> str:
        return write_text(capitalised(title)) if match[1] is None else write_id(id + match[1])

    text = re.sub(r'\bstarter(\w*)|"Starter"', renamed, game_of(kind).text("starter"))
    return format_source(Source("the starter", text))


def _create(path: Path, text: str) -> None:
    from playproof.output.writing import write_file
    from playproof.project.files import display_name
    from playproof.project.roots import SETTINGS_FILE

    name = display_name(path)
    if path.name == SETTINGS_FILE:
        raise Refused("bad_option", f"{SETTINGS_FILE} is for a project's settings; choose another name")
    if os.path.lexists(path):
        raise Refused("unwritable", f"{name} is already there, and is left as it is; choose another name")
    write_file(path, text.encode(), content=".play")

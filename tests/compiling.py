"""Compiling source text in tests, with no file on disk, and running commands in this process."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from playproof.build.building import build
from playproof.checking.checks import example_files
from playproof.cli import main
from playproof.games import game_named
from playproof.output.text import render_text
from playproof.project.files import Reader

FOLDER = Path("/no-such-folder/project").resolve()


def checked(source):
    """`source` is text, which is dedented, or a dict of files whose first is the entry."""
    files = {
        FOLDER / name: text if isinstance(text, bytes) else text.encode()
        for name, text in example_files(source).items()
    }
    return build([next(iter(files))], reader=Reader(files))


def codes(source):
    return [diagnostic.code for diagnostic in checked(source).diagnostics]


def compiled(source):
    result = checked(source)
    assert result.ok, render_text(result)
    return result.tables


@dataclass
class Ran:
    status: int
    out: str
    err: str


def playproof(*arguments, stdin=""):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
    status = 0
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", typed):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
    out.flush(), err.flush()
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def write_files(folder, files):
    for name, text in example_files(files).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def fair_case(id="supper"):
    """The source of a small case with no findings."""
    sample = game_named("detective").text("checks/sample")
    first = sample[sample.index("case sample") : sample.index("\n}\n") + 3]
    return first.replace("sample", id).replace("  template: yes\n", "")

"""`fmt`."""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.loading import STANDARD_INPUT, standard_input
from playproof.cli.options import Root
from playproof.cli.printing import note, note_diagnostic, report_refusal, say
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.project.entries import Entry
    from playproof_dsl.source import Source

Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Files or folders; `-` is standard input.", show_default=False),
]
Check = Annotated[
    bool,
    typer.Option("--check", help="Write nothing; name the files that would change, and fail if any would."),
]
Diff = Annotated[bool, typer.Option("--diff", help="Like --check, and show the changes.")]


def fmt(paths: Paths, check: Check = False, diff: Diff = False, root: Root = None) -> None:
    """Indent .play files and line up their tables."""
    from playproof.build.reading import projects_in
    from playproof.project.entries import find_files
    from playproof.project.files import Reader

    if paths == [STANDARD_INPUT]:
        raise typer.Exit(_format_input(check or diff, diff))
    entries = [
        entry
        for entry in find_files(paths, projects_in(Reader(), root))
        if entry.path.suffix.lower() == ".play"
    ]
    if not entries and all(path.is_dir() for path in paths):
        note("The content is all JSON, so there is nothing to format.")
        return
    if not entries:
        raise Refused("no_content", "`fmt` formats .play files, and none was found")
    outcomes: Counter[str] = Counter()
    status = 0
    for entry in entries:
        try:
            outcome = _format_file(entry, check or diff, diff)
        except Refused as refusal:
            outcome, status = "left alone", max(status, report_refusal(refusal))
        outcomes[outcome] += 1
    _summarise(outcomes)
    raise typer.Exit(max(status, int("left alone" in outcomes or "would be formatted" in outcomes)))


def _format_file(entry: Entry, is_dry: bool, shows_diff: bool) -> str:
    from playproof.output.writing import write_file
    from playproof.project.files import display_name
    from playproof_dsl.encoding import encode

    formatted = _formatted(
        display_name(entry.path), entry.project.reader.read(entry.path, entry.project.root)
    )
    if formatted is None:
        return "left alone"
    source, text = formatted
    if text == source.text:
        return "already formatted"
    if is_dry:
        say(_difference(source, text) if shows_diff else f"Would format {source.name}")
        return "would be formatted"
    write_file(entry.path, encode(source, text), content=".play", is_update=True)
    say(f"Formatted {source.name}")
    return "formatted"


def _format_input(is_dry: bool, shows_diff: bool) -> int:
    from playproof_dsl.encoding import encode
    from playproof_dsl.limits import MAX_FILE_BYTES

    if (formatted := _formatted("<input>", standard_input(MAX_FILE_BYTES))) is None:
        return 1
    source, text = formatted
    if not is_dry:
        sys.stdout.buffer.write(encode(source, text))
    elif shows_diff and text != source.text:
        say(_difference(source, text))
    return int(is_dry and text != source.text)


def _formatted(name: str, data: bytes) -> tuple[Source, str] | None:
    """None, once the reason has been printed, for a file that cannot be formatted."""
    from playproof_dsl.diagnostics import Fault
    from playproof_dsl.encoding import decode
    from playproof_dsl.formatter import format_source

    try:
        source = decode(name, data)
        return source, format_source(source)
    except Fault as fault:
        note_diagnostic(fault.diagnostic)
        return None


def _difference(source: Source, text: str) -> str:
    from difflib import unified_diff

    old, new = (each.removesuffix("\n").split("\n") for each in (source.text, text))
    if source.text and not source.text.endswith("\n"):
        old[-1] += "\n\\ No newline at end of file"
    return "\n".join(unified_diff(old, new, source.name, source.name, lineterm=""))


def _summarise(outcomes: Counter[str]) -> None:
    from playproof_dsl.diagnostics import counted

    note(", ".join(f"{counted(count, 'file')} {outcome}" for outcome, count in outcomes.items()) + ".")

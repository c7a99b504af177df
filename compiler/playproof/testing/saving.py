"""Saves a game that was played, or a prover's line, as a test."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from playproof.build.building import build
from playproof.build.reading import outline_at, projects_in
from playproof.outline.expansion import Outline
from playproof.output import writing
from playproof.project.entries import find_entries
from playproof.project.files import Reader, display_name
from playproof.project.stored import is_compiled, stored_text
from playproof.testing.writing import written_test
from playproof_dsl.diagnostics import Fault
from playproof_dsl.encoding import decode, encode
from playproof_dsl.literals import write_text
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.tables import Table, Tables


def check_destination(destination: Path) -> None:
    """Refuses now, before anyone has played, what `save_test` would refuse afterwards."""
    name = display_name(destination)
    if destination.suffix.lower() != ".play":
        raise Refused("bad_option", f"a test is saved in a .play file, and {name} is not one")
    writing.check_destination(destination, content=".play", is_update=True)
    _source_at(destination)


def save_test(
    destination: Path,
    tables: Tables,
    table: Table,
    messages: Sequence[JsonObject],
    *,
    content: Sequence[Path],
    root: Path | None = None,
    name: str = "played",
) -> str:
    """Adds the test to the file, keeping what is there, and says in a sentence how to run it.

    `messages` begin with `start`, and `content` are the paths that the tables were loaded from.
    """
    check_destination(destination)
    source, path = _source_at(destination), destination.resolve()
    own = [_outline(path, None)] if path.exists() else []
    home = _home_of(table, content, root)
    outlines = [*own, *([home[1]] if home else [])]
    taken = {node.id for outline in outlines for node in outline.top.children if node.kind == "test"}
    name = next(id for number in count(1) if (id := f"{name}_{number}".removesuffix("_1")) not in taken)

    is_in_sight = any(_declares(outline, table) for outline in own) or (home and path in _files(home[1]))
    use = "" if is_in_sight or home is None else f"use {write_text(_relative(home[0], path.parent))}\n"
    parts = [source.text.rstrip() + "\n", use, written_test(name, tables, table, messages)]
    text = "\n".join(part for part in parts if part.strip())
    writing.write_file(destination, encode(source, text), content=".play", is_update=True)

    saved = f"Saved test `{name}` in {display_name(destination)}."
    if home is None and not is_in_sight:
        return f"{saved} Add a `use` line there for the source of `{table.id}`: a test cannot use compiled tables."
    wider = _root_needed(path, [file for outline in outlines for file in _files(outline)], root)
    option = f" --root {shlex.quote(display_name(wider))}" if wider else ""
    return f"{saved} Run it with: playproof test {shlex.quote(display_name(destination))}{option}"


def _source_at(path: Path) -> Source:
    name = display_name(path)
    try:
        return decode(name, Reader().read(path) if os.path.exists(path) else b"")
    except Fault as fault:
        raise Refused("unwritable", f"cannot add a test to {name}: {fault.diagnostic.message}") from None


def _outline(path: Path, root: Path | None) -> Outline:
    return outline_at(path, Reader(), root)


def _declares(outline: Outline, table: Table) -> bool:
    return any((node.kind, node.id) == (table.kind, table.id) for node in outline.top.children)


def _files(outline: Outline) -> Iterator[Path]:
    return (path for path, _ in outline.documents)


def _home_of(table: Table, content: Sequence[Path], root: Path | None) -> tuple[Path, Outline] | None:
    """The file that declares the table if it passes by itself, or else the entry that it is part of."""
    sources = [path for path in content if not is_compiled(stored_text(path))]
    for entry in find_entries(sources, projects_in(Reader(), root)) if sources else ():
        project_root = entry.project.root
        outline = _outline(entry.path, project_root)
        for node in outline.top.children:
            if (node.kind, node.id) == (table.kind, table.id):
                file = next(
                    key[0] for key, each in outline.documents.items() if each.source == node.span.source
                )
                if file != entry.path.resolve() and _gives(file, table, project_root):
                    return file, _outline(file, project_root)
                return entry.path.resolve(), outline
    return None


def _gives(file: Path, table: Table, root: Path) -> bool:
    if file.suffix.lower() not in (".play", ".json"):
        return False
    result = build([file], root=root)
    return result.ok and table in (result.tables or ())


def _relative(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()


def _root_needed(path: Path, files: Sequence[Path], root: Path | None) -> Path | None:
    """`use` stays inside the root, so a test that is saved elsewhere is run with a wider one."""
    found = projects_in(Reader(), root).of(path.parent, path.parent).root
    if all(file.is_relative_to(found) for file in (path, *files)):
        return root
    return next(
        (folder for folder in path.parents if all(file.is_relative_to(folder) for file in files)), None
    )

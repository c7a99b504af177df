"""A file as a syntax tree, whatever its format."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from playproof.games import json_importer
from playproof.project.files import Reader, as_on_disk, display_name
from playproof.project.kinds import kinds_within
from playproof_dsl.diagnostics import Diagnostic, Fault, nearest
from playproof_dsl.encoding import decode
from playproof_dsl.limits import MAX_SEARCHES
from playproof_dsl.parser import parse
from playproof_dsl.sheets import SHEET_SUFFIXES, read_sheet
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Broken, Document

USABLE_SUFFIXES = (".play", ".json", *SHEET_SUFFIXES)

_BEFORE_SHEET = re.compile(r"(?<=\.xlsx)#", re.IGNORECASE)
_MAY_USE = re.compile(r'use(?<!\wuse)[^\S\n]*["“”„＂]')
# Text, comments and rows are matched only to be stepped over.
_USES = re.compile(
    r'"""[\s\S]*?"""|(?<!\\)"(?:[^"\\\n]|\\.)*+"|#.*|^[ \t]*\|.*|\buse[^\S\n]*["“”„＂](?P<path>[^"“”＂\n]*)["“”＂]',
    re.MULTILINE,
)
_LOOSE_USE = re.compile(r"""(?:^|\{)[ \t]*use[ \t:="'“”‘’]+([^"'“”‘’\n\0]{1,200}\.pl\w{1,3})""", re.MULTILINE)


class Usage(NamedTuple):
    """The `use` that asks for a file: its place, the top-level kind around it, and the sheet that it names."""

    span: Span
    owner: str
    sheet: str


def read_document(reader: Reader, path: Path, root: Path | None, usage: Usage | None = None) -> Document:
    """Raises `Refused` only where the file cannot be read; what is wrong inside it is a diagnostic."""
    name, suffix = display_name(path), path.suffix.lower()
    data = reader.read(path, root)
    try:
        if suffix in SHEET_SUFFIXES:
            span, owner, sheet = usage or Usage(Span(Source(name, ""), 0, 0), "", "")
            return read_sheet(name, data, span, kinds_within(owner), sheet)
        source = decode(name, data)
        return _json_document(source) if suffix == ".json" else parse(source)
    except Fault as fault:
        return _unreadable(name, fault.diagnostic)


def resolve_use(reader: Reader, user: Path, written: str) -> tuple[Path, str]:
    """The file that a `use` names, and the workbook's sheet after a `#`."""
    name, part = [*_BEFORE_SHEET.split(written, maxsplit=1), ""][:2]
    name = re.sub(r"[\\/]+", "/", name)
    path = user.parent / as_on_disk(name)
    decomposed = user.parent / as_on_disk(normalize("NFD", name))  # as macOS stores file names
    if not name.isascii() and not reader.is_file(path) and reader.is_file(decomposed):
        return decomposed, part
    return path, part


def used_paths(reader: Reader, path: Path, text: str) -> list[Path]:
    """What a file uses, found without parsing it, so that entries can be told apart before any work."""
    if not _MAY_USE.search(text):
        return []
    written = [match["path"] for match in _USES.finditer(text) if match["path"] and "\0" not in match["path"]]
    return [resolve_use(reader, path, normalize("NFC", name))[0] for name in written]


def meant_paths(reader: Reader, path: Path, text: str) -> Iterator[Path]:
    """What a file's `use` lines may have been meant to name, however they are spelt."""
    for match in islice(_LOOSE_USE.finditer(text), MAX_SEARCHES):
        written = resolve_use(reader, path, match[1].strip())[0]
        if (name := nearest(written.name, reader.names_in(written.parent))) is not None:
            yield Path(os.path.realpath(written.with_name(name)))


def _json_document(source: Source) -> Document:
    if (importer := json_importer(source.text)) is None:
        advice = 'a detective case is an object with "suspects" and "locations"'
        if '"playproof-' in source.text:
            advice = "`playproof verify` checks tables, saves, replays and plans"
        raise Fault(
            "invalid-json",
            "this JSON is in no shape that Playproof reads as content",
            Span(source, 0, 0),
            help=advice,
        )
    return importer.to_document(source)


def _unreadable(name: str, diagnostic: Diagnostic) -> Document:
    source = diagnostic.span.source if diagnostic.file == name else Source(name, "")
    return Document(source, [Broken(Span(source, 0, len(source.text)))], [], [diagnostic])

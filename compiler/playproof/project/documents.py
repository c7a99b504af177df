"""A file as a syntax tree, whatever its format."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol
from unicodedata import normalize

from playproof.project.files import Reader, as_on_disk, display_name
from playproof.project.stored import is_stored
from playproof_dsl.diagnostics import Diagnostic, Fault, listed, nearest, quoted
from playproof_dsl.encoding import decode
from playproof_dsl.gettext import PO_SUFFIX, read_po
from playproof_dsl.limits import MAX_FILE_BYTES, MAX_JSON_BYTES, MAX_SEARCHES
from playproof_dsl.located_json import plain_value
from playproof_dsl.parser import parse
from playproof_dsl.sheets import SHEET_SUFFIXES, read_sheet
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Broken, Document, Word
from playproof_runtime.errors import Refused

USABLE_SUFFIXES = (".play", ".json", *SHEET_SUFFIXES, PO_SUFFIX)
CODE_OF_REFUSAL = {"outside_root": "use-outside-root", "too_large": "limit-exceeded"}

_REMEMBERED_BYTES = 64 * 1024
_BEFORE_SHEET = re.compile(r"(?<=\.xlsx)#", re.IGNORECASE)
_MAY_USE = re.compile(r'use(?<!\wuse)[^\S\n]*["“”„＂]')
# Text, comments and rows are matched only to be stepped over.
_USES = re.compile(
    r'"""[\s\S]*?"""|(?<!\\)"(?:[^"\\\n]|\\.)*+"|#.*|^[ \t]*\|.*|\buse[^\S\n]*["“”„＂](?P<path>[^"“”＂\n]*)["“”＂]',
    re.MULTILINE,
)
_LOOSE_USE = re.compile(r"""(?:^|\{)[ \t]*use[ \t:="'“”‘’]+([^"'“”‘’\n\0]{1,200}\.pl\w{1,3})""", re.MULTILINE)


class JsonImporter(Protocol):
    """For a game whose content also comes as JSON."""

    def recognises(self, text: str) -> bool:
        """A quick look, which must also hold for broken JSON that was meant as this content."""

    def to_document(self, source: Source) -> Document: ...


@dataclass(frozen=True)
class Language:
    """What finding and reading files needs to know from the layers above."""

    # The importer that recognises a JSON text, if any does.
    json_importer: Callable[[str], JsonImporter | None]
    # The kinds of block that a sheet may hold, inside a top-level block of some kind.
    kinds_within: Callable[[str], frozenset[str]]
    # The `exclude` patterns of the project at a root.
    excluded: Callable[[Reader, Path], Sequence[str]]


@dataclass(frozen=True)
class Documents:
    """The files inside one root. What is wrong inside a file is a diagnostic of its document."""

    reader: Reader
    root: Path | None
    language: Language
    by_indentation: bool = False

    def read(self, path: Path, used_at: Span | None = None, owner: str = "", sheet: str = "") -> Document:
        """Raises `Refused` where the file cannot be read. `owner` is the top-level kind around the `use`."""
        name, suffix = display_name(path), path.suffix.lower()
        data = self.reader.read(path, self.root, MAX_JSON_BYTES if suffix == ".json" else MAX_FILE_BYTES)
        file = _File(name, suffix, data, owner, sheet, self.by_indentation, self.language)
        if used_at is not None and len(data) <= _REMEMBERED_BYTES:
            with suppress(Fault):  # it may point at the `use`, and is found again below
                return _remembered(file)
        try:
            return file.parsed(used_at)
        except Fault as fault:
            return _unreadable(name, fault.diagnostic)

    def locate(self, user: Path, written: Word) -> tuple[Path, str]:
        path, sheet = resolve_use(self.reader, user, written.text)
        if "\0" in written.text or path.suffix.lower() not in USABLE_SUFFIXES:
            advice = f"`use` takes a file that ends in {listed(USABLE_SUFFIXES, 'or')}"
            raise Fault("unreadable-file", f"cannot use {quoted(written.text)}", written.span, help=advice)
        return self.reader.real_path(path), sheet

    def read_used(self, path: Path, sheet: str, used_at: Span, owner: str) -> Document:
        try:
            return self.read(path, used_at, owner, sheet)
        except Refused as refusal:
            raise self.fault_for(refusal, path, used_at) from None

    def fault_for(self, refusal: Refused, path: Path, named_at: Span) -> Fault:
        code = CODE_OF_REFUSAL.get(refusal.code, "unreadable-file")
        label, advice = "", "the path is relative to the file that names it"
        if code == "use-outside-root":
            advice = "put a `playproof.play` in a folder above both files, or pass `--root`"
        elif code == "unreadable-file" and (meant := nearest(path.name, self.reader.names_in(path.parent))):
            label = f"did you mean `{meant}`?"
        return Fault(code, refusal.detail, named_at, label=label, help=advice)


class _File(NamedTuple):
    """All that a file's syntax tree depends on."""

    name: str
    suffix: str
    data: bytes
    owner: str
    sheet: str
    by_indentation: bool
    language: Language

    def parsed(self, used_at: Span | None = None) -> Document:
        if self.suffix in SHEET_SUFFIXES:
            span = used_at or Span(Source(self.name, ""), 0, 0)
            return read_sheet(self.name, self.data, span, self.language.kinds_within(self.owner), self.sheet)
        source = decode(self.name, self.data)
        if self.suffix == ".json":
            return _json_document(source, self.language)
        return read_po(source) if self.suffix == PO_SUFFIX else parse(source, self.by_indentation)


# Many entries use the same files, and an edit leaves most of an entry's files as they were.
_remembered = lru_cache(maxsize=64)(_File.parsed)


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


def _json_document(source: Source, language: Language) -> Document:
    if (importer := language.json_importer(source.text)) is None:
        try:
            plain_value(source)
        except Fault as fault:
            notes = ("if this file was never meant as content, `exclude` it in playproof.play",)
            raise Fault.of(fault.diagnostic, notes=notes) from None
        advice = 'a detective case is an object with "suspects" and "locations"'
        if is_stored(source.text):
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

"""Files that a field names, such as a drawn map, and those that they name in turn."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from playproof.project.documents import Documents, resolve_use
from playproof.project.files import display_name
from playproof_dsl.diagnostics import Fault, quoted
from playproof_dsl.encoding import decode
from playproof_dsl.source import Source, Span
from playproof_runtime.errors import Refused

# Maps, and the tilesets and templates of Tiled. An editor watches these as well.
NAMED_SUFFIXES = (".txt", ".tmj", ".tsj", ".tsx", ".tj", ".tx")


class NamedFiles:
    """`paths` has the files read so far, by their sources' names. Text from no file counts as the entry's."""

    def __init__(self, documents: Documents, entry: Path, paths: Mapping[str, Path]) -> None:
        self._documents = documents
        self._entry = entry
        self._paths = dict(paths)

    def read(self, written: str, beside: Source, at: Span) -> Source:
        reader = self._documents.reader
        if "\0" in written:
            raise Fault("unreadable-file", f"{quoted(written)} is no file name", at)
        path = resolve_use(reader, self._paths.get(beside.name, self._entry), written)[0]
        try:
            data = reader.read(path, self._documents.root)
        except Refused as refusal:
            raise self._documents.fault_for(refusal, path, at) from None
        path = reader.real_path(path)
        self._paths[name := display_name(path)] = path
        return decode(name, data)

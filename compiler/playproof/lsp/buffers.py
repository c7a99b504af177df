"""The files that are open in the editor, and what the compiler makes of them."""

from __future__ import annotations

from pathlib import Path

from playproof.build.building import build
from playproof.build.pipeline import Analysis, analyse
from playproof.build.reading import projects_in
from playproof.project.entries import find_entries
from playproof.project.files import Reader
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused


def path_of(source: Source) -> Path:
    return Path(source.name).resolve()


class Buffers:
    """Only `.play` buffers are checked. Others, such as a sheet, count where one of those uses them."""

    def __init__(self) -> None:
        self._texts: dict[Path, bytes] = {}
        # For each open file: its diagnostics, and the files that were read to get them.
        self._results: dict[Path, tuple[tuple[Diagnostic, ...], set[Path]]] = {}
        self._analyses: dict[Path, Analysis | None] = {}

    def put(self, path: Path, text: str) -> None:
        self._texts[path] = text.encode(errors="replace")
        self.touch(path)

    def close(self, path: Path) -> None:
        self._texts.pop(path, None)
        self.touch(path)

    def touch(self, path: Path | None = None) -> None:
        """Forget what depended on a file, or everything."""
        self._analyses.clear()
        self._results = {
            checked: result
            for checked, result in self._results.items()
            if path is not None and path != checked and path not in result[1]
        }

    def diagnostics(self) -> dict[Path, list[Diagnostic]]:
        """By the file that they point at, which need not be open."""
        by_file: dict[Path, dict[Diagnostic, None]] = {}
        for path in (path for path in self._texts if path.suffix.lower() == ".play"):
            if path not in self._results:
                self._results[path] = self._check(path)
            by_file.setdefault(path, {})
            for diagnostic in self._results[path][0]:
                by_file.setdefault(path_of(diagnostic.span.source), {})[diagnostic] = None
        return {path: list(found) for path, found in by_file.items()}

    def _check(self, path: Path) -> tuple[tuple[Diagnostic, ...], set[Path]]:
        reader = Reader(self._texts)
        try:
            return build([path], reader=reader, keep_tables=False).diagnostics, reader.requested
        except Refused:
            return (), reader.requested

    def analysis(self, path: Path) -> Analysis | None:
        """Of the file itself or, for a fragment, of the first entry that uses it."""
        if path not in self._analyses:
            try:
                self._analyses[path] = analyse(find_entries([path], projects_in(Reader(self._texts)))[0])
            except Refused:
                self._analyses[path] = None
        return self._analyses[path]

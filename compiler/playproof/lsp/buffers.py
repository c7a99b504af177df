"""The files that are open in the editor, and what the compiler makes of them."""

from __future__ import annotations

from pathlib import Path

from playproof.build.building import combined
from playproof.build.pipeline import Analysis
from playproof.build.reading import projects_in
from playproof.build.summary import Summary, summarise, unread_summary
from playproof.project.entries import Entry, find_entries
from playproof.project.files import Reader
from playproof.project.recording import Recorder
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused


def path_of(source: Source) -> Path:
    return Path(source.name).resolve()


class Buffers:
    """Only `.play` buffers are checked. Others, such as a sheet, count where one of those uses them.

    An entry is analysed again only when something that it read has changed, however many of its files are open.
    """

    def __init__(self) -> None:
        self._texts: dict[Path, bytes] = {}
        # By entry and root. They may be out of date.
        self._results: dict[tuple[Path, Path], Summary] = {}
        # For a file, the results of its entries, known to hold since the last change.
        self._current: dict[Path, dict[tuple[Path, Path], Summary]] = {}

    def put(self, path: Path, text: str) -> None:
        self._texts[path] = text.encode(errors="replace")
        self.touch()

    def close(self, path: Path) -> None:
        self._texts.pop(path, None)
        self.touch()

    def touch(self) -> None:
        """Some file may have changed."""
        self._current = {}

    def diagnostics(self) -> dict[Path, list[Diagnostic]]:
        """By the file that they point at, which need not be open."""
        by_file: dict[Path, dict[Diagnostic, None]] = {}
        for path in (path for path in self._texts if path.suffix.lower() == ".play"):
            by_file.setdefault(path, {})
            for diagnostic in combined(self._results_for(path), keep_tables=False).diagnostics:
                by_file.setdefault(path_of(diagnostic.span.source), {})[diagnostic] = None
        self._results = {key: result for results in self._current.values() for key, result in results.items()}
        return {path: list(found) for path, found in by_file.items()}

    def analysis(self, path: Path) -> Analysis | None:
        """Of the file itself or, for a fragment, of the first entry that uses it."""
        return next((result.analysis for result in self._results_for(path)), None)

    def _results_for(self, path: Path) -> list[Summary]:
        if path not in self._current:
            reader = Reader(self._texts)
            try:
                entries = find_entries([path], projects_in(reader))
            except Refused:
                entries = []
            now, self._current[path] = Recorder(reader), {}
            for entry in entries:
                result = self._results.get(key := (entry.path, entry.project.root))
                if not (result and result.analysis and now.confirms(result.observations)):
                    result = self._results[key] = _summary(entry)
                self._current[path][key] = result
        return list(self._current[path].values())


def _summary(entry: Entry) -> Summary:
    try:
        return summarise(entry, keep_tables=False, keep_analysis=True)
    except Refused as refusal:
        return unread_summary(entry, refusal)

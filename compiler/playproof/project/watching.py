"""Notices when a check would come out differently.

It polls, which works alike on network drives, in containers, and with editors that save by renaming.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from playproof.project.files import Reader
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_runtime.errors import Refused

_PAUSE = 0.2

Probe = Callable[[Path], object]


class WatchingReader(Reader):
    """Keeps how each path looked when it was first asked about, be it a file that did not exist."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[tuple[Probe, Path], object] = {}

    def read(self, path: Path, root: Path | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        self._remember(_stamp, path)
        return super().read(path, root, limit)

    def is_file(self, path: Path) -> bool:
        self._remember(_stamp, path)
        return super().is_file(path)

    def files_under(self, folder: Path) -> Iterator[Path]:
        self._remember(_content_under, folder)
        return super().files_under(folder)

    def changed(self) -> Path | None:
        """A path that looks different since the last call."""
        now = {(probe, path): probe(path) for probe, path in self._seen}
        before, self._seen = self._seen, now
        return next((path for probe, path in now if now[probe, path] != before[probe, path]), None)

    def wait_for_change(self) -> Path:
        """Returns once all is still again, since a save may take several writes."""
        while (path := self.changed()) is None:
            time.sleep(_PAUSE)
        time.sleep(_PAUSE / 4)
        while self.changed() is not None:
            time.sleep(_PAUSE / 4)
        return path

    def _remember(self, probe: Probe, path: Path) -> None:
        if (probe, path) not in self._seen:
            self._seen[probe, path] = probe(path)


def _stamp(path: Path) -> object:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _content_under(folder: Path) -> object:
    try:
        return [path for path in Reader().files_under(folder) if path.suffix.lower() in (".play", ".json")]
    except Refused:
        return None

"""All that an analysis learnt from the disk, so that it can be asked again instead of the analysis."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from playproof.project.files import Reader
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_runtime.errors import Refused


class Observation(NamedTuple):
    """What one of the reader's methods said about a path. `root` and `limit` are the arguments of `read`."""

    method: str
    path: str
    answer: str
    root: str | None = None
    limit: int = 0


class Recorder(Reader):
    """Passes each question on to another reader, and keeps the answers: also that a file is not there."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.observations: set[Observation] = set()
        self._reader = reader

    def read(self, path: Path, root: Path | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        def observe(answer: str) -> None:
            self.observations.add(Observation("read", str(path), answer, str(root) if root else None, limit))

        try:
            data = self._reader.read(path, root, limit)
        except Refused as refusal:
            observe(f"{refusal.code}: {refusal.detail}")
            raise
        observe(sha256(data).hexdigest())
        return data

    def real_path(self, path: Path) -> Path:
        real = self._reader.real_path(path)
        self.observations.add(Observation("real_path", str(path), str(real)))
        return real

    def is_file(self, path: Path) -> bool:
        is_file = self._reader.is_file(path)
        self.observations.add(Observation("is_file", str(path), str(is_file)))
        return is_file

    def names_in(self, folder: Path) -> list[str]:
        names = self._reader.names_in(folder)
        self.observations.add(Observation("names_in", str(folder), sha256(ascii(names).encode()).hexdigest()))
        return names

    def confirms(self, observations: Iterable[Observation]) -> bool:
        """Whether they all still hold. What many entries share is asked only once."""
        return all(each in self.observations or self._ask_again(each) for each in observations)

    def _ask_again(self, old: Observation) -> bool:
        path = Path(old.path)
        if old.method == "read":
            with suppress(Refused):
                self.read(path, None if old.root is None else Path(old.root), old.limit)
        else:
            {"real_path": self.real_path, "is_file": self.is_file, "names_in": self.names_in}[old.method](
                path
            )
        return old in self.observations


def files_read(observations: Iterable[Observation]) -> set[str]:
    return {each.path for each in observations if each.method == "read"}

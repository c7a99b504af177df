"""All that an analysis learnt from the disk, so that it can be asked again instead of the analysis."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar

from playproof.project.files import Reader
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_runtime.errors import Refused

T = TypeVar("T")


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
        return self._observed("real_path", path, self._reader.real_path(path))

    def is_file(self, path: Path) -> bool:
        return self._observed("is_file", path, self._reader.is_file(path))

    def is_folder(self, path: Path) -> bool:
        return self._observed("is_folder", path, self._reader.is_folder(path))

    def names_in(self, folder: Path) -> list[str]:
        return self._observed("names_in", folder, self._reader.names_in(folder))

    def files_under(self, folder: Path) -> Iterator[Path]:
        return iter(self._observed("files_under", folder, list(self._reader.files_under(folder))))

    def _observed(self, method: str, path: Path, answer: T) -> T:
        self.observations.add(Observation(method, str(path), sha256(ascii(answer).encode()).hexdigest()))
        return answer

    def confirms(self, observations: Iterable[Observation]) -> bool:
        """Whether they all still hold. What many entries share is asked only once."""
        return all(each in self.observations or self._ask_again(each) for each in observations)

    def _ask_again(self, old: Observation) -> bool:
        path = Path(old.path)
        with suppress(Refused):
            if old.method == "read":
                self.read(path, None if old.root is None else Path(old.root), old.limit)
            else:
                methods = (self.real_path, self.is_file, self.is_folder, self.names_in, self.files_under)
                {method.__name__: method for method in methods}[old.method](path)
        return old in self.observations


def files_read(observations: Iterable[Observation]) -> set[str]:
    return {each.path for each in observations if each.method == "read"}

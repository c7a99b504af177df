"""Bytes by key, in one SQLite file. Whatever goes wrong with it, the answer is just that nothing is stored."""

from __future__ import annotations

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

MAX_CACHE_BYTES = 128 * 1024 * 1024
_WAIT_SECONDS = 1  # for another process that is writing
# A damaged file can also garble the text of SQLite's own error, or claim a huge size.
_DAMAGE = (sqlite3.Error, ValueError, MemoryError, OverflowError)

_SET_UP = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS results (key BLOB UNIQUE, value BLOB);
"""
_DROP_OLDEST = """
    DELETE FROM results WHERE rowid IN (
        SELECT rowid FROM (SELECT rowid, sum(length(value) + 100) OVER (ORDER BY rowid DESC) AS size FROM results)
        WHERE size > ?
    )
"""


class Store:
    def __init__(self, folder: Path, limit: int = MAX_CACHE_BYTES) -> None:
        self._path = folder / "results.sqlite"
        self._limit = limit

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        found = {}
        with suppress(OSError, *_DAMAGE), self._opened() as database:
            database.execute("BEGIN")
            for key in keys:
                for (value,) in database.execute("SELECT value FROM results WHERE key = ?", (key,)):
                    # zlib's checksum finds a damaged value, and the key inside one that has moved.
                    with suppress(zlib.error, TypeError):
                        if (data := zlib.decompress(value)).startswith(key):
                            found[key] = data[len(key) :]
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        """What was stored longest ago makes room."""
        packed = [(key, zlib.compress(key + value, 1)) for key, value in values.items()]
        rows = [(key, value) for key, value in packed if len(value) < self._limit // 8]
        with suppress(OSError, *_DAMAGE), self._opened() as database:
            database.executemany("REPLACE INTO results VALUES (?, ?)", rows)
            database.execute(_DROP_OLDEST, (self._limit * 3 // 4,))

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """Never held for long, so that no worker process inherits it."""
        os.makedirs(self._path.parent, mode=0o700, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=_WAIT_SECONDS)) as database, database:
                database.executescript(_SET_UP)
                yield database
        except _DAMAGE as error:
            if getattr(error, "sqlite_errorname", "") not in ("SQLITE_BUSY", "SQLITE_READONLY"):
                self._path.unlink()  # it is damaged, and the next run starts a new one
            raise

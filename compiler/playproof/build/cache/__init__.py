"""Each entry's last result, which counts for as long as all that it read, or looked for, is as it was."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from playproof.build.cache.identity import belongs_to_project, cache_folder, code_digest
from playproof.build.cache.packing import pack, unpack
from playproof.build.cache.store import Store
from playproof.build.summary import Summary
from playproof.project.entries import Entry
from playproof.project.files import Reader
from playproof.project.recording import Recorder
from playproof_runtime.errors import Refused


class Cache:
    def __init__(self, reader: Reader, keep_tables: bool) -> None:
        self._folder = cache_folder()
        self._now = Recorder(reader)
        self._keep_tables = keep_tables

    def summaries(self, entries: list[Entry], work: Callable[[list[Entry]], list[Summary]]) -> list[Summary]:
        """One for each entry. `work` is given those that have none yet."""
        if any(belongs_to_project(self._folder, root) for root in {entry.project.root for entry in entries}):
            return work(entries)
        store, keys = Store(self._folder), {self._key(entry): entry for entry in entries}
        found = {key: summary for key, data in store.get(keys).items() if (summary := self._if_valid(data))}
        if missing := [key for key in keys if key not in found]:
            for key, summary in zip(missing, work([keys[key] for key in missing]), strict=True):
                found[key] = replace(summary, scripts=(), places={})
            store.put({key: pack(found[key]) for key in missing if found[key].observations})
        return [found[key] for key in keys]

    def _key(self, entry: Entry) -> bytes:
        place = (str(entry.path), str(entry.project.root), entry.is_whole_project)
        return sha256(code_digest() + ascii((place, _working_folder(), self._keep_tables)).encode()).digest()

    def _if_valid(self, data: bytes) -> Summary | None:
        with suppress(ValueError, TypeError, LookupError, AttributeError, Refused):
            summary = unpack(data)
            return summary if self._now.confirms(summary.observations) else None
        return None


def _working_folder() -> str | None:
    """Diagnostics name files from there. It may have been deleted."""
    with suppress(OSError):
        return os.getcwd()
    return None

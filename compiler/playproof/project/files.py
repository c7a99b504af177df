"""The one reader of files."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from playproof.project.inputs import note_inputs
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_runtime.errors import Refused

_SKIPPED_FOLDERS = ("node_modules", "__pycache__")


class Reader:
    """Reads content, and keeps it inside its root and its size limit.

    `overlay` stands in for files on disk, as an editor's unsaved buffers do.
    """

    def __init__(self, overlay: Mapping[Path, bytes] | None = None) -> None:
        self.overlay = {path.resolve(): data for path, data in (overlay or {}).items()}
        self._real_folders: dict[str, Path] = {}

    def real_path(self, path: Path) -> Path:
        """A reader serves one run, in which it follows the links to each folder only once."""
        # On Windows, the real path also has the real letter case.
        if os.name != "posix" or path.name in ("", "..") or os.path.islink(path):
            return Path(os.path.realpath(path))
        if (folder := os.path.dirname(path)) not in self._real_folders:
            self._real_folders[folder] = Path(os.path.realpath(folder))
        return self._real_folders[folder] / path.name

    def read(self, path: Path, root: Path | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
        try:
            real = self.real_path(path)
            if root is not None and not real.is_relative_to(root):
                raise Refused(
                    "outside_root",
                    f"{display_name(path)} is outside the project's root, {display_name(root)}",
                )
            note_inputs([real])
            data = self.overlay[real] if real in self.overlay else _read_regular_file(real, limit)
        except (OSError, ValueError, RuntimeError) as error:
            raise Refused("unreadable", f"cannot read {display_name(path)}: {reason_for(error)}") from None
        if len(data) > limit:
            raise Refused("too_large", f"{display_name(path)} is larger than the limit of {limit >> 20} MiB")
        return data

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path) or (bool(self.overlay) and Path(os.path.realpath(path)) in self.overlay)

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)

    def names_in(self, folder: Path) -> list[str]:
        try:
            return sorted(os.listdir(folder))
        except OSError:
            return []

    def files_under(self, folder: Path) -> Iterator[Path]:
        """Hidden files and folders, and Python's and Node's own folders, are passed over."""
        found = {path for path in self.overlay if path.is_relative_to(folder)}
        # An editor's unsaved file may be in a folder that does not exist yet.
        for parent, folders, files in os.walk(folder, onerror=_refuse_folder) if folder.exists() else ():
            folders[:] = [
                name
                for name in folders
                if not name.startswith(".")
                and name not in _SKIPPED_FOLDERS
                and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
            ]
            found.update(Path(parent, name) for name in files if not name.startswith("."))
        yield from sorted(found, key=Path.as_posix)


def display_name(path: Path) -> str:
    """Relative to the working folder where that is short, with forward slashes on any system."""
    with suppress(ValueError, OSError):
        relative = Path(os.path.relpath(path))
        if relative.parts.count("..") <= 1:
            path = relative
    return os.fsencode(path.as_posix()).decode(errors="replace")


def as_on_disk(name: str) -> str:
    """A file name from content, which is UTF-8 on disk whatever the locale says."""
    return os.fsdecode(name.encode())


def _read_regular_file(path: Path, limit: int) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not an ordinary file")
    with path.open("rb") as file:
        return file.read(min(status.st_size, limit) + 1)


def reason_for(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def _refuse_folder(error: OSError) -> None:
    raise Refused("unreadable", f"cannot read {display_name(Path(error.filename))}: {reason_for(error)}")

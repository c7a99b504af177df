"""Where the cache is, and which Playproof its results belong to."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_dir

from playproof.project.roots import SETTINGS_FILE

_PACKAGES = ("playproof", "playproof_dsl", "playproof_runtime")


def cache_folder() -> Path:
    named = os.environ.get("PLAYPROOF_CACHE_DIR") or user_cache_dir("playproof", appauthor=False)
    return Path(os.path.realpath(named))


def belongs_to_project(folder: Path, root: Path) -> bool:
    """Then a pull request could plant results in it. A home folder under version control does not count."""
    return any(
        root.is_relative_to(parent) and os.path.exists(parent / marker)
        for parent in (folder, *folder.parents)
        if str(parent) != os.path.realpath(os.path.expanduser("~"))
        for marker in (".git", SETTINGS_FILE)
    )


@cache
def code_digest() -> bytes:
    """Of Python's version, every installed library's version, and the content of all Playproof's own files."""
    digest = sha256(ascii([sys.version, _libraries()]).encode())
    for package in _PACKAGES:
        for parent, folders, names in os.walk(str(files(package))):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(names):
                with suppress(OSError), open(path := os.path.join(parent, name), "rb") as file:
                    digest.update(os.fsencode(path) + b"\0" + file.read())
    return digest.digest()


def _libraries() -> list[str]:
    """The folder that describes an installed library has its name and version in its own name."""
    found = []
    for folder in sys.path:
        with suppress(OSError):
            found += sorted(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))
    return found

"""A project: its root, and the `playproof.play` there."""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from playproof.project.documents import Documents, Language
from playproof.project.files import Reader, as_on_disk

SETTINGS_FILE = "playproof.play"


@dataclass(frozen=True, eq=False)
class Project:
    root: Path
    reader: Reader
    language: Language

    @property
    def documents(self) -> Documents:
        return Documents(self.reader, self.root, self.language)

    @cached_property
    def _excluded(self) -> tuple[str, ...]:
        patterns = self.language.excluded(self.reader, self.root)
        tidy = [as_on_disk(pattern).replace("\\", "/").removeprefix("./").strip("/") for pattern in patterns]
        # `**/` also stands for no folder at all.
        return (*tidy, *(pattern.replace("**/", "") for pattern in tidy if "**/" in pattern))

    def excludes(self, path: Path, named: Path) -> bool:
        """Patterns match paths from the root. What the user named, and the folders above it, are spared."""
        if not self._excluded or not path.is_relative_to(self.root):
            return False
        candidates = [step for step in (path, *path.parents) if not named.is_relative_to(step)]
        relative = [
            step.relative_to(self.root).as_posix() for step in candidates if step.is_relative_to(self.root)
        ]
        return any(fnmatchcase(name, pattern) for name in relative for pattern in self._excluded)


class Projects:
    """Finds each file's project: the forced root, or the nearest `playproof.play`, or what was named."""

    def __init__(self, reader: Reader, forced_root: Path | None, language: Language) -> None:
        self.reader = reader
        self._forced_root = forced_root
        self._language = language
        self._marked: dict[Path, Path | None] = {}
        self._projects: dict[Path, Project] = {}

    def of(self, folder: Path, named_folder: Path) -> Project:
        root = self._forced_root or self._marked_root(folder) or named_folder
        return self._projects.setdefault(root, Project(root, self.reader, self._language))

    def _marked_root(self, folder: Path) -> Path | None:
        if folder not in self._marked:
            marked = (step for step in (folder, *folder.parents) if self.reader.is_file(step / SETTINGS_FILE))
            self._marked[folder] = next(marked, None)
        return self._marked[folder]

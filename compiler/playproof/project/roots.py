"""A project: its root, and the `playproof.play` there."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from playproof.binding.forms.base import Reading
from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.words import Text
from playproof.outline.expansion import Outline, outline_of
from playproof.project.documents import read_document
from playproof.project.files import Reader, as_on_disk
from playproof_dsl.diagnostics import Fault

SETTINGS_FILE = "playproof.play"
EXCLUDE = ListOf(Text())


@dataclass(frozen=True)
class Project:
    root: Path
    reader: Reader = field(compare=False)

    @cached_property
    def settings(self) -> Outline | None:
        """The outline of `playproof.play`, if there is one."""
        path = self.root / SETTINGS_FILE
        if not self.reader.is_file(path):
            return None
        return outline_of(read_document(self.reader, path, self.root), path, self.reader, self.root)

    @cached_property
    def _excluded(self) -> tuple[str, ...]:
        # A fault in the list is reported when the file is checked.
        with suppress(Fault):
            if self.settings is not None and (setting := self.settings.top.settings.get("exclude")):
                patterns = EXCLUDE.read(setting.value, Reading("exclude"))
                tidy = [
                    as_on_disk(pattern).replace("\\", "/").removeprefix("./").strip("/")
                    for pattern in patterns
                ]
                # `**/` also stands for no folder at all.
                return (*tidy, *(pattern.replace("**/", "") for pattern in tidy if "**/" in pattern))
        return ()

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

    def __init__(self, reader: Reader, forced_root: Path | None) -> None:
        self._reader = reader
        self._forced_root = forced_root
        self._marked: dict[Path, Path | None] = {}
        self._projects: dict[Path, Project] = {}

    def of(self, folder: Path, named_folder: Path) -> Project:
        root = self._forced_root or self._marked_root(folder) or named_folder
        return self._projects.setdefault(root, Project(root, self._reader))

    def _marked_root(self, folder: Path) -> Path | None:
        if folder not in self._marked:
            marked = (
                step for step in (folder, *folder.parents) if self._reader.is_file(step / SETTINGS_FILE)
            )
            self._marked[folder] = next(marked, None)
        return self._marked[folder]

"""Joins `project`, which reads files, to the outline and the games, which it does not know."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from playproof.binding.forms.base import Reading
from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.words import Text
from playproof.binding.model import Model, members
from playproof.games import game_of, json_importer
from playproof.outline.expansion import Outline, outline_of
from playproof.project.documents import Documents, Language
from playproof.project.entries import Entry
from playproof.project.files import Reader, display_name
from playproof.project.named_files import NamedFiles
from playproof.project.recording import Observation, Recorder
from playproof.project.roots import SETTINGS_FILE, Project, Projects
from playproof_dsl.diagnostics import Fault
from playproof_runtime.errors import Refused
from playproof_runtime.games import GAME_OF_KIND

EXCLUDE = ListOf(Text())


def projects_in(reader: Reader, root: Path | None = None) -> Projects:
    if root is not None and not reader.is_folder(root):
        raise Refused("unreadable", f"the root {display_name(root)} is not a folder")
    return Projects(reader, root and root.resolve(), LANGUAGE)


def outline_at(path: Path, reader: Reader, root: Path | None, by_indentation: bool = False) -> Outline:
    documents = Documents(reader, root, LANGUAGE, by_indentation)
    return outline_of(documents.read(path), reader.real_path(path), documents)


def files_named_in(outline: Outline, entry: Entry, reader: Reader) -> NamedFiles:
    outlines = (each for each in (settings_of(entry.project), outline) if each is not None)
    paths = {
        document.source.name: path for each in outlines for (path, _), document in each.documents.items()
    }
    return NamedFiles(Documents(reader, entry.project.root, LANGUAGE), entry.path, paths)


def settings_of(project: Project) -> Outline | None:
    """The outline of its `playproof.play`, if it has one."""
    return _recorded_settings(project)[0]


def observed_for_settings(project: Project) -> set[Observation]:
    return _recorded_settings(project)[1]


# Kept for a while, since all entries of a project share it.
@lru_cache(maxsize=4)
def _recorded_settings(project: Project) -> tuple[Outline | None, set[Observation]]:
    reader = Recorder(project.reader)
    return _settings(reader, project.root), reader.observations


def _settings(reader: Reader, root: Path) -> Outline | None:
    path = root / SETTINGS_FILE
    return outline_at(path, reader, root) if reader.is_file(path) else None


def _excluded(reader: Reader, root: Path) -> tuple[str, ...]:
    # A fault in the list is reported when the file is checked.
    with suppress(Fault):
        if (settings := _settings(reader, root)) and (setting := settings.top.settings.get("exclude")):
            return tuple(EXCLUDE.read(setting.value, Reading("exclude")))
    return ()


@cache
def kinds_within(owner: str) -> frozenset[str]:
    """At any depth inside a top-level block of that kind; for `""`, at the top of a file."""
    if owner in GAME_OF_KIND:
        return frozenset(_kinds(game_of(owner).blocks[owner]))
    return frozenset({"": GAME_OF_KIND, "test": ["step"]}.get(owner, ()))


def _kinds(model: type[Model]) -> Iterator[str]:
    for member in members(model).values():
        if member.role in ("children", "named"):
            yield member.shape.kind
        if member.role != "value":
            yield from _kinds(member.shape)


LANGUAGE = Language(json_importer, kinds_within, _excluded)

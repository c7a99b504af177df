"""Which files a command's paths stand for. An entry is a file that no other of them uses."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from playproof.project.documents import USABLE_SUFFIXES, meant_paths, used_paths
from playproof.project.files import Reader, display_name
from playproof.project.inputs import own_inputs
from playproof.project.roots import SETTINGS_FILE, Project, Projects
from playproof.project.stored import MAX_STORED_BYTES, is_compiled
from playproof_dsl.diagnostics import Fault
from playproof_dsl.encoding import decode
from playproof_dsl.gettext import PO_SUFFIX
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_dsl.located_json import plain_value
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused
from playproof_runtime.games import GAME_OF_KIND

DESIGNER_KINDS = ("policy", "rule", "test")
TOP_LEVEL_KINDS = (*GAME_OF_KIND, *DESIGNER_KINDS)

_STANDS_ALONE = re.compile(rf"^(?:{'|'.join(TOP_LEVEL_KINDS)})\b[^:\n]*\{{", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    path: Path
    project: Project
    # Whether all of the project is being checked, so that an allowance of its root can be called unused.
    is_whole_project: bool = False


def find_files(paths: Sequence[Path], projects: Projects) -> list[Entry]:
    """The files that were named, and the `.play` files and JSON cases in the folders that were."""
    reader = projects.reader
    found: dict[Path, Entry] = {}
    for path in paths:
        if reader.is_folder(path):
            entries = list(_in_folder(path.resolve(), projects))
        else:
            if not reader.is_file(path):
                reader.read(path)  # raises, with the reason
            folder = path.parent.resolve()
            entries = [Entry(folder / path.name, projects.of(folder, folder))]
        found.update((entry.path, entry) for entry in entries if entry.path not in found)
    if not found:
        raise Refused("no_content", f"no .play file or JSON case in {', '.join(map(display_name, paths))}")
    return sorted(found.values(), key=lambda entry: entry.path.as_posix())


def find_entries(paths: Sequence[Path], projects: Projects) -> list[Entry]:
    """A sheet or a fragment has no meaning alone: naming one checks the entries of its project that use it."""
    uses = _Uses(projects.reader)
    named = {path.parent.resolve() / path.name for path in paths}
    files: dict[Path, Entry] = {}
    for entry in find_files(paths, projects):
        users = uses.entries_using(entry) if entry.path in named and uses.is_fragment(entry) else []
        if not users and entry.path.suffix.lower() in set(USABLE_SUFFIXES) - {".play", ".json"}:
            what = "a PO file" if entry.path.suffix.lower() == PO_SUFFIX else "a sheet"
            raise Refused(
                "no_content", f"{display_name(entry.path)} is {what}; name the .play file that uses it"
            )
        files.update((user.path, user) for user in users or [entry])
    return uses.without_misspelt(uses.entries_among(list(files.values())), list(files.values()))


def _in_folder(folder: Path, projects: Projects) -> Iterator[Entry]:
    outer = projects.of(folder, folder)
    for path in projects.reader.files_under(folder):
        suffix = path.suffix.lower()
        if suffix in (".play", ".json"):
            project = projects.of(path.parent, folder)
            entry = Entry(path, project, project.root.is_relative_to(folder))
            if outer.excludes(path, folder) or project.excludes(path, folder):
                continue
            if suffix == ".play" or _is_json_content(entry):
                yield entry


def _is_json_content(entry: Entry) -> bool:
    """A file that cannot be read counts, so that it is reported and never skipped."""
    with own_inputs():
        text = _text_of(entry, MAX_STORED_BYTES)
    if is_compiled(text):
        return False
    try:
        plain_value(Source("", text))
    except Fault:
        return True
    return entry.project.language.json_importer(text) is not None


def _text_of(entry: Entry, limit: int = MAX_FILE_BYTES) -> str:
    """Whatever is wrong with the file is left for its check to report."""
    try:
        return decode("", entry.project.reader.read(entry.path, entry.project.root, limit)).text
    except Fault as fault:
        return fault.diagnostic.span.source.text
    except Refused:
        return ""


class _Uses:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._direct: dict[Path, list[Path]] = {}
        self._stands_alone: dict[Path, bool] = {}
        self._entries_of: dict[Project, list[Entry]] = {}

    def is_fragment(self, entry: Entry) -> bool:
        self._scan(entry)
        return entry.path.suffix.lower() != ".json" and not self._stands_alone[entry.path]

    def _scan(self, entry: Entry) -> None:
        if entry.path not in self._direct:
            text = _text_of(entry) if entry.path.suffix.lower() == ".play" else ""
            used = used_paths(self._reader, entry.path, text)
            self._direct[entry.path] = [Path(os.path.realpath(path)) for path in used]
            self._stands_alone[entry.path] = _STANDS_ALONE.search(text) is not None

    def entries_using(self, fragment: Entry) -> list[Entry]:
        project = fragment.project
        if project not in self._entries_of:
            files = _in_folder(project.root, Projects(self._reader, project.root, project.language))
            self._entries_of[project] = self.entries_among([Entry(file.path, project) for file in files])
        return [entry for entry in self._entries_of[project] if fragment.path in self._reached([entry])]

    def entries_among(self, files: list[Entry]) -> list[Entry]:
        used = self._reached(files)
        entries = [file for file in files if file.path not in used]
        # Files that use each other in a circle are all "used"; one of them must still be checked.
        reached = self._reached(entries)
        for file in files:
            if file.path in used and file.path not in reached and file.path in (own := self._reached([file])):
                entries.append(file)
                reached |= own
        return sorted(entries, key=lambda entry: entry.path.as_posix())

    def without_misspelt(self, entries: list[Entry], files: list[Entry]) -> list[Entry]:
        """A fragment is left over where the `use` for it is misspelt. That is one mistake, not two."""
        fragments = {entry.path for entry in entries if len(entries) > 1 and self.is_fragment(entry)}
        if not fragments - {entry.project.root / SETTINGS_FILE for entry in entries}:
            return entries
        meant = {
            path
            for file in files
            for path in meant_paths(self._reader, file.path, _text_of(file))
            if path != file.path
        }
        return [entry for entry in entries if entry.path not in fragments & meant] or entries

    def _reached(self, starts: Iterable[Entry]) -> set[Path]:
        reached: set[Path] = set()
        pending = list(starts)
        while pending:
            entry = pending.pop()
            self._scan(entry)
            pending.extend(
                Entry(path, entry.project) for path in self._direct[entry.path] if path not in reached
            )
            reached.update(self._direct[entry.path])
        return reached

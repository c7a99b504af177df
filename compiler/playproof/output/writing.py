"""The one way to write a file: whole or not at all, and never over someone's work."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from pathlib import Path

from playproof.project.files import Reader, display_name, reason_for
from playproof.project.inputs import input_at, own_inputs
from playproof.project.stored import MAX_STORED_BYTES, is_stored
from playproof_dsl.gettext import PO_SUFFIX
from playproof_dsl.sheets import SHEET_SUFFIXES
from playproof_runtime.errors import Refused


def write_file(path: Path, data: bytes, *, content: str = "", is_update: bool = False) -> None:
    """Refuses what `check_destination` does. The file ends all old or all new, even if the process is killed."""
    check_destination(path, content=content, is_update=is_update)
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must not be replaced.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise _cannot_write(path, reason_for(error)) from None


def check_destination(path: Path, *, content: str = "", is_update: bool = False) -> None:
    """Call it before long work too, so that the work is not lost.

    Only a writer of `content` (a suffix, such as `.play` or `.csv`) may replace content of that kind. Only an
    update, which has read the file in order to change it, may replace what the command has read.
    """
    name = display_name(path)
    try:
        _check_place(path)
    except (OSError, ValueError) as error:
        raise _cannot_write(path, reason_for(error)) from None
    if _content_at(path) - {content}:
        what = "is source" if os.path.isfile(path) else "is a name for source"
        raise Refused("bad_option", f"{name} {what}; give the result a file of its own")
    if not is_update and (read := input_at(path)) is not None:
        what = "an input" if display_name(read) == name else f"the input {display_name(read)} by another name"
        raise Refused("bad_option", f"{name} is {what}; give the result a file of its own")


def is_read_only(path: Path) -> bool:
    """The mode counts even for a user who may write anything."""
    return os.path.isfile(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK))


def _check_place(path: Path) -> None:
    with suppress(FileNotFoundError):
        mode = os.stat(path).st_mode  # raises for a loop of links, or a file in place of a folder
        if stat.S_ISDIR(mode):
            raise ValueError("it is a folder")
        if not stat.S_ISREG(mode):
            return
    if is_read_only(path):
        raise ValueError("it is read-only")
    folder = next(folder for folder in Path(os.path.realpath(path)).parents if os.path.exists(folder))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise ValueError(f"{display_name(folder)} takes no new file")


def _content_at(path: Path) -> set[str]:
    """The suffixes by which it is content, under its own name or the one that it links to."""
    suffixes = {Path(name).suffix.lower() for name in (path, os.path.realpath(path))}
    if not os.path.isfile(path):
        return suffixes & {".play"}
    return suffixes & {
        ".play",
        *SHEET_SUFFIXES,
        PO_SUFFIX,
        *([".json"] if ".json" in suffixes and _is_json_content(path) else []),
    }


def _is_json_content(path: Path) -> bool:
    try:
        with own_inputs():
            # The keys that tell are ASCII, and this finds them in any encoding.
            text = Reader().read(path, limit=MAX_STORED_BYTES).replace(b"\0", b"").decode("latin-1")
    except Refused:
        return False
    if is_stored(text):
        return False
    # Imported here, since loading the games is slow.
    from playproof.games import json_importer

    return json_importer(text) is not None


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            temporary.chmod(stat.S_IMODE(path.stat().st_mode))
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _cannot_write(path: Path, reason: str) -> Refused:
    return Refused("unwritable", f"cannot write {display_name(path)}: {reason}")

"""Reading what is not source: compiled tables, saves, replays and plans."""

from __future__ import annotations

import re
from pathlib import Path

from playproof.project.files import Reader, display_name
from playproof_dsl.diagnostics import Fault
from playproof_dsl.encoding import decode
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, parse_json
from playproof_runtime.tables import TABLES_FORMAT

MAX_STORED_BYTES = 256 * 1024 * 1024
_STORED_FORMAT = re.compile(r'"format"\s*:\s*"playproof-(?:tables|\w+-(?:save|replay|plan))"')


def stored_text(path: Path, reader: Reader | None = None) -> str | None:
    """The text of a file that may be tables, a save, a replay or a plan; None for a folder or `.play`."""
    reader = reader or Reader()
    if reader.is_folder(path) or path.suffix.lower() in (".play", ".xlsx"):
        return None
    return text_of(reader.read(path, limit=MAX_STORED_BYTES), display_name(path))


def text_of(data: bytes, name: str) -> str:
    """Through the compiler's decoder, because PowerShell's `>` writes UTF-16."""
    try:
        return decode(name, data).text
    except Fault as fault:
        raise Refused("bad_json", f"{name}: {fault.diagnostic.message}") from None


def read_stored(path: Path) -> Json:
    """A save, a replay or a plan."""
    name = display_name(path)
    return parse_json(text_of(Reader().read(path, limit=MAX_STORED_BYTES), name), name)


def is_stored(text: str) -> bool:
    """Whether it is tables, a save, a replay or a plan, even a damaged one."""
    return _STORED_FORMAT.search(text) is not None


def is_compiled(text: str | None) -> bool:
    return text is not None and f'"{TABLES_FORMAT.name}"' in text

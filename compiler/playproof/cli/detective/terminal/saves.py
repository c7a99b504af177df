"""Saved games as files."""

from __future__ import annotations

import json
import os
from pathlib import Path

from playproof.output.writing import write_file
from playproof.project.files import display_name
from playproof.project.stored import read_stored
from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.saves import SAVE_FORMAT
from playproof_runtime.errors import Refused


def read_save(path: Path, case: Case, language: str | None = None) -> Investigation:
    return Investigation.load(case, read_stored(path), language=language)


def write_save(path: Path, game: Investigation) -> None:
    """A mistyped name must not cost the player some other file."""
    save = game.save()
    if os.path.isfile(path) and os.path.getsize(path) and not _is_save_of(path, save["id"]):
        raise Refused("unwritable", f"{display_name(path)} is not a save of this case, so it is left alone")
    write_file(path, json.dumps(save, ensure_ascii=False).encode() + b"\n", is_update=True)


def _is_save_of(path: Path, case_id: str) -> bool:
    try:
        stored = read_stored(path)
    except Refused:
        return False
    return isinstance(stored, dict) and (stored.get("format"), stored.get("id")) == (
        SAVE_FORMAT.name,
        case_id,
    )

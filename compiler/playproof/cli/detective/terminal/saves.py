"""Saved games as files."""

from __future__ import annotations

import json
import os
from pathlib import Path

from playproof.detective.page.transcripts import Replayed, has_transcript, replayed
from playproof.output.writing import write_file
from playproof.project.files import display_name
from playproof.project.stored import read_stored
from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.saves import SAVE_FORMAT
from playproof_runtime.errors import Refused


def read_save(path: Path, case: Case, language: str | None = None) -> Investigation:
    return Investigation.load(case, read_stored(path), language=language)


def read_transcript(path: Path, case: Case, language: str | None) -> Replayed:
    save = read_stored(path)
    if not has_transcript(save):
        raise Refused(
            "bad_option",
            "--save-test needs a new game, or one downloaded from a page: a save does not keep the questions",
        )
    return replayed(case, save, language)


def write_save(path: Path, game: Investigation) -> None:
    """A mistyped name must not cost the player some other file."""
    save = game.save()
    if os.path.isfile(path) and os.path.getsize(path) and (why := _reason_to_keep(path, save["id"])):
        raise Refused("unwritable", f"{display_name(path)} {why}, so it is left alone")
    write_file(path, json.dumps(save, ensure_ascii=False).encode() + b"\n", is_update=True)


def _reason_to_keep(path: Path, case_id: str) -> str | None:
    try:
        stored = read_stored(path)
    except Refused:
        stored = None
    if not SAVE_FORMAT.holds(stored) or stored.get("id") != case_id:
        return "is not a save of this case"
    return "holds a player's questions and notes" if has_transcript(stored) else None

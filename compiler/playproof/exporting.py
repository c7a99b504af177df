"""Cases as JSON, and JSON cases as `.play`. Both are written from the models, so they mean what was checked."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

from playproof.build.pipeline import analyse
from playproof.build.reading import projects_in, settings_of
from playproof.build.templates import JSON_EXTENDS
from playproof.detective.json_source import to_document
from playproof.detective.json_source.exporting import case_json
from playproof.detective.json_source.writing import write_play
from playproof.detective.models import Case
from playproof.project.entries import find_entries
from playproof.project.files import Reader
from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject


def cases_as_json(
    paths: Sequence[Path], root: Path | None, reader: Reader | None = None, is_complete: bool = False
) -> dict[str, JsonObject]:
    """By id. The content must have tables."""
    found = {}
    for entry in find_entries(paths, projects_in(reader or Reader(), root)):
        settings = settings_of(entry.project)
        # Back in its project, the case must not take on the template of that project's JSON.
        own_rules = {"extends": "none"} if settings and JSON_EXTENDS in settings.top.settings else {}
        for block in analyse(entry).blocks:
            if isinstance(block, Case):
                found[block.id] = {"id": block.id, **({} if is_complete else own_rules)}
                found[block.id] |= case_json(block, is_complete)
    return found


def cases_as_source(path: Path, root: Path | None) -> str:
    cases = [{**case, "extends": None} for case in cases_as_json([path], root).values()]
    document = to_document(Source(path.name, json.dumps(cases, ensure_ascii=False)))
    advice = f'keep it as JSON, and write `use "{path.name}"` and a case that `extends` it'
    try:
        source = write_play(document)
    except Fault as fault:
        detail = f"{path.name} does not fit in a .play file, where {fault.diagnostic.message}; {advice}"
        raise Refused("too_large", detail) from None
    if len(source.encode()) > MAX_FILE_BYTES:
        raise Refused(
            "too_large", f"as .play, {path.name} is over the limit of {MAX_FILE_BYTES >> 20} MiB; {advice}"
        )
    return source

"""Cases as JSON, and JSON cases as `.play`. Both are written from the models, so they mean what was checked."""

from __future__ import annotations

import json
from pathlib import Path

from playproof.build.reading import settings_of
from playproof.build.results import Build
from playproof.build.templates import JSON_EXTENDS
from playproof.detective.json_source import to_document
from playproof.detective.json_source.exporting import case_json
from playproof.detective.json_source.writing import write_play
from playproof.detective.models import Case
from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_FILE_BYTES
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject


def case_as_json(result: Build, id: str, is_complete: bool = False) -> JsonObject:
    """The build must have tables, and have kept its analyses."""
    analysis = result.analyses[id]
    case = analysis.block(id)
    assert isinstance(case, Case)
    settings = settings_of(analysis.entry.project)
    # Back in its project, the case must not take on the template of that project's JSON.
    declines_template = settings and JSON_EXTENDS in settings.top.settings and not is_complete
    return {"id": id, **({"extends": "none"} if declines_template else {}), **case_json(case, is_complete)}


def cases_as_source(result: Build, path: Path) -> str:
    """`result` is the build of that JSON file."""
    cases = [{**case_as_json(result, id), "extends": None} for kind, id in result.blocks if kind == Case.kind]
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

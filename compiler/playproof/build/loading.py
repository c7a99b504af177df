"""Tables from source or from a compiled file alike. Only source makes this import the compiler."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from playproof.build.results import Build
from playproof.project.files import Reader, display_name
from playproof.project.stored import is_compiled, stored_text
from playproof_runtime.json_codec import parse_json
from playproof_runtime.tables import Tables


def load_any(
    paths: Sequence[Path],
    root: Path | None = None,
    workers: int = 1,
    reader: Reader | None = None,
    keep_analyses: bool = False,
) -> Build:
    """Compiled tables come back as a result with no diagnostics."""
    compiled: list[Tables] = []
    sources: list[Path] = []
    for path in paths:
        text = stored_text(path, reader)
        if text is not None and is_compiled(text):
            compiled.append(Tables.from_json(parse_json(text, display_name(path)), display_name(path)))
        else:
            sources.append(path)
    result = Build((), (), Tables(()))
    if sources:
        from playproof.build.building import build

        result = build(sources, root=root, reader=reader, workers=workers, keep_analyses=keep_analyses)
    if result.tables is None or not compiled:
        return result
    tables = Tables(table for each in (*compiled, result.tables) for table in each)
    return replace(result, blocks=tuple((table.kind, table.id) for table in tables), tables=tables)

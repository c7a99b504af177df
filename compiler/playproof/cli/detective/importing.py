"""Turns a JSON case into `.play` source."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from playproof.build.building import build
from playproof.build.reading import LANGUAGE
from playproof.build.results import CheckResult
from playproof.exporting import cases_as_source
from playproof.output.writing import write_file
from playproof.project.documents import Documents
from playproof.project.files import Reader, display_name
from playproof.project.inputs import own_inputs
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.limits import MAX_JSON_BYTES
from playproof_runtime.errors import Refused


@dataclass(frozen=True)
class Imported:
    """`source` is None if the JSON has no meaning. `json_warnings` are those that the source will not repeat."""

    source: str | None
    checked: CheckResult
    json_warnings: tuple[Diagnostic, ...]


def import_case(path: Path, root: Path | None = None) -> Imported:
    if path.suffix.lower() != ".json" or os.path.isdir(path):
        raise Refused("bad_option", f"`import` takes one .json file, and {display_name(path)} is not one")
    checked = build([path], root=root, keep_analyses=True)
    if checked.tables is None:
        return Imported(None, checked, ())
    document = Documents(Reader(), None, LANGUAGE).read(path)
    codes = {diagnostic.code for diagnostic in document.diagnostics}
    warnings = tuple(warning for warning in checked.warnings if warning.code in codes)
    return Imported(cases_as_source(checked, path), checked, warnings)


def write_source(path: Path, source: str, force: bool, suffix: str = ".play") -> str:
    """Source is edited by hand, so a file that differs is not replaced unasked. Says what was done."""
    name, data = display_name(path), source.encode()
    if path.suffix.lower() in {".json", ".play"} - {suffix}:
        what = ".play source" if suffix == ".play" else "JSON"
        raise Refused("bad_option", f"the result is {what}, and cannot go in {name}")
    with own_inputs():
        if (
            not force
            and os.path.isfile(path)
            and Reader().read(path, limit=MAX_JSON_BYTES) not in (data, b"")
        ):
            raise Refused("unwritable", f"{name} is already there; --force replaces it")
    write_file(path, data, content=suffix)
    return f"Wrote {name}."

"""The public API: the names in `__all__`, which `playproof` exports."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from playproof.build.loading import load_any
from playproof.build.results import CheckResult, ContentError
from playproof.castle.solving import solve
from playproof.detective.proving import prove
from playproof.output.writing import write_file
from playproof.project.inputs import own_inputs
from playproof.verifying import verify
from playproof_dsl.diagnostics import Diagnostic
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.tables import Tables

__all__ = [
    "CheckResult",
    "ContentError",
    "Diagnostic",
    "Refused",
    "Tables",
    "check",
    "compile",
    "load",
    "prove",
    "schema",
    "solve",
    "verify",
]

PathName = str | PathLike[str]


def check(*paths: PathName, root: PathName | None = None) -> CheckResult:
    """Check files and folders. Raises `Refused` only for a path that is unreadable or holds no content."""
    from playproof.build.building import build

    built = build([Path(path) for path in paths], root=None if root is None else Path(root))
    return CheckResult(built.diagnostics, built.blocks, built.tables)


@own_inputs()
def compile(*paths: PathName, output: PathName | None = None, root: PathName | None = None) -> Tables:
    """The tables, also written to `output` if given. With errors, raises `ContentError` and writes nothing."""
    tables = _tables_of(check(*paths, root=root))
    if output is not None:
        write_file(Path(output), tables.to_bytes())
    return tables


def load(*paths: PathName, root: PathName | None = None) -> Tables:
    """Tables from source or compiled files alike."""
    return _tables_of(load_any([Path(path) for path in paths], None if root is None else Path(root)))


def schema(name: str = "tables") -> JsonObject:
    """A published JSON Schema."""
    from playproof.schemas import schemas

    known = schemas()
    if name not in known:
        raise Refused("bad_option", f"there is no schema called `{name}`; there are {', '.join(known)}")
    return known[name]()


def _tables_of(result: CheckResult) -> Tables:
    if not result.ok or result.tables is None:
        raise ContentError(result)
    return result.tables

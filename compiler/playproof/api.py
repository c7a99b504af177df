"""The functions behind `check`, `compile`, `schema` and `verify`."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from playproof.build.loading import load_any
from playproof.build.results import CheckResult, ContentError
from playproof.project.files import write_atomically
from playproof_runtime.errors import Refused
from playproof_runtime.games import game_of
from playproof_runtime.json_codec import Json, JsonObject
from playproof_runtime.tables import Tables

PathName = str | PathLike[str]


def check(*paths: PathName, root: PathName | None = None) -> CheckResult:
    """Check files and folders. Raises `Refused` only for a path that is unreadable or holds no content."""
    from playproof.build.building import build

    built = build([Path(path) for path in paths], root=None if root is None else Path(root))
    return CheckResult(built.diagnostics, built.blocks, built.tables)


def compile(*paths: PathName, output: PathName | None = None, root: PathName | None = None) -> Tables:
    """The tables, also written to `output` if given. With errors, raises `ContentError` and writes nothing."""
    tables = _tables_of(check(*paths, root=root))
    if output is not None:
        write_atomically(Path(output), tables.to_bytes())
    return tables


def load(*paths: PathName, root: PathName | None = None) -> Tables:
    """Tables from source or compiled files alike."""
    return _tables_of(load_any([Path(path) for path in paths], None if root is None else Path(root)))


def verify(tables: Tables, document: Json, id: str | None = None) -> str:
    """Replay a save, a replay or a plan. Returns what was confirmed, or raises `Refused` with the first fault."""
    if not isinstance(document, dict):
        raise Refused("malformed", "a save, a replay or a plan is a JSON object")
    if document.get("ok") is True:
        # The protocol's whole reply, as a host may have stored it.
        document = next((value for value in document.values() if isinstance(value, dict)), document)
    named = document.get("id")
    table = tables.pick(id or (named if isinstance(named, str) else None))
    return game_of(table.kind).verify(tables, table, document)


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

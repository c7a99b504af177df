"""The public API: the names in `__all__`, which `playproof` exports."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from playproof.build.loading import load_any
from playproof.build.results import Build, CheckResult, ContentError
from playproof.castle.plans.solving import solve
from playproof.detective.proof.proving import prove
from playproof.output.writing import write_file
from playproof.project.files import Reader
from playproof.project.given_text import as_file
from playproof.project.inputs import own_inputs
from playproof.verifying import verify
from playproof_dsl.diagnostics import Diagnostic
from playproof_runtime.detective import Case
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze import Match
from playproof_runtime.tables import Tables

__all__ = [
    "CheckResult",
    "ContentError",
    "Diagnostic",
    "Refused",
    "Tables",
    "check",
    "compile",
    "export",
    "load",
    "parallel_env",
    "prove",
    "schema",
    "solve",
    "verify",
]

PathName = str | PathLike[str]
# A file, a folder, or a case as `json.load` gives it.
Content = PathName | Mapping[str, Any]


def check(*paths: Content, text: str | None = None, root: PathName | None = None) -> CheckResult:
    """Check files, folders, a case as a dict, or `text` that is `.play` or JSON.

    Raises `Refused` only for a path that is unreadable or holds no content.
    """
    return _public(_built(paths, text, root))


@own_inputs()
def compile(
    *paths: Content, text: str | None = None, output: PathName | None = None, root: PathName | None = None
) -> Tables:
    """The tables, also written to `output` if given. With errors, raises `ContentError` and writes nothing."""
    tables = _tables_of(check(*paths, text=text, root=root))
    if output is not None:
        write_file(Path(output), tables.to_bytes())
    return tables


def load(*paths: Content, text: str | None = None, root: PathName | None = None) -> Tables:
    """Tables from source or compiled files alike."""
    files, folder, reader = _located(paths, text, root)
    return _tables_of(load_any(files, folder, reader=reader))


def export(
    *paths: Content,
    text: str | None = None,
    id: str | None = None,
    complete: bool = False,
    root: PathName | None = None,
) -> JsonObject:
    """One case as JSON, even an unfair one. If `complete`, it has every key of the schema `case-strict`."""
    from playproof.exporting import case_as_json

    result = _built(paths, text, root, keep_analyses=True)
    if result.tables is None:
        raise ContentError(_public(result))
    return case_as_json(result, result.tables.get(Case, id).id, complete)


def parallel_env(match: Match, ticks: int = 3) -> Any:
    """A match as a PettingZoo parallel environment, in which an action lasts that many ticks."""
    try:
        from playproof.maze.learning.environment import MatchEnvironment
    except ImportError as error:
        raise Refused(
            "bad_option", f"{error}: run `pip install '.[pettingzoo]'` in Playproof's folder"
        ) from None
    return MatchEnvironment(match, ticks)


def schema(name: str = "tables") -> JsonObject:
    """A published JSON Schema."""
    from playproof.schemas import schemas

    known = schemas()
    if name not in known:
        raise Refused("bad_option", f"there is no schema called `{name}`; there are {', '.join(known)}")
    return known[name]()


def _built(
    contents: Sequence[Content], text: str | None, root: PathName | None, keep_analyses: bool = False
) -> Build:
    from playproof.build.building import build

    files, folder, reader = _located(contents, text, root)
    return build(files, root=folder, reader=reader, keep_analyses=keep_analyses)


def _public(result: Build) -> CheckResult:
    return CheckResult(result.diagnostics, result.blocks, result.tables)


def _located(
    contents: Sequence[Content], text: str | None, root: PathName | None
) -> tuple[list[Path], Path | None, Reader]:
    """Text and dicts become files that only the reader has: `text.json`, `text2.json` and so on."""
    folder, paths, given = None if root is None else Path(root), [], dict[Path, bytes]()
    texts = [] if text is None else [text]
    for content in contents:
        if isinstance(content, Mapping):
            texts.append(_as_json(content))
        elif (
            isinstance(content, str) and re.search(r"\n|\A\s*[{\[]", content) and not os.path.exists(content)
        ):
            raise Refused("unreadable", "this is content, not a path; pass it as `text=`")
        else:
            paths.append(Path(content))
    for number, each in enumerate(texts, 1):
        name = "text" if number == 1 else f"text{number}"
        path, reader = as_file(each.encode(errors="surrogatepass"), name, folder)
        paths.append(path)
        given |= reader.overlay
    return paths, folder, Reader(given)


def _as_json(case: Mapping[str, Any]) -> str:
    try:
        return json.dumps(dict(case), ensure_ascii=False, indent=2)
    except (TypeError, ValueError, RecursionError) as error:
        raise Refused("malformed", f"this case is not JSON data: {error}") from None


def _tables_of(result: CheckResult) -> Tables:
    if not result.ok or result.tables is None:
        raise ContentError(result)
    return result.tables

"""The ids of a build as TypeScript types, for the npm package `playproof-runtime`."""

from __future__ import annotations

import json
from collections.abc import Iterable

from playproof_runtime.detective.play.tables import Case
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.tables import Tables

_HEADER = "// Written by `playproof compile --types`. Do not edit it."


def id_types(tables: Tables) -> str:
    """Only types, with no import, so that the file adds nothing to a bundle and fits any module system."""
    games = [table.id for table in tables if table.kind in PLAYED_KINDS]
    lines = [
        _HEADER,
        "",
        "/** Every game of the build. */",
        f"export type GameId = {_union(games)};",
        "",
        "/** The ids of each case. Use it as `loadTables<Cases>(json)`. */",
        "export interface Cases {",
    ]
    for case in tables.all(Case):
        members = [f"    {kind}: {_union(ids)};" for kind, ids in _ids(case).items()]
        lines += [f"  {_literal(case.id)}: {{", *members, "  };"]
    return "\n".join([*lines, "}", ""])


def _ids(case: Case) -> dict[str, Iterable[str]]:
    return {
        "suspect": (row.id for row in case.suspects),
        "topic": (topic.id for row in case.suspects for topic in row.topics),
        "bonus": (row.id for row in case.bonuses),
        "location": (row.id for row in case.locations),
        "evidence": (row.id for row in case.evidence),
        "language": case.languages,
    }


def _union(ids: Iterable[str]) -> str:
    return " | ".join(map(_literal, sorted(set(ids)))) or "never"


def _literal(id: str) -> str:
    return json.dumps(id, ensure_ascii=False)

"""Compares two versions of some content, block by block."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from playproof.build.results import Build
from playproof.contract.figures import Effort, Figure, Impact, Version
from playproof.diffing.edits import Edit, edits_between
from playproof.games import game_of
from playproof_dsl.diagnostics import Diagnostic
from playproof_runtime.games import GAME_OF_KIND, PLAYED_KINDS
from playproof_runtime.tables import Table, Tables

Status = Literal["added", "removed", "changed", "not_compared"]


@dataclass(frozen=True)
class BlockChange:
    """`not_compared` is for a block that has no table on one side, because of the errors there."""

    kind: str
    id: str
    status: Status
    note: str = ""
    edits: tuple[Edit, ...] = ()
    figures: tuple[Figure, ...] = ()
    impacts: tuple[Impact, ...] = ()


@dataclass(frozen=True)
class Comparison:
    changes: tuple[BlockChange, ...]
    unchanged: int
    new_findings: tuple[Diagnostic, ...]
    fixed_findings: tuple[Diagnostic, ...]
    # All those of the new version, whether or not the edit brought them.
    errors: int

    @property
    def worst(self) -> str:
        """Over all that players have stored. It is `unknown` where errors kept a block from being compared."""
        statuses = {impact.status for change in self.changes for impact in change.impacts}
        if "broken" not in statuses and any(change.status == "not_compared" for change in self.changes):
            return "unknown"
        return next((status for status in ("broken", "at_risk") if status in statuses), "kept")


class _Side:
    def __init__(self, result: Build) -> None:
        self.blocks = result.blocks
        self.may_hide_blocks = result.tables is None
        self.by_key = {(table.kind, table.id): table for table in result.tables or result.lowered}
        self._tables = Tables({table.id: table for table in self.by_key.values()}.values())

    def ids(self, kind: str) -> list[str]:
        return sorted(id for own_kind, id in self.blocks if own_kind == kind)

    def version(self, kind: str, id: str | None) -> Version | None:
        table = self.by_key.get((kind, id or ""))
        return None if table is None else Version(self._tables, table)

    def dependencies(self, table: Table) -> list[Table]:
        """A table names each one that it is played in by a field of that kind's name, as a castle its economy."""
        kinds = [kind for kind in game_of(table.kind).kinds if kind != table.kind and hasattr(table, kind)]
        return [self.by_key[kind, getattr(table, kind)] for kind in kinds]


def compare(old: Build, new: Build, effort: Effort, with_findings: bool = True) -> Comparison:
    """Compiled tables hold no findings, so beside them `with_findings` is false and only errors are listed."""
    before, after = _Side(old), _Side(new)
    found = [
        _change(kind, ids, before, after, effort)
        for kind in GAME_OF_KIND
        for ids in _paired(before.ids(kind), after.ids(kind))
    ]
    return Comparison(
        tuple(change for change in found if change is not None),
        found.count(None),
        _only_in(new.diagnostics, old.diagnostics) if with_findings else new.errors,
        _only_in(old.diagnostics, new.diagnostics) if with_findings and new.tables is not None else (),
        len(new.errors),
    )


def _paired(old: list[str], new: list[str]) -> Iterator[tuple[str | None, str | None]]:
    """Where each side has one block of a kind, those two are compared whatever their ids."""
    if len(old) == len(new) == 1:
        yield old[0], new[0]
        return
    for id in sorted({*old, *new}):
        yield id if id in old else None, id if id in new else None


def _change(
    kind: str, ids: tuple[str | None, str | None], before: _Side, after: _Side, effort: Effort
) -> BlockChange | None:
    old, new, id = before.version(kind, ids[0]), after.version(kind, ids[1]), str(ids[1] or ids[0])
    is_played = kind in PLAYED_KINDS
    if ids[1] is None and after.may_hide_blocks:
        return BlockChange(kind, id, "not_compared", "the new version has errors, which may hide it")
    if ids[1] is None:
        lost = Impact("saves", "broken", f"there is no {kind} `{id}` to load them")
        return BlockChange(kind, id, "removed", impacts=(lost,) if is_played else ())
    if new is None:
        return BlockChange(kind, id, "not_compared", "the new version has errors")
    dependencies = after.dependencies(new.table)
    old_dependencies = before.dependencies(old.table) if old else ()
    game = game_of(kind).figures()
    edits = edits_between(old.table, new.table, game.spelling) if old else ()
    if old and not edits and old.table == new.table and old_dependencies == dependencies:
        return None
    figures = tuple(game.figures(old, new, effort)) if is_played else ()
    if old is None:
        hidden = "the old version has errors, which may hide it" if before.may_hide_blocks else ""
        note = "the old version has errors" if ids[0] else hidden
        return BlockChange(kind, id, "not_compared" if note else "added", note, figures=figures)
    if ids[0] != id:
        lost = Impact("saves", "broken", f"they name `{ids[0]}`, which is no longer there")
        return BlockChange(
            kind, id, "changed", f"was `{ids[0]}`", edits, figures, (lost,) if is_played else ()
        )
    edited = [f"{each.kind} `{each.id}`" for each in dependencies if each not in old_dependencies]
    note = f"through {', '.join(edited)}" if edited else ""
    impacts = tuple(game.impacts(old, new, effort)) if is_played else ()
    return BlockChange(kind, id, "changed", note, edits, figures, impacts)


def _only_in(these: Sequence[Diagnostic], those: Sequence[Diagnostic]) -> tuple[Diagnostic, ...]:
    """By what they say, since any edit moves the lines."""
    left = Counter((each.code, each.severity, each.message) for each in those)
    found = []
    for each in these:
        left[key := (each.code, each.severity, each.message)] -= 1
        if left[key] < 0:
            found.append(each)
    return tuple(found)

"""The table that the checks judge. It exists even if some fields have errors, so that one typo hides nothing."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace

from playproof.binding.binder import Binder
from playproof.binding.model import Model, ModelT, members
from playproof.maze import models
from playproof.maze.lowering import lower
from playproof.outline.nodes import Node
from playproof_runtime.maze.play.faults import ability_fault
from playproof_runtime.maze.play.tables import ROLES, Match
from playproof_runtime.maze.play.variants import with_value


@dataclass(frozen=True)
class Draft:
    match: Match
    gaps: tuple[str, ...]  # the paths that have errors, where a default is used
    bad_abilities: dict[str, tuple[str, str]]  # left out of the table; by path, the wrong key and the reason

    def knows(self, paths: Iterable[str]) -> bool:
        """Whether no gap is at, above or below any of these paths."""
        return not any(
            f"{path}.".startswith(f"{gap}.") or gap.startswith(f"{path}.")
            for path in paths
            for gap in self.gaps
        )


def draft_of(source: models.Match) -> Draft:
    head = source.span()
    empty = Node(source.kind, head, source.id, head, head)
    defaults = Binder(empty).bind_block(models.Match, empty)
    assert defaults is not None
    gaps: list[str] = []
    match, faults = lower(_completed(source, defaults, "", gaps)), {}
    for role in ROLES:
        player, kept = getattr(match, role), []
        for row in player.abilities:
            if not (fault := ability_fault(match, role, row)):
                kept.append(row)
            elif Draft(match, tuple(gaps), {}).knows([path := f"{role}.{row.id}"]):
                faults[path] = fault
        match = with_value(match, role, replace(player, abilities=tuple(kept)))
    return Draft(match, (*gaps, *faults), faults)


def _is_whole(model: Model) -> bool:
    return all(model.is_readable(member.name) for member in members(type(model)).values())


def _completed(model: ModelT, defaults: Model, prefix: str, gaps: list[str]) -> ModelT:
    twin = copy(model)
    for key, member in members(type(model)).items():
        name, default = member.name, getattr(defaults, member.name)
        if not model.is_readable(name):
            gaps.append(f"{prefix}{key}".removesuffix(".enabled"))
            written = (child for child in model.origin.node.children if child.kind == key and child.id)
            gaps += [f"{prefix}{child.id}" for child in written]
            vars(twin)[name] = default
        elif member.role == "children":
            parts = {part: _is_whole(part) for part in getattr(model, name)}
            gaps += [f"{prefix}{part.id}" for part, is_whole in parts.items() if not is_whole]
            vars(twin)[name] = tuple(part for part, is_whole in parts.items() if is_whole)
        elif member.form is None and (part := getattr(model, name)) is not None:
            if default is not None:
                vars(twin)[name] = _completed(part, default, f"{prefix}{key}.", gaps)
            elif not _is_whole(part):
                gaps.append(f"{prefix}{key}")
                vars(twin)[name] = None
    return twin

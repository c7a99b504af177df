"""The table that the checks judge. It exists even where some fields are at fault, so that one typo hides nothing."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

from playproof.binding.binder import Binder
from playproof.binding.model import Model, ModelT, members
from playproof.maze import models
from playproof.maze.lowering import lower
from playproof.outline.nodes import Node
from playproof_runtime.maze.play.tables import Match


@dataclass(frozen=True)
class Draft:
    match: Match
    gaps: tuple[str, ...]  # the paths at fault, where a default stands in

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
    return Draft(lower(_completed(source, defaults, "", gaps)), tuple(gaps))


def _completed(model: ModelT, defaults: Model, prefix: str, gaps: list[str]) -> ModelT:
    twin = copy(model)
    for key, member in members(type(model)).items():
        name, default = member.name, getattr(defaults, member.name)
        if not model.is_readable(name):
            gaps.append(f"{prefix}{key}".removesuffix(".enabled"))
            vars(twin)[name] = default
        elif member.form is None and (part := getattr(model, name)) is not None:
            if default is not None:
                vars(twin)[name] = _completed(part, default, f"{prefix}{key}.", gaps)
            elif not all(part.is_readable(inner.name) for inner in members(member.shape).values()):
                gaps.append(f"{prefix}{key}")
                vars(twin)[name] = None
    return twin

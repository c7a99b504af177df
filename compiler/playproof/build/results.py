"""What checking content gives back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from playproof_dsl.diagnostics import Diagnostic, counted
from playproof_dsl.source import Span
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Table, Tables

if TYPE_CHECKING:
    from playproof.build.pipeline import Analysis
    from playproof.scripts.script import Script


@dataclass(frozen=True)
class CheckResult:
    """`blocks` are the kinds and ids that were checked.

    `tables` are there if the content has a meaning, even an unfair one, so that it can be analysed.
    Only `ok` says whether they are fit to ship.
    """

    diagnostics: tuple[Diagnostic, ...]
    blocks: tuple[tuple[str, str], ...]
    tables: Tables | None

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        return tuple(diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error")

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return tuple(diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "warning")

    @property
    def ok(self) -> bool:
        return not self.errors


@dataclass(frozen=True)
class Build(CheckResult):
    """What the commands need beyond the public result."""

    scripts: tuple[Script, ...] = field(default=(), compare=False)
    # The tables of the blocks that no integrity error touches, even where `tables` is None.
    lowered: tuple[Table, ...] = field(default=(), compare=False)
    # For each block, the places of its own keys.
    places: Mapping[str, Mapping[str, Span]] = field(default_factory=dict, compare=False)
    # For each block, the analysis of an entry that has it. Empty unless `keep_analyses` was asked for.
    analyses: Mapping[str, Analysis] = field(default_factory=dict, compare=False)


class ContentError(Refused):
    """Tables were asked for, and the content has errors."""

    def __init__(self, result: CheckResult) -> None:
        first = result.errors[0]
        summary = f"the content has {counted(len(result.errors), 'error')}"
        super().__init__("content_errors", f"{summary}, the first at {first.span}: {first.message}")
        self.args = (result,)
        self.result = result

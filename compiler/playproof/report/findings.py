"""Which of the page's findings belong to a block, and what they do to its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from playproof.binding.model import Model
from playproof.build.pipeline import Analysis
from playproof.contract.report import Part
from playproof_dsl.diagnostics import Diagnostic, counted


class Findings:
    """Numbers are those on the page, where errors come first."""

    def __init__(self, shown: Sequence[Diagnostic]) -> None:
        self._numbered = {_key(finding): (number, finding) for number, finding in enumerate(shown, 1)}

    def judge(self, part: Part, analysis: Analysis | None, id: str) -> tuple[Part, dict[int, Diagnostic]]:
        """The part with a verdict that does not hide its findings, and those findings by number."""
        if analysis is None:
            return part, {}
        block = analysis.block(id)
        needs = analysis.binder.top.symbols[block.kind][block.id].needs
        own = self._by_number(_about(analysis, {block, *(scope.model for scope in needs if scope.model)}))
        # An error in an economy may be the fault of another castle.
        if errors := _errors(self._by_number(_about(analysis, {block}))):
            return _failing(part, f"It has {counted(len(errors), 'error')}."), own
        # Only the whole build knows whether an allowance is unused.
        unused = [allowance.unused() for allowance in analysis.finding_filter.allowances]
        if elsewhere := _errors(self._by_number([*analysis.diagnostics, *unused])):
            opening = f"Its source has {counted(len(elsewhere), 'error')} elsewhere."
            return _failing(part, opening), elsewhere | own
        if own and part.tone in ("plain", "good"):
            verdict = f"{part.verdict} It has {counted(len(own), 'warning')}."
            return replace(part, verdict=verdict, tone="doubtful", word=""), own
        return part, own

    def _by_number(self, findings: Sequence[Diagnostic]) -> dict[int, Diagnostic]:
        return dict(sorted(self._numbered[key] for key in {*map(_key, findings)} if key in self._numbered))


def _key(finding: Diagnostic) -> object:
    """A build gives a finding once, even if several entries have it."""
    return finding.span, finding.code, finding.message


def _errors(findings: dict[int, Diagnostic]) -> dict[int, Diagnostic]:
    return {number: finding for number, finding in findings.items() if finding.severity == "error"}


def _failing(part: Part, opening: str) -> Part:
    if part.tone == "bad":
        return part
    return replace(part, verdict=f"{opening} {part.verdict}", tone="bad", word="")


def _about(analysis: Analysis, blocks: set[Model]) -> list[Diagnostic]:
    return [finding for finding, about in analysis.found if _is_in(finding, about, blocks)]


def _is_in(finding: Diagnostic, about: Model | None, blocks: set[Model]) -> bool:
    if about is not None:
        return not blocks.isdisjoint(about.outwards())
    return any(block.origin.node.span.covers(finding.span) for block in blocks)

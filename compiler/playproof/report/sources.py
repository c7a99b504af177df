"""A block as it was written. A build keeps too little for the report, so its entry is analysed again."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from playproof.binding.model import Block, Model
from playproof.build.pipeline import Analysis, analyse
from playproof.contract.report import Options
from playproof.games import game_of
from playproof.project.entries import Entry
from playproof_dsl.diagnostics import Diagnostic

FindingKey = tuple[str, str, str]


def key_of(finding: Diagnostic) -> FindingKey:
    return str(finding.span), finding.code, finding.message


def with_source(options: Options, kind: str, id: str, entry: Entry | None) -> Options:
    default = game_of(kind).policy
    if entry is None:
        return replace(options, thresholds=default.thresholds)
    analysis = _analysis(entry)
    return replace(options, block=_block(analysis, id), thresholds=analysis.policy.for_game(default))


def findings_about(entry: Entry, id: str) -> list[FindingKey]:
    """Those in the block and in the blocks that it needs. If none is an error, also the entry's errors."""
    analysis = _analysis(entry)
    own: list[Diagnostic] = []
    if block := _block(analysis, id):
        needs = analysis.binder.top.symbols[block.kind][block.id].needs
        blocks = {block, *(scope.model for scope in needs if scope.model)}
        own = [finding for finding, about in analysis.found if _is_in(finding, about, blocks)]
    if not any(finding.severity == "error" for finding in own):
        own += [finding for finding in analysis.diagnostics if finding.severity == "error"]
    return [*map(key_of, own)]


def _is_in(finding: Diagnostic, about: Model | None, blocks: set[Model]) -> bool:
    if about is not None:
        return not blocks.isdisjoint(about.outwards())
    return any(block.origin.node.span.covers(finding.span) for block in blocks)


def _block(analysis: Analysis, id: str) -> Block | None:
    return next((block for block in analysis.blocks if block.id == id), None)


# The blocks of one entry follow each other.
_analysis = lru_cache(maxsize=1)(analyse)

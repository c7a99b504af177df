"""What is kept of one entry's analysis: little, since it crosses between processes and goes into the cache."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from playproof.build.pipeline import Analysis, analyse
from playproof.checking.allowances import Allowance
from playproof.games import game_of
from playproof.project.documents import CODE_OF_REFUSAL
from playproof.project.entries import Entry
from playproof.project.files import display_name
from playproof.project.recording import Observation
from playproof.project.roots import SETTINGS_FILE
from playproof.scripts.script import Script
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Source, Span
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import digest, encode
from playproof_runtime.tables import Table


@dataclass(frozen=True)
class Declared:
    """`table_hash` is set for a block from a used file, which another entry may make something else of."""

    kind: str
    id: str
    span: Span
    table_hash: str | None


@dataclass(frozen=True)
class Summary:
    diagnostics: tuple[Diagnostic, ...]
    declared: tuple[Declared, ...] = ()
    is_sound: bool = False
    is_empty: bool = False
    # The allowances that this entry has no use for, each with its warning, and those that it may need.
    unused: tuple[tuple[Allowance, Diagnostic], ...] = ()
    kept: tuple[Allowance, ...] = ()
    # All that it rests on. Empty if the entry could not be read.
    observations: tuple[Observation, ...] = ()
    tables: tuple[Table, ...] = ()
    scripts: tuple[Script, ...] = ()
    places: Mapping[str, Mapping[str, Span]] = field(default_factory=dict)
    # Only on request: it is large, and can go neither to another process nor into the cache.
    analysis: Analysis | None = None


def summarise(entry: Entry, keep_tables: bool, keep_analysis: bool = False) -> Summary:
    try:
        analysis = analyse(entry)
    except Refused as refusal:
        if refusal.code not in CODE_OF_REFUSAL:
            raise
        return unread_summary(entry, refusal)
    return replace(_summary_of(analysis, keep_tables), analysis=analysis if keep_analysis else None)


def unread_summary(entry: Entry, refusal: Refused) -> Summary:
    span = Span(Source(display_name(entry.path), ""), 0, 0)
    return Summary((Diagnostic(CODE_OF_REFUSAL.get(refusal.code, "unreadable-file"), refusal.detail, span),))


def _summary_of(analysis: Analysis, keep_tables: bool) -> Summary:
    entry, finding_filter = analysis.entry, analysis.finding_filter
    sources = {document.source for document in analysis.outline.documents.values()}
    # An allowance is only called unused if every check that it might serve has run.
    kept = dict.fromkeys(
        allowance
        for allowance in finding_filter.allowances
        if allowance in finding_filter.used
        or not analysis.is_sound
        or not (entry.is_whole_project or allowance.span.source in sources)
    )
    warnings = [
        (a, finding_filter.apply(a.unused(), None)) for a in finding_filter.allowances if a not in kept
    ]
    has_content = analysis.diagnostics or analysis.outline.top.children
    return Summary(
        tuple(analysis.diagnostics),
        _declared(analysis, display_name(entry.path)),
        analysis.is_sound,
        # An empty `playproof.play` still marks a root.
        is_empty=not has_content and entry.path.name != SETTINGS_FILE,
        unused=tuple((allowance, warning) for allowance, warning in warnings if warning is not None),
        kept=tuple(kept),
        observations=tuple(analysis.observations),
        tables=tuple(game_of(table.kind).finish(table) for table in analysis.tables if keep_tables),
        scripts=tuple(analysis.scripts) if keep_tables else (),
        places={block.id: block.origin.spans for block in analysis.blocks if keep_tables},
    )


def _declared(analysis: Analysis, own_file: str) -> tuple[Declared, ...]:
    used = {block.id for block in analysis.blocks if block.span().source.name != own_file}
    hashes = {table.id: digest(encode(table)) for table in analysis.tables if table.id in used}
    return tuple(
        Declared(block.kind, block.id, block.span(), hashes.get(block.id)) for block in analysis.blocks
    )

"""Many entries as one output: spreads them over the cores, and finds what only shows between them."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from playproof.binding.key_errors import duplicate_id
from playproof.build.pipeline import analyse
from playproof.build.reading import projects_in
from playproof.build.results import Build
from playproof.checking.allowances import Allowance
from playproof.project.documents import CODE_OF_REFUSAL
from playproof.project.entries import Entry, find_entries
from playproof.project.files import Reader, display_name
from playproof.project.roots import SETTINGS_FILE
from playproof.scripts.script import Script
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Source, Span
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Table, Tables

# Below this many entries for each process, starting processes costs more than it saves.
_ENTRIES_PER_BATCH = 16


@dataclass(frozen=True)
class _Summary:
    """What is kept of an entry's analysis: little, since it crosses between processes."""

    diagnostics: list[Diagnostic]
    declared: list[tuple[str, str, Span]]
    tables: list[Table]
    is_sound: bool
    unused: list[tuple[Allowance, Diagnostic]]
    spared: set[Allowance]
    scripts: list[Script] = field(default_factory=list)
    is_empty: bool = False
    unfair: list[str] = field(default_factory=list)
    places: dict[str, dict[str, Span]] = field(default_factory=dict)


def build(
    paths: Sequence[Path],
    *,
    root: Path | None = None,
    reader: Reader | None = None,
    workers: int = 1,
    keep_tables: bool = True,
    edits: Mapping[str, str] | None = None,
) -> Build:
    """Raises `Refused` for a path that cannot be read, or holds no content."""
    entries = find_entries(paths, projects_in(reader or Reader(), root))
    summaries = list(_summaries(entries, workers, keep_tables, edits))
    if all(summary.is_empty for summary in summaries):
        raise Refused("no_content", f"there is no content in {', '.join(map(display_name, paths))}")
    clashes = list(_clashes(summaries))
    spared = {allowance for summary in summaries for allowance in summary.spared}
    unused = [
        warning for summary in summaries for allowance, warning in summary.unused if allowance not in spared
    ]
    diagnostics = [
        *(diagnostic for summary in summaries for diagnostic in summary.diagnostics),
        *clashes,
        *unused,
    ]
    is_sound = not clashes and all(summary.is_sound for summary in summaries)
    tables = {table.id: table for summary in summaries for table in summary.tables}
    return Build(
        _distinct(diagnostics),
        tuple(dict.fromkeys((kind, id) for summary in summaries for kind, id, _ in summary.declared)),
        Tables(tables.values()) if is_sound and keep_tables else None,
        tuple({script.span: script for summary in summaries for script in summary.scripts}.values()),
        () if clashes else tuple(tables.values()),
        frozenset(id for summary in summaries for id in summary.unfair),
        frozenset(
            id for summary in summaries if _has_error(summary, spared) for _, id, _ in summary.declared
        ),
        {id: places for summary in summaries for id, places in summary.places.items()},
    )


def _summaries(
    entries: list[Entry], workers: int, keep_tables: bool, edits: Mapping[str, str] | None
) -> Iterator[_Summary]:
    summarise = partial(_summarise, keep_tables=keep_tables, edits=edits)
    workers = min(workers, len(entries) // _ENTRIES_PER_BATCH)
    if workers < 2:
        yield from map(summarise, entries)
        return
    from concurrent.futures import ProcessPoolExecutor

    # The first entry warms the parser and the models, which forked workers then inherit.
    yield summarise(entries[0])
    with ProcessPoolExecutor(workers, initializer=gc.freeze) as pool:
        yield from pool.map(summarise, entries[1:], chunksize=_ENTRIES_PER_BATCH)


@contextmanager
def _collecting_afterwards() -> Iterator[None]:
    """An analysis makes many objects and frees few, so looking for garbage during it only wastes a sixth."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collecting_afterwards()
def _summarise(entry: Entry, keep_tables: bool, edits: Mapping[str, str] | None) -> _Summary:
    try:
        analysis = analyse(entry, edits)
    except Refused as refusal:
        if refusal.code not in CODE_OF_REFUSAL:
            raise
        span = Span(Source(display_name(entry.path), ""), 0, 0)
        return _Summary(
            [Diagnostic(CODE_OF_REFUSAL[refusal.code], refusal.detail, span)], [], [], False, [], set()
        )
    leniency = analysis.leniency
    own_sources = {document.source for document in analysis.outline.documents.values()}
    # An allowance is only called unused if every check that it might serve has run.
    spared = {
        allowance
        for allowance in leniency.allowances
        if allowance in leniency.used
        or not analysis.is_sound
        or not (entry.is_whole_project or allowance.span.source in own_sources)
    }
    warnings = [(a, leniency.apply(a.unused(), None)) for a in leniency.allowances if a not in spared]
    return _Summary(
        analysis.diagnostics,
        [(block.kind, block.id, block.span()) for block in analysis.blocks],
        analysis.tables if keep_tables else [],
        analysis.is_sound,
        [(allowance, warning) for allowance, warning in warnings if warning is not None],
        spared,
        analysis.scripts if keep_tables else [],
        # An empty `playproof.play` still marks a root.
        not (analysis.diagnostics or analysis.outline.top.children or entry.path.name == SETTINGS_FILE),
        analysis.unfair,
        {block.id: block.origin.spans for block in analysis.blocks if keep_tables},
    )


def _has_error(summary: _Summary, spared: set[Allowance]) -> bool:
    unused = [warning for allowance, warning in summary.unused if allowance not in spared]
    return any(each.severity == "error" for each in (*summary.diagnostics, *unused))


def _clashes(summaries: list[_Summary]) -> Iterator[Diagnostic]:
    """Two entries may use the same file, and so share a block; two blocks may not share an id."""
    first: dict[str, tuple[str, Span]] = {}
    first_table: dict[str, Table] = {}
    for summary in summaries:
        tables = {table.id: table for table in summary.tables}
        for kind, id, span in summary.declared:
            first_kind, first_span = first.setdefault(id, (kind, span))
            if first_span != span:
                yield duplicate_id(first_kind, id, span, first_span)
            elif id in tables and first_table.setdefault(id, tables[id]) != tables[id]:
                message = f"{kind} `{id}` comes out differently in two files that use it"
                yield replace(duplicate_id(kind, id, span, span), message=message, related=())


def _distinct(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """A finding in a shared file, or in a block and its variant, is given once."""
    found: dict[object, Diagnostic] = {}
    for diagnostic in diagnostics:
        key = (diagnostic.span, diagnostic.code, diagnostic.message)
        if key not in found or diagnostic.severity == "error":
            found[key] = diagnostic
    return tuple(
        sorted(found.values(), key=lambda each: (each.file, each.span.start, each.code, each.message))
    )

"""Many entries as one output: spreads them over the cores, and finds what only shows between them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from playproof.binding.key_errors import duplicate_id
from playproof.build.cache import Cache
from playproof.build.reading import projects_in
from playproof.build.results import Build
from playproof.build.summary import Declared, Summary, summarise
from playproof.project.entries import Entry, find_entries
from playproof.project.files import Reader, display_name
from playproof.project.inputs import note_inputs
from playproof.project.recording import files_read
from playproof.workers import spread
from playproof_dsl.diagnostics import Diagnostic
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables

# Below this many entries for each process, starting processes costs more than it saves.
_ENTRIES_PER_BATCH = 16


def build(
    paths: Sequence[Path],
    *,
    root: Path | None = None,
    reader: Reader | None = None,
    workers: int = 1,
    keep_tables: bool = True,
    keep_analyses: bool = False,
    use_cache: bool = False,
) -> Build:
    """Raises `Refused` for a path that cannot be read, or holds no content.

    The cache holds no `scripts`, `places` or `analyses`. To keep analyses, all work is done in this process.
    """
    reader = reader or Reader()
    entries = find_entries(paths, projects_in(reader, root))
    work = partial(_summaries, workers=workers, keep_tables=keep_tables, keep_analyses=keep_analyses)
    summaries = Cache(reader, keep_tables).summaries(entries, work) if use_cache else work(entries)
    if all(summary.is_empty for summary in summaries):
        raise Refused("no_content", f"there is no content in {', '.join(map(display_name, paths))}")
    # Other processes may have done the reading.
    note_inputs(path for summary in summaries for path in files_read(summary.observations))
    return combined(summaries, keep_tables)


def _summaries(entries: list[Entry], workers: int, keep_tables: bool, keep_analyses: bool) -> list[Summary]:
    each = partial(summarise, keep_tables=keep_tables, keep_analysis=keep_analyses)
    workers = 1 if keep_analyses else workers
    # The first entry loads the parser and its game, which forked workers then inherit.
    return [*map(each, entries[:1]), *spread(each, entries[1:], workers, _ENTRIES_PER_BATCH)]


def combined(summaries: Sequence[Summary], keep_tables: bool) -> Build:
    kept = {allowance for summary in summaries for allowance in summary.kept}
    diagnostics: list[Diagnostic] = []
    for summary in summaries:
        diagnostics += summary.diagnostics
        diagnostics += [warning for allowance, warning in summary.unused if allowance not in kept]
    declared = [block for summary in summaries for block in summary.declared]
    clashes = list(_clashes(declared))
    is_sound = not clashes and all(summary.is_sound for summary in summaries)
    tables = {table.id: table for summary in summaries for table in summary.tables}
    return Build(
        diagnostics=_distinct([*diagnostics, *clashes]),
        blocks=tuple(dict.fromkeys((block.kind, block.id) for block in declared)),
        tables=Tables(tables.values()) if is_sound and keep_tables else None,
        scripts=tuple({script.span: script for summary in summaries for script in summary.scripts}.values()),
        lowered=() if clashes else tuple(tables.values()),
        places={id: places for summary in summaries for id, places in summary.places.items()},
        analyses={block.id: each.analysis for each in summaries if each.analysis for block in each.declared},
    )


def _clashes(declared: list[Declared]) -> Iterator[Diagnostic]:
    """Two entries may use the same file, and so share a block; two blocks may not share an id."""
    first_of: dict[str, Declared] = {}
    first_hash: dict[str, str] = {}
    for block in declared:
        id, first = block.id, first_of.setdefault(block.id, block)
        if first.span != block.span:
            yield duplicate_id(first.kind, id, block.span, first.span)
        elif block.table_hash and first_hash.setdefault(id, block.table_hash) != block.table_hash:
            message = f"{block.kind} `{id}` comes out differently in two files that use it"
            yield replace(duplicate_id(block.kind, id, block.span, block.span), message=message, related=())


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

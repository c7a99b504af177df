"""Puts the findings and every block's part on one page."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from playproof.build.pipeline import Analysis
from playproof.build.results import Build
from playproof.contract.report import Options, Part, Tone
from playproof.display.templates import render
from playproof.games import game_of
from playproof.output import text
from playproof.report.findings import Findings
from playproof.workers import spread
from playproof_dsl.diagnostics import Diagnostic
from playproof_runtime.errors import Refused
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.tables import Table, Tables

_BROKEN = Part("It has errors that leave it without meaning, so it was not analysed.", "bad", word="Broken")
_WORDS: dict[Tone, str] = {"plain": "Measured", "good": "Passes", "doubtful": "Warning", "bad": "Fails"}
# These refusals say nothing about the content.
_STOP_THE_COMMAND = ("bad_option", "worker_lost")
# From this many blocks on, the cores are better spent on whole parts than inside each.
_MANY_PARTS = 8


class Section(NamedTuple):
    """`findings` are by their numbers on the page."""

    kind: str
    id: str
    title: str
    part: Part
    findings: dict[int, Diagnostic]


def page(result: Build, name: str, options: Options, done: Callable[[str, Part], None]) -> str:
    """`result` has kept its analyses. `done` is given each block's id and part as it is finished."""
    shown = [*result.errors, *result.warnings]
    sections = list(_sections(result, Findings(shown), options, done))
    folders = [
        Path(__file__).parent,
        *dict.fromkeys(game_of(each.kind).folder / "report" for each in sections),
    ]
    script = _assets(folders, "*.js")
    return render(
        "report/page.html",
        name=sections[0].title if len(sections) == 1 else name,
        checked=Part(text.summary(result), "bad" if result.errors else "doubtful" if shown else "good"),
        findings=shown,
        sections=sections,
        words=_WORDS,
        options=options,
        text=text,
        style=_assets(folders, "*.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _sections(
    result: Build, findings: Findings, options: Options, done: Callable[[str, Part], None]
) -> Iterator[Section]:
    tables = result.tables or Tables(result.lowered)
    by_id = {table.id: table for table in tables}
    blocks = [(kind, id) for wanted in PLAYED_KINDS for kind, id in result.blocks if kind == wanted]
    subjects = [(by_id[id], _source(by_id[id], result.analyses.get(id))) for _, id in blocks if id in by_id]
    parts = {}
    for (table, _), part in zip(subjects, _parts(tables, subjects, options), strict=True):
        parts[table.id] = part
        done(table.id, part)
    for kind, id in blocks:
        title = by_id[id].title if id in by_id else id
        part, own = findings.judge(parts.get(id, _BROKEN), result.analyses.get(id), id)
        yield Section(kind, id, title or id, part, own)


def _source(table: Table, analysis: Analysis | None) -> object:
    game = game_of(table.kind)
    if analysis is None:
        return game.report_source(table, None, game.policy.thresholds)
    return game.report_source(table, analysis.block(table.id), analysis.policy.for_game(game.policy))


def _parts(tables: Tables, subjects: list[tuple[Table, object]], options: Options) -> Iterator[Part]:
    if len(subjects) < _MANY_PARTS:
        return map(partial(_part, tables, options), subjects)
    # The tables are sent again with every batch, so there are few batches.
    batch = 1 + len(subjects) // (8 * options.workers)
    return spread(partial(_part, tables, replace(options, workers=1)), subjects, options.workers, batch)


def _part(tables: Tables, options: Options, subject: tuple[Table, object]) -> Part:
    table, source = subject
    try:
        return game_of(table.kind).report(tables, table, replace(options, source=source))
    except Refused as refusal:
        if refusal.code in _STOP_THE_COMMAND:
            raise
        return Part(f"It cannot be played: {refusal.detail}.", "bad")


def _assets(folders: Sequence[Path], pattern: str) -> str:
    paths = [path for folder in folders for path in sorted(folder.glob(pattern))]
    return "".join(path.read_text(encoding="utf-8") for path in paths)

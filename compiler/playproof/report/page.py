"""Puts the findings and every block's part on one page."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from playproof.build.results import Build
from playproof.contract.report import Options, Part
from playproof.display.templates import render
from playproof.games import game_of
from playproof.output import text
from playproof.workers import spread
from playproof_runtime.errors import Refused
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.tables import Tables

_BROKEN = Part("It has errors that leave it without meaning, so it was not analysed.", "bad")
# From this many blocks on, the cores are better spent on whole parts than inside each.
_MANY_PARTS = 8


class Section(NamedTuple):
    kind: str
    id: str
    title: str
    part: Part


def page(result: Build, name: str, options: Options, done: Callable[[str, Part], None]) -> str:
    """`done` is given each block's id and part as it is finished."""
    tables = result.tables or Tables(result.lowered)
    titles = {table.id: table.title for table in tables}
    played = [table.id for table in tables if table.kind in PLAYED_KINDS]
    parts = {}
    for id, part in zip(played, _parts(tables, played, options), strict=True):
        parts[id] = _with_errors(part, id in result.unfair) if id in result.refused else part
        done(id, part)
    sections = [
        Section(kind, id, titles.get(id) or id, parts.get(id, _BROKEN))
        for wanted in PLAYED_KINDS
        for kind, id in result.blocks
        if kind == wanted
    ]
    games = dict.fromkeys(game_of(section.kind).folder / "report" for section in sections)
    script = _assets([Path(__file__).parent, *games], "*.js")
    return render(
        "report/page.html",
        name=sections[0].title if len(sections) == 1 else name,
        result=result,
        findings=[*result.errors, *result.warnings],
        sections=sections,
        options=options,
        text=text,
        style=_assets([Path(__file__).parent, *games], "*.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _with_errors(part: Part, are_its_own: bool) -> Part:
    """Good figures must not pass for a clean bill."""
    if part.tone == "bad":
        return part
    rest = part.verdict[0].lower() + part.verdict[1:]
    subject = "It has" if are_its_own else "Its source has"
    return replace(
        part, verdict=f"{subject} errors, listed under Findings; apart from those, {rest}", tone="bad"
    )


def _parts(tables: Tables, ids: list[str], options: Options) -> Iterator[Part]:
    if options.workers < 2 or len(ids) < _MANY_PARTS:
        yield from (_part(tables, options, id) for id in ids)
        return
    # The tables are sent again with every batch, so there are few batches.
    batch = 1 + len(ids) // (8 * options.workers)
    yield from spread(partial(_part, tables, replace(options, workers=1)), ids, options.workers, batch)


def _part(tables: Tables, options: Options, id: str) -> Part:
    table = tables.pick(id)
    try:
        return game_of(table.kind).report(tables, table, options)
    except Refused as refusal:
        return Part(f"It cannot be played: {refusal.detail}.", "bad")


def _assets(folders: Sequence[Path], pattern: str) -> str:
    paths = [path for folder in folders for path in sorted(folder.glob(pattern))]
    return "".join(path.read_text(encoding="utf-8") for path in paths)

"""Puts the findings and every block's part on one page."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from playproof.build.results import Build
from playproof.contract.report import Options, Part, Tone
from playproof.display.templates import render
from playproof.games import game_of
from playproof.output import text
from playproof.project.entries import Entry
from playproof.report.sources import FindingKey, findings_about, key_of, with_source
from playproof.workers import spread
from playproof_dsl.diagnostics import Diagnostic, counted
from playproof_runtime.errors import Refused
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.tables import Tables

_BROKEN = Part("It has errors that leave it without meaning, so it was not analysed.", "bad", word="Broken")
_WORDS: dict[Tone, str] = {"plain": "Measured", "good": "Passes", "doubtful": "Warning", "bad": "Fails"}
# From this many blocks on, the cores are better spent on whole parts than inside each.
_MANY_PARTS = 8


class Section(NamedTuple):
    """`findings` are by their numbers on the page."""

    kind: str
    id: str
    title: str
    part: Part
    findings: dict[int, Diagnostic]


class _Subject(NamedTuple):
    """`entry` is None for a compiled table."""

    kind: str
    id: str
    entry: Entry | None


def page(result: Build, name: str, options: Options, done: Callable[[str, Part], None]) -> str:
    """`done` is given each block's id and part as it is finished."""
    tables = result.tables or Tables(result.lowered)
    titles = {table.id: table.title for table in tables}
    findings = [*result.errors, *result.warnings]
    numbers = {key_of(finding): number for number, finding in enumerate(findings, 1)}
    played = [(kind, id) for wanted in PLAYED_KINDS for kind, id in result.blocks if kind == wanted]
    subjects = [_Subject(kind, id, result.entries.get(id)) for kind, id in played]
    sections = []
    for (kind, id), (part, keys) in zip(played, _parts(tables, subjects, options), strict=True):
        if id in titles:
            done(id, part)
        own = {number: findings[number - 1] for number in sorted(numbers[k] for k in keys if k in numbers)}
        if id in result.refused:
            part = _with_errors(part, id in result.unfair)
        elif own:
            part = _with_warnings(part, len(own))
        word = part.word or (part.standing.capitalize() if part.standing else _WORDS[part.tone])
        sections.append(Section(kind, id, titles.get(id) or id, replace(part, word=word), own))
    games = dict.fromkeys(game_of(section.kind).folder / "report" for section in sections)
    script = _assets([Path(__file__).parent, *games], "*.js")
    tone: Tone = "bad" if result.errors else "doubtful" if result.warnings else "good"
    return render(
        "report/page.html",
        name=sections[0].title if len(sections) == 1 else name,
        checked=Part(text.summary(result), tone, word=_WORDS[tone]),
        findings=findings,
        sections=sections,
        options=options,
        text=text,
        style=_assets([Path(__file__).parent, *games], "*.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _with_errors(part: Part, are_its_own: bool) -> Part:
    """Good figures must not hide the errors."""
    if part.tone == "bad":
        return part
    rest = part.verdict[0].lower() + part.verdict[1:]
    subject = "It has" if are_its_own else "Its source has"
    return replace(
        part, verdict=f"{subject} errors; apart from those, {rest}", tone="bad", word=_WORDS["bad"]
    )


def _with_warnings(part: Part, count: int) -> Part:
    if part.tone in ("doubtful", "bad"):
        return part
    verdict = f"{part.verdict} It has {counted(count, 'warning')}."
    return replace(part, verdict=verdict, tone="doubtful", word=_WORDS["doubtful"])


def _parts(
    tables: Tables, subjects: list[_Subject], options: Options
) -> Iterable[tuple[Part, list[FindingKey]]]:
    if options.workers < 2 or len(subjects) < _MANY_PARTS:
        return map(partial(_part_and_findings, tables, options), subjects)
    # The tables are sent again with every batch, so there are few batches.
    batch = 1 + len(subjects) // (8 * options.workers)
    work = partial(_part_and_findings, tables, replace(options, workers=1))
    return spread(work, subjects, options.workers, batch)


def _part_and_findings(tables: Tables, options: Options, subject: _Subject) -> tuple[Part, list[FindingKey]]:
    _, id, entry = subject
    return _part(tables, id, with_source(options, *subject)), findings_about(entry, id) if entry else []


def _part(tables: Tables, id: str, options: Options) -> Part:
    table = next((table for table in tables if table.id == id), None)
    if table is None:
        return _BROKEN
    try:
        return game_of(table.kind).report(tables, table, options)
    except Refused as refusal:
        return Part(f"It cannot be played: {refusal.detail}.", "bad")


def _assets(folders: Sequence[Path], pattern: str) -> str:
    paths = [path for folder in folders for path in sorted(folder.glob(pattern))]
    return "".join(path.read_text(encoding="utf-8") for path in paths)

"""A comparison as text, as Markdown for a pull request, and as JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import takewhile

from playproof.contract.figures import Figure, Value
from playproof.diffing.comparing import BlockChange, Comparison
from playproof.diffing.edits import Edit
from playproof.display.columns import columns
from playproof.display.escaping import one_line
from playproof_dsl.diagnostics import Diagnostic, counted, first_few, joined
from playproof_runtime.json_codec import JsonObject

_LISTED_EDITS = 20
_SHOWN_CHARACTERS = 48
_ROW_NUMBER = re.compile(r"(?<=\.)\d+(?=\.|$)")
_LISTED_FINDINGS = 20
# GitHub refuses a comment of more than 65,536 characters.
_COMMENT_LENGTH = 60_000

_STATUSES = {"kept": "not affected", "at_risk": "may break", "broken": "broken"}
_VERDICTS = {
    "kept": "Existing saves are not affected.",
    "at_risk": "Existing saves may break.",
    "unknown": "What it does to saves is not known.",
    "broken": "This edit breaks existing saves, replays or plans.",
}


def summary(comparison: Comparison) -> str:
    statuses = [change.status for change in comparison.changes]
    counts = [f"{statuses.count(status):,} {status.replace('_', ' ')}" for status in dict.fromkeys(statuses)]
    unchanged = [f"{comparison.unchanged:,} unchanged"] if comparison.unchanged else []
    sentences = [f"Blocks: {joined(counts + unchanged)}." if counts else "No changes to the tables."]
    sentences.append(_VERDICTS[comparison.worst])
    if comparison.errors:
        sentences.append(f"The new version has {counted(comparison.errors, 'error')}.")
    return " ".join(sentences)


def _heading(change: BlockChange) -> str:
    return f"{change.kind} `{change.id}`: {change.status.replace('_', ' ')}" + (
        f" ({change.note})" if change.note else ""
    )


def _cells(figure: Figure) -> list[str]:
    return [
        figure.label,
        *(value.text if value else "-" for value in (figure.old, figure.new)),
        figure.change,
    ]


def _remarks(change: BlockChange) -> Iterator[tuple[str, str]]:
    series = _in_series(change.edits)
    for edits in series[:_LISTED_EDITS]:
        yield edits[0].action.capitalize(), _series_text(edits)
    if left := sum(map(len, series[_LISTED_EDITS:])):
        yield "Not shown", f"{counted(left, 'more edit')}, which `--format json` lists"
    for impact in change.impacts:
        yield impact.on.capitalize(), f"{_STATUSES[impact.status]} ({impact.detail})"


def _in_series(edits: Sequence[Edit]) -> list[list[Edit]]:
    """An edit to a curve touches one field at many levels, and is shown as one edit."""
    series: dict[tuple[str, ...], list[Edit]] = {}
    for edit in edits:
        series.setdefault((edit.action, *_ROW_NUMBER.split(edit.path, maxsplit=1)), []).append(edit)
    return list(series.values())


def _series_text(edits: Sequence[Edit]) -> str:
    first, last = edits[0], edits[-1]
    if first is last:
        return f"`{first.path}` {_values(first)}".rstrip()
    low, high = (int(_ROW_NUMBER.findall(edit.path)[0]) for edit in (first, last))
    path = _ROW_NUMBER.sub(f"{low}..{high}", first.path, count=1)
    ends = f"{_values(first)} at {low}, and {_values(last)} at {high}" if _values(first) else ""
    some = "" if len(edits) == high - low + 1 else f" ({len(edits):,} of those rows)"
    return f"`{path}`{some} {ends}".rstrip()


def _values(edit: Edit) -> str:
    """Of two long texts, the part where they begin to differ."""
    texts = [text for text in (edit.old, edit.new) if text is not None]
    if len(texts) == 2 and max(map(len, texts)) > _SHOWN_CHARACTERS:
        alike = takewhile(lambda pair: pair[0] == pair[1], zip(*texts, strict=False))
        start = max(0, len(list(alike)) - _SHOWN_CHARACTERS // 3)
        texts = ["…" * bool(start) + text[start:] for text in texts]
    texts = [text[:_SHOWN_CHARACTERS] + "…" * (len(text) > _SHOWN_CHARACTERS) for text in texts]
    return f"from {texts[0]} to {texts[1]}" if len(texts) == 2 else "".join(f"({text})" for text in texts)


def _findings(comparison: Comparison) -> Iterator[tuple[str, list[str]]]:
    for title, findings in (("New", comparison.new_findings), ("Fixed", comparison.fixed_findings)):
        ordered = sorted(findings, key=lambda each: each.severity != "error")
        lines = [f"{each.severity} `{each.code}` at `{each.span}`: {each.message}" for each in ordered]
        if lines:
            yield f"{title} findings", first_few(lines, _LISTED_FINDINGS)


def as_text(comparison: Comparison) -> str:
    parts = [
        [_heading(change), *_indented([*_aligned(change.figures), *map(": ".join, _remarks(change))])]
        for change in comparison.changes
    ]
    parts += [[f"{title}:", *_indented(lines)] for title, lines in _findings(comparison)]
    return "\n\n".join("\n".join(map(one_line, part)) for part in (*parts, [summary(comparison)]))


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _aligned(figures: Sequence[Figure]) -> list[str]:
    rows = [["", "old", "new", "change"], *map(_cells, figures)] if figures else []
    return columns(rows, right=(1, 2))


def as_markdown(comparison: Comparison) -> str:
    parts = ["## What this edit does", f"**{summary(comparison)}**"]
    for title, lines in _findings(comparison):
        parts.append("\n".join([f"### {title}", "", *(f"- {_inert(line)}" for line in lines)]))
    room = _COMMENT_LENGTH - sum(map(len, parts))
    for number, change in enumerate(comparison.changes):
        section = "\n\n".join(_section(change))
        if (room := room - len(section) - 2) < 0:
            parts.append(
                f"{counted(len(comparison.changes) - number, 'more block')} did not fit in a comment."
            )
            break
        parts.append(section)
    return "\n\n".join(parts)


def _section(change: BlockChange) -> Iterator[str]:
    yield f"### {_inert(_heading(change))}"
    if change.figures:
        rows = [
            ["Figure", "Old", "New", "Change"],
            ["---", "---:", "---:", "---"],
            *map(_cells, change.figures),
        ]
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if remarks := [f"- **{label}:** {_inert(text)}" for label, text in _remarks(change)]:
        yield "\n".join(remarks)


def _inert(text: str) -> str:
    """Untrusted text makes no markup, link, image or mention. Its `quoted` parts stay code."""
    parts = re.split(r"(?<!`)(`[^`]+`)(?!`)", one_line(text))
    return "".join(part if index % 2 else _escaped(part) for index, part in enumerate(parts))


def _escaped(text: str) -> str:
    # GitHub finds mentions, issue numbers and bare links after it has undone escapes, so those are split instead.
    text = re.sub(
        r"[\\`*_\[\]|~$!]", r"\\\g<0>", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    )
    return re.sub(r"(?i)[@#]|:(?=//)|www(?=\.)", r"\g<0>&#8203;", text)


def as_json(comparison: Comparison) -> JsonObject:
    return {
        "changes": [
            {**asdict(change), "figures": {figure.name: _figure(figure) for figure in change.figures}}
            for change in comparison.changes
        ],
        "unchanged": comparison.unchanged,
        "saves": comparison.worst,
        "breaks_saves": comparison.worst == "broken",
        "new_findings": list(map(_finding, comparison.new_findings)),
        "fixed_findings": list(map(_finding, comparison.fixed_findings)),
        "errors": comparison.errors,
    }


def _figure(figure: Figure) -> JsonObject:
    def number(value: Value | None) -> float | None:
        return None if value is None else value.number

    old, new = number(figure.old), number(figure.new)
    change = None if old is None or new is None else new - old
    verdict = {"verdict": figure.standing} if figure.standing else {}
    return {"old": old, "new": new, "change": change, "interval": figure.interval, **verdict}


def _finding(diagnostic: Diagnostic) -> JsonObject:
    keys = ("code", "severity", "message", "file", "line", "column")
    return {key: getattr(diagnostic, key) for key in keys}

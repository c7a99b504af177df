"""Diagnostics beside their source, for a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from playproof.build.results import CheckResult
from playproof.display.escaping import one_line
from playproof_dsl.diagnostics import Diagnostic, counted, joined, quoted
from playproof_dsl.source import Span
from playproof_dsl.width import display_width

_COLOURS = {"error": "1;31", "warning": "1;33", "frame": "1;34", "message": "1"}
_CONTEXT = 70
_PLURALS = {"match": "matches", "economy": "economies"}

Paint = Callable[[str, str], str]


def next_step(diagnostic: Diagnostic) -> str:
    if diagnostic.help:
        return diagnostic.help
    if diagnostic.label.endswith("?"):
        return diagnostic.label
    if diagnostic.fix is not None:
        replacement = diagnostic.fix.replacement
        return f"write {quoted(replacement)} here" if replacement else "remove it"
    return f"`playproof explain {diagnostic.code}` shows an example"


def place(span: Span) -> str:
    where = f" (cell {span.cell})" if span.cell else f" (at {span.pointer})" if span.pointer else ""
    return f"{span}{where}"


def render_diagnostic(diagnostic: Diagnostic, colour: bool = False) -> str:
    def paint(text: str, role: str) -> str:
        return f"\x1b[{_COLOURS[role]}m{one_line(text)}\x1b[0m" if colour else one_line(text)

    gutter = " " * max(
        len(str(span.line)) for span in (diagnostic.span, *(r.span for r in diagnostic.related))
    )
    heading = paint(f"{diagnostic.severity}[{diagnostic.code}]", diagnostic.severity)
    lines = [heading + paint(f": {diagnostic.message}", "message")]
    lines += _excerpt(diagnostic.span, "^", diagnostic.label, diagnostic.severity, gutter, paint)
    for related in diagnostic.related:
        lines += _excerpt(related.span, "-", related.message, "frame", gutter, paint)
    footnotes = [("note", note) for note in diagnostic.notes]
    if (step := next_step(diagnostic)) != diagnostic.label:
        footnotes.append(("help", step))
    lines += [
        f"{gutter} {one_line(text)}"
        if kind == "note" and text.startswith(" ")
        else f"{gutter} {paint('=', 'frame')} {paint(kind, 'message')}: {one_line(text)}"
        for kind, text in footnotes
    ]
    return "\n".join(lines)


def line_around(span: Span) -> list[str]:
    """What stands before a place on its first line, in it, and after it, clipped to a readable length."""
    number, column = span.source.locate(span.start)
    line, start = span.source.line_text(number), column - 1
    end = min(start + span.end - span.start, len(line), start + 2 * _CONTEXT)
    before = line[:start] if start <= 2 * _CONTEXT else "…" + line[start - _CONTEXT : start]
    after = line[end:] if len(line) - end <= _CONTEXT else line[end : end + _CONTEXT] + "…"
    return [one_line(part.replace("\t", "  ")) for part in (before, line[start:end], after)]


def _excerpt(span: Span, mark: str, label: str, role: str, gutter: str, paint: Paint) -> Iterator[str]:
    yield f"{gutter}{paint('-->', 'frame')} {one_line(place(span))}"
    before, marked, after = line_around(span)
    if not (before or marked or after or label):
        return
    underline = f"{mark * max(display_width(marked), 1)} {label}".rstrip()
    yield paint(f"{gutter} |", "frame")
    yield f"{paint(f'{span.line:>{len(gutter)}} |', 'frame')} {before}{marked}{after}".rstrip()
    yield f"{paint(f'{gutter} |', 'frame')} {' ' * display_width(before)}{paint(underline, role)}"


def what_was_checked(result: CheckResult) -> str:
    kinds = Counter(kind for kind, _ in result.blocks)
    return joined(counted(count, kind, _PLURALS.get(kind, "")) for kind, count in sorted(kinds.items()))


def summary(result: CheckResult) -> str:
    counts = [(len(result.errors), "error"), (len(result.warnings), "warning")]
    verdict = joined(counted(count, noun) for count, noun in counts if count) or "no problems"
    return f"Checked {what_was_checked(result)}: {verdict}." if result.blocks else f"Found {verdict}."


def render_text(result: CheckResult, colour: bool = False) -> str:
    shown = [render_diagnostic(diagnostic, colour) for diagnostic in result.diagnostics]
    return "\n\n".join([*shown, summary(result)])

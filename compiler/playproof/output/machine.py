"""Diagnostics as JSON, and as GitHub annotations."""

from __future__ import annotations

import json

from playproof.build.results import CheckResult
from playproof.display.escaping import printable
from playproof.output.text import next_step
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Span
from playproof_runtime.json_codec import JsonObject


def full_message(diagnostic: Diagnostic) -> str:
    """For formats that have one text for everything."""
    parts = [diagnostic.message, diagnostic.label, *diagnostic.notes, next_step(diagnostic)]
    return "\n".join(dict.fromkeys(part for part in parts if part))


def with_cell(text: str, span: Span) -> str:
    """For formats that place things by line and column only, which mean nothing in a spreadsheet program."""
    return f"cell {span.cell}: {text}" if span.cell else text


def _place(span: Span) -> JsonObject:
    (line, column), (end_line, end_column) = span.source.locate(span.start), span.source.locate(span.end)
    place = {
        "file": span.source.name,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
    }
    return place | {
        key: value for key, value in (("cell", span.cell), ("pointer", span.pointer)) if value is not None
    }


def render_json(result: CheckResult) -> str:
    def described(diagnostic: Diagnostic) -> JsonObject:
        fix = diagnostic.fix
        return {
            "code": diagnostic.code,
            "severity": diagnostic.severity,
            "message": diagnostic.message,
            **_place(diagnostic.span),
            "label": diagnostic.label,
            "notes": diagnostic.notes,
            "help": next_step(diagnostic),
            "related": [
                {"message": related.message, **_place(related.span)} for related in diagnostic.related
            ],
            "fix": fix and {"replacement": fix.replacement, "safe": fix.safe, **_place(fix.span)},
            "patch": diagnostic.patch,
        }

    counts = {"errors": len(result.errors), "warnings": len(result.warnings)}
    return json.dumps(
        {"diagnostics": list(map(described, result.diagnostics)), **counts}, ensure_ascii=False, indent=2
    )


def render_github(result: CheckResult) -> str:
    return "\n".join(map(_annotation, result.diagnostics))


def _annotation(diagnostic: Diagnostic) -> str:
    place = _place(diagnostic.span)
    properties = {"file": place["file"], "line": place["line"], "endLine": place["end_line"]}
    if place["line"] == place["end_line"]:
        properties |= {"col": place["column"], "endColumn": place["end_column"]}
    properties["title"] = diagnostic.code
    written = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return (
        f"::{diagnostic.severity} {written}::{_escaped(with_cell(full_message(diagnostic), diagnostic.span))}"
    )


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")

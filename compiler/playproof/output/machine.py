"""Diagnostics as JSON, SARIF and GitHub annotations."""

from __future__ import annotations

import json
from pathlib import Path
from urllib.parse import quote

from playproof.build.results import CheckResult
from playproof.display.escaping import printable
from playproof.output.text import next_step
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Span
from playproof_runtime.json_codec import JsonObject

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def full_message(diagnostic: Diagnostic) -> str:
    """For formats that have one text for everything."""
    parts = [diagnostic.message, diagnostic.label, *diagnostic.notes, next_step(diagnostic)]
    return "\n".join(dict.fromkeys(part for part in parts if part))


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
        }

    counts = {"errors": len(result.errors), "warnings": len(result.warnings)}
    return json.dumps(
        {"diagnostics": list(map(described, result.diagnostics)), **counts}, ensure_ascii=False, indent=2
    )


def render_sarif(result: CheckResult) -> str:
    from importlib.metadata import version

    names = sorted({diagnostic.code for diagnostic in result.diagnostics})
    driver = {
        "name": "Playproof",
        "version": version("playproof"),
        "rules": [_sarif_rule(name) for name in names],
    }
    results = [
        {
            "ruleId": diagnostic.code,
            "ruleIndex": names.index(diagnostic.code),
            "level": diagnostic.severity,
            "message": _sarif_message(full_message(diagnostic)),
            "locations": [_sarif_location(diagnostic.span)],
            "relatedLocations": [
                {"id": index, "message": _sarif_message(related.message), **_sarif_location(related.span)}
                for index, related in enumerate(diagnostic.related)
            ],
        }
        for diagnostic in result.diagnostics
    ]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return json.dumps(
        {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, ensure_ascii=False, indent=2
    )


def _sarif_rule(name: str) -> JsonObject:
    from playproof.codes import all_codes

    if (code := all_codes().get(name)) is None:
        return {"id": name, "shortDescription": {"text": "A house rule of this project."}}
    return {
        "id": name,
        "shortDescription": {"text": code.summary},
        "fullDescription": {"text": code.reason},
        "defaultConfiguration": {"level": code.severity},
    }


def _sarif_message(text: str) -> JsonObject:
    # Even in plain text, SARIF reads `[text](target)` as a link.
    return {"text": text.replace("](", "\\](")}


def _sarif_location(span: Span) -> JsonObject:
    place, path = _place(span), Path(span.source.name)
    region = {
        "startLine": place["line"],
        "startColumn": place["column"],
        "endLine": place["end_line"],
        "endColumn": place["end_column"],
    }
    uri = path.as_uri() if path.is_absolute() else quote(span.source.name)
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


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
    return f"::{diagnostic.severity} {written}::{_escaped(full_message(diagnostic))}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")

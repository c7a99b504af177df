"""Diagnostics as SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from playproof.build.results import CheckResult
from playproof.checking.checks import Code
from playproof.codes import all_codes
from playproof.output.machine import full_message, with_cell
from playproof_dsl.source import Span
from playproof_runtime.json_codec import JsonObject

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def render_sarif(result: CheckResult) -> str:
    codes = all_codes()
    names = sorted({diagnostic.code for diagnostic in result.diagnostics})
    rules = [_rule(codes[name]) if name in codes else _house_rule(name) for name in names]
    results = [
        {
            "ruleId": diagnostic.code,
            "ruleIndex": names.index(diagnostic.code),
            "level": diagnostic.severity,
            "message": _text(with_cell(full_message(diagnostic), diagnostic.span)),
            "locations": [_location(diagnostic.span)],
            "relatedLocations": [
                {"id": index, "message": _text(with_cell(other.message, other.span)), **_location(other.span)}
                for index, other in enumerate(diagnostic.related)
            ],
        }
        for diagnostic in result.diagnostics
    ]
    driver = {"name": "Playproof", "version": version("playproof"), "rules": rules}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, ensure_ascii=False, indent=2)


def _rule(code: Code) -> JsonObject:
    return {
        "id": code.name,
        "shortDescription": _text(code.summary),
        "fullDescription": _text(f"{code.summary} {code.reason}"),
        "help": _text(f"{code.reason} `playproof explain {code.name}` shows an example and its fix."),
        "defaultConfiguration": {"level": code.severity},
    }


def _house_rule(name: str) -> JsonObject:
    return {
        "id": name,
        "shortDescription": _text("A house rule of this project."),
        "fullDescription": _text(f"The content breaks `{name}`, a rule that this project has set itself."),
        "help": _text(f"The block `rule {name}` in the project's .play files says what is required."),
    }


def _text(text: str) -> JsonObject:
    # Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link.
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")}


def _location(span: Span) -> JsonObject:
    source = span.source
    (line, column), (end_line, end_column) = source.locate(span.start), source.locate(span.end)
    region = {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}
    uri = Path(source.name).as_uri() if Path(source.name).is_absolute() else quote(source.name)
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}

"""Verdicts for a terminal, and as JSON, JUnit XML and GitHub annotations."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import groupby
from xml.etree import ElementTree

from playproof.contract.verdicts import Failure, Verdict
from playproof.display.escaping import one_line, printable
from playproof.output.machine import full_message
from playproof.output.text import place
from playproof_dsl.diagnostics import Diagnostic, counted, shortened
from playproof_runtime.json_codec import Json, JsonObject

_SHOWN_CHARACTERS = 300


def failure_lines(failure: Failure) -> list[str]:
    facts = {
        "at": failure.span and place(failure.span),
        f"step {failure.step}" if failure.step else "step": failure.message and _brief(failure.message),
        "expected": failure.expected,
        "actual": failure.actual,
        "reply": failure.reply and _brief(failure.reply),
    }
    return [one_line(f"{label + ':':<9} {text}") for label, text in facts.items() if text]


def _brief(value: Json) -> str:
    return shortened(json.dumps(value, ensure_ascii=False), _SHOWN_CHARACTERS)


def _is_undecided(verdict: Verdict) -> bool:
    return verdict.standing == "undecided" and not verdict.failure


def verdict_text(verdict: Verdict) -> str:
    mark = "FAIL" if verdict.failure else "?" if _is_undecided(verdict) else "ok"
    heading = f"{mark:<4}  {verdict.name} on {verdict.on} ({verdict.detail})"
    lines = failure_lines(verdict.failure) if verdict.failure else []
    return "\n".join([one_line(heading), *(f"      {line}" for line in lines)])


def summary_text(verdicts: Sequence[Verdict], errors: Sequence[Diagnostic]) -> str:
    failed = sum(verdict.failure is not None for verdict in verdicts)
    undecided = sum(map(_is_undecided, verdicts))
    ran = f"Ran {counted(len(verdicts), 'test')}: {len(verdicts) - failed - undecided:,} passed"
    ran += f", {undecided:,} undecided" if undecided else ""
    summary = f"{ran}, {failed:,} failed." if failed else f"{ran}." if verdicts else "Ran no tests."
    return f"{summary} The content has {counted(len(errors), 'error')}." if errors else summary


def as_json(verdicts: Sequence[Verdict], errors: Sequence[Diagnostic]) -> JsonObject:
    def described(verdict: Verdict) -> JsonObject:
        failure = verdict.failure
        span = (failure and failure.span) or verdict.span
        facts = ("step", "message", "expected", "actual", "reply")
        return {
            "name": verdict.name,
            "on": verdict.on,
            "passed": failure is None,
            "detail": verdict.detail,
            **({"verdict": verdict.standing} if verdict.standing else {}),
            "file": span and span.source.name,
            "line": span and span.line,
            "failure": failure and {fact: getattr(failure, fact) for fact in facts},
        }

    failed = sum(verdict.failure is not None for verdict in verdicts)
    counts = {"passed": len(verdicts) - failed, "failed": failed, "errors": len(errors)}
    return {"tests": list(map(described, verdicts)), **counts}


def as_annotations(verdicts: Sequence[Verdict]) -> list[Diagnostic]:
    """Failures in the shape that the GitHub format takes. One with no place is left to the log."""
    return [
        Diagnostic(verdict.name, "\n".join(lines[1:-1]), verdict.failure.span, help=lines[-1])
        for verdict in verdicts
        if verdict.failure and verdict.failure.span and (lines := failure_lines(verdict.failure))
    ]


def junit(verdicts: Sequence[Verdict], errors: Sequence[Diagnostic]) -> str:
    """One suite for each thing played. Errors in the content are cases too, so that no report hides them."""
    root = _suite(None, "testsuites", "playproof", verdicts, len(errors))
    for on, group in groupby(sorted(verdicts, key=lambda verdict: verdict.on), lambda verdict: verdict.on):
        own = list(group)
        suite = _suite(root, "testsuite", on, own, 0)
        for verdict in own:
            where = {"file": verdict.span.source.name, "line": verdict.span.line} if verdict.span else {}
            case = _element(
                suite, "testcase", name=verdict.name, classname=on, time=f"{verdict.seconds:.3f}", **where
            )
            if (failure := verdict.failure) is not None:
                step = f"step {failure.step}: " if failure.step else ""
                message = f"{step}expected {failure.expected}, but {failure.actual}"
                _element(case, "failure", "\n".join(failure_lines(failure)), message=message)
            elif _is_undecided(verdict):
                _element(case, "skipped", message=verdict.detail)
    if errors:
        suite = _suite(root, "testsuite", "check", (), len(errors))
        for error in errors:
            case = _element(
                suite, "testcase", name=f"{error.code} at {error.span}", classname="check", time="0"
            )
            _element(case, "error", full_message(error), message=error.message, type=error.code)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _suite(
    parent: ElementTree.Element | None, tag: str, name: str, verdicts: Sequence[Verdict], errors: int
) -> ElementTree.Element:
    failures = sum(verdict.failure is not None for verdict in verdicts)
    time = f"{sum(verdict.seconds for verdict in verdicts):.3f}"
    return _element(
        parent, tag, name=name, tests=len(verdicts) + errors, failures=failures, errors=errors, time=time
    )


def _element(
    parent: ElementTree.Element | None, tag: str, text: str = "", /, **attributes: object
) -> ElementTree.Element:
    element = ElementTree.Element(tag, {key: printable(str(value)) for key, value in attributes.items()})
    element.text = printable(text) or None
    if parent is not None:
        parent.append(element)
    return element

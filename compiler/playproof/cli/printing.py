"""Results go to standard output, and progress and trouble to standard error."""

from __future__ import annotations

import json
import os
import sys
from typing import TYPE_CHECKING, TextIO

from playproof.display.escaping import printable
from playproof_runtime.errors import NoSuchTable, Refused

if TYPE_CHECKING:
    from playproof.build.results import CheckResult
    from playproof_dsl.diagnostics import Diagnostic

# Refusals that are the caller's fault rather than the content's.
_WRONG_CALLS = (
    "bad_option",
    "id_needed",
    "no_content",
    "unknown_id",
    "unknown_language",
    "unreadable",
    "unwritable",
)
_COMMAND_FOR = {"case": "prove", "match": "simulate", "castle": "solve"}


def report_refusal(refusal: Refused) -> int:
    """Prints it, and gives the exit status."""
    hint = " (with --id)" if refusal.code == "id_needed" else ""
    for kind in refusal.kinds if isinstance(refusal, NoSuchTable) else ():
        if kind in _COMMAND_FOR:
            hint += f"; for a {kind}, try `playproof {_COMMAND_FOR[kind]}`"
    note(f"error: {refusal.detail}{hint}")
    return 2 if refusal.code in _WRONG_CALLS else 1


def say(text: str) -> None:
    """A result, to standard output. Control characters in designers' text are replaced."""
    print(printable(text))


def say_json(value: object, indent: int | None = None) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=indent))


def note(text: str) -> None:
    """Progress or trouble, to standard error."""
    print(printable(text), file=sys.stderr)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def note_errors(result: CheckResult) -> None:
    for error in result.errors:
        note_diagnostic(error)


def note_diagnostic(diagnostic: Diagnostic) -> None:
    from playproof.output.text import render_diagnostic

    print(render_diagnostic(diagnostic, wants_colour(sys.stderr)), end="\n\n", file=sys.stderr)

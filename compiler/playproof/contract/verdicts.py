"""What running a test gives."""

from __future__ import annotations

from dataclasses import dataclass

from playproof.contract.standing import Standing
from playproof_dsl.source import Span
from playproof_runtime.json_codec import JsonObject


@dataclass(frozen=True)
class Failure:
    """`step`, `message` and `reply` are those of the first step that went wrong, where a test has steps."""

    expected: str
    actual: str
    span: Span | None = None
    step: int | None = None
    message: JsonObject | None = None
    reply: JsonObject | None = None


@dataclass(frozen=True)
class Verdict:
    """`on` is the id of what was played, and `detail` says in a few words how."""

    name: str
    on: str
    detail: str
    failure: Failure | None = None
    span: Span | None = None
    seconds: float = 0.0
    standing: Standing | None = None  # of a figure that has a band

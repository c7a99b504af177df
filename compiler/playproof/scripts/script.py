"""A checked test, as plain data that can cross between processes."""

from __future__ import annotations

from dataclasses import dataclass

from playproof.binding.clauses import Clause
from playproof.binding.types import Type
from playproof_dsl.source import Span
from playproof_runtime.json_codec import JsonObject


@dataclass(frozen=True)
class ScriptStep:
    """A `load` message has no save yet: it gets the last one that the test made."""

    number: int
    span: Span
    message: JsonObject
    clauses: tuple[Clause, ...]
    reply: Type


@dataclass(frozen=True)
class Script:
    id: str
    span: Span
    on: str
    seed: int
    steps: tuple[ScriptStep, ...]
    language: str = ""

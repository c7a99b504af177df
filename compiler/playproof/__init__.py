"""Playproof's compiler. The names in `__all__` are its public API; every submodule is internal."""

from playproof.api import check, compile, load, schema, verify
from playproof.build.results import CheckResult, ContentError
from playproof.castle.solving import solve
from playproof.detective.proving import prove
from playproof_dsl.diagnostics import Diagnostic
from playproof_runtime import Refused, Tables

__all__ = [
    "CheckResult",
    "ContentError",
    "Diagnostic",
    "Refused",
    "Tables",
    "check",
    "compile",
    "load",
    "prove",
    "schema",
    "solve",
    "verify",
]

"""Playproof's compiler. The names in `__all__` are its public API; every submodule is internal."""

from typing import TYPE_CHECKING

from playproof_runtime.exports import export_lazily

if TYPE_CHECKING:
    from playproof.api import check, compile, load, schema, verify
    from playproof.castle.solving import solve
    from playproof.detective.proving import prove
    from playproof.results import CheckResult, ContentError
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

export_lazily(
    __name__,
    {
        ".api": "check compile load schema verify",
        ".castle.solving": "solve",
        ".detective.proving": "prove",
        ".results": "CheckResult ContentError",
        "playproof_dsl.diagnostics": "Diagnostic",
        "playproof_runtime": "Refused Tables",
    },
)

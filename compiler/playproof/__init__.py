"""Playproof's compiler. The names in `__all__` are its public API; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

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

# Imported on first use, so that each command pays only for what it needs.
_HOMES = {
    "playproof.api": ("check", "compile", "load", "schema", "verify"),
    "playproof.castle.solving": ("solve",),
    "playproof.detective.proving": ("prove",),
    "playproof.results": ("CheckResult", "ContentError"),
    "playproof_dsl.diagnostics": ("Diagnostic",),
    "playproof_runtime": ("Refused", "Tables"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module 'playproof' has no attribute {name!r}")

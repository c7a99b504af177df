"""A package's public names, imported on first use, so that a program pays only for the parts that it needs."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from importlib import import_module


def export_lazily(package: str, homes: Mapping[str, str]) -> None:
    """`homes` has, for each module, the names that come from it, with spaces between them."""
    home_of = {name: home for home, names in homes.items() for name in names.split()}
    namespace = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        namespace[name] = getattr(import_module(home_of[name], package), name)
        return namespace[name]

    namespace.update(__getattr__=find, __dir__=lambda: sorted({*namespace, *home_of}))

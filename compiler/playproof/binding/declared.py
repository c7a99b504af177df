"""Everything that is declared in a block, at any depth."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.binding.scopes import Scope


def scopes_in(*blocks: Scope) -> Iterator[Scope]:
    for inner in (
        inner for block in blocks for symbols in block.symbols.values() for inner in symbols.values()
    ):
        yield inner
        yield from scopes_in(inner)

"""Which kinds of block a sheet may hold, so that its header can be told from a title above it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from playproof.binding.model import Model, members
from playproof.games import game_of
from playproof_runtime.games import GAME_OF_KIND


@cache
def kinds_within(owner: str) -> frozenset[str]:
    """At any depth inside a top-level block of that kind; for `""`, at the top of a file."""
    if owner in GAME_OF_KIND:
        return frozenset(_kinds(game_of(owner).blocks[owner]))
    return frozenset({"": GAME_OF_KIND, "test": ["step"]}.get(owner, ()))


def _kinds(model: type[Model]) -> Iterator[str]:
    for member in members(model).values():
        if member.role in ("children", "named"):
            yield member.shape.kind
        if member.role != "value":
            yield from _kinds(member.shape)

"""An id as a field gives it."""

from __future__ import annotations

from typing import Any, Self

from playproof_dsl.source import Span


class Reference(str):
    """An id as written, with its place and, once resolved, what it names.

    `kind` is the first of the form's kinds that has such an id, and is "" for one of its `also` words.
    `path` leads to the block from inside its top-level block: `("ines", "alibi")`.
    """

    span: Span
    path: tuple[str, ...]
    kind: str = ""
    kinds: tuple[str, ...] = ()
    declaration: Span | None = None
    target: Any = None  # the model; None for ids that a field declares

    @classmethod
    def at(cls, path: tuple[str, ...], span: Span) -> Self:
        reference = cls(".".join(path))
        reference.path, reference.span = path, span
        return reference

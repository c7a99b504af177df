"""The outline of content: plain blocks and fields, however they were written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from playproof_dsl.diagnostics import Diagnostic, Related, quoted
from playproof_dsl.limits import CHARACTERS_PER_ITEM, MAX_VALUE_LENGTH
from playproof_dsl.source import Span
from playproof_dsl.tree import Value, Word


def weight_of(value: Span) -> int:
    """How many items a value counts as, towards the limit on what content may expand to."""
    length = value.end - value.start
    # Only data, such as an image, is longer than the limit. It is never parsed, and costs far less.
    return 1 + max(min(length, MAX_VALUE_LENGTH), length // 8) // CHARACTERS_PER_ITEM


def set_twice(key: str, span: Span, first: Span) -> Diagnostic:
    related = (Related(first, "it is first set here"),)
    message = f"{quoted(key)} is set twice"
    advice = "write the value that you want in one of the two places, and remove the other"
    return Diagnostic("duplicate-field", message, span, help=advice, related=related)


class Setting(NamedTuple):
    """A field as written. `variables` holds the ids of the numbered blocks around it, for curves."""

    key: Span
    value: Value
    variables: Mapping[str, int]


@dataclass(slots=True, eq=False)
class Node:
    """A block, a table's row, one step of a curve, or the `start` in `start.stock`."""

    kind: str
    kind_span: Span
    id: str | None
    id_span: Span | None
    span: Span
    settings: dict[str, Setting] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)
    # Lines that could not be read, and so might have declared what seems to be missing.
    unread: list[Span] = field(default_factory=list)
    # The kinds of tables that have no rows.
    lone_headers: list[Word] = field(default_factory=list)
    # Nothing can be said of what this node lacks: a file or a block that it takes in failed.
    is_opaque: bool = False
    has_broken_header: bool = False
    is_curve: bool = False
    is_template: bool = False
    # These dotted keys change parts of a field that a variant inherits whole.
    amends_inherited: bool = False
    # Keys that a later variant sets in the other form: by dotted keys if this is a block, and the reverse.
    superseded: frozenset[str] = frozenset()
    # The children that `without` took away. It matters for those that would otherwise be there by default.
    dropped: frozenset[str] = frozenset()
    # What a variant has only from its base: children by kind and id, and fields by key and None.
    inherited: frozenset[tuple[str, str | None]] = frozenset()

    @property
    def head(self) -> Span:
        return self.id_span or self.kind_span

    def section(self, kind: str) -> Node | None:
        """The child of that kind that has no id."""
        return next((child for child in self.children if child.id is None and child.kind == kind), None)

    def describe(self) -> str:
        if not self.kind:
            return "the file"
        return f"`{self.kind}`" if self.id is None else f"{self.kind} `{self.id}`"

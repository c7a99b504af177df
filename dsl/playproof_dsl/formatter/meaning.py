"""All that the compiler can see of a document, apart from places. Formatting must leave it the same."""

from __future__ import annotations

from dataclasses import fields, is_dataclass

from playproof_dsl import tree
from playproof_dsl.source import Span

_PASSED_ON_AS_WRITTEN = (tree.Dotted, tree.Range, tree.Phrase, tree.Operation, tree.Call, tree.AtLeast)


def meaning_of(document: tree.Document) -> object:
    codes = [diagnostic.code for diagnostic in document.diagnostics]
    return _shape(document.items), _comments(document), codes


def _shape(node: object, is_value: bool = False) -> object:
    if isinstance(node, (list, tuple)):
        return [_shape(part, is_value) for part in node]
    if not is_dataclass(node):
        return node
    is_value = is_value or isinstance(node, tree.Field)
    written = node.span.text.split() if is_value and isinstance(node, _PASSED_ON_AS_WRITTEN) else None
    parts = (getattr(node, field.name) for field in fields(node))
    return type(node), written, [_shape(part, is_value) for part in parts if not isinstance(part, Span)]


def _comments(document: tree.Document) -> list[tuple[int, bool, str]]:
    """Each with its position among the lines that are not blank, and whether code stands before it."""
    source = document.source
    filled = [number for number, line in enumerate(source.text.split("\n"), 1) if line.strip()]
    positions = {number: position for position, number in enumerate(filled)}
    return [
        (positions[span.line], source.line_text(span.line).strip() == span.text.strip(), span.text.strip())
        for span in document.comments
    ]

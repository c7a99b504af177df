"""What all forms share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from playproof.binding.formulas import Names
from playproof.binding.typed_ids import TypedIds
from playproof_dsl import tree
from playproof_dsl.cells import cell_items, cell_text, cell_value
from playproof_dsl.diagnostics import Diagnostic, Fault, quoted
from playproof_dsl.source import Span
from playproof_dsl.tree import Value

if TYPE_CHECKING:
    from playproof.binding.forms.references import Declares, Ref, Reference
    from playproof.outline.nodes import Node


class AlreadyReported(Fault):
    """Abandons a value whose error is known. It has no code, and is never shown."""

    def __init__(self, span: Span) -> None:
        super().__init__("", "", span)


@dataclass
class Reading:
    """One field being read: what a form may need to know, and what it finds on the way."""

    key: str
    variables: Mapping[str, int] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    references: list[tuple[Reference, Ref]] = field(default_factory=list)
    declarations: list[tuple[Declares, Reference]] = field(default_factory=list)
    part_spans: dict[str, Span] = field(default_factory=dict)
    ids: TypedIds = field(default_factory=TypedIds)
    is_whole: bool = False
    names: Names = field(default_factory=Names)

    def names_a_number(self, value: Value) -> bool:
        """Whether a word is a constant or a curve's variable, and so is no id."""
        return (
            isinstance(value, tree.Word)
            and not value.quoted
            and (value.text in self.variables or self.names.is_constant(value.text))
        )

    def parsed(self, value: Value) -> Value:
        if isinstance(value, tree.Broken):
            raise AlreadyReported(value.span)
        return cell_value(value, self.diagnostics, self.is_whole) if isinstance(value, tree.Cell) else value

    def report(self, fault: Fault) -> None:
        if not isinstance(fault, AlreadyReported):
            self.diagnostics.append(fault.diagnostic)


class Form:
    """`noun` finishes the sentence "`key` takes …" in errors, hover text and the field reference."""

    noun: str
    # Whether all its numbers are whole, so that a sheet's `1,200` can only be 1200.
    is_whole = False

    def read(self, value: Value, reading: Reading) -> Any:
        raise NotImplementedError

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> Any:
        """Read dotted keys or a block in place of one value. `earlier` is that value, if it is there too."""
        message = f"`{reading.key}` has no parts: it takes {self.noun}"
        raise Fault("wrong-type", message, section.kind_span, help=f"write `{reading.key}: …`")

    def empty(self) -> Any:
        """The value of a field whose default is `""`."""
        raise NotImplementedError

    def leaves(self) -> Iterable[Form]:
        """The simple forms that this one is made of; completion offers their words and ids."""
        return (self,)

    def mismatch(self, value: Value, reading: Reading, label: str = "", help: str = "") -> Fault:
        message = f"`{reading.key}` takes {self.noun}, and this is {quoted(value.span.text)}"
        return Fault("wrong-type", message, value.span, label=label, help=help)


def items_of(value: Value, reading: Reading) -> list[Value]:
    """A value as a list. One value is a list of one."""
    if isinstance(value, tree.Cell) and not (value.text.startswith("[") and value.text.endswith("]")):
        return list(cell_items(value, reading.diagnostics))
    value = reading.parsed(value)
    return list(value.parts) if isinstance(value, tree.Items) else [value]


def as_typed(number: tree.Number) -> str | None:
    """A whole number as an id or as text, which keeps its leading zeros."""
    if number.unit or number.value.denominator != 1:
        return None
    return number.figures if number.figures.isdigit() else str(number.value)


def words_of(value: Value, reading: Reading) -> tuple[str, ...]:
    """A value as an id, or a dotted path of ids."""
    parsed = reading.parsed(value)
    if isinstance(parsed, tree.Word):
        return (parsed.text,)
    if isinstance(parsed, tree.Dotted):
        return tuple(word.text for word in parsed.words)
    if isinstance(parsed, tree.Number) and (figures := as_typed(parsed)) is not None:
        return (figures,)
    if isinstance(parsed, tree.Number) and parsed.figures:
        return tuple(parsed.figures.split("."))
    if isinstance(value, tree.Cell) and isinstance(parsed, tree.Phrase):
        return (cell_text(value),)
    advice = (
        "it takes one only" if isinstance(parsed, tree.Items) else "an id with spaces or signs goes in quotes"
    )
    message = f"`{reading.key}` needs an id here, and this is {quoted(value.span.text)}"
    raise Fault("wrong-type", message, value.span, help=advice)

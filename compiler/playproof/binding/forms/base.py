"""What all forms share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from playproof.binding.formulas import Names
from playproof.binding.reference import Reference
from playproof.binding.typed_ids import TypedIds
from playproof.outline.nodes import Node
from playproof.outline.values import AlreadyReported, Parsing, as_typed, items_of, words_of
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, quoted
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Value

__all__ = ["AlreadyReported", "Files", "Form", "Reading", "as_typed", "items_of", "words_of"]


class Files(Protocol):
    """How a form reaches a file that its field names."""

    def read(self, written: str, beside: Source, at: Span) -> Source:
        """The text at a path that is relative to the file of `beside`. Raises a `Fault` at `at`."""


@dataclass
class Reading(Parsing):
    """One field being read: what a form may need to know, and what it finds on the way."""

    variables: Mapping[str, int] = field(default_factory=dict)
    # Each id that the field names or declares, with the form that read it.
    ids_met: list[tuple[Form, Reference]] = field(default_factory=list)
    part_spans: dict[str, Span] = field(default_factory=dict)
    ids: TypedIds = field(default_factory=TypedIds)
    names: Names = field(default_factory=Names)
    files: Files | None = None

    def names_a_number(self, value: Value) -> bool:
        """Whether a word is a constant or a curve's variable, and so is no id."""
        return (
            isinstance(value, tree.Word)
            and not value.quoted
            and (value.text in self.variables or self.names.is_constant(value.text))
        )


class Form:
    """`noun` finishes the sentence "`key` takes …" in errors, hover text and the field reference."""

    noun: str
    # More on how it is written, for a reader who has no manual, such as a language model.
    syntax = ""
    # Whether all its numbers are whole, so that a sheet's `1,200` can only be 1200.
    is_whole = False
    # If its dotted keys name the numbers of a model, that model. The editor offers them.
    numbers_of: Any = None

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

    def leaves_after(self, typed: str) -> Iterable[Form]:
        """Those that can follow on a line that ends in this text."""
        return self.leaves()

    def mismatch(self, value: Value, reading: Reading, label: str = "", help: str = "") -> Fault:
        message = f"`{reading.key}` takes {self.noun}, and this is {quoted(value.span.text)}"
        return Fault("wrong-type", message, value.span, label=label, help=help)

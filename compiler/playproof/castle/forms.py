"""Ways of writing values that only economies need."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.doubts import as_figure
from playproof.binding.forms.numbers import Whole
from playproof.binding.forms.references import Leveled, Ref, Requirement
from playproof.outline.nodes import Node
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault
from playproof_dsl.tree import Value


class OneOrEach(Form):
    """One figure for all of a building's resources, or a dict with a figure for each."""

    def __init__(self, name: Ref, figure: Form, example: str) -> None:
        self._figure, self._each = figure, Amounts(name, figure, example)
        self.is_whole = figure.is_whole
        self.noun = f"{figure.noun}, or one for each resource, such as `{example}`"

    def read(self, value: Value, reading: Reading) -> Any:
        parsed = reading.parsed(as_figure(value, self.is_whole, reading.diagnostics))
        if isinstance(parsed, tree.Items) or (isinstance(parsed, tree.Phrase) and self._has_figure(parsed)):
            return self._each.read(parsed, reading)
        return self._figure.read(parsed, reading)

    def _has_figure(self, phrase: tree.Phrase) -> bool:
        """`5/h wood` starts with a whole figure, where `5 perhour` is a figure with a wrong unit."""
        first = phrase.parts[0]
        return isinstance(self._figure, Whole) or not isinstance(first, tree.Number) or bool(first.unit)

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> Any:
        if earlier is not None and not isinstance(earlier, dict):
            message = f"`{reading.key}` is given both as one figure and for each resource"
            raise Fault("duplicate-field", message, section.kind_span, help="keep one of the two")
        return self._each.read_section(section, earlier, reading)

    def leaves(self) -> Iterable[Form]:
        return self._each.leaves()


class Requirements(ListOf):
    """`keep 3, longbow`, or keys such as `targets.keep: 3`, which suit the columns of a table."""

    def __init__(self, name: Ref) -> None:
        super().__init__(Leveled(name))
        self._keyed = Amounts(name, Whole())

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> tuple[Requirement, ...]:
        numbers = self._keyed.read_section(section, None, replace(reading, part_spans={}))
        keyed = (Requirement(name, number, None, False, name.span) for name, number in numbers.items())
        return (*(earlier or ()), *keyed)

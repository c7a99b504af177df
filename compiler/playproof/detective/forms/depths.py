"""The form of a value that is given for each depth of search."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from playproof.binding.forms.base import Form, Reading, items_of
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.references import split_amount
from playproof.binding.forms.words import Choice
from playproof_dsl import tree
from playproof_runtime.detective.play.tables import DEPTHS, Depth

T = TypeVar("T")


class PerDepth(Amounts):
    """`1 quick, 2 thorough`; or, without the words, one value for all depths or three in their order.

    A depth that is left out keeps its value from `usual`.
    """

    def __init__(self, amount: Form, example: str, usual: Mapping[str, T] | None = None) -> None:
        super().__init__(Choice(Depth), amount, example)
        self._in_order = ListOf(amount)
        self._usual = dict(usual or {})
        self.noun = f"a value for each depth, such as `{example}`"

    def read(self, value: tree.Value, reading: Reading) -> dict[Any, Any]:
        # A scratch reading, so that what is wrong with a cell is reported once, below.
        scratch = Reading(reading.key)
        items = [scratch.parsed(item) for item in items_of(value, scratch)]
        is_named = any(isinstance(item, tree.Phrase) or split_amount(item) for item in items)
        if is_named or len(items) not in (1, len(DEPTHS)):
            return {**self._usual, **super().read(value, reading)}
        amounts = self._in_order.read(value, reading)
        return {depth: amounts[index % len(amounts)] for index, depth in enumerate(DEPTHS)}

    def read_section(self, section: Any, earlier: Any, reading: Reading) -> dict[Any, Any]:
        return super().read_section(section, earlier or self._usual, reading)

    def empty(self) -> dict[Any, Any]:
        return dict(self._usual)

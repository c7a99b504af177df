"""Forms whose values are data for someone else: expressions for the runtime, and `meta` for the host."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from playproof.binding.expressions import compile_expression
from playproof.binding.forms.base import Form, Reading
from playproof.binding.formulas import with_constants
from playproof.binding.types import FLAG, Type
from playproof.outline.nodes import Node
from playproof.outline.values import WORD_VALUES
from playproof_dsl import tree
from playproof_dsl.cells import cell_prose, cell_text
from playproof_dsl.diagnostics import Fault, listed, quoted
from playproof_dsl.tokens import clean
from playproof_dsl.tree import Value
from playproof_runtime.expression import Expression
from playproof_runtime.json_codec import LARGEST_INTEGER, Json, JsonObject

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,14})?")


class Predicate(Form):
    """An expression over the given names that is true or false."""

    syntax = (
        'it has `and`, `or`, `not`, comparisons, `length(text)`, `text contains "word"` and `any(list, test)`'
    )

    def __init__(self, names: Mapping[str, Type]) -> None:
        self.names = names
        self.noun = f"a condition on {listed(names)}"

    def read(self, value: Value, reading: Reading) -> Expression:
        condition = with_constants(reading.parsed(value), reading.names)
        return compile_expression(condition, self.names, wanted=FLAG)[0]


class Unread(Form):
    """The value as parsed, with its constants filled in, for a field whose meaning depends on another."""

    def __init__(self, noun: str) -> None:
        self.noun = noun

    def read(self, value: Value, reading: Reading) -> Value:
        return with_constants(reading.parsed(value), reading.names)


class Meta(Form):
    """Any keys, as JSON. A fraction becomes `[numerator, denominator]`; a quantity stays as written."""

    noun = "a block of any keys"

    def read(self, value: Value, reading: Reading) -> Any:
        raise self.mismatch(reading.parsed(value), reading, help='write `meta { portrait: "ines.png" }`')

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> JsonObject:
        found = {key: _json(setting.value, reading) for key, setting in section.settings.items()}
        groups: JsonObject = {}
        for child in section.children:
            owner, key = (
                (groups, child.kind) if child.id is None else (groups.setdefault(child.kind, {}), child.id)
            )
            if key in owner or child.kind in found:
                raise Fault("duplicate-field", f"{quoted(key)} is set twice in `meta`", child.head)
            owner[key] = self.read_section(child, None, reading)
        return dict(sorted({**found, **groups}.items()))

    def empty(self) -> JsonObject:
        return {}


def _json(value: Value, reading: Reading) -> Json:
    if isinstance(value, tree.Cell) and not _PLAIN_NUMBER.fullmatch(value.text):
        # Quotes are how a cell says that `"5"` or `"no"` is text.
        text = cell_text(value)
        is_forced = text.lower() in WORD_VALUES or _PLAIN_NUMBER.fullmatch(text)
        return WORD_VALUES.get(value.text.lower(), text if is_forced else cell_prose(value))
    value = reading.parsed(value)
    if isinstance(value, tree.Word):
        return value.text if value.quoted else WORD_VALUES.get(value.text.lower(), value.text)
    if isinstance(value, tree.Items):
        return [_json(part, reading) for part in value.parts]
    is_negative = isinstance(value, tree.Operation) and value.operator == "-" and len(value.parts) == 1
    number = tree.parts_of(value)[0] if is_negative else value
    if not isinstance(number, tree.Number) or number.unit:
        return " ".join(clean(value.span.text).split())
    exact = -number.value if is_negative else number.value
    if max(abs(exact.numerator), exact.denominator) > LARGEST_INTEGER:
        advice = "put it in quotes to pass it on as text"
        raise Fault(
            "out-of-range", "this number has too many digits for a host to read", value.span, help=advice
        )
    return exact.numerator if exact.denominator == 1 else [exact.numerator, exact.denominator]

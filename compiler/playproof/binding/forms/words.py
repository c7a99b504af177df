"""Forms for text, yes or no, and one word of several."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, get_args

from playproof.binding.forms.base import Form, Reading, as_typed
from playproof.outline.values import FLAGS
from playproof_dsl import tree
from playproof_dsl.cells import cell_prose, cell_text, visible
from playproof_dsl.diagnostics import Fault, Fix, listed, misspelt, quoted
from playproof_dsl.literals import write_text
from playproof_dsl.tokens import unmask
from playproof_dsl.tree import Value


def _written(value: Value, reading: Reading) -> str | None:
    """The value as a single word, if it is one."""
    if isinstance(value, tree.Cell):
        return cell_text(value)
    value = reading.parsed(value)
    if isinstance(value, tree.Word):
        return value.text
    return as_typed(value) if isinstance(value, tree.Number) else None


class Text(Form):
    noun = "text"

    def read(self, value: Value, reading: Reading) -> str:
        if isinstance(value, tree.Cell):
            return cell_prose(value)
        if (text := _written(value, reading)) is not None:
            return text
        if isinstance(value, tree.Items) and any(getattr(part, "quoted", False) for part in value.parts):
            raise self.mismatch(value, reading, help="it takes one text only")
        fix = Fix(value.span, write_text(value.span.text))
        raise Fault("wrong-type", f"`{reading.key}` takes text, which goes in quotes", value.span, fix=fix)

    def empty(self) -> str:
        return ""


class Choice(Form):
    """One word of a `Literal` type, in any case. `aliases` are further spellings."""

    def __init__(self, literal: Any, aliases: Mapping[str, Any] | None = None) -> None:
        self.words: tuple[str, ...] = get_args(literal) or tuple(literal)
        self._meanings = {**{word: word for word in self.words}, **(aliases or {})}
        self.noun = listed(self.words, "or", limit=20)

    def read(self, value: Value, reading: Reading) -> Any:
        if isinstance(value, tree.Cell):
            value = tree.Cell(visible(value, reading.diagnostics), value.span)
        word = _written(value, reading)
        if word is None:
            raise self.mismatch(value, reading)
        if (plain := unmask(word).lower()) not in self._meanings:
            message = f"{quoted(word)} is not a choice for `{reading.key}`"
            raise misspelt("unknown-choice", message, word, value.span, self.words, "the choices are")
        return self._meanings[plain]


class Flag(Choice):
    def __init__(self) -> None:
        super().__init__(("yes", "no"), FLAGS)

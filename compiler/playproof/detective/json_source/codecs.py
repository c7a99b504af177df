"""For each form of a field, its JSON: the schema, how it is read, and how it is written.

A form that has no codec of its own is a string in the syntax of `.play`. So a new field needs no work here.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from playproof.binding.forms import collections, numbers, references, words
from playproof.binding.forms.base import Form
from playproof.detective.json_source.value_codecs import (
    ChoiceCodec,
    Codec,
    ConditionCodec,
    FlagCodec,
    IdCodec,
    QuantityCodec,
    ShareCodec,
    TextCodec,
    WholeCodec,
    Written,
    or_by_language,
)
from playproof.detective.json_source.values import (
    Context,
    closed_object,
    expect,
    or_null,
    word,
)
from playproof_dsl import tree
from playproof_dsl.cells import cell_value
from playproof_dsl.literals import write_id
from playproof_dsl.located_json import Located
from playproof_runtime.json_codec import Json, JsonObject


class _ListCodec(Codec):
    type = "array"

    def schema(self, is_strict: bool) -> JsonObject:
        listed = {"type": "array", "items": codec_of(self.form.item).schema(is_strict)}
        return or_by_language(listed) if isinstance(self.form.item, words.Text) and not is_strict else listed

    def hint(self) -> str:
        return codec_of(self.form.item).hint().replace("It takes", "Each is")

    def _read(self, node: Located, context: Context) -> tree.Value:
        if (
            isinstance(self.form.item, words.Text)
            and (node := context.in_own_language(node, "array")).is_broken
        ):
            return tree.Broken(node.span)
        expect(node, "array")
        item = codec_of(self.form.item)
        return tree.Items(tuple(item.read(part, context) for part in node.parts.values()), node.span)

    def write(self, value: tuple[Any, ...], written: Written) -> Json:
        item = codec_of(self.form.item)
        if type(item).write is Codec.write:
            return written(True)
        return [item.write(each, written) for each in value]


class _AmountsCodec(Codec):
    """An object where the names are fixed, as depths are. Where they are ids, `["2min dome"]` is the closed form."""

    def __init__(self, form: Any) -> None:
        super().__init__(form)
        self.names: tuple[str, ...] = getattr(form.name, "words", ())
        self.type = "object" if self.names else "array"

    def schema(self, is_strict: bool) -> JsonObject:
        amount = codec_of(self.form.amount).schema(is_strict)
        if not self.names:
            listed = {"type": "array", "items": {"type": "string"}}
            return (
                listed
                if is_strict
                else {**listed, "type": ["array", "object"], "additionalProperties": amount}
            )
        if not is_strict:
            return {"type": "object", "properties": dict.fromkeys(self.names, or_null(amount))}
        return closed_object(dict.fromkeys(self.names, amount))

    def hint(self) -> str:
        return codec_of(self.form.amount).hint() if self.names else f"It lists {self.form.noun}."

    def _read(self, node: Located, context: Context) -> tree.Value:
        expect(node, self.type, "object")
        if isinstance(node.plain, list):
            text = Codec(self.form)
            return tree.Items(tuple(text.read(part, context) for part in node.parts.values()), node.span)
        amount, parts = codec_of(self.form.amount), []
        for name, part in node.parts.items():
            if part.plain is not None or part.is_broken:
                figure = amount.read(part, context)
                if isinstance(figure, tree.Broken):
                    return tree.Broken(node.span)
                figure = cell_value(figure, []) if isinstance(figure, tree.Cell) else figure
                parts.append(tree.Phrase((figure, word(name, part.key)), part.span))
        return tree.Items(tuple(parts), node.span)

    def write(self, value: dict[str, Any], written: Written) -> Json:
        amounts = {name: codec_of(self.form.amount).write(each, written) for name, each in value.items()}
        if self.names:
            return {name: amounts[name] for name in self.names if name in amounts}
        return [f"{amount} {write_id(name)}" for name, amount in amounts.items()]


# The first that fits counts, so a form stands before the one that it is derived from.
_CODECS: dict[type[Form], type[Codec]] = {
    words.Text: TextCodec,
    words.Flag: FlagCodec,
    words.Choice: ChoiceCodec,
    numbers.Whole: WholeCodec,
    numbers.Percent: ShareCodec,
    numbers.Quantity: QuantityCodec,
    references.Ref: IdCodec,
    references.Declares: IdCodec,
    references.Name: IdCodec,
    references.Condition: ConditionCodec,
    collections.ListOf: _ListCodec,
    collections.Amounts: _AmountsCodec,
}


@cache
def codec_of(form: Form) -> Codec:
    return next((codec for shape, codec in _CODECS.items() if isinstance(form, shape)), Codec)(form)

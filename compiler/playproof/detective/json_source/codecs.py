"""For each form of a field, its JSON: the schema, how it is read, and how it is written.

A form that has no codec of its own is a string in the syntax of `.play`. So a new field needs no work here.
"""

from __future__ import annotations

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from playproof.binding.forms import collections, numbers, references, words
from playproof.binding.forms.base import Form
from playproof.detective.json_source.source_text import quantity_text
from playproof.detective.json_source.values import (
    Context,
    closed_object,
    expect,
    or_null,
    safe_fix,
    subject_of,
    with_same_letters,
    word,
)
from playproof.detective.models.translation import LANGUAGE_TAG
from playproof_dsl import tree
from playproof_dsl.cells import cell_value
from playproof_dsl.diagnostics import Fault, Fix, quoted
from playproof_dsl.literals import write_id
from playproof_dsl.located_json import Located
from playproof_dsl.units import PLAIN
from playproof_runtime.json_codec import Json, JsonObject

_MILLIONTH = Decimal("0.000001")

# A field's value as source text or, if asked, the text of each of its items.
Written = Callable[[bool], list[str]]


class Codec:
    """Text in the syntax of `.play`, such as `"knife or ada.alibi"`."""

    type = "string"

    def __init__(self, form: Any) -> None:
        self.form = form
        self.kinds = [
            kind for leaf in form.leaves() if isinstance(leaf, references.Ref) for kind in leaf.kinds
        ]

    def schema(self, is_strict: bool) -> JsonObject:
        return {"type": self.type}

    def hint(self) -> str:
        """What the schema's type leaves unsaid."""
        more = f" {self.form.syntax[:1].upper()}{self.form.syntax[1:]}." if self.form.syntax else ""
        return f"It takes {self.form.noun}.{more}"

    def read(self, node: Located, context: Context) -> tree.Value:
        """Whatever is wrong is reported, and gives a broken value."""
        try:
            return tree.Broken(node.span) if node.is_broken else self._read(node, context)
        except Fault as fault:
            context.diagnostics.append(fault.diagnostic)
            return tree.Broken(node.span)

    def _read(self, node: Located, context: Context) -> tree.Value:
        expect(node, "string")
        # Where the text has no escapes, a finding can point at a word inside it.
        inside = node.span._replace(start=node.span.start + 1, end=node.span.end - 1)
        cell = tree.Cell(node.plain.strip(), inside if inside.text == node.plain.strip() else node.span)
        return context.ids.quoted_in(cell, self.kinds, context.diagnostics) if self.kinds else cell

    def write(self, value: Any, written: Written) -> Json:
        return written(False)[0]


class _Plain(Codec):
    def hint(self) -> str:
        return ""

    def write(self, value: Any, written: Written) -> Json:
        return value


class _Text(_Plain):
    """Every text that a player reads, and every keyword, passes through here."""

    def schema(self, is_strict: bool) -> JsonObject:
        return {"type": "string"} if is_strict else _or_by_language({"type": "string"})

    def _read(self, node: Located, context: Context) -> tree.Value:
        if (node := context.in_own_language(node, "string")).is_broken:
            return tree.Broken(node.span)
        expect(node, "string")
        return tree.Word(node.plain, True, node.span)


def _or_by_language(schema: JsonObject) -> JsonObject:
    tags = {"pattern": f"^{LANGUAGE_TAG.pattern}$"}
    by_language = {"propertyNames": tags, "additionalProperties": or_null(schema), "minProperties": 1}
    return {**schema, "type": [schema["type"], "object"], **by_language}


class _Flag(_Plain):
    type = "boolean"

    def _read(self, node: Located, context: Context) -> tree.Value:
        expect(node, "boolean")
        return word("yes" if node.plain else "no", node.span)


class _Choice(_Plain):
    def schema(self, is_strict: bool) -> JsonObject:
        return {"type": "string", "enum": list(self.form.words)}

    def _read(self, node: Located, context: Context) -> tree.Value:
        expect(node, "string", "integer")
        text = str(node.plain).strip()
        if (meant := with_same_letters(text, self.form.words)) and meant != text.lower():
            message = f"{quoted(text)} is not a choice for {subject_of(node)}"
            label, fix = f"did you mean `{meant}`?", safe_fix(node.span, meant)
            raise Fault("unknown-choice", message, node.span, label=label, fix=fix)
        return word(text, node.span)


class _Whole(_Plain):
    type = "integer"

    def _read(self, node: Located, context: Context) -> tree.Value:
        if context.has_constants and isinstance(node.plain, str):
            return super()._read(node, context)
        expect(node, self.type)
        return self._number(node)

    def _number(self, node: Located) -> tree.Number:
        return tree.Number(Fraction(node.plain), PLAIN, "", node.span)


class _Share(_Whole):
    """To the tables' precision, since programs write 0.30000000000000004."""

    type = "number"

    def hint(self) -> str:
        return "A share is a number from 0 to 1, so 70% is 0.7."

    def _number(self, node: Located) -> tree.Number:
        if not 0 <= node.plain <= 1 and self.form.maximum == "100%":
            message = f"{subject_of(node)} must be from 0 to 1, and this is {quoted(node.span.text)}"
            fix = (
                Fix(node.span, str(Decimal(node.plain) / 100), safe=True) if 5 <= node.plain <= 100 else None
            )
            advice = "a share is a fraction of 1, so 70% is `0.7`"
            raise Fault("out-of-range", message, node.span, help=advice, fix=fix)
        return tree.Number(Fraction(_to_millionths(Decimal(node.plain))), PLAIN, "%", node.span)

    def write(self, value: Fraction, written: Written) -> Json:
        rounded = float(_to_millionths(Decimal(value.numerator) / value.denominator))
        return int(rounded) if rounded.is_integer() else rounded


def _to_millionths(number: Decimal) -> Decimal:
    return number.quantize(_MILLIONTH, ROUND_HALF_UP)


class _Quantity(Codec):
    def write(self, value: Fraction, written: Written) -> Json:
        return quantity_text(value, self.form.dimension)


class _Id(Codec):
    def _read(self, node: Located, context: Context) -> tree.Value:
        expect(node, "string", "integer")
        return _reference(node, self.kinds, getattr(self.form, "also", ()), context)

    def write(self, value: references.Reference, written: Written) -> Json:
        return ".".join(value.path)


def _reference(node: Located, kinds: list[str], also: tuple[str, ...], context: Context) -> tree.Value:
    text = str(node.plain)
    if not kinds or text in also or context.ids.has(text, kinds):
        context.warn_if_padded(node)
        return word(text, node.span)
    if (meant := context.meant_by(text, kinds)) is not None:
        message = f"there is no {' or '.join(kinds)} with the id `{text[:200]}`"
        label, advice = f"did you mean `{meant}`?", "name it by its id, with the same case and spaces"
        fix = safe_fix(node.span, meant)
        raise Fault("unknown-reference", message, node.span, label=label, help=advice, fix=fix)
    # Ids may hold dots themselves, so the dot that counts is the one before a known id.
    dots = [place for place, sign in enumerate(text[:1000]) if sign == "."]
    for dot in [*(dot for dot in dots if context.ids.has(text[dot + 1 :], kinds)), *dots][:1]:
        return tree.Dotted((word(text[:dot], node.span), word(text[dot + 1 :], node.span)), node.span)
    return word(text, node.span)


class _Condition(Codec):
    """A list, which means all of its items, is read too."""

    def schema(self, is_strict: bool) -> JsonObject:
        return {"type": "string"} if is_strict else {"type": ["string", "array"], "items": {"type": "string"}}

    def hint(self) -> str:
        return "It is a condition on ids, such as `knife and (letter or ada.alibi)` or `2 of (a, b, c)`."

    def _read(self, node: Located, context: Context) -> tree.Value:
        if isinstance(node.plain, list):
            parts = (self.read(part, context) for part in node.parts.values())
            parsed = (cell_value(part, []) if isinstance(part, tree.Cell) else part for part in parts)
            return tree.Items(tuple(parsed), node.span)
        expect(node, "string", "integer")
        text = str(node.plain)
        if (
            isinstance(node.plain, int)
            or context.ids.has(text, self.kinds)
            or context.meant_by(text, self.kinds)
        ):
            return _reference(node, self.kinds, (), context)
        return super()._read(node, context)


class _List(Codec):
    type = "array"

    def schema(self, is_strict: bool) -> JsonObject:
        listed = {"type": "array", "items": codec_of(self.form.item).schema(is_strict)}
        return _or_by_language(listed) if isinstance(self.form.item, words.Text) and not is_strict else listed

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


class _Amounts(Codec):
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
    words.Text: _Text,
    words.Flag: _Flag,
    words.Choice: _Choice,
    numbers.Whole: _Whole,
    numbers.Percent: _Share,
    numbers.Quantity: _Quantity,
    references.Ref: _Id,
    references.Declares: _Id,
    references.Name: _Id,
    references.Condition: _Condition,
    collections.ListOf: _List,
    collections.Amounts: _Amounts,
}


@cache
def codec_of(form: Form) -> Codec:
    return next((codec for shape, codec in _CODECS.items() if isinstance(form, shape)), Codec)(form)

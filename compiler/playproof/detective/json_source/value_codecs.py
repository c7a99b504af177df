"""The codecs of single values: text, numbers, choices, ids and conditions."""

from __future__ import annotations

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

from playproof.binding.forms import references
from playproof.detective.forms.languages import LANGUAGE_TAG
from playproof.detective.json_source.source_text import quantity_text
from playproof.detective.json_source.values import (
    Context,
    expect,
    or_null,
    safe_fix,
    subject_of,
    with_same_letters,
    word,
)
from playproof_dsl import tree
from playproof_dsl.cells import cell_value
from playproof_dsl.diagnostics import Fault, Fix, capitalised, quoted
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
        more = f" {capitalised(self.form.syntax)}." if self.form.syntax else ""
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


class _PlainCodec(Codec):
    def hint(self) -> str:
        return ""

    def write(self, value: Any, written: Written) -> Json:
        return value


class TextCodec(_PlainCodec):
    """Every text that a player reads, and every keyword, passes through here."""

    def schema(self, is_strict: bool) -> JsonObject:
        return {"type": "string"} if is_strict else or_by_language({"type": "string"})

    def _read(self, node: Located, context: Context) -> tree.Value:
        if (node := context.in_own_language(node, "string")).is_broken:
            return tree.Broken(node.span)
        expect(node, "string")
        return tree.Word(node.plain, True, node.span)


def or_by_language(schema: JsonObject) -> JsonObject:
    tags = {"pattern": f"^{LANGUAGE_TAG.pattern}$"}
    by_language = {"propertyNames": tags, "additionalProperties": or_null(schema), "minProperties": 1}
    return {**schema, "type": [schema["type"], "object"], **by_language}


class FlagCodec(_PlainCodec):
    type = "boolean"

    def _read(self, node: Located, context: Context) -> tree.Value:
        expect(node, "boolean")
        return word("yes" if node.plain else "no", node.span)


class ChoiceCodec(_PlainCodec):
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


class WholeCodec(_PlainCodec):
    type = "integer"

    def _read(self, node: Located, context: Context) -> tree.Value:
        if context.has_constants and isinstance(node.plain, str):
            return super()._read(node, context)
        expect(node, self.type)
        return self._number(node)

    def _number(self, node: Located) -> tree.Number:
        return tree.Number(Fraction(node.plain), PLAIN, "", node.span)


class ShareCodec(WholeCodec):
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


class QuantityCodec(Codec):
    def write(self, value: Fraction, written: Written) -> Json:
        return quantity_text(value, self.form.dimension)


class IdCodec(Codec):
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


class ConditionCodec(Codec):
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

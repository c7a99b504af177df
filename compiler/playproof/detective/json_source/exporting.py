"""A case's models as JSON, in its own form. Variants, sheets, curves and constants are spelt out."""

from __future__ import annotations

import json
from fractions import Fraction
from functools import partial
from typing import Any

from playproof.binding.constants import Constants
from playproof.binding.forms.base import Reading, items_of
from playproof.binding.model import Block, Member, Model
from playproof.binding.scopes import Scope
from playproof.binding.typed_ids import TypedIds
from playproof.detective.json_source.codecs import codec_of
from playproof.detective.json_source.languages import spell_out_translations
from playproof.detective.json_source.schema import is_null_when_absent, strict_members
from playproof.detective.json_source.source_text import value_text
from playproof.detective.json_source.values import json_members
from playproof.detective.models import Case, Evidence
from playproof.outline.nodes import Node, Setting
from playproof_dsl import tree
from playproof_dsl.units import PLAIN
from playproof_runtime.json_codec import Json, JsonObject


def case_json(case: Case, is_complete: bool = False) -> JsonObject:
    """Only what the case sets or, if complete, every key, as the strict schema has it."""
    export = _Export(case, is_complete)
    found = export.object(case)
    spell_out_translations(case, export.objects, is_complete)
    return found


class _Export:
    def __init__(self, case: Case, is_complete: bool) -> None:
        node = case.origin.node
        self.objects: dict[Model, JsonObject] = {}
        self._is_complete = is_complete
        self._ids = TypedIds(node)
        self._constants = Constants(node, Scope(node.kind, node.id, node.head, None))
        for trait in case.traits:
            self._ids.add("trait", trait)

    def object(self, model: Model) -> JsonObject:
        shape = type(model)
        found: JsonObject = {"id": model.id} if isinstance(model, Block) else {}
        for key, member in (strict_members if self._is_complete else json_members)(shape).items():
            value = getattr(model, member.name)
            if member.role == "children":
                if value or self._is_complete or key in ("suspects", "locations"):
                    found[key] = [self.object(child) for child in value]
            elif model.is_set(member.key):
                found[key] = self._value(model, member, value)
            elif self._is_complete:
                found[key] = (
                    None if is_null_when_absent(shape, member) else self._default(model, member, value)
                )
        self.objects[model] = {
            key: each for key, each in found.items() if self._is_complete or each is not None
        }
        return self.objects[model]

    def _default(self, model: Model, member: Member, value: Any) -> Json:
        assert member.form is not None
        kind = codec_of(member.form).schema(True)
        if member.key == "meta" or (kind["type"] == "string" and "enum" not in kind):
            return ""
        return [] if kind["type"] == "array" else self._value(model, member, value)

    def _value(self, model: Model, member: Member, value: Any) -> Json:
        if member.form is None:
            return self.object(value)
        if member.key == "meta":
            meta = _with_decimals(value, model.origin.node.section("meta"))
            return json.dumps(meta, ensure_ascii=False) if self._is_complete else meta
        codec = codec_of(member.form)
        if value is None or (member.default == "" and value == member.form.empty()):
            if member.default not in (None, ""):
                return "none"
            is_null = not self._is_complete or is_null_when_absent(type(model), member)
            return None if is_null else self._default(model, member, value)
        if self._is_complete and isinstance(model, Evidence) and member.key == "chance":
            value = model.chances()
        return codec.write(
            value, partial(self._written, model.origin.node.settings.get(member.key), codec.kinds)
        )

    def _written(self, setting: Setting | None, kinds: list[str], by_item: bool) -> list[str]:
        assert setting is not None
        reading = Reading("")

        def number(name: tree.Word) -> tree.Number | None:
            if name.text in setting.variables:
                return tree.Number(Fraction(setting.variables[name.text]), PLAIN, "", name.span)
            return self._constants.number(name)

        whole = self._ids.quoted_in(setting.value, kinds, []) if kinds else setting.value
        values = items_of(whole, reading) if by_item else [whole]
        return [value_text(reading.parsed(value), number, by_item) for value in values]


def _with_decimals(meta: JsonObject, node: Node | None) -> JsonObject:
    """The tables hold 0.5 as `[1, 2]`. Where the source has a decimal, so does the JSON."""
    found = dict(meta)
    for key, setting in node.settings.items() if node else ():
        found[key] = _decimal(meta[key], setting.value)
    for child in node.children if node else ():
        if child.id is None:
            found[child.kind] = _with_decimals(meta[child.kind], child)
    return found


def _decimal(stored: Json, written: tree.Value) -> Json:
    if not isinstance(stored, list):
        return stored
    if isinstance(written, tree.Items):
        return [_decimal(*pair) for pair in zip(stored, written.parts, strict=True)]
    number = stored[0] / stored[1]
    return number if Fraction(repr(number)) == Fraction(*stored) else stored

"""From a case in its own JSON form to blocks and fields. The models say which keys there are."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from playproof.binding.forms import words
from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.references import Name, Ref
from playproof.binding.model import Block, Member, Model
from playproof.detective.json_source.codecs import codec_of
from playproof.detective.json_source.misplaced import right_place
from playproof.detective.json_source.value_codecs import Codec
from playproof.detective.json_source.values import Context, json_members, safe_fix, with_same_letters, word
from playproof.detective.models.translation import Translation
from playproof.outline.constants import CONSTANTS
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fault, Fix, listed, nearest, quoted, with_article
from playproof_dsl.gettext import TRANSLATION_SUFFIXES
from playproof_dsl.located_json import Located
from playproof_dsl.source import Span
from playproof_dsl.units import PLAIN
from playproof_runtime.json_codec import LARGEST_INTEGER


class _SourceText(Form):
    noun = "text in the syntax of `.play`"


# What any block may have beside its fields.
VARIANT_FORMS: dict[str, Form] = {
    "extends": Name(),
    "without": ListOf(_SourceText()),
    "template": words.Flag(),
}
_NOT_CONTENT = ("id", "$schema")
_OTHER_WORDS = {"name": "title", "clues": "evidence", "location": "at", "walks": "walk", "costs": "cost"}


class Conversion:
    def __init__(self, context: Context) -> None:
        self.context = context

    def block(self, shape: type[Block], node: Located, fallback_id: str = "") -> tree.Block:
        kind = word(shape.kind, node.span._replace(end=node.span.start + 1))
        # It stands for any number of blocks, so nothing is said of what the case seems to lack.
        misread = tree.Block((kind,), None, None, [], node.span, broken=True)
        if not self.context.holds(node, "object"):
            return misread
        items, id = self.items(shape, node), self._id(node, fallback_id, kind.span)
        return misread if id is None else tree.Block((kind,), id, None, items, node.span)

    def _id(self, node: Located, fallback: str, opening: Span) -> tree.Word | None:
        if fallback and ("id" not in node.parts or is_absent(node.parts["id"])):
            return word(fallback, opening)
        id = self.context.required(node, "id")
        if not self.context.holds(id, "string", "integer"):
            return None
        if id.plain == "":
            self._report(Fault("missing-id", "`id` cannot be empty", id.span, help="write an id"))
            return None
        self.context.warn_if_padded(id)
        return word(str(id.plain), id.span)

    def items(self, shape: type[Model], node: Located) -> list[tree.Item]:
        known, items = json_members(shape), list[tree.Item]()
        for key, part in node.parts.items():
            if is_absent(part) or (key in _NOT_CONTENT and issubclass(shape, Block)):
                continue
            if key in known:
                items += self.member_items(known[key], part)
            elif key in VARIANT_FORMS:
                items += self._variant_field(key, part)
            elif key == "use" and shape is Translation:
                items += self._use(part)
            elif key == CONSTANTS:
                items += self._constants(part)
            elif (meant := self._report_unknown(shape, node, key)) is not None:
                items += self.member_items(known[meant], Located(None, part.span, part.key, is_broken=True))
        return items

    def member_items(self, member: Member, node: Located) -> Iterator[tree.Item]:
        if member.role == "children":
            rows = node.parts.values() if self.context.holds(node, "array") else [node]
            yield from (self.block(member.shape, row) for row in rows)
        elif member.role != "value":
            yield section(member.key, self._section_items(member.shape, node), node.key)
        elif member.key == "meta":
            yield from self._meta(node)
        elif (value := self.value(member, node)) is not None:
            yield field(member.key, value)

    def value(self, member: Member, node: Located) -> tree.Value | None:
        """An empty string leaves a field out, unless the field is text."""
        assert member.form is not None
        codec = codec_of(member.form)
        if node.plain == "" and codec.type == "string" and not isinstance(member.form, words.Text):
            return None
        may_be_cleared = member.is_optional or (member.default == "" and codec.kinds)
        if node.plain == "none" and may_be_cleared and not self.context.ids.has("none", codec.kinds):
            return tree.Word("none", False, node.span)
        return codec.read(node, self.context)

    def _section_items(self, shape: type[Model], node: Located) -> list[tree.Item]:
        if self.context.holds(node, "object"):
            return self.items(shape, node)
        return [field(member.key, tree.Broken(node.span)) for member in json_members(shape).values()]

    def _variant_field(self, key: str, node: Located) -> list[tree.Item]:
        return (
            []
            if node.plain in ("", [])
            else [field(key, codec_of(VARIANT_FORMS[key]).read(node, self.context))]
        )

    def _use(self, node: Located) -> list[tree.Item]:
        if not self.context.holds(node, "string") or not node.plain:
            return []
        if node.plain.lower().partition("#")[0].endswith(TRANSLATION_SUFFIXES):
            return [tree.Use(tree.Word(node.plain, True, node.span), node.span)]
        advice = f"a translation takes a file that ends in {listed(TRANSLATION_SUFFIXES, 'or')}"
        self._report(Fault("unreadable-file", f"cannot use {quoted(node.plain)}", node.span, help=advice))
        return []

    def _constants(self, node: Located) -> list[tree.Item]:
        if not self.context.holds(node, "object"):
            return [field(CONSTANTS, tree.Broken(node.span))]
        fields: list[tree.Item] = []
        for name, part in node.parts.items():
            is_number = not isinstance(part.plain, str) and self.context.holds(part, "number")
            value = _number(part) if is_number else Codec(_SourceText()).read(part, self.context)
            fields.append(tree.Field((word(name, part.key),), value, part.span))
        return [section(CONSTANTS, fields, node.key)]

    def _meta(self, node: Located) -> list[tree.Item]:
        """A closed schema cannot have free keys, so there the object comes as text."""
        if isinstance(node.plain, str) and not node.plain.strip():
            return []
        try:
            node = node.unpacked() if isinstance(node.plain, str) else node
        except Fault as fault:
            self._report(fault)
            return []
        return [_meta_item("meta", node)] if self.context.holds(node, "object") else []

    def _report_unknown(self, shape: type[Model], owner: Located, key: str) -> str | None:
        """Gives the key that was probably meant."""
        known, place = json_members(shape), owner.parts[key].key
        absent = [name for name in known if name not in owner.parts]
        same = with_same_letters(key, absent)
        elsewhere = None if same else right_place(key, shape)
        guess = _OTHER_WORDS[key] if _OTHER_WORDS.get(key) in absent else nearest(key, absent)
        meant = None if elsewhere else same or guess
        advice = elsewhere or f"move it into `meta`, or use one of {listed(known, 'or', limit=30)}"
        noun = with_article(shape.kind) if issubclass(shape, Block) else "this object"
        self.context.diagnostics.append(
            Diagnostic(
                "unknown-field",
                f"{noun} has no key called {quoted(key)}",
                place,
                label=f"did you mean `{meant}`?" if meant else "",
                help="" if meant else advice,
                fix=(safe_fix(place, meant) if same else Fix(place, f'"{meant}"')) if meant else None,
            )
        )
        return meant

    def _report(self, fault: Fault) -> None:
        self.context.diagnostics.append(fault.diagnostic)


class Trial(Conversion):
    """Also reads each field as the binder will, to learn whether a value can be taken as that field."""

    def items(self, shape: type[Model], node: Located) -> list[tree.Item]:
        for key, member in json_members(shape).items():
            if member.is_required and key not in node.parts and member.unless not in node.parts:
                self._report(Fault("missing-field", f"this object needs `{key}`", node.span))
        return super().items(shape, node)

    def value(self, member: Member, node: Located) -> tree.Value | None:
        value, reading = super().value(member, node), Reading(member.key, ids=self.context.ids)
        if member.form is None or value is None or value == tree.Word("none", False, node.span):
            return value
        try:
            member.form.read(value, reading)
            for form, name in reading.ids_met:
                if (
                    isinstance(form, Ref)
                    and name not in form.also
                    and not self.context.ids.has(name.path[-1], form.kinds)
                ):
                    message = f"there is no {' or '.join(form.kinds)} called {quoted(name)}"
                    raise Fault("unknown-reference", message, name.span)
        except Fault as fault:
            reading.report(fault)
        self.context.diagnostics.extend(reading.diagnostics)
        return value


def is_absent(node: Located) -> bool:
    return node.plain is None and not node.is_broken


def field(key: str, value: tree.Value) -> tree.Field:
    return tree.Field((word(key, value.span),), value, value.span)


def section(key: str, items: list[tree.Item], span: Span) -> tree.Block:
    return tree.Block((word(key, span),), None, None, items, span)


def _number(node: Located) -> tree.Number:
    return tree.Number(Fraction(node.plain), PLAIN, "", node.span)


def _meta_item(key: str, node: Located) -> tree.Item:
    """A list in the language cannot hold blocks, so a list of objects becomes a block keyed by position."""
    if _holds_objects(node):
        return section(key, [_meta_item(str(step), part) for step, part in node.parts.items()], node.span)
    return field(key, _meta_value(node))


def _holds_objects(node: Located) -> bool:
    return isinstance(node.plain, dict) or any(map(_holds_objects, node.parts.values()))


def _meta_value(node: Located) -> tree.Value:
    if node.is_broken:
        return tree.Broken(node.span)
    if isinstance(node.plain, list):
        return tree.Items(tuple(map(_meta_value, node.parts.values())), node.span)
    if isinstance(node.plain, str):
        return tree.Word(node.plain, True, node.span)
    if node.plain is None or isinstance(node.plain, bool):
        return tree.Word({True: "yes", False: "no", None: "none"}[node.plain], False, node.span)
    number = _number(node)
    fits = max(abs(number.value.numerator), number.value.denominator) <= LARGEST_INTEGER
    return number if fits else tree.Word(node.span.text, True, node.span)

"""What all parts of the JSON form share: a case's keys and ids, JSON's types, and errors for the wrong one."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from playproof.binding.forms.references import Declares
from playproof.binding.model import Block, Member, Model, members_as_data
from playproof.binding.typed_ids import TypedIds
from playproof.detective.forms.languages import LANGUAGE_TAG
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fault, Fix, quoted
from playproof_dsl.located_json import Located
from playproof_dsl.source import Span
from playproof_dsl.tokens import INVISIBLE, character_name
from playproof_runtime.detective.play.languages import plain_tag
from playproof_runtime.json_codec import JsonObject

_TYPES = {str: "string", int: "integer", Decimal: "number", bool: "boolean", list: "array", dict: "object"}
_NOUNS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "array": "a list",
    "object": "an object",
}


@cache
def json_members(shape: type[Model]) -> dict[str, Member]:
    """With `meta` last."""
    return dict(sorted(members_as_data(shape).items(), key=lambda pair: pair[0] == "meta"))


@dataclass
class Context:
    diagnostics: list[Diagnostic]
    ids: TypedIds = field(default_factory=TypedIds)
    # By kind and by a loose spelling of an id or a title: the ids that it could stand for.
    spellings: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    has_constants: bool = False
    # The case's own language, and the versions in other languages of the value at each place.
    language: str = ""
    by_language: dict[Span, dict[str, Located]] = field(default_factory=dict)

    def in_own_language(self, node: Located, type: str) -> Located:
        """Of `{"ko": …, "en": …}`, the value in the case's language. Any other value is given as it is."""
        if not is_by_language(node):
            return node
        self.language = self.language or next(iter(node.parts))
        own, others = None, {}
        for tag, part in node.parts.items():
            if plain_tag(tag) == plain_tag(self.language):
                own = part
            elif part.plain not in (None, "", []):
                items = part.parts.values() if self.holds(part, type) else ()
                mistakes = sum(not self.holds(each, "string") for each in items)
                others[tag] = part.as_broken() if mistakes else part
        if own is None or (own.plain is None and not own.is_broken):
            message = f"{subject_of(node)} has nothing in `{self.language}`, which is the case's own language"
            advice = "add it or, if the case is written in another, name that in `language`"
            raise Fault("missing-field", message, node.span, help=advice)
        self.by_language[own.span] = others
        return own

    def note_ids(self, shape: type[Model], node: Located) -> None:
        self.has_constants |= "constants" in node.parts or "extends" in node.parts
        if issubclass(shape, Block):
            self.note_id(shape.kind, node.parts.get("id"), node.parts.get("title"))
        for key, member in json_members(shape).items():
            if (part := node.parts.get(key)) is None:
                continue
            for row in part.parts.values() if member.role == "children" else ():
                self.note_ids(member.shape, row)
            for leaf in member.form.leaves() if member.form else ():
                for name in (part, *part.parts.values()) if isinstance(leaf, Declares) else ():
                    self.note_id(getattr(leaf, "kind", ""), name)

    def note_id(self, kind: str, id: Located | None, title: Located | None = None) -> None:
        if id is None or type(id.plain) not in (str, int) or id.plain == "":
            return
        self.ids.add(kind, str(id.plain))
        titles = (title, *title.parts.values()) if title else ()
        for name in (id, *(each for each in titles if isinstance(each.plain, str))):
            self.spellings.setdefault((kind, _loose(str(name.plain))), set()).add(str(id.plain))

    def meant_by(self, text: str, kinds: Collection[str]) -> str | None:
        """The one id that differs only in case or spacing, or whose title this is."""
        found = {id for kind in kinds for id in self.spellings.get((kind, _loose(text)), ())}
        return next((id for id in found if len(found) == 1 and id == _trimmed(id)), None)

    def warn_if_padded(self, id: Located) -> None:
        if not isinstance(id.plain, str) or (trimmed := _trimmed(id.plain)) in (id.plain, ""):
            return
        hidden = INVISIBLE.search(id.plain)
        what = f"an invisible character, {character_name(hidden[0])}" if hidden else "white space at one end"
        message = f"this id has {what}, so it is not the same as {quoted(trimmed)}"
        fix = safe_fix(id.span, trimmed) if id.span.text.startswith('"') else None
        self.diagnostics.append(
            Diagnostic("possible-misread", message, id.span, "warning", help="remove it", fix=fix)
        )

    def required(self, owner: Located, key: str) -> Located:
        """A missing key is reported, and becomes a broken member."""
        if key not in owner.parts:
            opening = owner.span._replace(end=owner.span.start + 1)
            owner.parts[key] = Located(None, opening, opening, is_broken=True)
            self.diagnostics.append(
                Diagnostic("missing-field", f"this object needs `{key}`", opening, help="add it")
            )
        return owner.parts[key]

    def holds(self, node: Located | None, *types: str) -> bool:
        """Whether it is there and of such a type. If the type is wrong, that is reported, once."""
        if node is None or node.is_broken:
            return False
        try:
            expect(node, *types)
        except Fault as fault:
            self.diagnostics.append(fault.diagnostic)
            node.is_broken = True
        return not node.is_broken


def is_by_language(node: Located) -> bool:
    return isinstance(node.plain, dict) and bool(node.parts) and all(map(LANGUAGE_TAG.fullmatch, node.parts))


def _trimmed(id: str) -> str:
    return INVISIBLE.sub("", id).strip()


def _loose(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", _trimmed(text[:200])).casefold()


def with_same_letters(text: str, known: Iterable[str]) -> str | None:
    """The known word that differs only in case and separators, as `is_guilty` does from `isGuilty`."""
    letters = _letters(text)
    return next((name for name in known if _letters(name) == letters), None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text[:100].lower()))


def or_null(schema: JsonObject) -> JsonObject:
    types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return {
        **schema,
        "type": [*types, "null"],
        **({"enum": [*schema["enum"], None]} if "enum" in schema else {}),
    }


def closed_object(properties: JsonObject) -> JsonObject:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def word(text: str, span: Span) -> tree.Word:
    # Bare, `none` would clear a field.
    return tree.Word(text, text.lower() == "none", span)


def safe_fix(span: Span, value: object) -> Fix:
    return Fix(span, json.dumps(value, ensure_ascii=False), safe=True)


def subject_of(node: Located) -> str:
    steps = (node.span.pointer or "").split("/")[1:]
    keys = [step for step in steps if not step.isdigit()]
    return "a case" if not keys else f"each of `{keys[-1]}`" if steps[-1].isdigit() else f"`{keys[-1]}`"


def expect(node: Located, *types: str) -> None:
    """The first type is the one that the error names."""
    if _is_of(node.plain, types):
        return
    noun, fix = _NOUNS[types[0]], _retyped(node, types[0])
    is_quoted = isinstance(node.plain, str) and types[0] in ("integer", "number", "boolean")
    message = f"{subject_of(node)} must be {noun}, and this is {quoted(node.span.text)}"
    advice = f"write {noun}, with no quotes" if is_quoted else f"write {noun}"
    raise Fault("wrong-type", message, node.span, help=advice, fix=fix)


def _is_of(plain: object, types: Collection[str]) -> bool:
    found = _TYPES.get(type(plain))
    return found in types or (found == "integer" and "number" in types)


def _retyped(node: Located, wanted: str) -> Fix | None:
    """`"3"` for 3, 3 for `"3"`, `"40%"` for 0.4, and one word for a list of one."""
    plain = node.plain
    if wanted == "string" and _is_of(plain, ["number"]):
        return safe_fix(node.span, node.span.text)
    if not isinstance(plain, str):
        return None
    if wanted == "array":
        return None if re.search("[,;，、]", plain) else safe_fix(node.span, [plain] if plain else [])
    if wanted == "number" and (percent := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,4})?) ?%", plain)):
        return Fix(node.span, str(Decimal(percent[1]) / 100), safe=True)
    with suppress(ValueError):
        text = plain.strip().lower()
        if (
            len(text) < 20
            and text[:1] not in '[{"'
            and _is_of(json.loads(text, parse_float=Decimal), [wanted])
        ):
            return Fix(node.span, text, safe=True)
    return None

"""What can be typed at the cursor: fields, kinds of block, choices, ids and files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from playproof.binding.forms.base import Form
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.data import Predicate, Unread
from playproof.binding.forms.numbers import Quantity
from playproof.binding.forms.references import Declares, Ref
from playproof.binding.forms.words import Choice, Text
from playproof.binding.model import Block, Member, Model, members
from playproof.binding.scopes import lookup_scope
from playproof.binding.types import Type
from playproof.house_rules.subjects import kinds_of_subject
from playproof.lsp.conditions import candidates, designers_names, typed_path
from playproof.lsp.constants import ABOUT_CONSTANTS, constants_around
from playproof.lsp.cursor import Cursor
from playproof.outline.constants import CONSTANTS
from playproof.outline.variants import VARIANT_FIELDS
from playproof.project.documents import USABLE_SUFFIXES
from playproof.project.files import Reader
from playproof.vocabulary import summary_of, takes, top_level_models, written_as
from playproof_dsl.literals import write_id

_USE_PATH = re.compile(r'\buse\s*"([^"]*/)?([^"/]*)$')


class Suggestion(NamedTuple):
    """`text` replaces the `replaces` characters before the cursor."""

    label: str
    role: Literal["field", "block", "choice", "id", "function", "file"]
    text: str
    replaces: int
    detail: str = ""
    description: str = ""


def suggestions(cursor: Cursor) -> list[Suggestion]:
    if match := _USE_PATH.search(cursor.before[-300:]):
        return list(_files(cursor, match[1] or "", len(match[2])))
    if cursor.in_prose:
        return []
    if CONSTANTS in [*(kind for kind, _ in cursor.steps), *cursor.key][1:2]:
        return list(_constants(cursor))
    found = _values(cursor) if cursor.is_value else _keys(cursor)
    return list({suggestion.label: suggestion for suggestion in reversed(list(found))}.values())[::-1]


def _files(cursor: Cursor, folder: str, typed: int) -> Iterator[Suggestion]:
    reader, parent = Reader(), cursor.path.parent / folder.replace("\0", "")
    for name in reader.names_in(parent):
        is_usable = name.lower().endswith(USABLE_SUFFIXES) or reader.is_folder(parent / name)
        if is_usable and not name.startswith(".") and parent / name != cursor.path:
            yield Suggestion(name, "file", name, typed)


def _keys(cursor: Cursor) -> Iterator[Suggestion]:
    typed = len(cursor.partial_word.rpartition(".")[2])
    is_row_kind = cursor.in_header and cursor.before.count("|") == 1
    if not cursor.steps and not cursor.key:
        for kind, top in top_level_models().items():
            yield Suggestion(kind, "block", f"{kind} ", typed, "a block", summary_of(top))
    model, member, words_left, only_numbers = cursor.lookup(cursor.key)
    if member is not None:
        if isinstance(member.form, Amounts) and not words_left:
            yield from _of_form(member.form, cursor, typed)
    elif model is not None and only_numbers:
        for inner in members(model).values():
            if isinstance(inner.form, Quantity) or inner.role in ("section", "named"):
                yield _member(inner, typed, is_bare=inner.form is None or bool(cursor.key))
        yield from (
            Suggestion(id, "id", write_id(id), typed, inner.key)
            for id, inner in cursor.addressed(model).items()
        )
    elif model is not None:
        for inner in members(model).values():
            if is_row_kind and inner.role in ("children", "named"):
                yield Suggestion(
                    inner.shape.kind, "block", inner.shape.kind, typed, "", summary_of(inner.shape)
                )
            elif not is_row_kind and not (cursor.in_header and inner.role == "children"):
                yield _member(inner, typed, is_bare=cursor.in_header or bool(cursor.key))
        for id, inner in cursor.addressed(model).items() if not cursor.in_header else ():
            yield Suggestion(id, "id", write_id(id), typed, inner.key)
        if issubclass(model, Block) and not is_row_kind:
            for key, description in VARIANT_FIELDS.items():
                yield Suggestion(
                    key, "field", key if cursor.in_header else f"{key}: ", typed, "", description
                )
    if not cursor.in_header and not cursor.key:
        if len(cursor.steps) == 1:
            yield Suggestion(CONSTANTS, "block", f"{CONSTANTS} ", typed, "a block", ABOUT_CONSTANTS)
        yield Suggestion("use", "block", 'use "', typed, "a file or a sheet", "Takes in a file here.")


def _member(member: Member, typed: int, is_bare: bool) -> Suggestion:
    if member.role == "value" and member.key != "meta" and not (member.form and member.form.numbers_of):
        text = member.key if is_bare else f"{member.key}: "
        return Suggestion(member.key, "field", text, typed, takes(member), member.description)
    label = written_as(member) if member.role == "named" and not is_bare else member.key
    return Suggestion(
        label, "block", label if is_bare else f"{label} ", typed, takes(member), member.description
    )


def _values(cursor: Cursor) -> Iterator[Suggestion]:
    typed = len(cursor.partial_word)
    if cursor.key == ("extends",) and cursor.steps:
        kind, own_id = cursor.steps[-1]
        for name, scope in cursor.scope.visible((kind,)):
            if scope.id != own_id and name == scope.id:
                yield Suggestion(name, "id", write_id(name), typed, kind)
    elif cursor.key == ("template",):
        yield Suggestion("yes", "choice", "yes", typed)
    elif cursor.key == ("each",) and [kind for kind, _ in cursor.steps] == ["rule"]:
        yield from (Suggestion(kind, "block", kind, typed) for kind in kinds_of_subject())
    elif cursor.key:
        _, member, words_left, _ = cursor.lookup(cursor.key)
        if (
            member is not None
            and member.form is not None
            and not (words_left and isinstance(member.form, Amounts))
        ):
            yield from _of_form(member.form, cursor, typed)
        if member is not None and member.form is not None and _takes_numbers(member.form):
            yield from _constants(cursor)


def _takes_numbers(form: Form) -> bool:
    """Words and ids take none, alone or in a list. Any other form may."""
    item = form.item if isinstance(form, ListOf) else form
    return not isinstance(item, (Text, Choice, Ref, Declares))


def _constants(cursor: Cursor) -> Iterator[Suggestion]:
    typed = len(typed_path(cursor.before).rpartition(".")[2])
    for constant in constants_around(cursor):
        yield Suggestion(
            constant.name, "id", constant.name, typed, f"a constant: {constant.value}".rstrip(": ")
        )


def _of_form(form: Form, cursor: Cursor, typed: int) -> Iterator[Suggestion]:
    for leaf in form.leaves_after(cursor.before.removesuffix(cursor.partial_word)):
        if isinstance(leaf, Choice):
            yield from (Suggestion(word, "choice", word, typed) for word in leaf.words)
        elif isinstance(leaf, Predicate):
            yield from _in_condition(cursor, leaf.names)
        elif isinstance(leaf, Unread):
            yield from _in_condition(cursor, designers_names(cursor))
        elif isinstance(leaf, Ref):
            yield from (Suggestion(word, "choice", word, typed) for word in leaf.also)
            start = lookup_scope(cursor.scope, leaf)
            for name, scope in start.visible(leaf.kinds) if start else ():
                if not scope.is_template:
                    text = write_id(name) if name == scope.id else ".".join(map(write_id, scope.path))
                    yield Suggestion(name, "id", text, typed, scope.kind, title_of(scope.model))


def _in_condition(cursor: Cursor, names: Mapping[str, Type]) -> Iterator[Suggestion]:
    typed = len(typed_path(cursor.before).rpartition(".")[2])
    for name, role, detail in candidates(cursor.before, names):
        yield Suggestion(name, role, f"{name}(" if role == "function" else write_id(name), typed, detail)


def title_of(model: Model | None) -> str:
    return model.title if isinstance(model, Block) and model.is_readable("title") else ""

"""Hover text, and where a name is declared."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from playproof.binding.forms.references import Reference
from playproof.binding.model import Model
from playproof.binding.scopes import scopes_in
from playproof.lsp.completion import title_of
from playproof.lsp.constants import ABOUT_CONSTANTS, constant_at
from playproof.lsp.cursor import Cursor, used_file, uses_in
from playproof.outline.constants import CONSTANTS
from playproof.outline.variants import VARIANT_FIELDS
from playproof.scripts.models import ScriptBlock, Step
from playproof.vocabulary import default_of, summary_of, takes, top_level_models, written_as
from playproof_dsl import tree
from playproof_dsl.diagnostics import shortened
from playproof_dsl.source import Span
from playproof_dsl.tokens import clean

_REST_OF_WORD = re.compile(r"[^\s,:|(){}\[\]\".]*")


def definition(cursor: Cursor) -> Span | Path | None:
    for _, use in uses_in(cursor.document.items, ()):
        if cursor.touches(use.span):
            return used_file(use, cursor.path)
    if (reference := _reference_at(cursor)) is not None:
        return reference.declaration
    if (constant := constant_at(cursor)) is not None:
        return constant.declaration
    if cursor.is_value and cursor.key == ("extends",) and cursor.steps:
        bases = dict(reversed(list(cursor.scope.visible((cursor.steps[-1][0],)))))
        return base.span if (base := bases.get(_word_at(cursor))) else None
    if cursor.is_value and cursor.key == ("expect",) and isinstance(step := cursor.scope.model, Step):
        return _declaration_in(step.enclosing(ScriptBlock), _word_at(cursor), cursor)
    return None


def _declaration_in(test: ScriptBlock, id: str, cursor: Cursor) -> Span | None:
    if not test.is_readable("on"):
        return None
    played = cursor.analysis.binder.top.symbols[test.on.kind][test.on]
    return next(
        (scope.span for scope in scopes_in(played, *dict.fromkeys(played.needs)) if scope.id == id), None
    )


def hover(cursor: Cursor) -> str | None:
    """Markdown."""
    if (reference := _reference_at(cursor)) is not None:
        return "\n\n".join(_about_block(reference))
    if (constant := constant_at(cursor)) is not None:
        return f"**constant {_plain(constant.name)}**" + (f": {constant.value}" if constant.value else "")
    word = _word_at(cursor)
    if cursor.in_prose or not word or (cursor.is_value and not cursor.key):
        return None
    *owners, key = cursor.key if cursor.is_value else (*cursor.key, word)
    if not cursor.steps and not owners:
        top = top_level_models().get(key)
        return f"**{key}**\n\n{summary_of(top)}" if top else None
    if key == CONSTANTS:
        return f"**{key}**\n\n{ABOUT_CONSTANTS}"
    if key in VARIANT_FIELDS:
        return f"**{key}**\n\n{VARIANT_FIELDS[key]}"
    model, member, _, is_change = cursor.lookup(owners)
    member = member or (cursor.member_in(model, key, None) if model else None)
    if model is None or member is None:
        return None
    if member.role != "value":
        return f"**{written_as(member)}**\n\n{summary_of(member.shape)}"
    if is_change:
        return f"**{written_as(member)}**\n\n{member.description}\n\nTakes a change with its sign, such as `+25%`."
    default = default_of(member, model)
    usage = f"Takes {takes(member)}." + (
        "" if not default else " Required." if default == "required" else f" Default: {default}."
    )
    return f"**{written_as(member)}**\n\n{member.description}\n\n{usage}"


def _word_at(cursor: Cursor) -> str:
    rest = _REST_OF_WORD.match(cursor.document.source.text, cursor.offset)
    return clean(cursor.partial_word.rpartition(".")[2] + (rest[0] if rest else ""))


def _reference_at(cursor: Cursor) -> Reference | None:
    references = (mention.reference for mention in cursor.analysis.binder.mentions)
    return next((found for found in references if found.declaration and cursor.touches(found.span)), None)


def _about_block(reference: Reference) -> Iterator[str]:
    target: Model | None = reference.target
    title = title_of(target)
    yield f"**{reference.kind} {_plain(reference)}**" + (f": {_plain(title)}" if title else "")
    if target is not None:
        values = {
            key: setting.value for key, setting in target.origin.node.settings.items() if key != "title"
        }
        yield "  \n".join(
            f"{_plain(key)}: {_plain(_shown(value))}" for key, value in list(values.items())[:12]
        )


def _shown(value: tree.Value) -> str:
    return shortened(" ".join(value.span.text[:400].split()), 160)


def _plain(text: str) -> str:
    """Designers' text must not become a link, an image or HTML."""
    return re.sub(r"([\\`*\[\]<>!&~]|(?<!\w)_|_(?!\w))", r"\\\1", text)

"""The binder's errors about keys, blocks and ids that do not belong, or are missing."""

from __future__ import annotations

import re
from collections.abc import Mapping

from playproof.binding.forms.base import AlreadyReported
from playproof.binding.model import Block, Member
from playproof.outline.constants import CONSTANTS
from playproof.outline.expansion import NUMBERED_KINDS
from playproof.outline.nodes import Node, Setting, set_twice
from playproof.outline.variants import VARIANT_FIELDS
from playproof_dsl.diagnostics import Diagnostic, Fault, Related, misspelt, nearest, quoted, with_article
from playproof_dsl.source import Span
from playproof_dsl.syntax_errors import ONLY_WRITTEN_NUMBERS
from playproof_dsl.tokens import clean
from playproof_dsl.tree import Broken, Word


def unknown_item(
    item: Node | tuple[str, Setting], owner: Node, known: Mapping[str, Member]
) -> tuple[Fault, list[str]]:
    """The error for a key or block that `owner` does not take, and the members it may have been meant as.

    "" among those means that it may have been any field.
    """
    word, span = (item.kind, item.kind_span) if isinstance(item, Node) else (item[0], item[1].key)
    is_misread = item.has_broken_header if isinstance(item, Node) else isinstance(item[1].value, Broken)
    is_block = isinstance(item, Node) and item.id is not None
    named = {key: member.shape.kind for key, member in known.items() if member.role == "named"}
    if isinstance(item, Node) and word in named.values():
        ids = [key for key, kind in named.items() if kind == word]
        message = (
            f"there is no {word} called {quoted(item.id or '')}" if item.id else f"this {word} needs an id"
        )
        fault, meant = misspelt("unknown-choice", message, item.id or "", item.head, ids, "it can be"), ids
    elif word == CONSTANTS:
        message = "`constants` can stand only in a top-level block"
        fault, meant = Fault("unknown-block", message, span, help="move them out to that block"), [word]
    elif word in known:
        fault, meant = _wrong_shape(known[word], span), [word]
    else:
        words = [
            *(key for key in known if key not in named or not is_block),
            *named.values(),
            *VARIANT_FIELDS,
            *([CONSTANTS] if nearest(word, [CONSTANTS]) else []),
        ]
        message = f"{_kind_of(owner)} has no {'block' if is_block else 'field'} called {quoted(word)}"
        code = "unknown-block" if is_block else "unknown-field"
        fault = misspelt(code, message, word, span, dict.fromkeys(words), "it takes")
        kind, *more = span.text.split() or [""]
        if more and kind in known and known[kind].role == "children":
            advice = f"the first header is just `{kind}`, and the cells below it say which {kind} each row is"
            fault = Fault(code, message, span, help=advice)
        elif not is_block and (advice := formula_in_header(word)):
            fault = Fault(code, message, span, help=advice)
        elif span.cell is not None and not is_block and not fault.diagnostic.label:
            notes = (
                "a column whose header starts with `#` is for notes, and is not read",
                "only one row of headers is read, so a group joins each of its parts with a dot: `cost.wood`",
            )
            fault = Fault.of(fault.diagnostic, notes=notes)
        meant = _meant(nearest(word, words), known, is_block)
    return AlreadyReported(span) if is_misread else fault, meant


def formula_in_header(unknown: str) -> str:
    """Advice for a header such as `time (min)` or `cost.wood * speed`, whose spaces have been read as `_`."""
    if not re.search(r"[*^]|_[/+-]_|_[(\[]", unknown):
        return ""
    return "a header holds only a name; write the unit, the constant or the formula in each cell"


def stray_row(kind: Word, known: Mapping[str, Member]) -> Fault | None:
    """A table may be empty, but a row that has strayed from its table must not pass for one."""
    if any(kind.text in (key, getattr(member.shape, "kind", None)) for key, member in known.items()):
        return None
    message = (
        f"this row stands alone, so it is read as a header, and there is no block called {quoted(kind.text)}"
    )
    return Fault("unknown-block", message, kind.span, help="a blank line ends a table; remove the one above")


def _meant(word: str | None, known: Mapping[str, Member], is_block: bool) -> list[str]:
    if word in VARIANT_FIELDS:
        return list(known)
    if word == CONSTANTS:
        return [word]
    if word is None:
        return (
            [key for key, member in known.items() if member.role in ("children", "named")]
            if is_block
            else [""]
        )
    return [key for key, member in known.items() if word in (key, getattr(member.shape, "kind", None))]


def _wrong_shape(member: Member, span: Span) -> Fault:
    key = member.key
    if member.role == "value":
        return Fault("wrong-type", f"`{key}` is a field, not a block", span, help=f"write `{key}: …`")
    header = f"{key} some_id" if member.role == "children" else key
    message = f"`{key}` is a block" + ("" if member.role == "children" else " with no id or title")
    return Fault("wrong-type", message, span, help=f"write `{header} {{ … }}`")


def _kind_of(node: Node) -> str:
    return f"`{node.kind}`" if node.id is None else with_article(node.kind)


def missing_field(node: Node, member: Member) -> Fault:
    assert member.form is not None
    message = f"{node.describe()} needs `{member.key}`"
    return Fault(
        "missing-field", message, node.head, help=f"add `{member.key}`, which takes {member.form.noun}"
    )


def repeated_part(section: Node, given: Mapping[str, Span]) -> Fault | None:
    """`cost.wood`, where `cost` in the same block has given wood already."""
    for key, setting in () if section.amends_inherited else section.settings.items():
        if key in given:
            return Fault.of(set_twice(f"{section.kind}.{key}", setting.key, given[key]))
    return None


def id_fault(shape: type[Block], node: Node) -> Fault | None:
    example = "2" if shape.is_numbered else "some_id"
    if not node.id:
        advice = f"write `{node.kind} {example} {{ … }}`"
        return Fault("missing-id", f"this {node.kind} needs an id", node.head, help=advice)
    if shape.is_numbered and not (node.id.isascii() and node.id.isdigit() and len(node.id) < 10):
        message = f"the id of {with_article(node.kind)} is a whole number, and this is {quoted(node.id)}"
        return Fault("wrong-type", message, node.head, help=ONLY_WRITTEN_NUMBERS)
    if shape.is_numbered and node.id != (number := str(int(node.id))):
        return Fault(
            "wrong-type", "a number as an id has no leading zeros", node.head, help=f"write `{number}`"
        )
    return None


def ids_meant_by(broken: Node) -> set[str]:
    """What `location lamp room {` may be called where it is referred to."""
    start = broken.head.start
    words = re.split(r'["{\n]', broken.span.source.text[start : start + 200])[0].split()
    return {clean(joint.join(words)) for joint in ("_", "-", " ", "")}


def duplicate_id(kind: str, id: str, span: Span, first: Span) -> Diagnostic:
    message = f"there is already {with_article(kind)} called {quoted(id)}"
    advice = "rename one of them, or remove it"
    if kind in NUMBERED_KINDS:
        advice = f"change one number, or join the two; only a curve can add fields to {with_article(kind)}"
    related = (Related(first, "the first is here"),)
    return Diagnostic("duplicate-id", message, span, help=advice, related=related)

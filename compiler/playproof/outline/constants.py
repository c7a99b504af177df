"""Constants between top-level blocks: a castle sees those of its economy, and may change them."""

from __future__ import annotations

from dataclasses import replace

from playproof.outline.nodes import Node, Setting
from playproof.outline.values import Parsing, words_of
from playproof_dsl.diagnostics import Fault
from playproof_dsl.tree import Word

CONSTANTS = "constants"


def with_shared_constants(top: Node) -> Node:
    """A field such as `economy: valley` names another top-level block by its kind and id.

    A block that changes a constant of the one it names gets its own copy of that one, called `valley@own_id`.
    """
    owners = {
        (node.kind, node.id): node
        for node in top.children
        if node.section(CONSTANTS) and not node.is_template
    }
    if not owners:
        return top
    return replace(top, children=[each for node in top.children for each in _shared(node, owners)])


def _shared(node: Node, owners: dict[tuple[str, str | None], Node]) -> list[Node]:
    for key, setting in node.settings.items():
        if owner := owners.get((key, _id_in(setting))):
            break
    else:
        return [node]
    theirs, own = owner.section(CONSTANTS), node.section(CONSTANTS)
    assert theirs is not None
    if own is None:
        return [_with_constants(node, theirs)]
    both = replace(own, settings=theirs.settings | own.settings, unread=theirs.unread + own.unread)
    if node.is_template or theirs.settings.keys().isdisjoint(own.settings):
        return [_with_constants(node, both)]
    copy_id = f"{owner.id}@{node.id}"
    to_copy = setting._replace(value=Word(copy_id, True, setting.value.span))
    return [
        _with_constants(replace(owner, id=copy_id), both),
        _with_constants(replace(node, settings=node.settings | {key: to_copy}), both),
    ]


def _id_in(setting: Setting) -> str:
    try:
        return ".".join(words_of(setting.value, Parsing("")))
    except Fault:
        return ""  # The binder reports it, if this field takes an id.


def _with_constants(node: Node, constants: Node) -> Node:
    old = node.section(CONSTANTS)
    return replace(node, children=[constants, *(child for child in node.children if child is not old)])

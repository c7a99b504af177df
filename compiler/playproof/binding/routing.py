"""Which member of a model takes each of a node's children."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from playproof.binding.model import Member
from playproof.outline.nodes import Node
from playproof.outline.variants import merged


def routed(known: Mapping[str, Member], children: Iterable[Node]) -> tuple[dict[str, list[Node]], list[Node]]:
    """The children by their member's key, and those that no member takes."""
    written: dict[str, list[Node]] = {}
    addressable: dict[str | None, Node] = {}
    others = []
    for child in children:
        if (member := _member_for(known, child)) is None:
            others.append(child)
        else:
            written.setdefault(member.key, []).append(_current(child) if member.role == "named" else child)
            if member.role == "children" and member.shape.is_addressable:
                addressable.setdefault(child.id, child)
    unknown = []
    for child in others:
        if child.id is None and (block := addressable.get(child.kind)):
            siblings, whole = written[block.kind], merged(block, _current(child))
            whole = replace(block, **{name: getattr(whole, name) for name in _MERGED})
            siblings[siblings.index(block)] = addressable[child.kind] = whole
        else:
            unknown.append(child)
    return written, unknown


_MERGED = ("settings", "children", "unread", "is_opaque")


def _current(node: Node) -> Node:
    """Without the keys that a later variant has set in the other form."""
    if not node.superseded:
        return node
    kept = {key: setting for key, setting in node.settings.items() if key not in node.superseded}
    return replace(node, settings=kept)


def _member_for(known: Mapping[str, Member], child: Node) -> Member | None:
    named, member = known.get(child.id or ""), known.get(child.kind)
    if named is not None and named.role == "named" and named.shape.kind == child.kind:
        return named
    return member if member is None or member.role == "children" or child.id is None else None

"""Variants: `extends`, `without` and `template`."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace

from playproof.binding.forms.base import AlreadyReported, Reading, items_of, words_of
from playproof.binding.forms.words import Flag
from playproof.content.nodes import Node, Setting, weight_of
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fault, misspelt, nearest, quoted
from playproof_dsl.limits import MAX_BLOCK_DEPTH, MAX_ITEMS

VARIANT_FIELDS = {
    "extends": "The block of the same kind that this one starts from.",
    "without": "Children or fields of the extended block to drop.",
    "template": "`yes` if this block is only there to be extended.",
}

_Blocks = ChainMap[tuple[str, str | None], Node]
# Among the blocks around a variant, this key says that a misread line or file may have declared more.
_ANYTHING = ("", None)


def merged(base: Node, variant: Node) -> Node:
    """Children merge by kind and id, and a field is replaced whole. Neither node is changed."""
    children = [
        child for child in base.children if child.id is not None or child.kind not in variant.settings
    ]
    positions = {(child.kind, child.id): position for position, child in enumerate(children)}
    for child in variant.children:
        position = positions.pop((child.kind, child.id), None)
        if position is None:
            children.append(child)
        else:
            children[position] = merged(children[position], child)
    return replace(
        variant,
        settings={**base.settings, **variant.settings},
        children=children,
        unread=base.unread + variant.unread,
        is_opaque=base.is_opaque or variant.is_opaque,
        dropped=base.dropped.difference(child.id or child.kind for child in variant.children),
    )


def resolve_variants(top: Node, diagnostics: list[Diagnostic]) -> Node:
    """The outline with every variant spelled out."""
    try:
        return _Resolver(diagnostics).resolved(top, ChainMap())
    except Fault as limit:
        diagnostics.append(limit.diagnostic)
        return replace(top, children=[], is_opaque=True)


class _Resolver:
    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        self._diagnostics = diagnostics
        # The node is kept beside its result, so that its identity is not given to another.
        self._done: dict[int, tuple[Node, Node]] = {}
        self._extending: list[Node] = []
        self._inherited = 0

    def resolved(self, node: Node, around: _Blocks) -> Node:
        if node.kind == "meta" or not (node.children or VARIANT_FIELDS.keys() & node.settings.keys()):
            return node
        if id(node) not in self._done:
            self._done[id(node)] = (node, self._resolve(node, around))
        return self._done[id(node)][1]

    def _resolve(self, node: Node, around: _Blocks) -> Node:
        own = replace(node, settings=dict(node.settings))
        extends, without, template = (
            own.settings.pop(key, None) if node.kind else None for key in VARIANT_FIELDS
        )
        base = None
        try:
            own.is_template = template is not None and Flag().read(template.value, Reading("template"))
            if extends is not None:
                base = self._base(node, extends, around)
            elif without is not None:
                raise Fault("missing-field", "`without` drops from a block that `extends` names", without.key)
        except Fault as fault:
            self._report(fault)
            own = _opaque(own)
        if base is not None and without is not None:
            base = self._without(base, without)
        inherited = {(child.kind, child.id): child for child in base.children} if base else {}
        inside = around.new_child(inherited).new_child({(c.kind, c.id): c for c in reversed(own.children)})
        if own.is_opaque:
            inside[_ANYTHING] = own
        own.children = [self.resolved(child, inside) for child in own.children]
        return merged(base, own) if base else own

    def _report(self, fault: Fault) -> None:
        if fault.diagnostic.code == "limit-exceeded":
            raise fault
        if fault.diagnostic.code:
            self._diagnostics.append(fault.diagnostic)

    def _base(self, node: Node, extends: Setting, around: _Blocks) -> Node:
        span = extends.value.span
        name = ".".join(words_of(extends.value, Reading("extends")))
        for level, blocks in enumerate(around.maps):
            base = blocks.get((node.kind, name))
            if base is not None and (
                base is not node or (node.kind, name) not in ChainMap(*around.maps[level + 1 :])
            ):
                break
        else:
            if _ANYTHING in around or any(id == name and nearest(kind, [node.kind]) for kind, id in around):
                raise AlreadyReported(span)
            known = [
                block_id for kind, block_id in around if kind == node.kind and block_id not in (None, node.id)
            ]
            message = f"there is no {node.kind} called {quoted(name)} to extend"
            raise misspelt("unknown-reference", message, name, span, map(str, known), "it can extend")
        chain = [*self._extending, node]
        if any(link is base for link in chain):
            circle = chain[[id(link) for link in chain].index(id(base)) :]
            names = " extends ".join(f"`{link.id}`" for link in [*circle, base])
            raise Fault("extends-cycle", f"a block cannot extend itself: {names}", span)
        if len(chain) > MAX_BLOCK_DEPTH:
            raise Fault("limit-exceeded", f"`extends` may chain {MAX_BLOCK_DEPTH} blocks at most", span)
        self._extending.append(node)
        base = self.resolved(base, ChainMap(*around.maps[level:]))
        self._extending.pop()
        self._count(base, extends)
        return base

    def _count(self, base: Node, extends: Setting) -> None:
        layer = [base]
        for _ in range(MAX_BLOCK_DEPTH):
            settings = (setting for node in layer for setting in node.settings.values())
            self._inherited += len(layer) + sum(weight_of(setting.value.span) for setting in settings)
            if self._inherited > MAX_ITEMS:
                break
            if not (layer := [child for node in layer for child in node.children]):
                return
        message = f"variants expand past {MAX_ITEMS:,} blocks and fields, or {MAX_BLOCK_DEPTH} levels"
        raise Fault("limit-exceeded", message, extends.value.span)

    def _without(self, base: Node, without: Setting) -> Node:
        reading = Reading("without")
        try:
            for item in items_of(without.value, reading):
                base = _dropped(base, reading.parsed(item), reading)
        except Fault as fault:
            self._report(fault)
            return replace(base, is_opaque=True)
        return base


def _opaque(node: Node) -> Node:
    """Without its base, nothing can be said of what a variant or its children lack."""
    return replace(node, is_opaque=True, children=[_opaque(child) for child in node.children])


def _dropped(base: Node, item: tree.Value, reading: Reading) -> Node:
    """`brass_key`, `ines.alibi`, `boathouse.requires`, or with a kind: `evidence key`, `level 21..30`."""
    kind = None
    if isinstance(item, tree.Phrase) and len(item.parts) == 2:
        *owners, kind = words_of(item.parts[0], reading)
        paths = [(*owners, *path) for path in _paths(item.parts[1], reading)]
    else:
        paths = list(_paths(item, reading))
    for path in paths:
        base = _drop(base, path, kind, item)
    return base


def _paths(value: tree.Value, reading: Reading) -> Iterator[tuple[str, ...]]:
    if (
        isinstance(value, tree.Range)
        and isinstance(value.low, tree.Number)
        and isinstance(value.high, tree.Number)
    ):
        numbers = range(int(value.low.value), int(value.high.value) + 1)
        yield from ((str(number),) for number in numbers[:MAX_ITEMS])
    else:
        yield words_of(value, reading)


def _drop(node: Node, path: tuple[str, ...], kind: str | None, item: tree.Value) -> Node:
    name, rest = path[0], path[1:]
    matches = [c for c in node.children if (c.id or c.kind) == name and (rest or kind in (None, c.kind))]
    if not matches and not rest and kind is None and name in node.settings:
        return replace(node, settings={key: value for key, value in node.settings.items() if key != name})
    if not matches:
        known = [*(child.id or child.kind for child in node.children), *node.settings]
        message = f"{node.describe()} has no {kind or 'child or field'} called {quoted(name)} to drop"
        raise misspelt("unknown-reference", message, name, item.span, known, "it has")
    if len({match.kind for match in matches}) > 1 and not rest:
        advice = f"name its kind too: `{matches[0].kind} {name}`"
        raise Fault(
            "ambiguous-reference", f"several children are called {quoted(name)}", item.span, help=advice
        )
    kept = [_drop(matches[0], rest, kind, item)] if rest else []
    position = [id(child) for child in node.children].index(id(matches[0]))
    children = node.children[:position] + kept + node.children[position + 1 :]
    return replace(node, children=children, dropped=node.dropped if rest else node.dropped | {name})

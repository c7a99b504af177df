"""Variants: `extends`, `without` and `template`."""

from __future__ import annotations

from collections import ChainMap
from dataclasses import replace

from playproof.outline.constants import CONSTANTS, with_shared_constants
from playproof.outline.dropping import Remainder
from playproof.outline.nodes import Node, Setting, weight_of
from playproof.outline.values import AlreadyReported, Parsing, flag_of, items_of, words_of
from playproof_dsl.diagnostics import Diagnostic, Fault, misspelt, nearest, quoted, too_many_errors
from playproof_dsl.limits import MAX_BLOCK_DEPTH, MAX_ERRORS, MAX_ITEMS, MAX_SEARCHES
from playproof_dsl.source import Span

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
    later = {(child.id or child.kind, child.id is None): child for child in variant.children}
    children = [
        _mark_superseded(child, later.get((child.id or child.kind, child.id is not None)))
        for child in base.children
        if child.id is not None or child.kind not in variant.settings
    ]
    positions = {(child.kind, child.id): position for position, child in enumerate(children)}
    for child in variant.children:
        if child.kind in base.settings and child.kind not in variant.settings:
            child = replace(child, amends_inherited=True)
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
        superseded=base.superseded.difference(variant.settings),
        dropped=base.dropped.difference(child.id or child.kind for child in variant.children),
        inherited=frozenset([*positions, *((key, None) for key in base.settings.keys() - variant.settings)]),
    )


def _mark_superseded(child: Node, other_form: Node | None) -> Node:
    """`ability tar { … }` and `tar.…` may be one thing in two forms. Only the binder can tell."""
    return replace(child, superseded=child.superseded.union(other_form.settings)) if other_form else child


def resolve_variants(top: Node, diagnostics: list[Diagnostic]) -> Node:
    """The outline with every variant spelled out."""
    try:
        return with_shared_constants(_Resolver(diagnostics).resolved(top, ChainMap()))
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
        self._errors = 0

    def resolved(self, node: Node, around: _Blocks) -> Node:
        if node.kind in ("meta", "policy", CONSTANTS) or not (
            node.children or VARIANT_FIELDS.keys() & node.settings.keys()
        ):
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
            own.is_template = template is not None and flag_of(template.value, Parsing("template"))
            if extends is not None:
                base = self._base(node, extends, around)
            elif without is not None:
                raise Fault("missing-field", "`without` drops from a block that `extends` names", without.key)
        except Fault as fault:
            self._report(fault)
            own = _opaque(own)
        if base is not None:
            base, own = self._without(base, own, without)
        inherited = {(child.kind, child.id): child for child in base.children} if base else {}
        inside = around.new_child(inherited).new_child({(c.kind, c.id): c for c in reversed(own.children)})
        if own.is_opaque:
            inside[_ANYTHING] = own
        own.children = [self.resolved(child, inside) for child in own.children]
        return merged(base, own) if base else own

    def _report(self, fault: Fault) -> None:
        if fault.diagnostic.code == "limit-exceeded":
            raise fault
        if not isinstance(fault, AlreadyReported):
            if self._errors == MAX_ERRORS:
                raise too_many_errors(fault.diagnostic.span)
            self._errors += 1
            self._diagnostics.append(fault.diagnostic)

    def _base(self, node: Node, extends: Setting, around: _Blocks) -> Node:
        span = extends.value.span
        name = ".".join(words_of(extends.value, Parsing("extends")))
        for level, blocks in enumerate(around.maps):
            base = blocks.get((node.kind, name))
            if base is not None and (
                base is not node or (node.kind, name) not in ChainMap(*around.maps[level + 1 :])
            ):
                break
        else:
            raise self._unknown_base(node, name, span, around)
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

    def _unknown_base(self, node: Node, name: str, span: Span, around: _Blocks) -> Fault:
        searched = list(around) if self._errors < MAX_SEARCHES and _ANYTHING not in around else []
        if _ANYTHING in around or any(id == name and nearest(kind, [node.kind]) for kind, id in searched):
            return AlreadyReported(span)
        known = [id for kind, id in searched if kind == node.kind and id is not None and id != node.id]
        message = f"there is no {node.kind} called {quoted(name)} to extend"
        return misspelt("unknown-reference", message, name, span, known, "it can extend")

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

    def _without(self, base: Node, variant: Node, without: Setting | None) -> tuple[Node, Node]:
        """The base less what the variant drops, here or inside an inherited child; and the variant."""
        if without is not None:
            base = self._dropped(base, without)
        positions = {(child.kind, child.id): position for position, child in enumerate(base.children)}
        inherited, own = list(base.children), []
        for child in variant.children:
            position = positions.get((child.kind, child.id))
            if position is not None and child.kind != "meta" and "extends" not in child.settings:
                child = replace(child, settings=dict(child.settings))
                inherited[position], child = self._without(
                    inherited[position], child, child.settings.pop("without", None)
                )
            own.append(child)
        return replace(base, children=inherited), replace(variant, children=own)

    def _dropped(self, base: Node, without: Setting) -> Node:
        reading, remainder, is_whole = Parsing("without"), Remainder(base), True
        try:
            items = items_of(without.value, reading)
        except Fault as fault:
            self._report(fault)
            return replace(base, is_opaque=True)
        for item in items:
            try:
                remainder.drop(reading.parsed(item), reading, searches=self._errors < MAX_SEARCHES)
            except Fault as fault:
                self._report(fault)
                is_whole = False
        return replace(remainder.node(), is_opaque=base.is_opaque or not is_whole)


def _opaque(node: Node) -> Node:
    """Without its base, nothing can be said of what a variant or its children lack."""
    return replace(node, is_opaque=True, children=[_opaque(child) for child in node.children])

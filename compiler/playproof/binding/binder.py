"""Builds models from an outline. A field at fault is left unreadable, and all else is still bound."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import takewhile
from typing import Any, TypeVar

from playproof.binding.constants import Constants, unused_constants
from playproof.binding.fields import read_field
from playproof.binding.forms.base import Files, Reading
from playproof.binding.forms.references import Declares, Ref
from playproof.binding.key_errors import (
    duplicate_id,
    id_fault,
    ids_meant_by,
    missing_field,
    stray_row,
    unknown_item,
)
from playproof.binding.model import Block, Member, Model, ModelT, Origin, defaults, members
from playproof.binding.names import FieldNames
from playproof.binding.routing import routed
from playproof.binding.scopes import Mention, Scope, resolve, words_in
from playproof.binding.typed_ids import TypedIds
from playproof.binding.validation import validated
from playproof.outline.constants import CONSTANTS
from playproof.outline.nodes import Node, Setting
from playproof.outline.variants import merged
from playproof_dsl.diagnostics import Diagnostic, Fault, too_many_errors
from playproof_dsl.limits import MAX_ERRORS
from playproof_dsl.source import Span
from playproof_dsl.tree import Broken

T = TypeVar("T")

_UNREADABLE = object()


class Binder:
    """Binds the top-level blocks of one entry. Call `finish` once they are all in."""

    def __init__(self, top: Node, files: Files | None = None) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.mentions: list[Mention] = []
        # Of each top-level block.
        self.constants: list[Constants] = []
        # There were too many errors to go on, so the models are incomplete.
        self.has_given_up = False
        self._error_places: set[object] = set()
        self._ids = TypedIds(top)
        self._files = files
        self.top = Scope("", None, top.span, None)
        self._note_unread(top, self.top)

    def bind_block(self, shape: type[ModelT], node: Node, parent: Scope | None = None) -> ModelT | None:
        """None for a template, and for a block whose id is missing, wrong or taken."""
        parent = parent or self.top
        scope = Scope(node.kind, node.id, node.head, parent, is_template=node.is_template)
        is_usable = not node.is_template
        if parent is self.top:
            self.constants.append(Constants(node, scope))
            for mistake in self.until_given_up(self.constants[-1].faults()):
                self._report(mistake, scope)
        if issubclass(shape, Block):
            if (fault := id_fault(shape, node)) is not None:
                self._report(fault, scope, silently=node.has_broken_header)
                parent.open_kinds.update([node.kind] if node.id is None else [])
                scope.is_template = True  # so that only its own fields are looked at
                self._bind(shape, node, scope)
                return None
            is_usable &= self._declare(scope)
            if node.has_broken_header:
                parent.doubtful |= ids_meant_by(node)
        model = self._bind(shape, node, scope)
        return model if is_usable else None

    def finish(self) -> None:
        for diagnostic in () if self.has_given_up else resolve(self.mentions):
            self.add(diagnostic)
        for constants in self.constants:
            for clash in self.until_given_up(constants.clashes()):
                self._report(clash, constants.scope)
        for warning in unused_constants(self.constants):
            self.add(warning)

    def add(self, diagnostic: Diagnostic) -> None:
        """A curve, a column or a variant repeats one mistake many times. It is kept, and counted, once."""
        place = mistake_of(diagnostic)
        if self.has_given_up or not diagnostic.code or place in self._error_places:
            return
        if diagnostic.severity == "error":
            if len(self._error_places) == MAX_ERRORS:
                self.has_given_up, diagnostic = True, too_many_errors(diagnostic.span).diagnostic
            self._error_places.add(place)
        self.diagnostics.append(diagnostic)

    def _report(self, fault: Fault | Diagnostic, scope: Scope, silently: bool = False) -> None:
        diagnostic = fault.diagnostic if isinstance(fault, Fault) else fault
        if diagnostic.code and not silently:
            self.add(diagnostic)
        elif scope.is_in_template:
            return  # What a template lacks is no fault of the block around it.
        scope.top_block.has_faults = True

    def until_given_up(self, items: Iterable[T]) -> Iterator[T]:
        return takewhile(lambda _: not self.has_given_up, items)

    def _declare(self, scope: Scope) -> bool:
        assert scope.parent is not None and scope.id is not None
        first = scope.parent.symbols.setdefault(scope.kind, {}).setdefault(scope.id, scope)
        if first is not scope:
            self._report(duplicate_id(scope.kind, scope.id, scope.span, first.span), scope)
        return first is scope

    def _note_unread(self, node: Node, scope: Scope) -> None:
        for span in node.unread:
            scope.doubtful |= words_in(span)
        if node.is_opaque:
            scope.open_kinds.add("")

    def _bind(self, shape: type[ModelT], node: Node, scope: Scope) -> ModelT:
        self._note_unread(node, scope)
        if node.is_opaque or node.unread or node.has_broken_header:
            scope.top_block.has_faults = True
        written, doubted = self._sort(shape, node, scope)
        may_lack_fields = bool(doubted or node.unread) or node.is_opaque or scope.is_in_template
        origin, names = Origin(node), FieldNames(shape, node, self.constants[-1], may_lack_fields)
        values = {"origin": origin, "id": node.id or "", **({} if may_lack_fields else defaults(shape))}
        for key, member in members(shape).items():
            if member.name in values and key not in node.settings and key not in written:
                continue
            nodes, setting = written.get(key, ()), node.settings.get(key)
            if member.role == "children":
                value = self._children(member, nodes, scope, origin)
            elif member.role != "value":
                value = self._section(member, nodes, scope, origin)
            elif setting is not None or nodes:
                value = self._value(member, setting, nodes, scope, origin, names)
            elif member.default is not ... or member.unless in {*node.settings, *written, *doubted}:
                value = member.default_value
            else:
                is_excused = node.is_opaque or bool(doubted & {key, ""}) or scope.is_in_template
                self._report(missing_field(node, member), scope, silently=is_excused)
                value = _UNREADABLE
            is_doubted = key in doubted or (node.is_opaque and (setting is None or member.role != "value"))
            if value is _UNREADABLE or is_doubted:
                values.pop(member.name, None)
                for form in _declaring_forms(member):
                    _home(form, scope).open_kinds.add(form.kind)
            else:
                values[member.name] = value
        model, faults = validated(shape, values)
        for fault in faults:
            self._report(fault, scope)
        for inner in origin.inner:
            inner.origin.parent = model
        scope.model = model
        return model

    def _sort(self, shape: type[Model], node: Node, scope: Scope) -> tuple[dict[str, list[Node]], set[str]]:
        """Child nodes by the member that takes them, and the members that some misread line may have meant."""
        known = members(shape)
        doubted = {key for key in known if key in scope.doubtful} if scope.doubtful else set()
        skipped = CONSTANTS if scope.parent is self.top else None
        unknown_items: list[Node | tuple[str, Setting]] = [
            (key, setting)
            for key, setting in node.settings.items()
            if key != skipped and (key not in known or known[key].role != "value")
        ]
        written, unknown = routed(known, (child for child in node.children if child.kind != skipped))
        for item in self.until_given_up([*unknown_items, *unknown]):
            fault, meant = unknown_item(item, node, known)
            self._report(fault, scope)
            doubted.update(meant)
            scope.top_block.doubtful.update({CONSTANTS}.intersection(meant))
            if isinstance(item, Node):
                scope.doubt(item)
            elif isinstance(item[1].value, Broken) and item[0] in known:
                # `location: attic { … }` was meant to declare a block.
                scope.doubtful |= words_in(item[1].value.span)
        has_lost_row = any(span.cell is not None or "|" in span.text for span in node.unread)
        for kind in self.until_given_up(node.lone_headers):
            if (mistake := stray_row(kind, known)) is not None:
                self._report(mistake, scope)
                scope.doubtful.add(kind.text)
                has_lost_row = True
        if any(words_in(span).isdisjoint(known) for span in node.unread):
            doubted.add("")
        if has_lost_row:
            doubted.update(key for key, member in known.items() if member.role == "children")
        return written, doubted

    def _children(self, member: Member, nodes: Iterable[Node], scope: Scope, owner: Origin) -> Any:
        models, is_whole = [], True
        for node in self.until_given_up(nodes):
            if (model := self.bind_block(member.shape, node, scope)) is not None:
                models.append(model)
            else:
                is_whole &= node.is_template
        if member.shape.is_numbered:
            models.sort(key=lambda model: model.number)
        owner.inner.extend(models)
        return tuple(models) if is_whole else _UNREADABLE

    def _section(self, member: Member, nodes: list[Node] | tuple[()], parent: Scope, owner: Origin) -> Any:
        if not nodes and member.is_optional:
            return None
        if nodes:
            owner.spans[member.key] = nodes[-1].head
        with_ids = [node for node in nodes if node.id is not None]
        for repeat in with_ids[1:]:
            self._report(duplicate_id(repeat.kind, member.key, repeat.head, with_ids[0].head), parent)
        head = owner.node.head
        node = reduce(merged, nodes) if nodes else Node(member.key, head, None, None, head)
        if member.role == "named":
            node = replace(node, kind=member.shape.kind, id=member.key, id_span=node.head)
        model = self._bind(member.shape, node, scope := Scope(node.kind, node.id, node.head, parent))
        for kind, declared in scope.symbols.items():
            if (
                (inner := members(member.shape).get(kind))
                and inner.role == "children"
                and inner.shape.is_addressable
            ):
                parent.symbols.setdefault(kind, {}).update(declared)
        owner.inner.append(model)
        return model

    def _value(
        self,
        member: Member,
        setting: Setting | None,
        nodes: Iterable[Node],
        scope: Scope,
        origin: Origin,
        names: FieldNames,
    ) -> Any:
        assert member.form is not None
        variables = setting.variables if setting else {}
        reading = Reading(
            member.key,
            variables,
            ids=self._ids,
            is_whole=member.form.is_whole,
            names=names,
            files=self._files,
        )
        try:
            value = read_field(member, setting, nodes, reading, origin.spans)
        except Fault as fault:
            self._report(fault, scope)
            value = _UNREADABLE
        for diagnostic in reading.diagnostics:
            self.add(diagnostic)
        for form, id in reading.ids_met:
            if isinstance(form, Ref) and not scope.is_in_template:
                self.mentions.append(Mention(id, form, scope, member.name))
            elif isinstance(form, Declares):
                self._ids.add(form.kind, id)
                home = _home(form, scope)
                is_repeat = form.shared and id in home.symbols.get(form.kind, ())
                if not is_repeat and not self._declare(Scope(form.kind, id, id.span, home)):
                    value = _UNREADABLE
        return value


def mistake_of(diagnostic: Diagnostic) -> tuple[str, Span, str]:
    """What repeats of one mistake share. Their messages may differ, as each names its own step of a curve."""
    return diagnostic.code, diagnostic.span, diagnostic.help


def _declaring_forms(member: Member) -> list[Declares]:
    return [leaf for leaf in member.form.leaves() if isinstance(leaf, Declares)] if member.form else []


def _home(form: Declares, scope: Scope) -> Scope:
    return scope.parent if form.shared and scope.parent else scope

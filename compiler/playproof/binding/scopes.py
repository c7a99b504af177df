"""What each block declares, and the resolving of references against that."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from playproof.binding.forms.references import Ref, Reference
from playproof.binding.key_errors import formula_in_header
from playproof.binding.model import Model
from playproof.outline.nodes import Node
from playproof_dsl.diagnostics import Diagnostic, Fault, joined, misspelt, quoted, with_article
from playproof_dsl.limits import MAX_SEARCHES
from playproof_dsl.source import Span
from playproof_dsl.tokens import clean


@dataclass(eq=False)
class Scope:
    """A block, or an id that a field declares. `symbols` holds what is declared directly inside it."""

    kind: str
    id: str | None
    span: Span
    parent: Scope | None
    model: Model | None = None
    symbols: dict[str, dict[str, Scope]] = field(default_factory=dict)
    # Words of lines that could not be read: a reference to one of them gets no error.
    doubtful: set[str] = field(default_factory=set)
    # Kinds of which any id might have been declared here; "" stands for all kinds.
    open_kinds: set[str] = field(default_factory=set)
    is_template: bool = False
    has_faults: bool = False
    # For a top-level block: the other top-level blocks that it refers to.
    needs: list[Scope] = field(default_factory=list)

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    @property
    def is_in_template(self) -> bool:
        return self.is_template or (self.parent is not None and self.parent.is_in_template)

    @property
    def top_block(self) -> Scope:
        return [self, *self.outwards()][-2]

    @property
    def path(self) -> tuple[str, ...]:
        """Ids from inside the top-level block down to here; a top-level block's own id."""
        ids = [scope.id for scope in self.outwards() if scope.id is not None][::-1]
        return tuple(ids[1:] or ids)

    def doubt(self, node: Node) -> None:
        """Whatever a misread node holds might be what a reference means."""
        self.doubtful.update([node.id or node.kind, *(child.id or child.kind for child in node.children)])

    def visible(self, kinds: tuple[str, ...]) -> Iterator[tuple[str, Scope]]:
        """Every way to name a block of these kinds from here, nearest first."""
        for around in self.outwards():
            for kind in kinds:
                yield from around.symbols.get(kind, {}).items()
            if around.parent is None:
                continue
            for owner in (owner for owners in around.symbols.values() for owner in owners.values()):
                for kind in kinds:
                    yield from (
                        (f"{owner.id}.{id}", found) for id, found in owner.symbols.get(kind, {}).items()
                    )


def words_in(span: Span) -> set[str]:
    return set(re.findall(r"[\w-]+", clean(span.text)))


@dataclass(slots=True)
class Mention:
    """A reference that waits until every block has been declared."""

    reference: Reference
    form: Ref
    scope: Scope
    field_name: str


def resolve(mentions: list[Mention]) -> Iterator[Diagnostic]:
    """A field with a reference that cannot be resolved becomes unreadable."""
    reported: set[Span] = set()
    for mention in sorted(mentions, key=lambda mention: mention.form.within is not None):
        start = lookup_scope(mention.scope, mention.form)
        if start is not None and _bind(mention, start):
            continue
        mention.scope.top_block.has_faults = True
        vars(mention.scope.model).pop(mention.field_name, None)
        if start is not None and mention.reference.span not in reported and not _is_doubtful(mention, start):
            reported.add(mention.reference.span)
            yield _unknown(mention, start, searches=len(reported) <= MAX_SEARCHES).diagnostic


def lookup_scope(scope: Scope, form: Ref) -> Scope | None:
    """Where a form's lookup starts; None if the field that says so is itself at fault."""
    if form.within is None:
        return scope
    found: Scope | None = scope
    for field_name in form.within.split("."):
        found = found and _named_by(found, field_name)
    return found


def _named_by(scope: Scope, field_name: str) -> Scope | None:
    for around in scope.outwards():
        if around.model is not None and field_name in type(around.model).model_fields:
            named = vars(around.model).get(field_name)
            top = list(scope.outwards())[-1]
            return top.symbols.get(named.kind, {}).get(named) if isinstance(named, Reference) else None
    return None


def _find(start: Scope, path: tuple[str, ...], kind: str) -> Scope | None:
    for around in start.outwards():
        owners = [around]
        for step in path[:-1]:
            owners = [ids[step] for owner in owners for ids in owner.symbols.values() if step in ids]
        for owner in owners:
            if (found := owner.symbols.get(kind, {}).get(path[-1])) is not None:
                return found
    return None


def _bind(mention: Mention, start: Scope) -> bool:
    reference = mention.reference
    found = [scope for kind in mention.form.kinds if (scope := _find(start, reference.path, kind))]
    found = [scope for scope in found if not scope.is_template]
    if not found:
        return reference in mention.form.also
    target = found[0]
    reference.kind, reference.kinds = target.kind, tuple(scope.kind for scope in found)
    reference.path, reference.declaration, reference.target = target.path, target.span, target.model
    if target.top_block is not mention.scope.top_block:
        mention.scope.top_block.needs.append(target.top_block)
    return True


def _is_doubtful(mention: Mention, start: Scope) -> bool:
    path, kinds = mention.reference.path, {"", *mention.form.kinds}
    scopes = list(start.outwards())
    scopes += [
        ids[path[0]] for scope in scopes for ids in scope.symbols.values() if path[0] in ids and path[1:]
    ]
    return any(scope.open_kinds & kinds or scope.doubtful.intersection(path) for scope in scopes)


def _unknown(mention: Mention, start: Scope, searches: bool) -> Fault:
    reference, form = mention.reference, mention.form
    kinds, span = joined(form.kinds, "or"), reference.span
    message = f"there is no {kinds} called {quoted(reference)}"
    for node in (around.model.origin.node for around in start.outwards() if around.model is not None):
        if reference.path[0] in node.dropped:
            label = f"{node.describe()} drops it with `without`"
            return Fault(
                "unknown-reference", message, span, label=label, help="drop or override this as well"
            )
    if advice := formula_in_header(reference):
        return Fault("unknown-reference", message, span, help=advice)
    if not searches:
        return Fault("unknown-reference", message, span, help="fix the spelling, or declare it")
    visible = dict(start.visible(form.kinds))
    if reference in visible:
        advice = "a template is only there to be extended; name a block that extends it"
        return Fault("unknown-reference", f"{quoted(reference)} is a template", span, help=advice)
    if owned := [name for name in visible if name.endswith(f".{reference}")]:
        return Fault(
            "unknown-reference", message, span, label=f"did you mean {joined(map(quoted, owned[:4]), 'or')}?"
        )
    for kind in (kind for around in start.outwards() for kind in around.symbols):
        if _find(start, reference.path, kind) is not None:
            return Fault("unknown-reference", message, span, label=f"this is {with_article(kind)}")
    known = [*(name for name, scope in visible.items() if not scope.is_template), *form.also]
    if not known:
        advice = "declare one, or `use` the file that does"
        return Fault("unknown-reference", message, span, help=advice)
    return misspelt("unknown-reference", message, reference, span, known, "it can be one of")


def scopes_in(*blocks: Scope) -> Iterator[Scope]:
    """Everything that is declared in these blocks, at any depth."""
    for block in blocks:
        for symbols in block.symbols.values():
            for inner in symbols.values():
                yield inner
                yield from scopes_in(inner)

"""The `constants` of one top-level block."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from playproof.binding.forms.base import AlreadyReported
from playproof.binding.formulas import Name, text_of
from playproof.binding.names import NamedFormulas
from playproof.binding.scopes import Scope, scopes_in
from playproof.outline.constants import CONSTANTS
from playproof.outline.nodes import Node
from playproof.outline.values import WORD_VALUES
from playproof_dsl.diagnostics import Diagnostic, Fault, Related, nearest, quoted, with_article
from playproof_dsl.limits import MAX_CONSTANTS, MAX_SEARCHES
from playproof_dsl.source import Span
from playproof_dsl.tokens import is_bare_id
from playproof_dsl.tree import Broken, Number
from playproof_dsl.units import UNITS

_HOW = "write `constants { speed: 1 }`, with a line for each constant"


class Constants(NamedFormulas):
    """`uses` holds each place that names one of them, with its name."""

    def __init__(self, block: Node, scope: Scope) -> None:
        super().__init__()
        self.scope = scope
        self.uses: dict[Span, str] = {}
        self._block = block
        self._written = [child for child in block.children if child.kind == CONSTANTS]
        section = block.section(CONSTANTS)
        self.constants = section.settings if section else {}

    def number(self, name: Name) -> Number | None:
        if (key := text_of(name)) not in self.constants:
            return None
        self.uses[name.span] = key
        return self.result(key, self.constants[key])

    def is_incomplete(self) -> bool:
        block = self._block
        return (
            block.is_template
            or block.is_opaque
            or CONSTANTS in block.settings
            or CONSTANTS in self.scope.doubtful
            or any(node.is_opaque or node.unread or node.id or node.children for node in self._written)
        )

    def faults(self) -> Iterator[Fault]:
        """Those that can be found before the block is bound."""
        if (field := self._block.settings.get(CONSTANTS)) is not None:
            fault = Fault("wrong-type", "`constants` is a block", field.key, help=_HOW)
            yield AlreadyReported(field.key) if isinstance(field.value, Broken) else fault
        for node in self._written:
            if node.id is not None:
                yield Fault("wrong-type", "`constants` has no id", node.head, help=_HOW)
            for child in node.children:
                yield Fault("wrong-type", "a constant's name is one word", child.kind_span, help=_HOW)
            for header in node.lone_headers:
                yield Fault("wrong-type", "`constants` takes no table", header.span, help=_HOW)
            if node.is_opaque or node.unread:
                yield AlreadyReported(node.span)
        for count, (key, setting) in enumerate(self.constants.items()):
            if count == MAX_CONSTANTS:
                yield Fault("limit-exceeded", f"a block may have {count:,} constants at most", setting.key)
                return
            if reason := _why_not_a_name(key):
                message = f"a constant cannot be called {quoted(key)}, which {reason}"
                yield Fault("constant-clash", message, setting.key, help="rename the constant")
            try:
                self.result(key, setting)
            except Fault as fault:
                yield fault

    def clashes(self) -> Iterator[Diagnostic]:
        """With the ids of the block and of those that it refers to, and with `level` and its like."""
        for other in scopes_in(self.scope, *dict.fromkeys(self.scope.needs)) if self.constants else ():
            is_numbered = other.id is not None and other.id.isdigit()
            key = other.kind if is_numbered else other.id
            if key is not None and key in self.constants:
                what = f"the {'number' if is_numbered else 'id'} of {with_article(other.kind)}"
                yield Diagnostic(
                    "constant-clash",
                    f"a constant cannot be called {quoted(key)}, which is {what}",
                    self.constants[key].key,
                    help="rename the constant",
                    related=(Related(other.span, f"the {other.kind} is here"),),
                )


def unused_constants(blocks: Iterable[Constants]) -> Iterator[Diagnostic]:
    """Several blocks can share a constant. It is unused if none of them names it, and all were read whole."""
    spared: set[Span] = set()
    candidates: dict[Span, tuple[str, Constants]] = {}
    for block in blocks:
        used = set(block.uses.values())
        for key, setting in block.constants.items():
            if key in used or block.scope.has_faults:
                spared.add(setting.key)
            elif not block.scope.is_template:
                candidates.setdefault(setting.key, (key, block))
    for count, span in enumerate(span for span in candidates if span not in spared):
        key, block = candidates[span]
        others = (other for other, setting in block.constants.items() if setting.key in spared)
        meant = nearest(key, others) if count < MAX_SEARCHES else None
        yield Diagnostic(
            "unused-constant",
            f"nothing uses the constant {quoted(key)}",
            span,
            "warning",
            label=f"did you mean `{meant}`?" if meant else "",
            help="" if meant else "use it in a value, or remove it",
        )


def _why_not_a_name(key: str) -> str:
    if key in UNITS:
        return "is a unit"
    if key in WORD_VALUES:
        return "is a word of the language"
    return "" if is_bare_id(key) else "needs quotes"

"""An entry's `rule` and `test` blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from playproof.binding.binder import Binder
from playproof.binding.model import Block
from playproof.binding.scopes import scopes_in
from playproof.checking.runner import Found
from playproof.house_rules.enforcing import HouseRule, compile_rule, enforce
from playproof.house_rules.misspelt_ids import misspelt_ids
from playproof.house_rules.models import Rule
from playproof.outline.nodes import Node
from playproof.scripts.compiling import bind_test, script_of
from playproof.scripts.models import ScriptBlock
from playproof.scripts.script import Script
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.source import Span

KINDS = ("rule", "test")


class DesignerBlocks:
    """Bind them all, call `compile` once references are resolved, and then ask for `findings`."""

    def __init__(self, binder: Binder, top: Node) -> None:
        self.scripts: list[Script] = []
        self.codes: list[str] = []
        self._binder = binder
        self._top = top
        self._nodes: dict[Span, Node] = {}
        self._rules: list[Rule] = []
        self._tests: list[ScriptBlock] = []
        self._compiled_rules: list[HouseRule] = []

    def bind(self, nodes: Iterable[Node]) -> None:
        """A block counts once, though both the project and the entry may use its file."""
        for node in nodes:
            if self._nodes.setdefault(node.head, node) is not node:
                continue
            if node.kind == "rule":
                self.codes += [node.id] if node.id else []
                self._rules += filter(None, [self._binder.bind_block(Rule, node)])
            else:
                self._tests += filter(None, [bind_test(self._binder, node, self._top)])

    def compile(self) -> list[Diagnostic]:
        faults: list[Diagnostic] = []
        self._compiled_rules += filter(None, [compile_rule(rule, faults) for rule in self._rules])
        self.scripts += filter(None, [script_of(test, self._binder, faults) for test in self._tests])
        return faults

    def findings(self, blocks: Sequence[Block]) -> Iterator[Found]:
        if self._compiled_rules:
            declared = dict.fromkeys(scope.id for scope in scopes_in(self._binder.top) if scope.id)
            yield from (
                (found, None) for rule in self._compiled_rules for found in misspelt_ids(rule, declared)
            )
            yield from enforce(self._compiled_rules, blocks)

    def is_in_a_test(self, span: Span) -> bool:
        return any(node.kind == "test" and node.span.covers(span) for node in self._nodes.values())

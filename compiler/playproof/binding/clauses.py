"""A condition cut at its `and`s, so that a rule or a test can say which part does not hold, and why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playproof.binding.expressions import compile_expression
from playproof.binding.spelling import shown
from playproof.binding.types import EVERY_AMOUNT, FLAG, Type
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fault
from playproof_dsl.source import Span
from playproof_dsl.tree import Value
from playproof_runtime.errors import Refused
from playproof_runtime.expression import Expression, evaluate

_GIVE_YES_OR_NO = ("and", "or", "not", "contains", "==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True)
class Clause:
    """`operands` are the things that it compares, by their text, less those that are constants."""

    span: Span
    condition: Expression
    operands: Mapping[str, tuple[Expression, Type]]

    @property
    def text(self) -> str:
        return _text(self.span)

    @property
    def names(self) -> set[object]:
        return {part.value for part in self.condition.walk() if part.op == "name"}

    def facts(self, values: Mapping[str, Any]) -> str:
        """Such as "ap is 2, count(found) is 0"."""
        facts = []
        for text, (operand, shape) in self.operands.items():
            # One that `and` or `or` kept from being worked out may have no value.
            with suppress(Refused):
                facts.append(f"{text} is {shown(evaluate(operand, values), shape)}")
        return ", ".join(facts)


def compile_clauses(
    condition: Value | None, names: Mapping[str, Type], faults: list[Diagnostic]
) -> list[Clause]:
    """Commas join conditions as `and` does. A clause that is at fault is reported and left out."""
    clauses = []
    for part in _parts(condition) if condition is not None else ():
        try:
            expression = compile_expression(part, names, FLAG)[0]
            clauses.append(Clause(part.span, expression, dict(_operands(part, names))))
        except Fault as fault:
            faults.append(fault.diagnostic)
    return clauses


def _parts(condition: Value) -> list[Value]:
    if isinstance(condition, tree.Items) or getattr(condition, "operator", None) == "and":
        return [clause for part in tree.parts_of(condition) for clause in _parts(part)] or [condition]
    return [condition]


def _operands(value: Value, names: Mapping[str, Type]) -> Iterator[tuple[str, tuple[Expression, Type]]]:
    if isinstance(value, tree.Operation) and value.operator in _GIVE_YES_OR_NO:
        for part in value.parts:
            yield from _operands(part, names)
        return
    # A bare id has a meaning only beside what it is compared with.
    with suppress(Fault):
        typed = compile_expression(value, names)
        if any(paths_in(typed[0])):
            yield _text(value.span), typed


def _text(span: Span) -> str:
    return " ".join(span.text.split())


def paths_in(expression: Expression) -> Iterator[tuple[str, ...]]:
    """The names and dotted names that it reads, other than inside a value for each item of a list."""
    if path := _path(expression):
        yield path
    else:
        for operand in expression.operands[:1] if expression.op == "each" else expression.operands:
            yield from paths_in(operand)


def _path(expression: Expression) -> tuple[str, ...]:
    if expression.op == "name":
        return (str(expression.value),)
    if expression.op == "member" and expression.value != EVERY_AMOUNT:
        return (*_path(expression.operands[0]), str(expression.value))
    return ()

"""Whether some exchange meets a bonus's condition. It answers no only where it has a proof."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from playproof_runtime.errors import Refused
from playproof_runtime.expression import Expression, evaluate
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.text import contains

MAX_ALTERNATIVES = 256

# A comparison, and whether it is to hold or to fail.
Claim = tuple[Expression, bool]


def for_suspect(condition: Expression, names: JsonObject) -> Expression:
    """With the names of one suspect's exchanges filled in, and `any` and `all` over their lists written out."""
    op, operands = condition.op, condition.operands
    if op == "name" and isinstance(value := names.get(str(condition.value)), str):
        return Expression("literal", value, ())
    if op in ("any", "all") and operands[0].op == "each":
        rows, test = operands[0].operands
        if rows.op == "name" and rows.value in names:
            tests = tuple(for_suspect(test, names | row) for row in names[str(rows.value)])
            return Expression("or" if op == "any" else "and", None, tests)
    if op == "each":
        return condition
    return Expression(op, condition.value, tuple(for_suspect(operand, names) for operand in operands))


def can_hold(condition: Expression) -> bool:
    alternatives = alternatives_of(condition, True)
    return alternatives is None or any(map(_is_consistent, alternatives))


def alternatives_of(condition: Expression, wanted: bool) -> list[list[Claim]] | None:
    """The condition as an `or` of `and`s; None if there would be too many."""
    if condition.op == "not":
        return alternatives_of(condition.operands[0], not wanted)
    if condition.op not in ("and", "or"):
        return [[(condition, wanted)]]
    parts = [alternatives_of(operand, wanted) for operand in condition.operands]
    known = [part for part in parts if part is not None]
    if (condition.op == "and") == wanted:
        choices = islice(product(*known), MAX_ALTERNATIVES + 1)
        found = [[claim for claims in choice for claim in claims] for choice in choices]
    else:
        found = [claims for part in known for claims in part]
    return found if len(known) == len(parts) and len(found) <= MAX_ALTERNATIVES else None


def _is_consistent(claims: list[Claim]) -> bool:
    if not set(claims).isdisjoint((test, not wanted) for test, wanted in claims):
        return False
    about: dict[frozenset[str], list[Claim]] = {}
    for claim in claims:
        names = frozenset(str(part.value) for part in claim[0].walk() if part.op == "name")
        about.setdefault(names, []).append(claim)
    return _all_hold(about.get(frozenset(), []), {}) and all(
        _some_text_fits(name, about[names]) for names in about if len(names) == 1 for name in names
    )


def _all_hold(claims: list[Claim], texts: dict[str, str]) -> bool:
    try:
        return all(bool(evaluate(test, texts)) == wanted for test, wanted in claims)
    except Refused:
        return False


def _some_text_fits(name: str, claims: list[Claim]) -> bool:
    text = Expression("name", name, ())
    needed = [""]
    barred: list[str] = []
    for test, wanted in claims:
        literals = [operand.value for operand in test.operands if isinstance(operand.value, str)]
        if test.operands[:1] == (text,) and test.operands[-1].op == "literal" and len(literals) == 2:
            if test.op == ("==" if wanted else "!="):
                return _all_hold(claims, {name: literals[1]})
            if test.op == "contains":
                (needed if wanted else barred).append(literals[1])
    if any(contains(whole, part) for part in barred for whole in needed):
        return False
    return _some_length_fits(Expression("length", None, (text,)), claims, max(map(len, needed)))


def _some_length_fits(length: Expression, claims: list[Claim], shortest: int) -> bool:
    """Between two of the numbers that a length is compared with, every length fares alike."""
    limits = list(_limits_on(length, claims))
    edges = {shortest, *(math.floor(number) + step for _, number in limits for step in (0, 1))}
    comparisons = [(_with_name_for(length, test), wanted) for (test, wanted), _ in limits]
    return any(
        all(bool(evaluate(test, {"length": edge})) == wanted for test, wanted in comparisons)
        for edge in edges
        if edge >= shortest
    )


def _limits_on(length: Expression, claims: list[Claim]) -> Iterator[tuple[Claim, Fraction]]:
    for test, wanted in claims:
        others = [operand for operand in test.operands if operand != length]
        is_comparison = test.op in ("<", "<=", ">", ">=", "==", "!=") and len(others) == 1
        if is_comparison and all(part.op != "name" for part in others[0].walk()):
            try:
                yield (test, wanted), Fraction(evaluate(others[0], {}))
            except (Refused, TypeError):
                continue


def _with_name_for(length: Expression, test: Expression) -> Expression:
    name = Expression("name", "length", ())
    return Expression(test.op, None, tuple(name if part == length else part for part in test.operands))

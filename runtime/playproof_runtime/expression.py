"""Expressions as data, and their evaluator. There are no loops or definitions, so each one ends."""

from __future__ import annotations

import math
import operator
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from playproof_runtime.errors import Refused
from playproof_runtime.text import contains, nfc

MAX_EXPONENT = 1000
MAX_NUMBER_BITS = 20_000


@dataclass(frozen=True)
class Expression:
    """`literal` and `name` hold a `value`; `member` holds a key and one operand; the rest hold operands."""

    op: str
    value: bool | int | str | None
    operands: tuple[Expression, ...]

    def walk(self) -> Iterator[Expression]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


def evaluate(expression: Expression, names: Mapping[str, Any]) -> Any:
    """The exact value. An absent name is None, which is false, empty, and neither less nor more."""
    op, operands = expression.op, expression.operands
    if op == "literal":
        return expression.value
    if op == "name":
        return _exact(names.get(str(expression.value)))
    if op == "and":
        return all(evaluate(operand, names) for operand in operands)
    if op == "or":
        return any(evaluate(operand, names) for operand in operands)
    try:
        if op == "member":
            return _member(evaluate(operands[0], names), str(expression.value))
        if op == "each":
            items = evaluate(operands[0], names) or ()
            return [evaluate(operands[1], ChainMap(item, names)) for item in items]  # type: ignore[arg-type]
        return _bounded(_OPERATIONS[op](*[evaluate(operand, names) for operand in operands]))
    except ZeroDivisionError:
        raise Refused("bad_expression", "this divides by zero") from None
    except (TypeError, ValueError, LookupError):
        raise Refused("bad_expression", f"`{op}` does not work on these values") from None


def is_operation(op: str) -> bool:
    return op in _OPERATIONS or op in ("literal", "name", "and", "or", "member", "each")


def _exact(value: Any) -> Any:
    return Fraction(str(value)) if isinstance(value, float) else value


def _bounded(value: Any) -> Any:
    if isinstance(value, (int, Fraction)) and _bits(value) > MAX_NUMBER_BITS:
        raise Refused("bad_expression", "this number has too many digits to work with")
    return value


def _bits(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _member(owner: Any, key: str) -> Any:
    """A list gives the members of all its items, flattened."""
    if isinstance(owner, (list, tuple)):
        members = [_member(item, key) for item in owner]
        nested = [member if isinstance(member, (list, tuple)) else [member] for member in members]
        return [item for items in nested for item in items if item is not None]
    return _exact(owner.get(key)) if isinstance(owner, Mapping) else None


def _number(value: Any) -> Fraction:
    if not isinstance(value, (int, Fraction)):
        raise TypeError
    return Fraction(value)


def _arithmetic(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: None if None in values else operation(*map(_number, values))


def _ordering(comparison: Callable[[Any, Any], Any]) -> Callable[[Any, Any], bool]:
    return lambda left, right: left is not None and right is not None and comparison(left, right)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise Refused("bad_expression", f"an exponent must be a whole number, and this one is {exponent}")
    if abs(exponent) > MAX_EXPONENT or _bits(base) * abs(exponent) > MAX_NUMBER_BITS:
        raise Refused(
            "bad_expression",
            f"this power is too large (the limits are an exponent of {MAX_EXPONENT:,} "
            f"and a result of {MAX_NUMBER_BITS:,} bits)",
        )
    return base**exponent.numerator


def _contains(whole: Any, part: Any) -> bool:
    if isinstance(whole, str):
        return contains(whole, part) if isinstance(part, str) else False
    return whole is not None and part in whole


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, (list, tuple)) and isinstance(right, (list, tuple)):
        return len(left) == len(right) and all(map(_equal, left, right))
    return bool(
        nfc(left) == nfc(right) if isinstance(left, str) and isinstance(right, str) else left == right
    )


def _size(value: Any) -> int:
    return 0 if value is None else len(nfc(value) if isinstance(value, str) else value)


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    def choose(*values: Any) -> Any:
        candidates = values[0] or () if len(values) == 1 else values
        return pick((value for value in candidates if value is not None), default=None)

    return choose


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "==": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "contains": _contains,
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(operator.truediv),
    "^": _arithmetic(_power),
    "round": _arithmetic(lambda number: math.floor(number + Fraction(1, 2))),
    "floor": _arithmetic(math.floor),
    "ceil": _arithmetic(math.ceil),
    "abs": _arithmetic(abs),
    "list": lambda *items: list(items),
    "length": _size,
    "count": lambda items: sum(item is not False and item is not None for item in items or ()),
    "sum": lambda items: sum(_number(item) for item in items or () if item is not None),
    "any": lambda items: any(items or ()),
    "all": lambda items: all(items or ()),
    "min": _extreme(min),
    "max": _extreme(max),
}

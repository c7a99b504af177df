"""Works out a formula while compiling: its names become numbers, and then it becomes one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from types import MappingProxyType

from playproof.binding import powers
from playproof.binding.expressions import compile_expression, unknown_name
from playproof.binding.products import units_written_in
from playproof.outline.nodes import Setting
from playproof.outline.values import AlreadyReported
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fault, Related, nearest
from playproof_dsl.tree import Number, Value
from playproof_dsl.units import PLAIN, Dimension, unit_named
from playproof_runtime.errors import Refused
from playproof_runtime.expression import evaluate

Name = tree.Word | tree.Dotted
Variables = Mapping[str, int]

# After an edit, and for each candidate of `tune`, most formulas have the same numbers as before.
_results: dict[object, tuple[Fraction, Dimension, str]] = {}
_REMEMBERED_RESULTS = 10_000


class Names:
    """The numbers that a block's values can name, apart from a curve's variables. By default there are none."""

    # By name, as written.
    constants: Mapping[str, Setting] = MappingProxyType({})

    def is_incomplete(self) -> bool:
        """Whether more may be declared by a line that could not be read, or by a template's variants."""
        return False

    def is_constant(self, word: str) -> bool:
        return word in self.constants

    def number(self, name: Name) -> Number | None:
        """None for an unknown name."""
        return None

    def known(self) -> list[str]:
        return list(self.constants)

    def may_mean(self, name: Name, variables: Variables) -> bool:
        """Whether it may be a misspelling of a known name, or a subtraction without spaces."""
        text, known = text_of(name), [*variables, *self.known()]
        return self.is_incomplete() or text.split("-")[0] in known or bool(nearest(text, known))

    def unknown(self, name: Name, variables: Variables) -> Fault:
        if self.is_incomplete():
            return AlreadyReported(name.span)
        fault = unknown_name(text_of(name), name.span, [*variables, *self.known()])
        if self.may_mean(name, variables):
            return fault
        advice = "a formula can name a constant, another field of its block, or its curve's number"
        return Fault.of(fault.diagnostic, help=advice)

    def constants_in(self, formula: Value) -> tuple[Related, ...]:
        keys = dict.fromkeys(key for key in map(text_of, names_in(formula)) if key in self.constants)
        return tuple(Related(self.constants[key].value.span, f"`{key}` is set here") for key in keys)


def is_formula(value: Value) -> bool:
    if isinstance(value, tree.Word):
        return not value.quoted
    return isinstance(value, (Number, tree.Operation, tree.Call, tree.Dotted))


def text_of(name: Name) -> str:
    return name.text if isinstance(name, tree.Word) else ".".join(word.text for word in name.words)


def names_in(value: Value) -> Iterator[Name]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, tree.Dotted) or (isinstance(value, tree.Word) and not value.quoted):
            yield value
        waiting.extend(reversed(tree.parts_of(value)))


def worked_out(formula: Value, names: Names, variables: Variables) -> Number | None:
    """None where it gives something other than a number."""
    if isinstance(formula, Number):
        return formula
    # Names are looked up first, so that the depths of formulas that name each other do not add up.
    found = [(name, _variable(name, variables) or names.number(name)) for name in names_in(formula)]
    key = _key(formula, (number for _, number in found))
    if key in _results:
        return Number(*_results[key], formula.span)
    numbers = {id(name): replace(number, span=name.span) for name, number in found if number}
    try:
        result = _number(_simplified(formula, lambda name: numbers.get(id(name))))
    except Refused as refusal:
        message, causes = refusal.detail + where(variables), names.constants_in(formula)
        raise Fault.of(Diagnostic("bad-formula", message, formula.span, related=causes)) from None
    except Fault as fault:
        for name, number in found:
            is_at_fault = fault.diagnostic.code == "unknown-name" and name.span.covers(fault.diagnostic.span)
            if number is None and is_at_fault:
                raise names.unknown(name, variables) from None
        raise
    if result and isinstance(formula, (tree.Operation, tree.Call)):
        if len(_results) >= _REMEMBERED_RESULTS:
            _results.clear()
        _results[key] = result.value, result.dimension, result.unit
    return result


def _key(value: Value, numbers: Iterator[Number | None]) -> object:
    """All that a formula's result depends on. `numbers` are those of its names, in order."""
    match value:
        case Number(number, dimension, unit):
            return number.as_integer_ratio(), dimension, unit
        case tree.Dotted() | tree.Word(quoted=False):
            named = next(numbers)
            return _key(named, numbers) if named else text_of(value)
        case tree.Operation(head, parts) | tree.Call(tree.Word(head), parts):
            return type(value), head, *[_key(part, numbers) for part in parts]
        case tree.Items(parts):
            return "[", *[_key(part, numbers) for part in parts]
    return object()  # nothing else is remembered


def with_constants(condition: Value, names: Names) -> Value:
    """A condition, which is worked out later, with each constant's number in place of its name."""

    def constant(name: Name) -> Number | None:
        number = names.number(name) if names.is_constant(text_of(name)) else None
        return number and replace(number, span=name.span)

    try:
        return _simplified(condition, constant)
    except Refused as refusal:
        raise Fault("bad-formula", refusal.detail, condition.span) from None


def where(variables: Variables) -> str:
    """Such as " at level 3"."""
    return " at " + ", ".join(f"{name} {number}" for name, number in variables.items()) if variables else ""


def _variable(name: Name, variables: Variables) -> Number | None:
    number = variables.get(text_of(name))
    return None if number is None else Number(Fraction(number), PLAIN, "", name.span)


def _simplified(value: Value, number_of: Callable[[Name], Number | None]) -> Value:
    """Puts numbers in place of names, and of the powers that the runtime's exact arithmetic lacks."""
    if isinstance(value, tree.Dotted) or (isinstance(value, tree.Word) and not value.quoted):
        return number_of(value) or value
    if not isinstance(value, (tree.Operation, tree.Call, tree.Items)):
        return value
    value = replace(value, parts=tuple([_simplified(part, number_of) for part in value.parts]))
    match value:
        case tree.Call(tree.Word("exp"), (exponent,)) if (x := _plain(exponent)) is not None:
            return Number(powers.exp(x), PLAIN, "", value.span)
        case tree.Operation("^", (base, exponent)) if (x := _plain(exponent)) and x.denominator != 1:
            if (of := _plain(base)) is not None:
                return Number(powers.power(of, x), PLAIN, "", value.span)
    return value


def _plain(value: Value) -> Fraction | None:
    """Its value, if that is known by now and has no unit."""
    number = None if any(names_in(value)) else _number(value)
    return number.value if number and number.dimension == PLAIN else None


def _number(value: Value) -> Number | None:
    if isinstance(value, Number):
        return value
    expression, found = compile_expression(value, {})
    if found.name != "number" or (result := evaluate(expression, {})) is None:
        return None
    # The unit says what `round` rounds to, and whether this was written as a percentage.
    written = (prefix + unit for unit in units_written_in(value) for prefix in ("", "/"))
    units = (unit for unit in written if unit_named(unit) == (found.grain, found.dimension))
    return Number(Fraction(result), found.dimension, next(units, ""), value.span)

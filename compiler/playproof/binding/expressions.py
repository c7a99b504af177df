"""Checks an expression's types and units, and compiles it to the runtime's data."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from playproof.binding.products import type_of_product
from playproof.binding.types import ANY, EVERY_AMOUNT, FLAG, NUMBER, TEXT, WORD, Type, list_of, one_of
from playproof.outline.values import WORD_VALUES
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, counted, misspelt, quoted
from playproof_dsl.literals import ambiguous_duration
from playproof_dsl.source import Span
from playproof_dsl.tree import Value
from playproof_dsl.units import PLAIN, TIME, unit_named
from playproof_runtime.expression import Expression

Typed = tuple[Expression, Type]

FUNCTIONS = ("abs", "all", "any", "ceil", "count", "exp", "floor", "length", "max", "min", "round", "sum")
# Each one multiplies the work by the length of a list.
MAX_LOOPS = 2


def compile_expression(value: Value, names: Mapping[str, Type], wanted: Type = ANY) -> Typed:
    return _Compiler(names).expect(value, wanted)


def unknown_name(text: str, span: Span, known: Collection[str]) -> Fault:
    message = f"{quoted(text)} means nothing here"
    if text.split("-")[0] in known:
        advice = f"subtraction needs spaces: `{text.replace('-', ' - ')}`"
        return Fault("unknown-name", message, span, help=advice)
    return misspelt("unknown-name", message, text, span, known, "text goes in quotes; the names are")


def _literal(value: bool | int | str | None) -> Expression:
    return Expression("literal", value, ())


def _apply(op: str, *operands: Expression) -> Expression:
    return Expression(op, None, operands)


def _ratio(number: Fraction) -> Expression:
    whole = _literal(number.numerator)
    return whole if number.denominator == 1 else _apply("/", whole, _literal(number.denominator))


def _is_zero(value: Value) -> bool:
    """0 is the same in every unit, so it needs none."""
    return isinstance(value, tree.Number) and value.value == 0


def _fitted(value: Value, typed: Typed, wanted: Type) -> Typed:
    expression, found = typed
    if wanted.takes_plain and found.name == "number" and found.dimension == PLAIN:
        return _apply("*", expression, _ratio(wanted.grain)), wanted
    if found.takes_plain and wanted.name == "number" and wanted.dimension == PLAIN:
        return _apply("/", expression, _ratio(found.grain)), wanted
    if not found.fits(wanted) and not (_is_zero(value) and wanted.name == "number"):
        code = "wrong-unit" if found.name == wanted.name == "number" else "wrong-type"
        raise Fault(
            code, f"{quoted(value.span.text)} is {found.noun}, where {wanted.noun} is needed", value.span
        )
    return typed


class _Compiler:
    """`takes_any_name` is for the items of a list in `meta`, whose keys are not known."""

    def __init__(self, names: Mapping[str, Type], takes_any_name: bool = False) -> None:
        self._names = names
        self._takes_any_name = takes_any_name

    def expect(self, value: Value, wanted: Type) -> Typed:
        return _fitted(value, self._compile(value), wanted)

    def _alike(self, values: Sequence[Value], found: Type) -> tuple[list[Expression], Type]:
        """The values after the first, in its type `found`. If the first is a plain 0, they give the unit."""
        others = [(value, self._compile(value)) for value in values[1:]]
        if _is_zero(values[0]):
            types = (found, *(each for _, (_, each) in others))
            found = next((each for each in types if each.dimension != PLAIN and not each.takes_plain), found)
        return [_fitted(value, typed, found)[0] for value, typed in others], found

    def _compile(self, value: Value) -> Typed:
        if isinstance(value, tree.Number):
            unit = unit_named(value.unit)
            grain = unit.size if unit and value.dimension != TIME else Fraction(1)
            return _ratio(value.value), Type("number", value.dimension, grain)
        if isinstance(value, tree.Clock):
            raise ambiguous_duration(value)
        if isinstance(value, tree.Word):
            return (_literal(value.text), TEXT) if value.quoted else self._name(value)
        if isinstance(value, tree.Dotted):
            return self._member(value)
        if isinstance(value, tree.Items):
            return self._list(value, ANY)
        if isinstance(value, tree.Call):
            return self._call(value)
        if isinstance(value, tree.Operation):
            return self._operation(value)
        advice = "an operator may be missing; a function's bracket follows its name with no space"
        if isinstance(value, tree.Phrase) and [part.span.text for part in value.parts[1:-1]] == ["in"]:
            advice = f"write `{value.parts[2].span.text} contains {value.parts[0].span.text}`"
        raise Fault("wrong-type", f"{quoted(value.span.text)} is not an expression", value.span, help=advice)

    def _name(self, word: tree.Word) -> Typed:
        if word.text not in self._names and word.text in WORD_VALUES:
            constant = WORD_VALUES[word.text]
            return _literal(constant), ANY if constant is None else FLAG
        if word.text in self._names or self._takes_any_name:
            return Expression("name", word.text, ()), self._names.get(word.text, ANY)
        raise unknown_name(word.text, word.span, self._names)

    def _member(self, path: tree.Dotted) -> Typed:
        expression, found = self._name(path.words[0])
        for word in path.words[1:]:
            owner = found.item or found
            member = ANY if owner.name == "any" else owner.members.get(word.text, owner.amount)
            if member is None:
                owner_name = ".".join(each.text for each in path.words[: path.words.index(word)])
                message = f"there is no {quoted(word.text)} in {quoted(owner_name)}"
                raise misspelt("unknown-name", message, word.text, word.span, owner.members, "it has")
            expression = Expression("member", word.text, (expression,))
            found = list_of(member.item or member) if found.item else member
        return expression, found

    def _list(self, items: tree.Items, item: Type) -> Typed:
        parts = [self._beside(part, item) for part in items.parts]
        return _apply("list", *(part for part, _ in parts)), list_of(parts[0][1] if parts else item)

    def _beside(self, value: Value, other: Type) -> Typed:
        """Compared with an id or a choice, a bare word stands for itself."""
        if isinstance(value, tree.Items) and other.name in ("list", "any"):
            return self._list(value, other.item or ANY)
        if other.item and self._is_bare(value):
            written = value.span.text
            advice = f"write `contains {written}`, or `[{written}]` for a list of just that"
            raise Fault("wrong-type", f"{quoted(written)} is compared with a list", value.span, help=advice)
        words = (
            [value] if isinstance(value, tree.Word) else value.words if isinstance(value, tree.Dotted) else []
        )
        if not words or other.name not in ("word", "any"):
            return self.expect(value, other)
        text, first = ".".join(word.text for word in words), words[0]
        if (
            text not in other.choices
            and not first.quoted
            and (first.text in self._names or text in WORD_VALUES)
        ):
            return self.expect(value, other)
        if other.choices and text not in other.choices:
            message = f"{quoted(text)} is not one of the choices"
            raise misspelt("unknown-choice", message, text, value.span, other.choices, "they are")
        return _literal(text), WORD

    def _operation(self, value: tree.Operation) -> Typed:
        op, parts = value.operator, value.parts
        if op in ("and", "or", "not"):
            return _apply(op, *(self.expect(part, FLAG)[0] for part in parts)), FLAG
        if op in ("==", "!="):
            return _apply(op, *self._compared(op, *parts)), FLAG
        if op == "contains":
            return _apply(op, *self._whole_and_part(*parts)), FLAG
        left, found = self._number(parts[0])
        if len(parts) == 1:
            return _apply(op, _literal(0), left), found
        if op in ("*", "/", "^"):
            right, by = self._number(parts[1])
            return _apply(op, left, right), type_of_product(value, found, by)
        if found.name == "number":
            (right,), found = self._alike(parts, found)
        else:
            right, found = self._number(parts[1])
        return _apply(op, left, right), found if op in ("+", "-") else FLAG

    def _compared(self, op: str, first: Value, second: Value) -> tuple[Expression, Expression]:
        """The side whose type is known comes first, since it tells how to read the other."""
        is_unknown = (
            isinstance(first, tree.Word) and first.text not in self._names and not self._takes_any_name
        )
        if is_unknown and not isinstance(second, tree.Number):
            first, second = second, first
        left, found = self._compile(first)
        if found.name == "number":
            (right,), _ = self._alike((first, second), found)
            return left, right
        if "id" in found.members and self._is_bare(second):
            advice = f"write `{first.span.text}.id {op} {second.span.text}`"
            raise Fault(
                "wrong-type", f"{quoted(first.span.text)} is a block, not an id", first.span, help=advice
            )
        return left, self._beside(second, found)[0]

    def _whole_and_part(self, whole: Value, part: Value) -> tuple[Expression, Expression]:
        left, found = self._compile(whole)
        if found.amount is not None:
            wanted = one_of(found.members)
        elif found.name in ("text", "word", "list", "any"):
            wanted = found.item or (ANY if found is ANY else TEXT)
        else:
            raise Fault("wrong-type", f"only text or a list contains anything, not {found.noun}", whole.span)
        return left, self._beside(part, wanted)[0]

    def _is_bare(self, value: Value) -> bool:
        """Whether it is a word that names nothing, and so can only stand for itself."""
        return (
            isinstance(value, tree.Word) and value.text not in self._names and value.text not in WORD_VALUES
        )

    def _number(self, value: Value) -> Typed:
        expression, found = self._compile(value)
        if found.name not in ("number", "any"):
            advice = "`count(…)` gives a list's size, and `length(…)` a text's"
            message = f"{quoted(value.span.text)} is {found.noun}, where a number is needed"
            raise Fault("wrong-type", message, value.span, help=advice)
        return expression, found

    def _call(self, call: tree.Call) -> Typed:
        name, parts = call.function.text, call.parts
        if name not in FUNCTIONS:
            message = f"there is no function called {quoted(name)}"
            raise misspelt("unknown-name", message, name, call.function.span, FUNCTIONS, "the functions are")
        most = {"count": 2, "sum": 2, "any": 2, "all": 2, "min": len(parts), "max": len(parts)}.get(name, 1)
        if not 1 <= len(parts) <= most:
            takes = "at least one value" if not parts else f"{counted(most, 'value')} at most"
            raise Fault("wrong-type", f"`{name}` takes {takes}", call.span)
        if name == "exp":
            # Where its value is known, `formulas` has put that in its place.
            self.expect(parts[0], NUMBER)
            raise Fault("bad-formula", "`exp` takes only numbers and constants here", call.span)
        if name == "length":
            whole, found = self._compile(parts[0])
            return _apply(name, whole if found.name == "list" else self.expect(parts[0], TEXT)[0]), NUMBER
        if name in ("round", "floor", "ceil", "abs"):
            number, found = self._number(parts[0])
            if found.grain == 1:
                return _apply(name, number), found
            grain = _ratio(found.grain)
            return _apply("*", _apply(name, _apply("/", number, grain)), grain), found
        first, found = self._compile(parts[0])
        if name in ("min", "max") and len(parts) > 1 and found.name in ("number", "any"):
            others, found = self._alike(parts, found)
            return _apply(name, first, *others), found
        return self._aggregate(call, first, found)

    def _aggregate(self, call: tree.Call, items: Expression, found: Type) -> Typed:
        """`count(topics)`, or with a value for each item: `count(topics, reward > 1)`."""
        name, parts = call.function.text, call.parts
        if (amount := (found.item or found).amount) is not None:
            items, found = Expression("member", EVERY_AMOUNT, (items,)), list_of(amount)
        if found.name not in ("list", "any") or len(parts) > 2:
            raise Fault("wrong-type", f"`{name}` takes a list, and this is {found.noun}", parts[0].span)
        item, asks = found.item or ANY, name in ("count", "any", "all")
        if len(parts) == 2:
            if item.name not in ("record", "any"):
                raise Fault(
                    "wrong-type", f"`{name}` takes a second value only for a list of blocks", parts[1].span
                )
            inner = _Compiler({**self._names, **item.members}, self._takes_any_name or item is ANY)
            each, item = inner.expect(parts[1], FLAG) if asks else inner._number(parts[1])
            items = _apply("each", items, each)
            if _loops(items) > MAX_LOOPS:
                message = f"a value for each item may nest {MAX_LOOPS} deep at most"
                raise Fault("limit-exceeded", message, call.span, help="split it into several conditions")
        elif name != "count" and item.name not in ("any", "flag" if asks else "number"):
            raise Fault(
                "wrong-type", f"`{name}` does not work on items that are each {item.noun}", parts[0].span
            )
        return _apply(name, items), NUMBER if name == "count" else FLAG if asks else item


def _loops(expression: Expression) -> int:
    return (expression.op == "each") + max(map(_loops, expression.operands), default=0)

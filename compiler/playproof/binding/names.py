"""What a formula can name: the constants of its top-level block, and the other fields of its own block."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from playproof.binding.forms.base import Form, Reading, items_of
from playproof.binding.forms.misreads import as_figure
from playproof.binding.forms.references import split_amount
from playproof.binding.formulas import Name, Names, Variables, is_formula, text_of, where, worked_out
from playproof.binding.model import Model, members
from playproof.outline.nodes import Node, Setting
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, quoted
from playproof_dsl.limits import MAX_FORMULA_CHAIN
from playproof_dsl.literals import ambiguous_duration
from playproof_dsl.tree import Number


class NamedFormulas(Names):
    """Formulas that may name each other. Each is worked out once, when it is first asked for."""

    def __init__(self) -> None:
        self._results: dict[str, Number | Fault] = {}
        self._under_way: dict[str, Setting] = {}

    def result(self, key: str, setting: Setting) -> Number:
        if key in self._under_way:
            raise self._circle(key)
        if len(self._under_way) == MAX_FORMULA_CHAIN:
            message = f"formulas may name each other in a chain of {MAX_FORMULA_CHAIN} at most"
            raise Fault("limit-exceeded", message, setting.key)
        if key not in self._results:
            self._under_way[key] = setting
            try:
                self._results[key] = self._number(key, setting)
            except Fault as fault:
                self._results[key] = fault
            del self._under_way[key]
        if isinstance(result := self._results[key], Fault):
            raise result.with_traceback(None)
        return result

    def _number(self, key: str, setting: Setting) -> Number:
        value = Reading(key).parsed(setting.value)
        if isinstance(value, tree.Clock):
            raise ambiguous_duration(value)
        if is_formula(value) and (number := worked_out(value, self, setting.variables)) is not None:
            return number
        message = f"`{key}` must be one number or quantity, and this is {quoted(value.span.text)}"
        raise Fault("wrong-type", message, value.span, help="write it as `4`, `90s` or `1.5 * 20/h`")

    def _circle(self, key: str) -> Fault:
        """The same error, whichever of its formulas was asked for first."""
        keys = list(self._under_way)[list(self._under_way).index(key) :]
        first = keys.index(min(keys))
        path = " needs ".join(f"`{each}`" for each in [*keys[first:], *keys[: first + 1]])
        advice = "give one of them a value that does not depend on the others"
        if len(keys) == 1:
            advice = (
                "a formula cannot use its own value, nor an inherited one; give that number to a constant"
            )
        span = self._under_way[keys[first]].value.span
        return Fault("formula-cycle", f"this formula goes in a circle: {path}", span, help=advice)


class FieldNames(NamedFormulas):
    """`time` and `cost.metal`, as one block gives them. A constant hides a field of the same name."""

    def __init__(self, shape: type[Model], node: Node, outer: Names, may_lack_fields: bool) -> None:
        super().__init__()
        self._shape, self._node, self._outer = shape, node, outer
        self._may_lack_fields = may_lack_fields
        self.constants = outer.constants

    def number(self, name: Name) -> Number | None:
        key = text_of(name)
        if key in self.constants:
            return self._outer.number(name)
        setting = self._fields.get(key)
        if setting is not None and self._is_number(setting):
            return self.result(key, setting)
        if parts := [other for other in self._fields if other.startswith(f"{key}.")]:
            advice = f"name one part of it, such as `{parts[0]}`"
        elif setting is not None:
            advice = f"it is {quoted(setting.value.span.text)}"
        else:
            return None
        raise Fault(
            "wrong-type", f"`{key}` is not one number, so a formula cannot use it", name.span, help=advice
        )

    def known(self) -> list[str]:
        return [*self.constants, *self._fields]

    def is_incomplete(self) -> bool:
        return self._may_lack_fields or self._outer.is_incomplete()

    def unknown(self, name: Name, variables: Variables) -> Fault:
        fault, key = super().unknown(name, variables), text_of(name)
        if self.is_incomplete() or "-" in key or key.partition(".")[0] not in members(self._shape):
            return fault
        # `cost.crystal` may be misspelt, or else left out at this level.
        message = f"{quoted(key)} is not given{where(variables) or f' in {self._node.describe()}'}"
        advice = "a formula can use only the fields that its block gives"
        return Fault("unknown-name", message, name.span, label=fault.diagnostic.label, help=advice)

    def _is_number(self, setting: Setting) -> bool:
        """A value that could not be parsed counts as one, so that its own error is the only one."""
        value = setting.value
        if isinstance(value, tree.Word) and is_formula(value):
            return (
                value.text in setting.variables or value.text in self.constants or value.text in self._fields
            )
        return is_formula(value) or isinstance(value, (tree.Broken, tree.Cell, tree.Clock))

    @cached_property
    def _fields(self) -> dict[str, Setting]:
        known = members(self._shape)
        return {
            name: part
            for path, setting in _settings_in(self._node)
            if path[0] in known and path[0] != "meta"
            for name, part in _figures(".".join(path), setting, known[path[0]].form)
        }


def _settings_in(node: Node) -> Iterator[tuple[tuple[str, ...], Setting]]:
    """Dotted keys come last, since they change inherited amounts."""
    yield from (((key,), setting) for key, setting in node.settings.items())
    for section in node.children:
        if section.id is None:
            yield from (((section.kind, *path), setting) for path, setting in _settings_in(section))


def _figures(key: str, setting: Setting, form: Form | None) -> Iterator[tuple[str, Setting]]:
    """A field as parsed, and its amounts: `cost: 60 metal` gives `cost.metal` too."""
    reading = Reading(key, is_whole=form is not None and form.is_whole)
    yield key, setting
    with suppress(Fault):
        yield key, setting._replace(value=reading.parsed(as_figure(setting.value, reading.is_whole, [])))
    with suppress(Fault):
        for item in items_of(setting.value, reading):
            match split_amount(reading.parsed(item)):
                case (amount, tree.Word(name)):
                    yield f"{key}.{name}", setting._replace(value=reading.parsed(amount))

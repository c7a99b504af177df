"""Forms that hold several values. A fault in one item does not hide a fault in the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from playproof.binding.forms.base import AlreadyReported, Form, Reading, items_of
from playproof.binding.forms.references import Reference, split_amount
from playproof.outline.nodes import Node, Setting
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, did_you_mean, quoted
from playproof_dsl.limits import MAX_ERRORS
from playproof_dsl.source import Span
from playproof_dsl.tree import Value

T = TypeVar("T")


def _read_each(items: Iterable[T], read: Callable[[T], None], reading: Reading, whole: Span) -> None:
    failures = 0
    for item in items:
        try:
            read(item)
        except Fault as fault:
            reading.report(fault)
            if (failures := failures + 1) > MAX_ERRORS:
                break
    if failures:
        raise AlreadyReported(whole)


def _read_keys(
    section: Node, read_key: Callable[[tuple[str, ...], Span], Any], form: Form, reading: Reading
) -> dict[Any, Any]:
    found = {}

    def read_part(part: tuple[tuple[str, ...], Setting]) -> None:
        path, setting = part
        key = read_key(path, setting.key)
        inner = replace(reading, key=f"{reading.key}.{key}", variables=setting.variables)
        found[key] = form.read(setting.value, inner)
        reading.part_spans[key] = setting.value.span

    _read_each(flattened(section), read_part, reading, section.span)
    return found


class ListOf(Form):
    """A tuple. The place of item `n` is the model's `span("key.n")`."""

    def __init__(self, item: Form) -> None:
        self.item, self.is_whole = item, item.is_whole
        self.noun = f"a list, each {item.noun}"

    def read(self, value: Value, reading: Reading) -> tuple[Any, ...]:
        found: list[Any] = []

        def read_item(item: Value) -> None:
            reading.part_spans[str(len(found))] = item.span
            found.append(self.item.read(item, reading))

        _read_each(items_of(value, reading), read_item, reading, value.span)
        return tuple(found)

    def empty(self) -> tuple[Any, ...]:
        return ()

    def leaves(self) -> Iterable[Form]:
        return self.item.leaves()

    def leaves_after(self, typed: str) -> Iterable[Form]:
        return self.item.leaves_after(typed)


class Amounts(Form):
    """A dict, from `31 wood, 26 stone` or from `cost.wood` keys. The place of one is `span("cost.wood")`."""

    def __init__(self, name: Form, amount: Form, example: str = "31 wood, 26 stone") -> None:
        self.name, self.amount = name, amount
        self.is_whole = amount.is_whole
        self.noun = f"amounts, such as `{example}`"

    def read(self, value: Value, reading: Reading) -> dict[Any, Any]:
        found: dict[Any, Any] = {}

        def read_item(item: Value) -> None:
            item = reading.parsed(item)
            if (pair := split_amount(item)) is None or _is_reversed(item, reading):
                raise self._not_an_amount(item, reading)
            name = self.name.read(pair[1], reading)
            if name in found:
                raise Fault("duplicate-field", f"`{reading.key}` names {quoted(name)} twice", item.span)
            found[name] = self.amount.read(pair[0], reading)
            reading.part_spans[name] = item.span

        _read_each(items_of(value, reading), read_item, reading, value.span)
        return found

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> dict[Any, Any]:
        def read_name(path: tuple[str, ...], span: Span) -> Any:
            return self.name.read(tree.Word(".".join(path), False, span), reading)

        return {**(earlier or {}), **_read_keys(section, read_name, self.amount, reading)}

    def _not_an_amount(self, item: Value, reading: Reading) -> Fault:
        if isinstance(item, tree.Phrase) and len(item.parts) == 2 and isinstance(item.parts[0], tree.Word):
            meant = f"{item.parts[1].span.text} {item.parts[0].span.text}"
            return did_you_mean("wrong-type", "the amount comes first", item.span, meant)
        return self.mismatch(
            item, reading, help="each item is an amount and a name, with commas between items"
        )

    def empty(self) -> dict[Any, Any]:
        return {}

    def leaves(self) -> Iterable[Form]:
        return self.name.leaves()


def _is_reversed(item: Value, reading: Reading) -> bool:
    """`wood price`, where `price` is a constant."""
    return (
        isinstance(item, tree.Phrase)
        and isinstance(item.parts[0], tree.Word)
        and reading.names_a_number(item.parts[1])
    )


class Keyed(Form):
    """A dict from a block whose keys are free, dotted ones too. Each key is a Reference, for its place."""

    def __init__(self, item: Form) -> None:
        self.item = item
        self.noun = f"a block of keys, each {item.noun}"

    def read(self, value: Value, reading: Reading) -> Any:
        raise self.mismatch(reading.parsed(value), reading, help=f"write `{reading.key} {{ key: value }}`")

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> dict[Reference, Any]:
        return _read_keys(section, Reference.at, self.item, reading)

    def empty(self) -> dict[Reference, Any]:
        return {}

    def leaves(self) -> Iterable[Form]:
        return self.item.leaves()


def flattened(section: Node) -> Iterator[tuple[tuple[str, ...], Setting]]:
    """Every field below a node, under its path. A child counts by its id or, without one, its kind."""
    if section.is_opaque or section.unread:
        raise AlreadyReported(section.span)
    for key, setting in section.settings.items():
        yield (key,), setting
    for child in section.children:
        for path, setting in flattened(child):
            yield (child.id or child.kind, *path), setting

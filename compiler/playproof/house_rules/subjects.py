"""Blocks as a rule sees them: the names that it may use, their types, and their values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from playproof.binding.forms import numbers, words
from playproof.binding.forms.base import Form
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.data import Meta
from playproof.binding.forms.references import (
    Combination,
    Condition,
    Declares,
    Leveled,
    Name,
    Ref,
    Requirement,
)
from playproof.binding.model import Block, Model, members, members_as_data
from playproof.binding.types import (
    ANY,
    EVERY_AMOUNT,
    FLAG,
    NUMBER,
    SHARE,
    TEXT,
    WORD,
    Type,
    list_of,
    one_of,
    record,
)
from playproof.contract.game import RuleField
from playproof.games import all_games, game_of

PREVIOUS = "previous"
MAX_READS = 1_000_000

# The kinds and models that lead from the top of a file down to one block or section.
Lineage = tuple[tuple[str, type[Model]], ...]


@cache
def lineages() -> tuple[Lineage, ...]:
    def below(lineage: Lineage) -> Iterator[Lineage]:
        yield lineage
        for member in members(lineage[-1][1]).values():
            if member.role != "value":
                yield from below((*lineage, (getattr(member.shape, "kind", member.key), member.shape)))

    tops = [top for game in all_games() for top in game.blocks.items()]
    return tuple(lineage for top in tops for lineage in below((top,)))


def kinds_of_subject() -> list[str]:
    return list(dict.fromkeys(lineage[-1][0] for lineage in lineages()))


def _lineage_of(model: Model) -> Lineage:
    return tuple((around.origin.node.kind, type(around)) for around in model.outwards())[::-1]


def names_for(lineage: Lineage) -> dict[str, Type]:
    """A block's own fields hide the blocks around it, which go by their kinds."""
    own = _record_type(lineage[-1][1])
    previous = {PREVIOUS: own} if getattr(lineage[-1][1], "is_numbered", False) else {}
    return {**{kind: _record_type(shape) for kind, shape in lineage}, **previous, **own.members}


class OutOfReads(Exception):
    """The rules of one entry have read `MAX_READS` values."""


class Subjects:
    """The blocks of one entry by their lineage, and a count of what the rules have read of them."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.by_lineage: dict[Lineage, list[Model]] = {}
        self._previous: dict[Model, Model] = {}
        self._reads = 0
        for model in (model for block in blocks for model in block.walk()):
            alike = self.by_lineage.setdefault(_lineage_of(model), [])
            if (
                alike
                and getattr(model, "is_numbered", False)
                and alike[-1].origin.parent is model.origin.parent
            ):
                self._previous[model] = alike[-1]
            alike.append(model)

    def values_for(self, model: Model) -> Mapping[str, Any]:
        around = {each.origin.node.kind: _Record(each, self) for each in reversed(list(model.outwards()))}
        previous = _Record(self._previous[model], self) if model in self._previous else None
        return _Record(model, self, {**around, PREVIOUS: previous})

    def count_read(self) -> None:
        self._reads += 1
        if self._reads > MAX_READS:
            raise OutOfReads


@cache
def _derived(shape: type[Model]) -> dict[str, RuleField]:
    top_kind = next(lineage[0][0] for lineage in lineages() if lineage[-1][1] is shape)
    owned = [fields for owner, fields in game_of(top_kind).rule_fields().items() if issubclass(shape, owner)]
    return {name: field for fields in owned for name, field in fields.items()}


@cache
def _record_type(shape: type[Model]) -> Type:
    names: dict[str, Type] = {}
    if issubclass(shape, Block):
        names = {"id": NUMBER, shape.kind: NUMBER} if shape.is_numbered else {"id": WORD}
    for name, member in members_as_data(shape).items():
        found = _type_of(member.form) if member.form else _record_type(member.shape)
        names[name] = list_of(found) if member.role == "children" else found
    for name, (given, _) in _derived(shape).items():
        names[name] = given if isinstance(given, Type) else list_of(_record_type(given))
    return record(names)


def _type_of(form: Form) -> Type:
    if isinstance(form, numbers.Quantity):
        return SHARE if isinstance(form, numbers.Percent) else Type("number", form.dimension)
    if isinstance(form, words.Choice):
        return FLAG if isinstance(form, words.Flag) else one_of(form.words)
    if isinstance(form, ListOf):
        return list_of(_type_of(form.item))
    if isinstance(form, numbers.RangeOf):
        return record(dict.fromkeys(numbers.Bounds._fields, _type_of(form.end)))
    if isinstance(form, Amounts):
        amount = _type_of(form.amount)
        if isinstance(form.name, words.Choice):
            return record(dict.fromkeys(form.name.words, amount))
        return replace(record({}), amount=amount)
    if isinstance(form, Condition):
        return list_of(WORD)
    if isinstance(form, (Ref, Name, Declares, Leveled)):
        return WORD
    return ANY if isinstance(form, Meta) else TEXT


def _is_opaque(form: Form) -> bool:
    """A rule sees a value of any other form, such as a bonus's condition, as the text that was written."""
    return _type_of(form) is TEXT and not isinstance(form, words.Text)


class _Record(Mapping[str, Any]):
    """Reads a field only when a rule asks for it, so that a field with an error stops no other rule."""

    def __init__(self, model: Model, subjects: Subjects, others: Mapping[str, Any] | None = None) -> None:
        self._model = model
        self._subjects = subjects
        subjects.count_read()
        self._others = others or {}
        self._types = _record_type(type(model)).members

    def __getitem__(self, name: str) -> Any:
        self._subjects.count_read()
        model = self._model
        if name not in self._types:
            return self._others[name]
        if (derived := _derived(type(model)).get(name)) is not None:
            return _plain(derived[1](model), self._types[name], self._subjects)
        if (member := members_as_data(type(model)).get(name)) is not None:
            if member.form is not None and _is_opaque(member.form):
                return model.span(member.key).text if model.is_set(member.key) else ""
            return _plain(getattr(model, member.name), self._types[name], self._subjects)
        assert isinstance(model, Block)
        return model.number if model.is_numbered else model.id

    def __iter__(self) -> Iterator[str]:
        return iter({**self._others, **self._types})

    def __len__(self) -> int:
        return len({**self._others, **self._types})


class _Amounts(dict[str, Any]):
    """A resource that a cost does not name counts as 0."""

    def __init__(self, amounts: Mapping[str, Any], nothing: Any) -> None:
        super().__init__(amounts)
        self._nothing = nothing

    def get(self, key: str, default: Any = None, /) -> Any:
        return list(self.values()) if key == EVERY_AMOUNT else super().get(key, self._nothing)


def _plain(value: Any, shape: Type, subjects: Subjects) -> Any:
    if isinstance(value, Model):
        return _Record(value, subjects)
    if isinstance(value, Combination):
        return list(value.references())
    if isinstance(value, Requirement):
        return value.name
    if isinstance(value, numbers.Bounds):
        return value._asdict()
    if isinstance(value, tuple):
        return [_plain(item, shape.item or ANY, subjects) for item in value]
    if shape.amount is not None:
        amounts = {key: _plain(item, shape.amount, subjects) for key, item in (value or {}).items()}
        return _Amounts(amounts, dict.fromkeys(shape.amount.members, 0) or 0)
    return value

"""What a game gives `diff`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from playproof.contract.standing import Standing
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json
from playproof_runtime.tables import Tables, game_of

T = TypeVar("T")
# A row's fields under the names, and with the units, that a designer writes.
Spelling = Callable[[Any], dict[str, Any]]


class Spelt(str):
    """A value that is already written as in source, such as `4min`. Any other text is put in quotes."""


@dataclass(frozen=True)
class Version:
    """A case, match or castle on one side of the edit, and the tables around it."""

    tables: Tables
    table: Any
    _memos: dict[object, Any] = field(default_factory=dict)

    def once(self, work: Callable[[Version], T]) -> T:
        """An analysis that both the figures and the impacts need."""
        if work not in self._memos:
            self._memos[work] = work(self)
        result: T = self._memos[work]
        return result


@dataclass(frozen=True)
class Effort:
    seed: int = 0
    matches: int | None = None
    workers: int = 1


class Value(NamedTuple):
    """`number` is None where there is none to give; `text` then says why."""

    number: float | None
    text: str


@dataclass(frozen=True)
class Figure:
    """`old` is None for a new block. `interval` is the change's, where chance plays a part."""

    name: str
    label: str
    old: Value | None
    new: Value | None
    change: str = ""
    interval: tuple[float, float] | None = None
    standing: Standing | None = None  # of the new version, where it has a band


@dataclass(frozen=True)
class Impact:
    """`kept` is proved by the rules' hash, and `broken` by a stored game that no longer loads.

    `at_risk` is between the two: the rules differ, yet every sample still loads.
    """

    on: str
    status: Literal["kept", "at_risk", "broken"]
    detail: str


class Figures(Protocol):
    def figures(self, old: Version | None, new: Version, effort: Effort) -> Iterable[Figure]: ...

    def impacts(self, old: Version, new: Version, effort: Effort) -> Iterable[Impact]: ...

    def spelling(self, row: Any) -> dict[str, Any]: ...


def fields_of(row: Any) -> dict[str, Any]:
    return {each.name: getattr(row, each.name) for each in fields(row)}


def exact(
    name: str, label: str, old: Value | None, new: Value | None, written: Callable[[Any], str]
) -> Figure:
    """A figure with no chance in it. `written` spells the size of its change."""
    if old is None or new is None or old.number is None or new.number is None:
        return Figure(name, label, old, new)
    change = new.number - old.number
    return Figure(
        name, label, old, new, f"{'+' if change > 0 else '-'}{written(abs(change))}" if change else "same"
    )


def impact_on(
    stored: str, is_same_rules: bool, samples: Callable[[], Iterable[Json]], new: Version
) -> Impact:
    """`samples` makes saves, replays or plans under the old rules, for the new ones to verify."""
    if is_same_rules:
        return Impact(stored, "kept", "nothing that they depend on has changed")
    try:
        documents = list(samples())
    except Refused as refusal:
        return Impact(
            stored, "at_risk", f"the rules have changed, and the old ones give none to try: {refusal}"
        )
    refusals = []
    for document in documents:
        try:
            game_of(new.table.kind).verify(new.tables, new.table, document)
        except Refused as refusal:
            refusals.append(refusal)
    if not refusals:
        passed = (
            "the one that was tried still holds"
            if len(documents) == 1
            else f"all {len(documents)} samples still load"
        )
        return Impact(stored, "at_risk", f"the rules have changed, though {passed}")
    share = f"{len(refusals)} of {len(documents)} samples fail; for one, " if len(documents) > 1 else ""
    return Impact(stored, "broken", share + refusals[0].detail)

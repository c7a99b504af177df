"""How a diagnostic is defined. `explain`, the reference and a test all read the one definition."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from playproof_dsl.diagnostics import Fix, Related, Severity
from playproof_dsl.source import Span
from playproof_runtime.tables import Table, Tables, TableT

if TYPE_CHECKING:
    from playproof.binding.model import Block, Model, ModelT

T = TypeVar("T")

# Source text, or several files by name, of which the first is the entry.
Example = str | Mapping[str, str | bytes]


def block(head: str, *lines: str) -> list[str]:
    """The lines of a block in an example."""
    return [f"{head} {{", *(f"  {line}" for line in lines), "}"]


def example_files(example: Example) -> dict[str, str | bytes]:
    files = {"example.play": example} if isinstance(example, str) else example
    return {
        name: inspect.cleandoc(text) + "\n" if isinstance(text, str) else text for name, text in files.items()
    }


@dataclass(frozen=True)
class Code:
    """An integrity error means that no tables can be made, so no policy or allowance can lift it.

    `bad` raises this code and no other, and `good` raises none. A game's examples may extend the
    templates in its `checks/sample.play`.
    """

    name: str
    severity: Severity
    summary: str
    reason: str
    bad: Example
    good: Example
    is_integrity: bool = False


@dataclass(frozen=True)
class Finding:
    """`about` is the block that an allowance would name, and `at` the place; both default to what is checked.

    `stops_play` says that the runtime may refuse to start the game. It is then an error whatever is allowed.
    `only_warns` marks a lesser form of an error.
    """

    message: str
    at: Span | None = None
    about: Model | None = None
    label: str = ""
    help: str = ""
    notes: tuple[str, ...] = ()
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    stops_play: bool = False
    only_warns: bool = False


@dataclass
class Context:
    """What the checks of one top-level block share."""

    policy: Model
    # The entry's other top-level blocks that refer to this one.
    referrers: Sequence[Block] = ()
    # The block's table and those that it refers to. Empty until it has been lowered.
    tables: Tables = field(default_factory=lambda: Tables(()))
    # The codes of the errors shown so far, for this block or one that it needs; for a check that only warns,
    # those of the warnings too. A check may leave out what one of these explains, and nothing else.
    reported: Set[str] = frozenset()
    _own_id: str = ""
    _memos: dict[object, Any] = field(default_factory=dict)

    def thresholds(self, shape: type[ModelT]) -> ModelT:
        assert isinstance(self.policy, shape)
        return self.policy

    @property
    def has_table(self) -> bool:
        return bool(self._own_id)

    def table(self, shape: type[TableT]) -> TableT:
        return self.tables.get(shape, self._own_id)

    def lowered(self, table: Table, needed: Iterable[Table]) -> None:
        self._own_id, self.tables = table.id, Tables([table, *needed])

    def once(self, work: Callable[..., T], *arguments: Any) -> T:
        """An analysis that is done one time for the same arguments, in this block or in one that it needs."""
        key = (work, *map(id, arguments))
        if key not in self._memos:
            self._memos[key] = (work(*arguments), arguments)
        result: T = self._memos[key][0]
        return result


CheckFunction = Callable[[Any, Context], Iterable[Finding]]


@dataclass(frozen=True, kw_only=True)
class Check(Code):
    on: type[Model]
    run: CheckFunction
    needs_tables: bool
    prefers_tables: bool
    unless: tuple[str, ...]
    is_quota: bool


def check(
    name: str,
    severity: Severity,
    *,
    on: type[Model],
    bad: Example,
    good: Example,
    integrity: bool = False,
    needs_tables: bool = False,
    prefers_tables: bool = False,
    unless: tuple[str, ...] = (),
    quota: bool = False,
) -> Callable[[CheckFunction], Check]:
    """Makes a check of a function, which is run on every model of the class `on`.

    Its docstring is a summary line and then the reason. It is skipped where one of the codes in `unless`
    is among the context's `reported`: a finding that was allowed away hides nothing. A `quota` is a matter
    of size and taste: it gives one finding for a top-level block, and `quotas: off` turns it off. A check
    that `prefers_tables` waits for them, and still runs where none can be made.
    """

    def define(run: CheckFunction) -> Check:
        summary, _, reason = (inspect.getdoc(run) or "").partition("\n\n")
        texts = (" ".join(summary.split()), " ".join(reason.split()))
        return Check(
            name,
            severity,
            *texts,
            bad,
            good,
            integrity,
            on=on,
            run=run,
            needs_tables=needs_tables or prefers_tables,
            prefers_tables=prefers_tables,
            unless=unless,
            is_quota=quota,
        )

    return define

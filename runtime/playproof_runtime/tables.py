"""Compiled content: a frozen table for each top-level block, their file, and the games that play them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from os import PathLike, fspath
from typing import Any, ClassVar, Protocol, TypeVar, cast

from playproof_runtime.errors import NoSuchTable, Refused
from playproof_runtime.formats import Format, only_additions
from playproof_runtime.games import GAME_OF_KIND, PLAYED_KINDS
from playproof_runtime.json_codec import (
    Json,
    JsonObject,
    canonical,
    decode,
    digest,
    encode,
    parse_json,
)
from playproof_runtime.text import nfc

TABLES_FORMAT = Format("playproof-tables", (only_additions,))
_LISTED_IDS = 12


@dataclass(frozen=True)
class Table:
    """The base of every game's top-level table."""

    kind: ClassVar[str]

    id: str
    title: str
    meta: JsonObject

    def faults(self, tables: Tables) -> Iterator[str]:
        """What would make the rules crash or hang, beyond the shape: unknown references, numbers out of range."""
        return game_of(self.kind).faults(tables, self)


def unknown_ids(kind: str, used: Iterable[object], known: Collection[object]) -> Iterator[str]:
    """A fault for each reference that leads nowhere."""
    return (f"there is no {kind} called `{name}`" for name in used if name not in known)


TableT = TypeVar("TableT", bound=Table)


class Tables:
    """A set of tables with unique ids, in order of id."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._by_id: dict[str, Table] = {}
        for table in sorted(tables, key=lambda table: table.id):
            if table.id in self._by_id:
                raise Refused("bad_tables", f"two tables have the id `{table.id}`")
            self._by_id[table.id] = table

    def __iter__(self) -> Iterator[Table]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tables) and self._by_id == other._by_id

    def all(self, shape: type[TableT]) -> list[TableT]:
        return [table for table in self if isinstance(table, shape)]

    def get(self, shape: type[TableT], id: str | None = None) -> TableT:
        """The table of that class with that id; with no id, the only one."""
        table = self.pick(id, (shape.kind,))
        assert isinstance(table, shape)
        return table

    def pick(self, id: str | None = None, kinds: Sequence[str] = PLAYED_KINDS) -> Table:
        """The table with that id, or the only one, among some kinds: by default those that are played."""
        if id is not None and (table := self._by_id.get(nfc(id))) is not None and table.kind in kinds:
            return table
        candidates = [table for table in self if table.kind in kinds]
        if id is None and len(candidates) == 1:
            return candidates[0]
        wanted = " or ".join(kinds)
        meant = tuple(dict.fromkeys(table.kind for table in self if id is None or table.id == nfc(id)))
        if not candidates:
            raise NoSuchTable("unknown_id", f"the content has no {wanted}", meant)
        listed = ", ".join(table.id for table in candidates[:_LISTED_IDS])
        if len(candidates) > _LISTED_IDS:
            listed += f" and {len(candidates) - _LISTED_IDS} more"
        if id is None:
            raise Refused("id_needed", f"give an id to choose one of {listed}")
        raise NoSuchTable(
            "unknown_id", f"there is no {wanted} called `{id}`; the content has {listed}", meant
        )

    def to_json(self) -> JsonObject:
        by_kind: dict[str, list[Json]] = {}
        versions = {1}
        for table in self:
            by_kind.setdefault(table.kind, []).append(encode(table, versions))
        return TABLES_FORMAT.stamp({"hash": digest(by_kind), "tables": by_kind}, max(versions))

    def to_bytes(self) -> bytes:
        """The file's bytes: the same for the same content, on any machine."""
        return (canonical(self.to_json()) + "\n").encode()

    @classmethod
    def from_json(cls, document: Json, what: str = "the tables") -> Tables:
        """Check the version, the hash, the shape and the references, migrating older versions."""
        current = TABLES_FORMAT.open(document, what)
        if document.get("hash") != digest(document.get("tables")):
            raise Refused("bad_tables", f"{what}: the hash does not match the content; compile it again")
        found: list[Table] = []
        for kind, rows in decode(dict[str, list[Json]], current.get("tables"), what, "bad_tables").items():
            if kind not in GAME_OF_KIND:
                raise Refused("bad_tables", f"{what}: this Playproof knows no `{kind}`; upgrade it")
            for index, row in enumerate(rows):
                found.append(decode(table_class(kind), row, f"{what}: {kind} {index + 1}", "bad_tables"))
        tables = cls(found)
        # In the order of registration, so that a table may rely on the kinds before its own.
        for table in sorted(tables, key=lambda table: list(GAME_OF_KIND).index(table.kind)):
            for fault in table.faults(tables):
                raise Refused("bad_tables", f"{what}: {table.kind} `{table.id}`: {fault}")
        return tables


def load_tables(path: str | PathLike[str]) -> Tables:
    """Read a file that `playproof compile` wrote."""
    name = fspath(path)
    try:
        with open(name, "rb") as file:
            data = file.read()
    except OSError as error:
        raise Refused("unreadable", f"cannot read {name}: {error.strerror}") from None
    return Tables.from_json(parse_json(data, name), name)


class Session(Protocol):
    """One game in progress."""

    def handle(self, message: JsonObject) -> JsonObject:
        """The reply to one message. Raises `Refused`, having changed nothing, for a bad one."""


@dataclass(frozen=True)
class RuntimeGame:
    """What `<game>/game.py` exports as `GAME`. Each callable gets all tables, then the one played."""

    tables: tuple[type[Table], ...]
    # What `Table.faults` answers.
    faults: Callable[[Tables, Any], Iterator[str]]
    # Given the `start` message: the new session and the reply.
    start: Callable[[Tables, Any, JsonObject], tuple[Session, JsonObject]]
    # Given the `load` message, whose `save` is an object: the resumed session and the reply.
    load: Callable[[Tables, Any, JsonObject], tuple[Session, JsonObject]]
    # Given a save, replay or plan: one sentence on what was confirmed. Raises `Refused` otherwise.
    verify: Callable[[Tables, Any, Json], str]
    # Given the rules: a search that play sometimes needs. Play gets it here, as it may not import a solver.
    solver: Callable[[Any], Any] | None = None


def game_of(kind: str) -> RuntimeGame:
    """Imports the game on first use, so that a host pays only for the games it runs."""
    return cast(RuntimeGame, import_module(f"playproof_runtime.{GAME_OF_KIND[kind]}.game").GAME)


def table_class(kind: str) -> type[Table]:
    return next(table for table in game_of(kind).tables if table.kind == kind)

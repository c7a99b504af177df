"""Writes protocol messages as the source of a `test` block, with their replies as its expectations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from playproof.contract.scripting import Action
from playproof.display.escaping import printable
from playproof.games import game_of
from playproof.outline.values import WORD_VALUES
from playproof_dsl.formatter import format_source
from playproof_dsl.literals import write_id, write_text
from playproof_dsl.source import Source
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, JsonObject
from playproof_runtime.protocol import Host
from playproof_runtime.tables import Table, Tables

Row = dict[str, str]

_CONSTANTS = {None: "none", True: "yes", False: "no"}


def written_test(name: str, tables: Tables, table: Table, messages: Sequence[JsonObject]) -> str:
    """The messages are played again, so the test expects just what these tables answer."""
    if not messages or messages[0].get("do") != "start":
        messages = [{"do": "start"}, *messages]
    opening, rows = messages[0], list(_rows(tables, table, messages))
    if not rows:
        raise Refused("no_content", "the game does not start, so there is no test to save")
    # Every test starts by itself. The row is needed only for further keys, or if there is no other.
    if len(rows) > 1 and rows[0].keys() <= {"do", "seed", "language", "expect"}:
        del rows[0]
    fields = [f"  {key}: {_literal(opening[key])}" for key in ("seed", "language") if opening.get(key)]
    lines = [f"test {write_id(name)} {{", f"  on: {write_id(table.id)}", *fields, "", *_table(rows), "}"]
    return format_source(Source("the test", "\n".join(lines)))


def _rows(tables: Tables, table: Table, messages: Sequence[JsonObject]) -> Iterator[Row]:
    scripting, host = game_of(table.kind).scripting(), Host(tables, table.id)
    save: Json = None
    for message in messages:
        action = scripting.all_actions.get(message["do"])
        # A test can load only its own last save.
        if action is None or (message["do"] == "load" and (save is None or "save" in message)):
            continue
        sent = {key: _writable(message[key]) for key in ("do", *action.keys) if key in message}
        reply = host.handle({**sent, "save": save} if sent["do"] == "load" else sent)
        save = reply.get("save", save)
        # Any other refusal comes from a mistake, such as an unknown id, and changed nothing.
        if reply["ok"] or reply["error"] in scripting.errors:
            yield {**dict(_cells("", sent)), "expect": " and ".join(_expectations(action, reply))}


def _writable(value: Json) -> Json:
    """The nearest value that source can hold. The only float in a message is a score."""
    if isinstance(value, float):
        return round(value, 12) if 0 <= value <= 1 else None
    return printable(value) if isinstance(value, str) else value


def _cells(column: str, value: Json) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            # Only a score has a meaning when it is null.
            if item is not None or key == "quality":
                yield from _cells(f"{column}.{_key(key)}".lstrip("."), item)
    elif isinstance(value, list):
        yield column, ", ".join(map(_literal, value))
    else:
        yield column, _literal(value)


def _key(key: str) -> str:
    """A header is read in lower case unless it is quoted."""
    return write_id(key) if key == key.lower() else write_text(key)


def _expectations(action: Action, reply: JsonObject) -> Iterator[str]:
    for pin in action.pins if reply["ok"] else ("error", *action.pins):
        value: Any = reply
        for key in pin.split("."):
            value = value.get(key, ...) if isinstance(value, dict) else ...
        if value is not ... and value is not None:
            yield f"{pin} == {_literal(value)}"


def _literal(value: Json) -> str:
    if value is None or isinstance(value, bool):
        return _CONSTANTS[value]
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str):
        return write_text(value) if value in WORD_VALUES else write_id(value)
    return f"{value:.12f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _table(rows: Sequence[Row]) -> Iterator[str]:
    keys = dict.fromkeys(key for row in rows for key, cell in row.items() if cell)
    columns = sorted(keys, key=lambda key: key == "expect")
    lines = [["step", *columns]]
    lines += [
        [str(number), *(row.get(key, "").replace("|", "\\|") for key in columns)]
        for number, row in enumerate(rows, 1)
    ]
    return (f"| {' | '.join(cells)} |" for cells in lines)

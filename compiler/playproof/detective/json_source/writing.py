"""Writes the syntax tree of a JSON case as `.play` source."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from playproof.detective.json_source.source_text import value_text
from playproof_dsl import tree
from playproof_dsl.formatter import format_source
from playproof_dsl.literals import write_id
from playproof_dsl.source import Source
from playproof_dsl.width import display_width

MAX_TABLE_WIDTH = 150

# What a cell would need escapes for. Blocks with such text stay blocks.
_AWKWARD = re.compile(r'[|｜"“”„＂\\]|^\s|\s$|^$|^none$', re.IGNORECASE)


def write_play(document: tree.Document) -> str:
    return format_source(Source(document.source.name, "\n".join(_lines(document.items)) + "\n"))


def _lines(items: Sequence[tree.Item]) -> Iterator[str]:
    for number, (kind, run) in enumerate(groupby(items, _kind)):
        group = list(run)
        yield from [""] if number and kind is not None and (kind != "meta" or _has_blocks(items[:-1])) else []
        if kind is None:
            yield from (
                f"{_key(item.key)}: {value_text(item.value)}"
                for item in group
                if isinstance(item, tree.Field)
            )
        else:
            blocks = [item for item in group if isinstance(item, tree.Block)]
            yield from _table(blocks) or _blocks(blocks)


def _kind(item: tree.Item) -> str | None:
    return _key(item.kind) if isinstance(item, tree.Block) else None


def _has_blocks(items: Sequence[tree.Item]) -> bool:
    return any(isinstance(item, tree.Block) for item in items)


def _blocks(blocks: list[tree.Block]) -> Iterator[str]:
    for number, block in enumerate(blocks):
        title = next((item for item in block.items if block.id and _is_title(item)), None)
        labels = [
            value_text(label) for label in (block.id, getattr(title, "value", None)) if label is not None
        ]
        yield from [""] if number else []
        yield " ".join([_key(block.kind), *labels, "{"])
        yield from _lines([item for item in block.items if item is not title])
        yield "}"


def _is_title(item: tree.Item) -> bool:
    return isinstance(item, tree.Field) and _key(item.key) == "title"


def _table(blocks: list[tree.Block]) -> list[str]:
    """Empty unless the blocks are several, and short and plain enough to read well as rows."""
    rows = [row for row in map(_cells, blocks) if row is not None]
    if len(rows) < max(len(blocks), 2):
        return []
    header = {key: key for row in sorted(rows, key=len, reverse=True) for key in row}
    widths = [max(display_width(row.get(key, "")) for row in (header, *rows)) for key in header]
    if sum(widths) + 3 * len(widths) > MAX_TABLE_WIDTH:
        return []
    return [f"| {' | '.join(row.get(key, '') for key in header)} |" for row in (header, *rows)]


def _cells(block: tree.Block) -> dict[str, str] | None:
    if block.id is None or _has_blocks(block.items):
        return None
    values: dict[str, tree.Value] = {_key(block.kind): block.id}
    values.update((_key(item.key), item.value) for item in block.items if isinstance(item, tree.Field))
    if not all(map(_is_plain, values.values())):
        return None
    return {
        key: value.text if isinstance(value, tree.Word) and value.quoted else value_text(value)
        for key, value in values.items()
    }


def _is_plain(value: tree.Value) -> bool:
    if isinstance(value, (tree.Word, tree.Cell)):
        return value.text.isprintable() and not _AWKWARD.search(value.text)
    return all(map(_is_plain, tree.parts_of(value)))


def _key(words: tuple[tree.Word, ...]) -> str:
    return ".".join(write_id(word.text) for word in words)

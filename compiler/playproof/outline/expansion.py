"""Builds an entry's outline: takes in what it uses, and turns tables, dotted keys and curves into blocks."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from playproof.outline.nodes import Node, Setting, set_twice, weight_of
from playproof.outline.values import numbers_of
from playproof_dsl import tree
from playproof_dsl.cells import cell_text, cell_value, possible_misread, visible
from playproof_dsl.diagnostics import Diagnostic, Fault, quoted, too_many_errors
from playproof_dsl.gettext import TRANSLATION_SUFFIXES, refuse_misplaced_po
from playproof_dsl.limits import (
    CHARACTERS_PER_ITEM,
    MAX_BLOCK_DEPTH,
    MAX_CURVE_BLOCKS,
    MAX_CURVE_LENGTH,
    MAX_ERRORS,
    MAX_ITEMS,
    MAX_USE_DEPTH,
)
from playproof_dsl.source import Span
from playproof_dsl.tree import Document, Word

# `level 01` is level 1, where `tech 007` keeps its zeros.
NUMBERED_KINDS = ("level", "copy", "step")

_NUMBERED = re.compile(r"[0-9]+(\s*\.\.\s*[0-9]+)?")
_COMMENTED_OUT = re.compile(r"#(?![0-9]+$)|//|/\*|--|[;!~%]")
_BROKEN_USE = re.compile(r"use\b")
_WEIGHT_OF_USE = 20  # each asks the file system


class Files(Protocol):
    """How `use` reaches other files. Both methods raise `Fault`."""

    def locate(self, user: Path, written: Word) -> tuple[Path, str]:
        """The file that a `use` in `user` names, and the sheet in it."""

    def read_used(self, path: Path, sheet: str, used_at: Span, owner: str) -> Document: ...


@dataclass
class Outline:
    top: Node
    documents: dict[tuple[Path, str], Document] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)


@dataclass(slots=True)
class _Place:
    """Where items are being added: the files that led here, and those that this block has taken in."""

    files: tuple[Path, ...]
    taken: set[tuple[Path, str]]
    variables: Mapping[str, int]
    depth: int
    # The kind of the top-level block around it, or `meta`, in which any kind may stand.
    owner: str = ""


def outline_of(document: Document, path: Path, files: Files | None = None) -> Outline:
    start = Span(document.source, 0, 0)
    outline = Outline(Node("", start, None, None, start), {(path, ""): document}, list(document.diagnostics))
    try:
        _Builder(outline, files).add(document.items, outline.top, _Place((path,), set(), {}, 0))
    except Fault as limit:
        outline.diagnostics.append(limit.diagnostic)
        outline.top = Node("", start, None, None, start, is_opaque=True)
    return outline


def _is_use_with_colon(item: tree.Field) -> bool:
    return len(item.key) == 1 and item.key[0].text == "use" and not isinstance(item.value, tree.Broken)


def _with_way_to_create(fault: Fault, use: tree.Use, node: Node) -> Fault:
    """A translation's file is usually named before it exists."""
    found, path = fault.diagnostic, use.path.text.lower()
    is_sheet_or_po = path.endswith(TRANSLATION_SUFFIXES) or ".xlsx#" in path
    if node.kind != "translation" or found.code != "unreadable-file" or not is_sheet_or_po:
        return fault
    command = shlex.join(["playproof", "translate", use.span.source.name, "--language", node.id or "TAG"])
    return Fault.of(found, help=f"if it does not exist yet, `{command}` creates it")


class _Builder:
    def __init__(self, outline: Outline, files: Files | None) -> None:
        self._outline = outline
        self._files = files
        self._size = 0
        self._errors = 0
        self._curve_blocks = 0
        # Blocks that a later one may add to: sections, and numbered blocks. Keyed by the parent's identity.
        self._extensible: dict[tuple[int, str, str | None], Node] = {}

    def add(self, items: Sequence[tree.Item], node: Node, place: _Place) -> None:
        for item in items:
            self._grow(item.span, weight_of(item.span) if isinstance(item, tree.Field) else 1)
            if isinstance(item, tree.Field) and place.owner != "meta" and _is_use_with_colon(item):
                self._report(
                    Fault("syntax-error", "`use` takes no colon", item.span, help='write `use "file.play"`')
                )
                node.is_opaque = True
            elif isinstance(item, tree.Field):
                self._set(node, item.key, item.value, place)
            elif isinstance(item, tree.Block):
                self._add_block(item, node, place)
            elif isinstance(item, tree.Table):
                self._add_table(item, node, place)
            elif isinstance(item, tree.Use):
                self._use(item, node, place)
            else:
                node.unread.append(item.span)
                node.is_opaque |= item.span.end - item.span.start == len(item.span.source.text)
                node.is_opaque |= _BROKEN_USE.match(item.span.source.text, item.span.start) is not None

    def _grow(self, span: Span, weight: int = 1) -> None:
        self._size += weight
        if self._size > MAX_ITEMS:
            raise Fault("limit-exceeded", f"this expands to more than {MAX_ITEMS:,} blocks and fields", span)
        if self._errors > MAX_ERRORS:
            raise too_many_errors(span)

    def _report(self, fault: Fault) -> None:
        self._errors += 1
        self._outline.diagnostics.append(fault.diagnostic)

    def _section(self, node: Node, words: Sequence[Word]) -> Node:
        for word in words:
            key = (id(node), word.text, None)
            if key not in self._extensible:
                self._extensible[key] = Node(word.text, word.span, None, None, word.span)
                node.children.append(self._extensible[key])
            node = self._extensible[key]
        return node

    def _set(self, node: Node, key: Sequence[Word], value: tree.Value, place: _Place) -> None:
        node, name = self._section(node, key[:-1]), key[-1]
        earlier, entry = node.settings.get(name.text), self._outline.top.span.source
        if earlier is None:
            node.settings[name.text] = Setting(name.span, value, place.variables)
        elif place.owner == "policy" and (earlier.key.source == entry) != (name.span.source == entry):
            # The entry's own policy overrides one that it uses.
            if name.span.source == entry:
                node.settings[name.text] = Setting(name.span, value, place.variables)
        elif not isinstance(value, tree.Broken) and not isinstance(earlier.value, tree.Broken):
            self._report(Fault.of(set_twice(".".join(word.text for word in key), name.span, earlier.key)))

    def _add_block(self, block: tree.Block, parent: Node, place: _Place) -> None:
        def fill(node: Node, inner: _Place) -> None:
            node.has_broken_header |= block.broken
            if block.title is not None:
                self._grow(block.title.span, weight_of(block.title.span))
                self._set(node, [Word("title", False, block.title.span)], block.title, inner)
            self.add(block.items, node, inner)

        if block.broken and block.id is not None and block.id.span.text[0].isdigit():
            # It may be a curve, and then neither its numbers nor its formulas can be worked out.
            parent.is_opaque = True
        else:
            self._add_each(parent, block.kind, block.id, block.span, place, fill)

    def _add_table(self, table: tree.Table, parent: Node, place: _Place) -> None:
        if not table.columns or not table.columns[0]:
            parent.is_opaque = True
            return
        if not table.rows:
            parent.lone_headers.append(table.columns[0][0])
        for row in table.rows:
            self._grow(row.span, 1 + len(row.cells) // CHARACTERS_PER_ITEM)
            if row.broken:
                parent.unread.append(row.span)
                continue

            def fill(node: Node, inner: _Place, row: tree.Row = row) -> None:
                for key, cell in zip(table.columns[1:], row.cells[1:], strict=False):
                    if cell.text and key:
                        self._grow(cell.span, weight_of(cell.span))
                        self._set(node, key, cell, inner)
                    elif cell.text:
                        node.is_opaque = True

            try:
                row_id = self._row_id(row, table.columns[0][-1].text)
            except Fault as fault:
                self._report(fault)
                parent.unread.append(row.span)
                continue
            self._add_each(parent, table.columns[0], row_id, row.span, place, fill)

    def _row_id(self, row: tree.Row, kind: str) -> tree.Value:
        cell = row.cells[0]
        if not cell.text.isascii():
            cell = replace(cell, text=visible(cell, self._outline.diagnostics))
        if not cell.text:
            raise Fault("missing-id", f"this {kind} has no id", row.span, help="put it in the first column")
        if _NUMBERED.fullmatch(cell.text):
            return cell_value(cell, [])
        if _COMMENTED_OUT.match(cell.text):
            message = f"this row looks commented out, but is read as the {kind} {quoted(cell.text)}"
            advice = "start the whole line with `#` to leave it out; if this is its id, put it in quotes"
            self._outline.diagnostics.append(possible_misread(message, cell.span, advice))
        return Word(cell_text(cell), False, cell.span)

    def _add_each(
        self,
        parent: Node,
        kind: Sequence[Word],
        label: tree.Value | None,
        span: Span,
        place: _Place,
        fill: Callable[[Node, _Place], None],
    ) -> None:
        """Adds the one block that a header stands for or, for a curve, one for each of its numbers."""
        if (depth := place.depth + len(kind)) > MAX_BLOCK_DEPTH:
            raise Fault("limit-exceeded", f"blocks may nest {MAX_BLOCK_DEPTH} deep at most", span)
        parent, word = self._section(parent, kind[:-1]), kind[-1]
        owner = "meta" if any(part.text == "meta" for part in kind) else place.owner or kind[0].text
        if isinstance(label, tree.Number) and word.text not in NUMBERED_KINDS and label.figures.isdigit():
            label = label if label.figures == str(label.value) else Word(label.figures, False, label.span)
        if label is None:
            node = self._section(parent, [word])
            node.span = span
            fill(node, _Place(place.files, set(), place.variables, depth, owner))
        elif isinstance(label, Word):
            node = Node(word.text, word.span, label.text, label.span, span)
            parent.children.append(node)
            fill(node, _Place(place.files, set(), place.variables, depth, owner))
        else:
            for number in self._numbers(label, parent):
                self._grow(span)
                node = Node(word.text, word.span, str(number), label.span, span)
                node.is_curve = isinstance(label, tree.Range)
                inner = _Place(place.files, set(), {**place.variables, word.text: number}, depth, owner)
                fill(self._joined(parent, node), inner)

    def _joined(self, parent: Node, node: Node) -> Node:
        """A curve and a row may each give some fields of one block. Two rows with one id are a mistake."""
        earlier = self._extensible.setdefault((id(parent), node.kind, node.id), node)
        if earlier is node or not (earlier.is_curve or node.is_curve):
            parent.children.append(node)
            return node
        earlier.is_curve &= node.is_curve
        return earlier

    def _numbers(self, label: tree.Value, parent: Node) -> range:
        try:
            numbers = numbers_of(label)
            if numbers[MAX_CURVE_LENGTH:]:
                message = f"a curve may make {MAX_CURVE_LENGTH:,} blocks at most"
                raise Fault("limit-exceeded", message, label.span)
        except Fault as fault:
            self._report(fault)
            parent.is_opaque = True
            return range(0)
        self._curve_blocks += len(numbers) if isinstance(label, tree.Range) else 0
        if self._curve_blocks > MAX_CURVE_BLOCKS:
            message = f"all curves together may make {MAX_CURVE_BLOCKS:,} blocks at most"
            raise Fault("limit-exceeded", message, label.span)
        return numbers

    def _use(self, use: tree.Use, node: Node, place: _Place) -> None:
        self._grow(use.span, _WEIGHT_OF_USE)
        try:
            refuse_misplaced_po(use.path, node.kind)
            key, document = self._open(use.path, place)
        except Fault as fault:
            self._report(_with_way_to_create(fault, use, node))
            node.is_opaque = True
            return
        if key[0] in place.files:
            circle = " uses ".join(
                self._outline.documents[file, ""].source.name
                for file in (*place.files[place.files.index(key[0]) :], key[0])
            )
            advice = "move what they share into a third file"
            self._report(
                Fault("use-cycle", f"these files use each other: {circle}", use.path.span, help=advice)
            )
        elif key not in place.taken:
            place.taken.add(key)
            self.add(document.items, node, replace(place, files=(*place.files, key[0])))

    def _open(self, written: Word, place: _Place) -> tuple[tuple[Path, str], Document]:
        if len(place.files) > MAX_USE_DEPTH:
            raise Fault("limit-exceeded", f"`use` may nest {MAX_USE_DEPTH} files deep at most", written.span)
        assert self._files is not None, "only text that has no `use` comes without files"
        key = self._files.locate(place.files[-1], written)
        if key not in self._outline.documents:
            document = self._files.read_used(*key, written.span, place.owner)
            self._outline.documents[key] = document
            self._outline.diagnostics.extend(document.diagnostics)
        return key, self._outline.documents[key]

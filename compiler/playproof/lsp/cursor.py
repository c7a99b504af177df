"""What surrounds a place in a file, even a half-typed one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from playproof.binding.model import Member, Model, members
from playproof.binding.scopes import Scope
from playproof.build.pipeline import Analysis
from playproof.project.documents import resolve_use
from playproof.project.files import Reader
from playproof.vocabulary import top_level_models
from playproof_dsl import tree
from playproof_dsl.cells import split_row
from playproof_dsl.source import Span
from playproof_dsl.tokens import Token, clean

# A block's kind and its id, if it has one.
Step = tuple[str, str | None]

_CLOSED_TEXT = re.compile(r'"(?:[^"\\]|\\.)*+"')
_CONTINUED = re.compile(r"\s*,[^:{}|]*")
_PARTIAL_WORD = re.compile(r"[^\s,:|(){}\[\]\"]*$")


class Lookup(NamedTuple):
    model: type[Model] | None  # that a key leads into
    member: Member | None  # the value at which it stops
    words_left: int
    only_numbers: bool  # whether a key here must name one of the model's numbers, as in a comeback buff


@dataclass(frozen=True)
class Cursor:
    """`key` is what leads from the innermost block to the place: a field's key, or the start of a dotted one."""

    analysis: Analysis
    path: Path
    document: tree.Document
    offset: int
    steps: tuple[Step, ...]
    key: tuple[str, ...] = ()
    is_value: bool = False
    in_header: bool = False
    in_prose: bool = False

    @property
    def before(self) -> str:
        source = self.document.source
        return source.text[source.line_starts[source.locate(self.offset)[0] - 1] : self.offset]

    @property
    def partial_word(self) -> str:
        return _PARTIAL_WORD.findall(self.before[-200:])[0]  # type: ignore[no-any-return]

    def touches(self, span: Span) -> bool:
        return span.source == self.document.source and span.start <= self.offset <= span.end

    @property
    def scope(self) -> Scope:
        scope = self.analysis.binder.top
        for kind, id in self.steps:
            scope = scope.symbols.get(kind, {}).get(id or "", scope)
        return scope

    def lookup(self, key: Sequence[str] = ()) -> Lookup:
        steps = [*self.steps, *((word, None) for word in key)]
        model, only_numbers = self._top_model(*steps[0]) if steps else None, False
        for position, (kind, id) in enumerate(steps[1:], 2):
            member = self.member_in(model, kind, id) if model else None
            if member and member.form and member.form.numbers_of:
                model, only_numbers = member.form.numbers_of, True
            elif member is None or member.role == "value":
                return Lookup(model if member else None, member, len(steps) - position, only_numbers)
            else:
                model = member.shape
        return Lookup(model, None, 0, only_numbers)

    def member_in(self, model: type[Model], kind: str, id: str | None) -> Member | None:
        return _member_for(members(model), kind, id) or self.addressed(model).get(kind)

    def addressed(self, model: type[Model]) -> dict[str, Member]:
        """The children that a dotted key reaches by their ids, as in `trapper.tar.strength`."""
        top = self.analysis.binder.top
        kind, id = self.steps[0] if self.steps else ("", None)
        block = top.symbols.get(kind, {}).get(id or "")
        owners = [each for each in block.model.walk() if type(each) is model] if block and block.model else []
        return {
            child.id: member
            for member in members(model).values()
            if member.role == "children" and member.shape.is_addressable
            for owner in owners
            for child in owner.origin.node.children
            if child.kind == member.key and child.id and child.id not in members(model)
        }

    def _top_model(self, kind: str, id: str | None) -> type[Model] | None:
        """As it was bound, since a test's steps take the keys of the game that it is `on`."""
        scope = self.analysis.binder.top.symbols.get(kind, {}).get(id or "")
        return type(scope.model) if scope and scope.model else top_level_models().get(kind)


def _member_for(known: Mapping[str, Member], kind: str, id: str | None) -> Member | None:
    """A table of named children, such as gaits, has no one id; any of them then stands for all."""
    named = [member for member in known.values() if member.role == "named" and member.shape.kind == kind]
    return known.get(kind) or next(
        (member for member in named if member.key == id), named[0] if named else None
    )


def cursor_at(analysis: Analysis, path: Path, offset: int) -> Cursor | None:
    if (document := analysis.outline.documents.get((path, ""))) is None:
        return None
    steps, items = list(_steps_to_file(analysis, path, ())), document.items
    while block := next((i for i in items if isinstance(i, tree.Block) and _is_inside(i, offset)), None):
        steps += _steps_of(block.kind, block.id)
        items = block.items
    cursor = Cursor(analysis, path, document, offset, tuple(steps))
    if cursor.before.lstrip().startswith("|"):
        return _in_row(cursor, items)
    key, is_value = _key_at(items, cursor.before, offset)
    return replace(cursor, key=key, is_value=is_value, in_prose=_ends_in_prose(cursor.before))


def _in_row(cursor: Cursor, items: list[tree.Item]) -> Cursor:
    line = Span(cursor.document.source, cursor.offset - len(cursor.before), cursor.offset)
    tables = (item for item in items if isinstance(item, tree.Table))
    table = next(
        (each for each in tables if each.span.start <= line.end and line.start <= each.span.end), None
    )
    is_header = table is None or line.start <= table.span.start
    # The dot keeps a cell that is still empty.
    *earlier, current = split_row(Token("ROW", f"{cursor.before}.", line)).cells
    if table is None or not earlier or not table.columns[0]:
        return replace(cursor, is_value=not is_header, in_header=True)
    if is_header:
        steps = _steps_of(table.columns[0], None)
        return replace(
            cursor, steps=(*cursor.steps, *steps), key=_words(current.text[:-1])[:-1], in_header=True
        )
    # A row that repeats, such as `1..5`, is known by its first number.
    id = clean(earlier[0].text).partition("..")[0].strip('" ')
    steps = _steps_of(table.columns[0], tree.Word(id, False, earlier[0].span))
    header = table.columns[len(earlier)] if len(earlier) < len(table.columns) else ()
    return replace(
        cursor, steps=(*cursor.steps, *steps), key=tuple(word.text for word in header), is_value=True
    )


def _ends_in_prose(line: str) -> bool:
    """In a comment, or in text whose closing quote is still to come."""
    rest = _CLOSED_TEXT.sub("", line)
    return '"' in rest or "#" in rest


def _key_at(items: list[tree.Item], before: str, offset: int) -> tuple[tuple[str, ...], bool]:
    statement = re.split(r"[{}]", _CLOSED_TEXT.sub('""', before))[-1]
    if ":" in statement:
        return _words(statement.partition(":")[0]), True
    for field in (item for item in items if isinstance(item, tree.Field)):
        text = field.span.source.text
        if field.key[-1].span.end < offset <= field.span.end or (
            field.span.end < offset and _CONTINUED.fullmatch(text, field.span.end, offset)
        ):
            return tuple(word.text for word in field.key), True
    # After a block's kind comes its id, which is the designer's to choose.
    if re.search(r"\S\s", statement):
        return (), True
    return _words(statement)[:-1], False


def _words(key: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in clean(key).split("."))


def _is_inside(block: tree.Block, offset: int) -> bool:
    header_end = (block.title or block.id or block.kind[-1]).span.end
    is_closed = block.span.text.endswith("}") and block.span.text.count("{") <= block.span.text.count("}")
    opened = block.span.source.text.find("{", header_end, offset) >= 0 or block.broken
    return header_end < offset <= block.span.end - is_closed and opened


def _steps_of(kind: Sequence[tree.Word], id: tree.Value | None) -> list[Step]:
    first = id.low if isinstance(id, tree.Range) else id
    name = first.text if isinstance(first, tree.Word) else first.span.text if first else None
    return [*((word.text, None) for word in kind[:-1]), (kind[-1].text, name)]


def used_file(use: tree.Use, user: Path) -> Path:
    return Path(os.path.realpath(resolve_use(Reader(), user, use.path.text.replace("\0", ""))[0]))


def _steps_to_file(analysis: Analysis, path: Path, passed: tuple[Path, ...]) -> tuple[Step, ...]:
    """The blocks around the `use` that takes a fragment in."""
    documents = analysis.outline.documents
    if path == next(iter(documents))[0]:
        return ()
    for (user, _), document in documents.items():
        for steps, use in uses_in(document.items, ()):
            if user not in passed and used_file(use, user) == path:
                return _steps_to_file(analysis, user, (*passed, path)) + steps
    return ()


def uses_in(items: list[tree.Item], steps: tuple[Step, ...]) -> Iterator[tuple[tuple[Step, ...], tree.Use]]:
    for item in items:
        if isinstance(item, tree.Use):
            yield steps, item
        elif isinstance(item, tree.Block):
            yield from uses_in(item.items, (*steps, *_steps_of(item.kind, item.id)))

"""Between the compiler's offsets, in code points, and the editor's positions, in its own code units."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from lsprotocol import types

from playproof.lsp.buffers import path_of
from playproof_dsl.source import Source, Span


@dataclass(frozen=True)
class Positions:
    units_in: Callable[[str], int]

    def offset(self, source: Source, position: types.Position) -> int:
        if position.line >= len(source.line_starts):
            return len(source.text)
        line, column, units = source.line_text(position.line + 1), 0, 0
        while column < len(line) and units < position.character:
            units += self.units_in(line[column])
            column += 1
        return source.line_starts[position.line] + column

    def position(self, source: Source, offset: int) -> types.Position:
        line, column = source.locate(offset)
        return types.Position(line - 1, self.units_in(source.text[offset - column + 1 : offset]))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.source, span.start), self.position(span.source, span.end))

    def location(self, span: Span) -> types.Location:
        return types.Location(path_of(span.source).as_uri(), self.range(span))

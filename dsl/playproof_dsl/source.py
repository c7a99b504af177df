"""A file's text, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


@dataclass(frozen=True)
class Source:
    """Text whose lines end in LF. `encoding` and `newline` say how it was saved, for writing it back.

    A workbook has no text of its own, so each of its sheets gets one, with a line for each row.
    """

    name: str
    text: str = field(compare=False, repr=False)
    encoding: str = field(default="utf-8", compare=False)
    newline: str = field(default="\n", compare=False)
    sheet: str = ""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1, in code points."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_text(self, line: int) -> str:
        start = self.line_starts[line - 1]
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]


class Span(NamedTuple):
    """A stretch of a source. `cell` (such as `C4`) is set in sheets, and `pointer` in JSON."""

    source: Source
    start: int
    end: int
    cell: str | None = None
    pointer: str | None = None

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.locate(self.start)[1]

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end, self.cell, self.pointer)

    def covers(self, other: Span) -> bool:
        return self.source == other.source and self.start <= other.start and other.end <= self.end

    def __str__(self) -> str:
        line, column = self.source.locate(self.start)
        return f"{self.source.name}:{line}:{column}"

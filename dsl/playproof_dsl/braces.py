"""What a file's braces, and their indentation, say about one that is missing or spare."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from playproof_dsl.source import Span
from playproof_dsl.statements import Statement


def unmatched(statements: list[Statement]) -> tuple[int, int]:
    """How many `{` are never closed, and how many `}` close nothing."""
    missing = spare = 0
    for statement in statements:
        if statement[-1].type == "OPEN_BRACE":
            missing += 1
        elif statement[0].type == "CLOSE_BRACE":
            missing, spare = (missing - 1, spare) if missing else (0, spare + 1)
    return missing, spare


def well_closed(statements: list[Statement]) -> set[int]:
    """The starts of blocks whose `}` ends a line of theirs, so that they cannot be what lacks one."""
    return {opener.start for opener, before, closer in _blocks(statements) if before.line == closer.line}


def disagree_with_indentation(statements: list[Statement]) -> bool:
    return any(
        not indent(closer) == indent(opener) < indent(before)
        for opener, before, closer in _blocks(statements)
        if opener.line < before.line < closer.line
    )


def _blocks(statements: list[Statement]) -> Iterator[tuple[Span, Span, Span]]:
    """Each block's first token, the one before its `}`, and that `}`."""
    openers: list[Span] = []
    for before, statement in pairwise([[], *statements]):
        if statement[-1].type == "OPEN_BRACE":
            openers.append(statement[0].span)
        elif statement[0].type == "CLOSE_BRACE" and openers:
            yield openers.pop(), before[-1].span, statement[0].span


def indent(span: Span) -> int:
    start = span.source.line_starts[span.line - 1]
    line = span.source.text[start : min(span.end, start + 400)].expandtabs(4)
    return len(line) - len(line.lstrip())

"""Lets a reference be typed just as its id was declared: `iron axe`, `R&D` or `2nd floor`, with no quotes."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from playproof.outline.nodes import Node
from playproof_dsl.cells import visible
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.literals import write_text
from playproof_dsl.tokens import RESERVED_WORDS, clean, is_bare_id
from playproof_dsl.tree import Broken, Cell, Value

# An id of more pieces than this needs its quotes.
_MOST_PIECES = 40
_PIECE = re.compile(r'"(?:[^"\\]|\\.)*"|[^\s,.()\[\]]+|[\s\S]')
_NUMBER_IN_PATH = re.compile(r'"[^"]*"|(?<![\w.-])(\d+)(?=\.[^\W\d]|\.")|(?<=[^\d.]\.)(\d+)(?![\w.-])')
_TWO_NUMBERS = re.compile(r"(?:^|(?<=,))\s*(\d+) +(\d+)\s*(?=,|$)")
_WITH_NUMBER = re.compile(r"(.+) \d+|\d+ (.+)")
_JOINT = re.compile(r", *| and | or |\.")


class TypedIds:
    """Every id of an entry, with its kinds. Where each may be named from is for the scopes to say."""

    def __init__(self, top: Node | None = None) -> None:
        self._top = top
        # The first pieces of the ids that the lexer would not read as one word.
        self._openings: set[str] = set()

    @cached_property
    def _kinds(self) -> dict[str, set[str]]:
        kinds: dict[str, set[str]] = {}
        layer = self._top.children if self._top else []
        while layer:
            for node in layer:
                if node.id:
                    kinds.setdefault(node.id, set()).add(node.kind)
            layer = [child for node in layer if node.kind != "meta" for child in node.children]
        self._openings.update(_PIECE.findall(id)[0] for id in kinds if _needs_quotes(id))
        return kinds

    def add(self, kind: str, id: str) -> None:
        self._kinds.setdefault(id, set()).add(kind)
        self._openings.update(_PIECE.findall(id)[:1] if _needs_quotes(id) else ())

    def has(self, id: str, kinds: Collection[str]) -> bool:
        return not self._kinds.get(id, set()).isdisjoint(kinds)

    def quoted_in(self, value: Value, kinds: Collection[str], warnings: list[Diagnostic]) -> Value:
        """The value with quotes around the ids of these kinds that need them."""
        if isinstance(value, Cell):
            written, typed = value.text, visible(value, warnings)
        else:
            written = typed = value.span.text
            if isinstance(value, Broken) or value.span.pointer is not None or re.search("[#\n]", written):
                return value
        text = typed = clean(typed)
        if self._kinds and self._openings:
            text = "".join(self._with_quotes(_PIECE.findall(text), kinds))
        text = self._with_quoted_numbers(text, kinds)
        if text == clean(written):
            return value
        return Cell(text, value.span, value.respell if isinstance(value, Cell) else None)

    def _with_quotes(self, pieces: list[str], kinds: Collection[str]) -> Iterator[str]:
        start = 0
        while start < len(pieces):
            end, text = start + 1, pieces[start]
            last = min(start + _MOST_PIECES, len(pieces)) if text in self._openings else start
            for stop in range(last, start, -1):
                id = "".join(pieces[start:stop])
                is_owner = pieces[stop : stop + 1] == ["."] and id in self._kinds
                if (
                    (is_owner or self.has(id, kinds))
                    and _needs_quotes(id)
                    and not self._reads_apart(id, kinds)
                ):
                    end, text = stop, write_text(id)
                    break
            yield text
            start = end

    def _reads_apart(self, id: str, kinds: Collection[str]) -> bool:
        """Without quotes, `salt and pepper` is two ids if both exist, and `farm 2` is a level of a farm."""
        if id in RESERVED_WORDS:
            return True
        if match := _WITH_NUMBER.fullmatch(id):
            return self.has(match[1] or match[2], set(kinds) - self._kinds[id])
        parts = _JOINT.split(id)
        return len(parts) > 1 and self.has(parts[-1], kinds) and all(part in self._kinds for part in parts)

    def _with_quoted_numbers(self, text: str, kinds: Collection[str]) -> str:
        """A number stays a number, except where only an id makes sense: `101,102`, `20 101`, `ines.1`."""

        def one_of_two(match: re.Match[str]) -> str:
            parts = [f'"{number}"' if self.has(number, kinds) else number for number in match.groups()]
            return " ".join(parts) if "".join(parts).count('"') == 2 else match[0]

        def in_path(match: re.Match[str]) -> str:
            return f'"{match[0]}"' if match.lastindex and match[0] in self._kinds else match[0]

        if "," in text and all(part.isdigit() and self.has(part, kinds) for part in text.split(",")):
            return ", ".join(map(write_text, text.split(",")))
        return _TWO_NUMBERS.sub(one_of_two, _NUMBER_IN_PATH.sub(in_path, text) if "." in text else text)


def _needs_quotes(id: str) -> bool:
    return not id.isdigit() and not is_bare_id(id)

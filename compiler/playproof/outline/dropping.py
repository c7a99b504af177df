"""What `without` leaves of the block that a variant extends."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from playproof.outline.nodes import Node
from playproof.outline.values import Parsing, numbers_of, words_of
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, misspelt, quoted
from playproof_dsl.source import Span


class Remainder:
    """A block from which things are being dropped. The block itself is not changed."""

    def __init__(self, base: Node) -> None:
        self._base = base
        self._children: dict[str, list[Node]] = {}
        for child in base.children:
            self._children.setdefault(child.id or child.kind, []).append(child)
        self._inner: dict[Node, Remainder] = {}
        self._dropped_children: set[Node] = set()
        self._dropped_fields: set[str] = set()

    def drop(self, item: tree.Value, reading: Parsing, searches: bool) -> None:
        """`brass_key`, `ines.alibi`, `boathouse.requires`, or with a kind: `evidence key`, `level 21..30`."""
        owners: list[str] = []
        kind, named = None, item
        if isinstance(item, tree.Phrase) and len(item.parts) == 2:
            (*owners, kind), named = words_of(item.parts[0], reading), item.parts[1]
        for path in _paths(named, reading):
            self._drop((*owners, *path), kind, item.span, searches)

    def node(self) -> Node:
        base, gone = self._base, self._dropped_children
        kept = (child for child in base.children if child not in gone)
        return replace(
            base,
            settings={key: value for key, value in base.settings.items() if key not in self._dropped_fields},
            children=[self._inner[child].node() if child in self._inner else child for child in kept],
            dropped=base.dropped.union(child.id or child.kind for child in gone),
        )

    def _drop(self, path: tuple[str, ...], kind: str | None, span: Span, searches: bool) -> None:
        name, rest = path[0], path[1:]
        matches = [child for child in self._children.get(name, ()) if rest or kind in (None, child.kind)]
        is_field = not rest and kind is None and name in self._base.settings
        if not matches and rest and name in self._base.settings:
            message = (
                f"{self._base.describe()} gives {quoted(name)} as one value, so it can only be dropped whole"
            )
            advice = f"drop all of it, or set the part: `{'.'.join(path)}: …`"
            raise Fault("unknown-reference", message, span, help=advice)
        if not matches and not is_field:
            known = [*self._children, *self._base.settings] if searches else []
            what = "child" if rest else kind or "child or field"
            message = f"{self._base.describe()} has no {what} called {quoted(name)} to drop"
            raise misspelt("unknown-reference", message, name, span, known, "it has")
        if rest:
            if matches[0] not in self._inner:
                self._inner[matches[0]] = Remainder(matches[0])
            self._inner[matches[0]]._drop(rest, kind, span, searches)
        elif len({match.kind for match in matches}) > 1:
            advice = f"name its kind too: `{matches[0].kind} {name}`"
            raise Fault(
                "ambiguous-reference", f"several children are called {quoted(name)}", span, help=advice
            )
        else:
            self._dropped_children.update(matches)
            # A field and its dotted keys go together.
            if is_field and all(match.id is None for match in matches):
                self._dropped_fields.add(name)


def _paths(value: tree.Value, reading: Parsing) -> Iterator[tuple[str, ...]]:
    if isinstance(value, tree.Range):
        whole = replace(value, low=_whole(value.low), high=_whole(value.high))
        yield from ((str(number),) for number in numbers_of(whole))
    else:
        yield words_of(value, reading)


def _whole(end: tree.Value) -> tree.Value:
    """Released source may have a fraction or a unit at an end of a range, and only its whole part counts."""
    if isinstance(end, tree.Number):
        return replace(end, value=Fraction(int(end.value)), unit="", figures="")
    return end

"""Turns JSON values into the language's, and keeps track of those that have no counterpart."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache

from playproof.detective.json_source.located import Located
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fix
from playproof_dsl.source import Span
from playproof_dsl.units import PLAIN
from playproof_runtime.json_codec import LARGEST_INTEGER, JsonObject

Conversion = Callable[[Located], tree.Value]

_MILLIONTH = Decimal("0.000001")
# What language models write in place of a key that the rules read.
_OTHER_WORDS = {
    "actionPoints": ("ap", "actionPointsConfig", "apConfig"),
    "initial": ("start", "starting", "initialAP"),
    "maximum": ("max", "cap", "maxAP", "maximumAP"),
    "emergency": ("emergencyAP", "emergencyAmount"),
    "costs": ("searchCosts",),
    "isGuilty": ("guilty", "isCulprit"),
    "apTopics": ("topics",),
    "apReward": ("reward", "ap"),
    "requiresQuality": ("needsQuality", "needs_quality"),
    "evidenceItems": ("evidence", "items", "clues"),
    "relatedSuspect": ("implicates", "suspectId"),
    "discoveryProbability": ("probability", "chance", "chances"),
}
_RULES_BEYOND_JSON = ("requires", "clears", "proof")


def word(text: str, span: Span) -> tree.Word:
    # Bare, `none` would clear a field.
    return tree.Word(text, text == "none", span)


def field(key: str, value: tree.Value) -> tree.Field:
    return tree.Field((word(key, value.span),), value, value.span)


def as_text(node: Located) -> tree.Word:
    return tree.Word(node.plain, True, node.span)


def as_word(node: Located) -> tree.Word:
    return word(str(node.plain), node.span)


def as_flag(node: Located) -> tree.Word:
    return word("yes" if node.plain else "no", node.span)


def as_number(node: Located) -> tree.Number:
    return tree.Number(Fraction(node.plain), PLAIN, "", node.span)


def as_chance(node: Located) -> tree.Number:
    """To the tables' precision, since programs write 0.30000000000000004."""
    rounded = Decimal(node.plain).quantize(_MILLIONTH, ROUND_HALF_UP)
    return tree.Number(Fraction(rounded), PLAIN, "%", node.span)


def as_texts(node: Located) -> tree.Items:
    return tree.Items(tuple(converted(part, as_text) for part in node.parts.values()), node.span)


def converted(node: Located, conversion: Conversion) -> tree.Value:
    return tree.Broken(node.span) if node.is_broken else conversion(node)


class Members:
    """One object. What is never taken from it is its residue, which goes to `meta`."""

    def __init__(self, node: Located, shape: JsonObject) -> None:
        self.node = node
        self._known = tuple(shape["properties"])
        self._left = dict(node.parts)
        self._opened: list[tuple[str, Members]] = []

    def peek(self, key: str) -> Located | None:
        node = self.node.parts.get(key)
        return node if node is not None and (node.plain is not None or node.is_broken) else None

    def take(self, *keys: str) -> Located | None:
        """The first of these that is given."""
        for key in keys:
            self._left.pop(key, None)
            if (node := self.peek(key)) is not None:
                return node
        return None

    def open(self, key: str, node: Located, shape: JsonObject) -> Members:
        """An object inside this one that has no `meta` of its own, so its residue joins this one's."""
        self._opened.append((key, Members(node, shape)))
        return self._opened[-1][1]

    def field(self, name: str, conversion: Conversion, *keys: str) -> list[tree.Field]:
        node = self.take(*keys or (name,))
        return [] if node is None else [field(name, converted(node, conversion))]

    def residue(self) -> list[tree.Item]:
        items = [_meta_item(key, node) for key, node in self._left.items() if not node.is_broken]
        for key, inner in self._opened:
            if inner_items := inner.residue():
                items.append(section(key, inner_items, inner.node.span))
        return items

    def slips(self) -> Iterator[Diagnostic]:
        absent = tuple(key for key in self._known if key not in self.node.parts)
        for key, node in self._left.items():
            if key not in self._known and (slip := _slip(key, node, absent)) is not None:
                yield slip
        for _, inner in self._opened:
            yield from inner.slips()


def _slip(key: str, node: Located, absent: tuple[str, ...]) -> Diagnostic | None:
    """Only a respelling is a safe fix. Another word may hold another shape of value."""
    message = f"`{key}` means nothing to the rules, and goes to `meta`"
    respelt = _meant(key, absent)
    if meant := respelt or next((name for name in absent if key in _OTHER_WORDS.get(name, ())), None):
        fix = Fix(node.key, f'"{meant}"') if respelt else None
        return Diagnostic(
            "misspelt-key", message, node.key, "warning", label=f"did you mean `{meant}`?", fix=fix
        )
    if key in _RULES_BEYOND_JSON and node.plain:
        advice = f"JSON cannot set it: `playproof import` the case, and write `{key}` there"
        return Diagnostic("ignored-rule", message, node.key, "warning", help=advice)
    return None


@lru_cache(maxsize=1024)
def _meant(key: str, known: tuple[str, ...]) -> str | None:
    by_letters = {name.lower(): name for name in known}
    matches = get_close_matches(key[:100].lower().replace("_", ""), by_letters, n=1, cutoff=0.87)
    return by_letters[matches[0]] if matches else None


def section(key: str, items: list[tree.Item], span: Span) -> tree.Block:
    return tree.Block((word(key, span),), None, None, items, span)


def _meta_item(key: str, node: Located) -> tree.Item:
    """A list in the language cannot hold blocks, so a list of objects becomes a block keyed by position."""
    if _holds_objects(node):
        return section(key, [_meta_item(str(step), part) for step, part in node.parts.items()], node.span)
    return field(key, converted(node, _meta_value))


def _holds_objects(node: Located) -> bool:
    return isinstance(node.plain, dict) or any(map(_holds_objects, node.parts.values()))


def _meta_value(node: Located) -> tree.Value:
    if isinstance(node.plain, list):
        return tree.Items(tuple(converted(part, _meta_value) for part in node.parts.values()), node.span)
    if isinstance(node.plain, str):
        return as_text(node)
    if isinstance(node.plain, bool):
        return as_flag(node)
    if node.plain is None:
        return tree.Word("none", False, node.span)
    number = as_number(node)
    fits = max(abs(number.value.numerator), number.value.denominator) <= LARGEST_INTEGER
    return number if fits else tree.Word(node.span.text, True, node.span)

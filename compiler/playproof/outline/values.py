"""A field's value as a list, an id or a yes or no. That is all that the outline needs; forms build on it."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field

from playproof_dsl import tree
from playproof_dsl.cells import cell_items, cell_text, cell_value
from playproof_dsl.diagnostics import Diagnostic, Fault, misspelt, quoted
from playproof_dsl.source import Span
from playproof_dsl.syntax_errors import ONLY_WRITTEN_NUMBERS
from playproof_dsl.tree import Value

# The words that stand for a value wherever they are written.
WORD_VALUES = {"yes": True, "true": True, "no": False, "false": False, "none": None}
FLAGS = {**dict.fromkeys(("yes", "true", "y", "1"), True), **dict.fromkeys(("no", "false", "n", "0"), False)}


class AlreadyReported(Fault):
    """Abandons a value whose error is known. It has no code, and is never shown."""

    def __init__(self, span: Span) -> None:
        super().__init__("", "", span)


@dataclass
class Parsing:
    """One field whose cells are being parsed. `is_whole` says that all its numbers are whole."""

    key: str
    _: KW_ONLY
    diagnostics: list[Diagnostic] = field(default_factory=list)
    is_whole: bool = False

    def parsed(self, value: Value) -> Value:
        if isinstance(value, tree.Broken):
            raise AlreadyReported(value.span)
        return cell_value(value, self.diagnostics, self.is_whole) if isinstance(value, tree.Cell) else value

    def report(self, fault: Fault) -> None:
        if not isinstance(fault, AlreadyReported):
            self.diagnostics.append(fault.diagnostic)


def items_of(value: Value, reading: Parsing) -> list[Value]:
    """A value as a list. One value is a list of one."""
    if isinstance(value, tree.Cell) and not (value.text.startswith("[") and value.text.endswith("]")):
        return list(cell_items(value, reading.diagnostics))
    value = reading.parsed(value)
    return list(value.parts) if isinstance(value, tree.Items) else [value]


def as_typed(number: tree.Number) -> str | None:
    """A whole number as an id or as text, which keeps its leading zeros."""
    if number.unit or number.value.denominator != 1:
        return None
    return number.figures if number.figures.isdigit() else str(number.value)


def words_of(value: Value, reading: Parsing) -> tuple[str, ...]:
    """A value as an id, or a dotted path of ids."""
    parsed = reading.parsed(value)
    if isinstance(parsed, tree.Word):
        return (parsed.text,)
    if isinstance(parsed, tree.Dotted):
        return tuple(word.text for word in parsed.words)
    if isinstance(parsed, tree.Number) and (figures := as_typed(parsed)) is not None:
        return (figures,)
    if isinstance(parsed, tree.Number) and parsed.figures:
        return tuple(parsed.figures.split("."))
    if isinstance(value, tree.Cell) and isinstance(parsed, tree.Phrase):
        return (cell_text(value),)
    advice = (
        "it takes one only" if isinstance(parsed, tree.Items) else "an id with spaces or signs goes in quotes"
    )
    message = f"`{reading.key}` needs an id here, and this is {quoted(value.span.text)}"
    raise Fault("wrong-type", message, value.span, help=advice)


def numbers_of(label: Value) -> range:
    """The ids that `3` or `2..30` stands for."""
    ends = (label.low, label.high) if isinstance(label, tree.Range) else (label, label)
    numbers = [int(text) for end in ends if isinstance(end, tree.Number) and (text := as_typed(end))]
    if len(numbers) < 2:
        advice = "an id is a name or a whole number; any other id goes in quotes"
        if not all(isinstance(end, tree.Number) for end in ends):
            advice = ONLY_WRITTEN_NUMBERS
        raise Fault("wrong-type", f"{quoted(label.span.text)} cannot be an id", label.span, help=advice)
    low, high = numbers
    if low > high:
        raise Fault("out-of-range", "this range runs backwards", label.span, help=f"write `{high}..{low}`")
    return range(low, high + 1)


def flag_of(value: Value, reading: Parsing) -> bool:
    word = ".".join(words_of(value, reading))
    if word.lower() not in FLAGS:
        message = f"{quoted(word)} is not a choice for `{reading.key}`"
        raise misspelt("unknown-choice", message, word, value.span, ("yes", "no"), "the choices are")
    return FLAGS[word.lower()]

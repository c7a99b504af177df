"""Ways of writing values that only economies need."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.misreads import as_figure
from playproof.binding.forms.numbers import Quantity, Whole
from playproof.binding.forms.references import Leveled, Ref, Reference, Requirement
from playproof.outline.nodes import Node
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault
from playproof_dsl.source import Span
from playproof_dsl.tree import Value
from playproof_dsl.units import TIME


class OneOrEach(Form):
    """One figure for all of a building's resources, or a dict with a figure for each."""

    def __init__(self, name: Ref, figure: Form, example: str) -> None:
        self._figure, self._each = figure, Amounts(name, figure, example)
        self.is_whole = figure.is_whole
        self.noun = f"{figure.noun}, or one for each resource, such as `{example}`"

    def read(self, value: Value, reading: Reading) -> Any:
        parsed = reading.parsed(as_figure(value, self.is_whole, reading.diagnostics))
        if isinstance(parsed, tree.Items) or (isinstance(parsed, tree.Phrase) and self._has_figure(parsed)):
            return self._each.read(parsed, reading)
        return self._figure.read(parsed, reading)

    def _has_figure(self, phrase: tree.Phrase) -> bool:
        """`5/h wood` starts with a whole figure, where `5 perhour` is a figure with a wrong unit."""
        first = phrase.parts[0]
        return isinstance(self._figure, Whole) or not isinstance(first, tree.Number) or bool(first.unit)

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> Any:
        if earlier is not None and not isinstance(earlier, dict):
            message = f"`{reading.key}` is given both as one figure and for each resource"
            raise Fault("duplicate-field", message, section.kind_span, help="keep one of the two")
        return self._each.read_section(section, earlier, reading)

    def leaves(self) -> Iterable[Form]:
        return self._each.leaves()


class OwnTime(Quantity):
    """The time of a tech, which one with levels does not have."""

    def __init__(self) -> None:
        super().__init__(TIME)

    def empty(self) -> Fraction:
        return Fraction(0)


@dataclass(frozen=True)
class Wanted(Requirement):
    """`6 cropland 5` has `copies`."""

    copies: int | None = None


class _WithCopies(Leveled):
    def read(self, value: Value, reading: Reading) -> Wanted:
        parsed, copies = reading.parsed(value), None
        if isinstance(parsed, tree.Phrase) and len(parsed.parts) == 3:
            count, name, level = parsed.parts
            if isinstance(name, tree.Word) and (
                not isinstance(count, tree.Word) or reading.names_a_number(count)
            ):
                copies, value = Whole(minimum=1).read(count, reading), tree.Phrase((name, level), parsed.span)
        item = super().read(value, reading)
        return Wanted(item.name, item.low, item.high, item.counted, item.span, copies)


class Requirements(ListOf):
    """`keep 3, longbow`, or keys such as `targets.keep: 3`, which suit the columns of a table."""

    def __init__(self, name: Ref) -> None:
        super().__init__(_WithCopies(name))
        self._keyed = Amounts(name, Whole())

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> tuple[Wanted, ...]:
        numbers = self._keyed.read_section(section, None, replace(reading, part_spans={}))
        keyed = (Wanted(name, number, None, False, name.span) for name, number in numbers.items())
        return (*(earlier or ()), *keyed)


@dataclass(frozen=True)
class UnderWay:
    name: Reference
    level: int | None
    time_left: Fraction
    span: Span


class _JobUnderWay(Form):
    noun = "a job and the time that it has left, such as `mine 5 20min`"

    def __init__(self, name: Ref, time_left: Form) -> None:
        self._name, self._time_left = name, time_left

    def read(self, value: Value, reading: Reading) -> UnderWay:
        value = reading.parsed(value)
        if not isinstance(value, tree.Phrase) or len(value.parts) > 3:
            raise self.mismatch(value, reading)
        name, *level, time_left = value.parts
        if not isinstance(name, tree.Word):  # as in amounts: `20min mine`
            time_left, name, *level = value.parts
        return UnderWay(
            self._name.read(name, reading),
            Whole().read(level[0], reading) if level else None,
            self._time_left.read(time_left, reading),
            value.span,
        )

    def leaves(self) -> Iterable[Form]:
        return (self._name,)


class JobsUnderWay(ListOf):
    """`mine 5 20min, archer 90s`, where the level may be left out, or keys such as `running.mine: 20min`."""

    def __init__(self, name: Ref) -> None:
        time_left = Quantity(TIME, minimum="1s")
        super().__init__(_JobUnderWay(name, time_left))
        self._keyed = Amounts(name, time_left)

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> tuple[UnderWay, ...]:
        times = self._keyed.read_section(section, None, replace(reading, part_spans={}))
        return (*(earlier or ()), *(UnderWay(name, None, time, name.span) for name, time in times.items()))

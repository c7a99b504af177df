"""The forms that only matches have, and the numbers of a model by their dotted paths."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from playproof.binding.forms.base import AlreadyReported, Form, Reading
from playproof.binding.forms.collections import flattened
from playproof.binding.forms.numbers import Percent, Quantity
from playproof.binding.formulas import is_formula, worked_out
from playproof.binding.model import Model, members
from playproof.maze.quantities import Measure, to_table
from playproof.outline.nodes import Node, Setting
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, Fix, misspelt, quoted
from playproof_dsl.tree import Value
from playproof_dsl.units import LENGTH, PLAIN, RATE, SPEED, TIME, Dimension
from playproof_runtime.maze.play.limits import MAX_TICK_RATE
from playproof_runtime.maze.play.tables import Buff

_MEASURES: dict[Dimension, Measure] = {
    TIME: "duration",
    LENGTH: "distance",
    SPEED: "speed",
    RATE: "rate",
    PLAIN: "count",
}


def measure_of(form: Quantity) -> Measure:
    return "share" if isinstance(form, Percent) else _MEASURES[form.dimension]


@cache
def numbers_of(shape: type[Model]) -> dict[str, Quantity]:
    found: dict[str, Quantity] = {}
    for key, member in members(shape).items():
        if isinstance(member.form, Quantity):
            found[key] = member.form
        elif member.form is None and member.role != "children":
            found.update({f"{key}.{path}": form for path, form in numbers_of(member.shape).items()})
    return found


def number_at(shape: type[Model], path: str) -> Quantity | None:
    """As `numbers_of`, but a name that a role does not have is taken for an ability of the designer's own."""
    name, _, rest = path.partition(".")
    member = members(shape).get(name)
    if member is None:
        abilities = members(shape).get("ability")
        return numbers_of(abilities.shape).get(rest) if abilities else None
    return (
        number_at(member.shape, rest) if member.role in ("section", "named") else numbers_of(shape).get(path)
    )


class TickRate(Quantity):
    def __init__(self) -> None:
        super().__init__(RATE, minimum="1Hz", maximum=f"{MAX_TICK_RATE}Hz", example="30Hz")
        self.noun = "a whole number of ticks a second, such as `30Hz`"

    def read(self, value: Value, reading: Reading) -> int:
        rate: Fraction = super().read(value, reading)
        if rate.denominator != 1:
            raise self.mismatch(reading.parsed(value), reading)
        return rate.numerator


class Buffs(Form):
    """Changes to one role's numbers, as the table's own rows: `stamina: +25%`, `dash.cooldown: -2s`."""

    def __init__(self, role: type[Model]) -> None:
        self.numbers_of = role
        self.noun = "changes to that role's numbers, each a percentage or an amount with its sign"

    def read(self, value: Value, reading: Reading) -> Any:
        example = f"{reading.key}.{next(iter(numbers_of(self.numbers_of)))}: +10%"
        raise self.mismatch(reading.parsed(value), reading, help=f"name the number to change: `{example}`")

    def read_section(self, section: Node, earlier: Any, reading: Reading) -> tuple[Buff, ...]:
        buffs = {buff.path: buff for buff in earlier or ()}
        is_whole = True
        for names, setting in flattened(section):
            try:
                buff = self._buff(".".join(names), setting, reading)
                buffs[buff.path] = buff
            except Fault as fault:
                reading.report(fault)
                is_whole = False
        if not is_whole:
            raise AlreadyReported(section.span)
        return tuple(buffs[path] for path in sorted(buffs))

    def _buff(self, path: str, setting: Setting, reading: Reading) -> Buff:
        numbers = numbers_of(self.numbers_of)
        if (form := number_at(self.numbers_of, path)) is None:
            message = f"the {reading.key.title()} has no number called {quoted(path)}"
            raise misspelt("unknown-field", message, path, setting.key, numbers, "a buff can change")
        inner = replace(reading, key=f"{reading.key}.{path}")
        value = reading.parsed(setting.value)
        reading.part_spans[path] = value.span
        text = value.span.text
        # A sheet drops the plus sign of a number.
        if isinstance(value, tree.Number) and text[0].isdigit() and not isinstance(setting.value, tree.Cell):
            message = f"a buff is a change, so {quoted(text)} needs a sign"
            fix = Fix(value.span, f"+{text}")
            raise Fault("wrong-type", message, value.span, label=f"`+{text}` or `-{text}`?", fix=fix)
        number = worked_out(value, reading.names, reading.variables) if is_formula(value) else None
        if "%" in text or (number and number.unit == "%"):
            share = Percent(minimum="-100%", maximum="10000%", example="+25%").read(value, inner)
            return Buff(inner.key, to_table(share, "share"), 0)
        amount: Fraction = Quantity(form.dimension, minimum=None).read(value, inner)
        if form.dimension == PLAIN and amount.denominator != 1:
            raise self.mismatch(value, inner, help="write a percentage such as `+25%`, or a whole number")
        return Buff(inner.key, 0, to_table(amount, measure_of(form)))

    def empty(self) -> tuple[Buff, ...]:
        return ()

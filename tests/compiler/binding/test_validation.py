"""pydantic's own validators and constraints, on models that forms have read."""

from typing import Annotated, ClassVar

import pytest
from pydantic import Field, field_validator, model_validator

from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.numbers import Whole
from playproof.binding.model import Block, Count, Duration, Text, Unreadable, field
from playproof_dsl.diagnostics import Fault
from tests.compiler.binding.toy import bind


class Cart(Block):
    kind: ClassVar[str] = "cart"

    wheels: Annotated[Count, Field(le=4)] = field("", "2")
    axles: Count = field("", "1")
    trip: Annotated[Duration, Field(lt=3600)] = field("", "1min")
    loads: Annotated[tuple[Annotated[int, Field(ge=10)], ...], ListOf(Whole())] = field("", "")
    plate: Text = field("", "A", key="number_plate")

    @field_validator("plate")
    @classmethod
    def _is_in_capitals(cls, plate):
        if not plate.isupper():
            raise ValueError("write it in capitals")
        return plate

    @model_validator(mode="after")
    def _has_wheels_for_its_axles(self):
        if self.wheels < 2 * self.axles:
            raise ValueError("each axle needs two wheels")
        return self


class Yard(Block):
    kind: ClassVar[str] = "yard"

    room: Count = field("", "9")
    carts: tuple[Cart, ...] = field("")

    @model_validator(mode="after")
    def _has_room(self):
        if sum(cart.wheels for cart in self.carts) > self.room:
            raise Fault("out-of-range", "the carts do not fit", self.span("room"))
        return self


def yard(body):
    yards, found = bind(f"yard y {{\n{body}\n}}", Yard)
    return yards["y"], [(each.span.text, each.message) for each in found]


@pytest.mark.parametrize(
    ("body", "place", "message"),
    [
        ("cart c { wheels: 2 * 3 }", "2 * 3", "`wheels` must be at most `4`, and `2 * 3` is not"),
        ("| cart | wheels |\n| c | 5 |", "5", "`wheels` must be at most `4`, and `5` is not"),
        ("cart c { trip: 2h }", "2h", "`trip` must be less than `1h`, and `2h` is not"),
        ("cart c { loads: 20, 7, 30 }", "7", "`loads` must be at least `10`, and `7` is not"),
        ("cart c { number_plate: abc }", "abc", "`number_plate`: write it in capitals"),
        ("cart c { axles: 2 }", "c", "cart `c`: each axle needs two wheels"),
        ("room: 1\ncart c {}", "1", "the carts do not fit"),
    ],
)
def test_an_error_stands_at_its_place(body, place, message):
    assert yard(body)[1] == [(place, message)]


def test_a_refused_field_leaves_the_others_usable_and_checked():
    made, found = yard("cart c { wheels: 5\n trip: soon\n number_plate: abc\n axles: 9 }")
    (cart,) = made.carts
    assert [place for place, _ in found] == ["5", "soon", "abc"]
    assert (cart.axles, cart.loads, cart.enclosing(Yard).room) == (9, (), 9)
    for name in ("wheels", "trip", "plate"):
        with pytest.raises(Unreadable):
            getattr(cart, name)


def test_a_template_need_not_fit_together():
    made, found = yard("cart long { template: yes\n axles: 2 }\ncart c { extends: long\n wheels: 4 }")
    assert (found, made.carts[0].axles) == ([], 2)

"""A small game that uses every form, so that the binder is tested apart from the real games."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from playproof.binding.binder import Binder
from playproof.binding.forms import words
from playproof.binding.forms.collections import Amounts, Keyed, ListOf
from playproof.binding.forms.data import Predicate
from playproof.binding.forms.numbers import Bounds, Percent, Quantity, RangeOf, Whole
from playproof.binding.forms.references import (
    Combination,
    Condition,
    Declares,
    Leveled,
    Ref,
    Reference,
    Requirement,
)
from playproof.binding.model import Block, Count, Duration, Flag, Model, Share, Text, field
from playproof.binding.types import NUMBER, TEXT
from playproof.build.reading import outline_at
from playproof.checking.checks import example_files
from playproof.outline.variants import resolve_variants
from playproof.project.files import Reader
from playproof_dsl.units import LENGTH, RATE, SPEED
from playproof_runtime.expression import Expression
from tests.compiling import FOLDER

Speed = Annotated[Fraction, Quantity(SPEED)]
Mood = Literal["calm", "wild"]
Goods = Annotated[dict[Reference, int], Amounts(Ref("good"), Whole())]


class Stage(Block):
    kind: ClassVar[str] = "stage"
    is_numbered: ClassVar[bool] = True

    cost: Goods = field("", "")
    time: Duration = field("", "0s")
    rate: Annotated[Fraction, Quantity(RATE)] | None = field("", None)
    needs: Annotated[tuple[Requirement, ...], ListOf(Leveled(Ref("pen", "beast")))] = field("", "")


class Pen(Block):
    kind: ClassVar[str] = "pen"

    stages: tuple[Stage, ...] = field("")
    opens: Annotated[Combination, Condition(Ref("beast", "trick"))] = field("", "")


class Trick(Block):
    kind: ClassVar[str] = "trick"

    words_: Annotated[tuple[str, ...], ListOf(words.Text())] = field("", "", key="words")
    when: Annotated[Expression | None, Predicate({"message": TEXT, "score": NUMBER})] = field("", None)


class Beast(Block):
    kind: ClassVar[str] = "beast"

    legs: Count = field("")
    home: Annotated[Reference | None, Ref("pen", also=("any",))] = field("", None)
    mood: Annotated[Mood, words.Choice(Mood)] = field("", "calm")
    tame: Flag = field("", "no")
    luck: Share = field("", "50%")
    roams: Annotated[Bounds[Fraction] | None, RangeOf(Quantity(LENGTH))] = field("", "1m..2m")
    gives: Annotated[dict[Reference, Bounds[int]], Amounts(Ref("good"), RangeOf(Whole()))] = field("", "")
    story: Text = field("", "")
    tricks: tuple[Trick, ...] = field("")


class Trot(Block):
    kind: ClassVar[str] = "gait"

    speed: Speed = field("", "4m/s")


class Gate(Model):
    stock: Goods = field("", "")
    width: Count = field("", "3")


class Zoo(Block):
    kind: ClassVar[str] = "zoo"

    goods: Annotated[tuple[Reference, ...], ListOf(Declares("good"))] = field("", "")
    boosts: Annotated[dict[Reference, Fraction], Keyed(Percent(minimum="-100%"))] = field("", "")
    gate: Gate = field("")
    trot: Trot = field("")
    pens: tuple[Pen, ...] = field("")
    beasts: tuple[Beast, ...] = field("")


def bind(source, shape=Zoo):
    """The zoos of some source, by id, and its diagnostics in order, each place once."""
    files = {
        FOLDER / name: t if isinstance(t, bytes) else t.encode() for name, t in example_files(source).items()
    }
    reader, path = Reader(files), next(iter(files))
    outline = outline_at(path, reader, FOLDER)
    top = resolve_variants(outline.top, outline.diagnostics)
    binder = Binder(top)
    zoos = [binder.bind_block(shape, node) for node in top.children]
    binder.finish()
    found = {(d.file, d.span.start, d.code): d for d in reversed(outline.diagnostics + binder.diagnostics)}
    return {zoo.id: zoo for zoo in zoos if zoo}, [found[key] for key in sorted(found)]


def zoo(body):
    zoos, diagnostics = bind({"zoo.play": f"zoo z {{\n  goods: hay, meat, min\n  {body}\n}}".encode()})
    assert [(d.code, d.message) for d in diagnostics] == []
    return zoos["z"]


def faults(body):
    return bind({"zoo.play": f"zoo z {{\n  goods: hay, meat, min\n  {body}\n}}".encode()})[1]

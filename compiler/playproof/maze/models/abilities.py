"""An ability as designers write it, and the default ones that `abilities.play` describes."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import create_model

from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.numbers import Percent, Quantity, Whole
from playproof.binding.forms.words import Choice
from playproof.binding.model import Block, Flag, Model, field, members
from playproof_dsl import tree
from playproof_dsl.parser import parse
from playproof_dsl.source import Source
from playproof_dsl.units import LENGTH, TIME
from playproof_runtime.maze.play.limits import MAX_PLACED
from playproof_runtime.maze.play.tables import EffectName, Target, Trigger

Time = Annotated[Fraction, Quantity(TIME, maximum="24h")]
Distance = Annotated[Fraction, Quantity(LENGTH, maximum="100km")]
Several = Annotated[int, Whole(minimum=1, maximum=MAX_PLACED)]


class Removable(Model):
    enabled: Flag = field("`no` takes the ability away.", "yes")


class Ability(Block, Removable):
    """Something that the Seeker or the Trapper can do, described by its effects."""

    kind: ClassVar[str] = "ability"
    is_addressable: ClassVar[bool] = True

    target: Annotated[Target, Choice(Target)] = field("What it is aimed at.", "self")
    trigger: Annotated[Trigger, Choice(Trigger)] = field(
        "`use` works at once. `entry` waits, hidden, at its target until the opponent enters.", "use"
    )
    effect: Annotated[tuple[EffectName, ...], ListOf(Choice(EffectName))] = field(
        "`hold`, `slow` and `reveal` act on the opponent; `haste`, `hide` and `jump` on the user; "
        "`sound` and `block` on the place.",
        "",
    )
    strength: Annotated[Fraction, Percent(maximum="1000%")] = field(
        "The share of speed that `slow` takes away, or that `haste` adds.", "50%"
    )
    duration: Time = field("How long its effects last. For `jump`, the wait before the user lands.", "3s")
    cooldown: Time = field("From one use to the next.", "20s")
    limit: Several | None = field(
        "How many may be active at once; one more removes the oldest. `none` is any number.", None
    )
    range: Distance | None = field(
        "The greatest straight distance to the target. For `self`, to the opponent. For a `jump` between nodes, "
        "to the node that the user leaves from. `none` is any distance.",
        None,
    )


def _default_models() -> Iterator[tuple[str, type[Ability]]]:
    """Each is a model with defaults of its own, so that the editor, house rules and the reference know it."""
    text = Path(__file__).parent.with_name("abilities.play").read_text(encoding="utf-8")
    for block in parse(Source("the default abilities", text)).items:
        assert isinstance(block, tree.Block) and isinstance(block.id, tree.Word)
        given = {
            item.key[-1].text: item.value.span.text for item in block.items if isinstance(item, tree.Field)
        }
        about = given.pop("about").strip('"')
        fields: dict[str, Any] = {
            key: (
                Ability.model_fields[key].rebuild_annotation(),
                field(members(Ability)[key].description, default),
            )
            for key, default in given.items()
        }
        yield block.id.text, create_model(block.id.text.title(), __base__=Ability, __doc__=about, **fields)


DEFAULT_ABILITIES = dict(_default_models())

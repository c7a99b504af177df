"""A test as a designer writes it. Its steps take the keys of the game that it is `on`."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import create_model

from playproof.binding.forms.data import Unread
from playproof.binding.forms.numbers import Whole
from playproof.binding.forms.references import Ref, Reference
from playproof.binding.forms.words import Choice
from playproof.binding.model import Block, Text, field
from playproof.contract.game import Game
from playproof_dsl.tree import Value
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.json_codec import LARGEST_INTEGER

_SEED = Whole(maximum=LARGEST_INTEGER)


class Step(Block):
    """One message of the protocol, and what must be true of its reply. Steps run in the order of their numbers."""

    kind: ClassVar[str] = "step"
    is_numbered: ClassVar[bool] = True

    do: str
    expect: Annotated[Value | None, Unread("a condition on the keys of the reply")] = field(
        "What must be true of the reply. A refusal fails the test unless this names `error` or `ok`.", None
    )
    seed: Annotated[int | None, _SEED] = field("For `start`: the new game's seed, if not the test's.", None)


class ScriptBlock(Block):
    """A scripted play of a case, a match or a castle. `playproof test` runs it."""

    kind: ClassVar[str] = "test"

    on: Annotated[Reference, Ref(*PLAYED_KINDS)] = field("What is played.")
    seed: Annotated[int, _SEED] = field("The seed of all random choices.", "0")
    language: Text = field("For a case: the language to play in. By default it is the case's own.", "")
    steps: tuple[Step, ...]


@cache
def script_model(*games: Game) -> type[ScriptBlock]:
    """With several games, a step takes the keys of them all: for the editor, and where `on` is at fault."""
    scriptings = [game.scripting() for game in games]
    actions = tuple(dict.fromkeys(action for scripting in scriptings for action in scripting.all_actions))
    bases: Any = (*(scripting.step for scripting in scriptings), Step)
    do: Any = (
        Annotated[str, Choice(actions)],
        field("The message's action. Every test begins with a `start` of its own."),
    )
    step: Any = create_model("Step", __base__=bases, __doc__=Step.__doc__, do=do)
    steps = (tuple[step, ...], field("The messages to send."))
    return create_model("Test", __base__=ScriptBlock, __doc__=ScriptBlock.__doc__, steps=steps)

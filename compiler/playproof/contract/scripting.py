"""What a game tells the test runner about its protocol."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from playproof.binding.model import Model
from playproof.binding.types import ANY, FLAG, NUMBER, TEXT, WORD, Type, list_of, one_of, record
from playproof.contract.verdicts import Verdict
from playproof_dsl.units import LENGTH, TIME
from playproof_runtime.tables import Tables

SECONDS = Type("number", TIME, takes_plain=True)
MILLISECONDS = Type("number", TIME, Fraction(1, 1000), takes_plain=True)
MILLIMETRES = Type("number", LENGTH, Fraction(1, 1000), takes_plain=True)

# The ids of one kind of block, in the content that a test plays.
Ids = Callable[[str], tuple[str, ...]]
Reply = Mapping[str, Type]


@dataclass(frozen=True)
class Action:
    """One value of `do`. Each of `needs` lists keys of which a step must have one.

    `pins` are the parts of the reply that a saved test expects.
    """

    needs: tuple[tuple[str, ...], ...] = ()
    takes: tuple[str, ...] = ()
    pins: tuple[str, ...] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        return (*(key for keys in self.needs for key in keys), *self.takes)


@dataclass(frozen=True)
class Scripting:
    """`step` declares the keys of the game's messages, and `replies` the keys of its replies, by action.

    `errors` are the refusals that a step which passes `check` can meet. `standards` measures a table against
    the goals that it states itself, on some number of cores. Each verdict is named after the key of its goal.
    """

    step: type[Model]
    actions: Mapping[str, Action]
    replies: Callable[[Ids], Mapping[str, Reply]]
    errors: tuple[str, ...]
    standards: Callable[[Tables, Any, int], Iterable[Verdict]] = lambda tables, table, workers: ()

    @property
    def all_actions(self) -> Mapping[str, Action]:
        """With those that the host answers for every game."""
        own = {"start": Action(takes=("seed",)), **self.actions}
        return {**own, "save": Action(), "load": own.get("load", Action())}

    def all_replies(self, ids: Ids) -> Mapping[str, Reply]:
        own = self.replies(ids)
        shared = {"ok": FLAG, "error": one_of((*self.errors, "bad_message")), "detail": TEXT}
        replies = {"save": {"save": ANY}, "load": own["start"], **own}
        return {action: {**reply, **shared} for action, reply in replies.items()}


def type_of(shape: Any, **members: Type) -> Type:
    """The type of a runtime dataclass as a reply holds it. `members` are more exact than its own."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        present = [argument for argument in arguments if argument is not NoneType]
        return type_of(present[0]) if len(present) == 1 else ANY
    if origin is Literal:
        return one_of(arguments)
    if origin is tuple:
        return list_of(type_of(arguments[0]))
    if is_dataclass(shape) or hasattr(shape, "_fields"):
        return record({**{name: type_of(hint) for name, hint in get_type_hints(shape).items()}, **members})
    return {int: NUMBER, bool: FLAG, str: WORD}.get(shape, ANY)


def by_id(ids: Iterable[str], each: Type) -> Type:
    """With no ids to go by, a key is looked for only when the test runs."""
    members = dict.fromkeys(ids, each)
    return record(members) if members else ANY

"""The names that a condition may use at the cursor: in a bonus's `when`, a step's `expect` or a house rule."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from playproof.binding.expressions import FUNCTIONS
from playproof.binding.model import Unreadable
from playproof.binding.types import NUMBER, Type, record
from playproof.house_rules.enforcing import places_of
from playproof.house_rules.models import Rule
from playproof.house_rules.subjects import names_for
from playproof.lsp.cursor import Cursor
from playproof.scripts.compiling import replies_in
from playproof.scripts.models import ScriptBlock, Step
from playproof_dsl.diagnostics import Fault

_PATH = r"[^\s,:|(){}\[\]\"=<>!+*/^]+"
_TYPED = re.compile(rf"({_PATH})?$")
_COMPARED = re.compile(rf"({_PATH})\s*(?:==|!=|\scontains\s)\s*$")
_BRACKET = re.compile(rf"\((?:\s*({_PATH})\s*,)?|\)")


class Candidate(NamedTuple):
    name: str
    role: Literal["field", "choice", "function"]
    detail: str = ""


def designers_names(cursor: Cursor) -> Mapping[str, Type]:
    """Empty while the field that decides them, a step's `do` or a rule's `each`, is at fault."""
    model = cursor.scope.model
    with suppress(Unreadable, Fault):
        if isinstance(model, Rule):
            return {name: found for place in places_of(model) for name, found in names_for(place).items()}
        if isinstance(model, Step):
            replies = replies_in(model.enclosing(ScriptBlock), cursor.analysis.binder)
            return {**replies[model.do], model.kind: NUMBER}
    return {}


def typed_path(before: str) -> str:
    """The name, dotted or not, that the text ends in."""
    return _TYPED.findall(before[-200:])[0]  # type: ignore[no-any-return]


def candidates(before: str, names: Mapping[str, Type]) -> Iterator[Candidate]:
    typed = typed_path(before)
    earlier = before.removesuffix(typed)[-400:]
    names = _with_item_names(earlier, names)
    if "." in typed:
        yield from _fields(_item_at(typed.rpartition(".")[0], names).members)
    elif (compared := _COMPARED.search(earlier)) and (choices := _item_at(compared[1], names).choices):
        yield from (Candidate(word, "choice") for word in choices)
    else:
        yield from _fields(names)
        yield from (Candidate(name, "function") for name in FUNCTIONS)


def _fields(names: Mapping[str, Type]) -> Iterator[Candidate]:
    return (Candidate(name, "field", found.noun) for name, found in names.items())


def _with_item_names(earlier: str, names: Mapping[str, Type]) -> Mapping[str, Type]:
    """Inside `count(topics, …)`, a topic's fields are names too."""
    open_lists: list[str | None] = []
    for bracket in _BRACKET.finditer(earlier):
        open_lists = open_lists[:-1] if bracket[0] == ")" else [*open_lists, bracket[1]]
    for path in filter(None, open_lists):
        own = _item_at(path, names).members
        names = {**own, **{name: found for name, found in names.items() if name not in own}}
    return names


def _item_at(path: str, names: Mapping[str, Type]) -> Type:
    """The type that a dotted name leads to or, for a list, that of its items."""
    found = record(names)
    for word in path.split("."):
        found = found.members.get(word) or found.amount or record({})
        found = found.item or found
    return found

"""The policy in force: each game's default, then the root's, then the entry's."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from dataclasses import field as dataclass_field
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import create_model

from playproof.binding.binder import Binder
from playproof.binding.forms import words
from playproof.binding.forms.collections import Keyed, ListOf
from playproof.binding.forms.references import Name, Reference
from playproof.binding.model import Block, Model, Text, field, members
from playproof.outline.expansion import outline_of
from playproof.outline.nodes import Node
from playproof.outline.variants import merged
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.parser import parse
from playproof_dsl.source import Source

Level = Literal["error", "warning", "off"]
Switch = Literal["on", "off"]


class Allow(Block):
    """Accepts the findings of one code for some blocks. It is for sheets and JSON, which have no comments."""

    kind: ClassVar[str] = "allow"

    ids: Annotated[tuple[Reference, ...], ListOf(Name())] = field(
        "The blocks whose findings are accepted, such as `library` or `ines.alibi`."
    )
    reason: Text = field("Why the finding is acceptable.")


class PolicyBase(Model):
    """Fair-play thresholds, and how much each check matters. A policy never changes the tables."""

    severity: Annotated[dict[Reference, Level], Keyed(words.Choice(Level, {"warn": "warning"}))] = field(
        "For a diagnostic's code: whether it is an error, a warning or off.", ""
    )
    quotas: Annotated[Switch, words.Choice(Switch, {"yes": "on", "no": "off"})] = field(
        "`off` turns off every quota of size, except one that is given a `severity` of its own.", "on"
    )
    allowances: tuple[Allow, ...] = field("Findings to accept, with the code as the block's id.")


@dataclass(frozen=True, eq=False)
class DefaultPolicy:
    """One game's fields of a policy, and the source text of their defaults."""

    game: str
    shape: type[Model]
    text: str

    @cached_property
    def node(self) -> Node:
        name = f"the default {self.game} policy"
        return outline_of(parse(Source(name, self.text)), Path(name)).top.children[0]

    @cached_property
    def thresholds(self) -> Model:
        thresholds = Binder(self.node).bind_block(self.shape, self.node)
        assert thresholds is not None
        return thresholds


@cache
def policy_model(defaults: tuple[DefaultPolicy, ...]) -> type[PolicyBase]:
    """One flat block holds the thresholds of all games."""
    bases: Any = (PolicyBase, *(default.shape for default in defaults))
    model: type[PolicyBase] = create_model("Policy", __base__=bases, __doc__=PolicyBase.__doc__)
    return model


def has_every_key(defaults: tuple[DefaultPolicy, ...], nodes: Iterable[Node]) -> bool:
    """Whether these games are enough to read the policies."""
    keys = {key for node in nodes for key in (*node.settings, *(child.kind for child in node.children))}
    return keys <= members(policy_model(defaults)).keys()


@dataclass(frozen=True)
class Policy:
    """`written` is None where the content has no policy."""

    written: PolicyBase | None = None
    diagnostics: list[Diagnostic] = dataclass_field(default_factory=list)

    def for_game(self, default: DefaultPolicy) -> Model:
        return self.written or default.thresholds


# Kept for a while, since most entries of a project have only the root's policy.
@lru_cache(maxsize=4)
def bind_policy(defaults: tuple[DefaultPolicy, ...], *nodes: Node) -> Policy:
    """Later policies override earlier ones field by field, and allowances add up."""
    written = [replace(node, children=_sections(node)) for node in nodes]
    node = reduce(merged, [*(default.node for default in defaults), *written])
    binder = Binder(Node("", node.head, None, None, node.head))
    policy = binder.bind_block(policy_model(defaults), node)
    assert policy is not None
    # Bound one by one, because the same code may be allowed several times, for different reasons.
    allowances = []
    for child in (child for node in nodes for child in node.children if child.kind == Allow.kind):
        binder.top.symbols.clear()
        allowances.append(binder.bind_block(Allow, child))
    vars(policy)["allowances"] = tuple(allow for allow in allowances if allow is not None)
    return Policy(policy, binder.diagnostics)


def _sections(node: Node) -> list[Node]:
    return [child for child in node.children if child.kind != Allow.kind]

"""What each block and field means, in words. Hover text and the field reference both come from here."""

from __future__ import annotations

import inspect

from playproof.binding.model import Member, Model
from playproof.checking.policy import policy_model
from playproof.games import all_games, default_policies, game_of
from playproof.house_rules.models import Rule
from playproof.scripts.models import script_model
from playproof_runtime.games import GAME_OF_KIND


def top_level_models() -> dict[str, type[Model]]:
    designers: dict[str, type[Model]] = {
        "policy": policy_model(default_policies()),
        "rule": Rule,
        "test": script_model(*all_games()),
    }
    return {**{kind: game_of(kind).blocks[kind] for kind in GAME_OF_KIND}, **designers}


def summary_of(model: type[Model]) -> str:
    return " ".join((inspect.getdoc(model) or "").split("\n\n")[0].split())


def written_as(member: Member) -> str:
    if member.role == "named":
        return f"{member.shape.kind} {member.key}"
    return (
        f"{member.key} {'N' if member.shape.is_numbered else 'ID'}"
        if member.role == "children"
        else member.key
    )


def takes(member: Member) -> str:
    if member.form is not None:
        return member.form.noun
    return "blocks, or a table's rows" if member.role == "children" else "a block"


def default_of(member: Member, owner: type[Model]) -> str:
    """Markdown. Empty where leaving the field out simply means "none"."""
    if owner is policy_model(default_policies()) and member.is_required:
        return f"`{_policy_defaults()[member.key]}`"
    if member.is_required:
        return "required"
    return f"`{member.default}`" if member.role == "value" and member.default else ""


def _policy_defaults() -> dict[str, str]:
    return {
        key: each.value.span.text
        for policy in default_policies()
        for key, each in policy.node.settings.items()
    }

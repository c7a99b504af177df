"""Keys that are fields, but of another object than the one that they stand in."""

from __future__ import annotations

from functools import cache, lru_cache

from playproof.binding.model import Block, Model
from playproof.detective.json_source.values import json_members, with_same_letters
from playproof.detective.models import Ap, Case, Topic

_COMMON = ("title", "description", "meta")


@lru_cache(maxsize=1024)
def right_place(key: str, shape: type[Model] | None) -> str | None:
    """Advice on where to move a key that an object of this shape does not have."""
    section, dot, rest = key.partition(".")
    member = json_members(shape).get(section) if shape and dot else None
    if member is not None and member.role != "children":
        return f'a key has no dots in JSON: write `"{section}": {{"{rest[:100]}": …}}`'
    owners = _owners(shape)
    if (name := with_same_letters(key, owners)) is None:
        return None
    owner = owners[name]
    place = f"the {owner.kind} itself" if issubclass(owner, Block) else "`ap` or `actionPoints`"
    return f"write it as `{name}` in {place}"


@cache
def _owners(shape: type[Model] | None) -> dict[str, type[Model]]:
    """A plain word, such as `cost`, may be the host's data, unless it is next to where it would be a rule."""
    near = Ap if shape is Case else Case if shape is Ap else None
    return {
        key: owner
        for owner in (Case, Ap, Topic)
        for key in json_members(owner)
        if owner is not shape and ("_" in key or key == "rolls" or (owner is near and key not in _COMMON))
    }

"""Matches made from other matches: one number changed, a comeback buff on, or an ability taken away."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.tables import MILLION, ROLES, TRAPPER_ABILITIES, Match, Role

# Each ability's name, and the path that holds it.
ABILITIES: dict[str, str] = {
    **{name: f"seeker.{name}" for name in ("sprint", "flashlight", "dash", "vault", "slide")},
    **{str(name): f"trapper.{name}" for name in TRAPPER_ABILITIES},
}


def value_at(match: Match, path: str) -> Any:
    """The value at a dotted path, or None where the path leads through an ability that is absent."""
    value: Any = match
    for name in path.split("."):
        if value is None:
            break
        if name not in getattr(value, "__dict__", ()):
            raise Refused("unknown_field", f"a match has no `{path}`")
        value = getattr(value, name)
    return value


def with_value(match: Match, path: str, value: object) -> Match:
    value_at(match, path)
    changed: Match = _replaced(match, path.split("."), value)
    return changed


def _replaced(owner: Any, names: list[str], value: object) -> Any:
    if not names:
        return value
    if owner is None:
        return None
    return replace(owner, **{names[0]: _replaced(getattr(owner, names[0]), names[1:], value)})


def listed_roles(roles: Iterable[Role]) -> tuple[Role, ...]:
    """Each once, the Seeker first."""
    given = list(roles)
    if any(role not in ROLES for role in given):
        raise Refused("bad_input", f"{roles!r} is no list of roles; they are {' and '.join(ROLES)}")
    return tuple(role for role in ROLES if role in given)


def with_comeback(match: Match, roles: Iterable[Role]) -> Match:
    """The match with the comeback buffs of these roles on. Halves round up."""
    prefixes = tuple(f"{role}." for role in listed_roles(roles))
    for buff in match.comeback.buffs if match.comeback else ():
        if buff.path.startswith(prefixes) and (value := value_at(match, buff.path)) is not None:
            scaled = (value * (MILLION + buff.share) + MILLION // 2) // MILLION
            match = with_value(match, buff.path, scaled + buff.amount)
    return match


def without(match: Match, ability: str) -> Match:
    """The match with one of `ABILITIES` taken away. Without a sprint, the Seeker walks."""
    return with_value(match, ABILITIES[ability], match.seeker.walk if ability == "sprint" else None)

"""Matches made from other matches: one number changed, a comeback buff on, or an ability taken away."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.released import RELEASED, abilities_of
from playproof_runtime.maze.play.tables import MILLION, ROLES, Ability, Match, Role, Seeker, Trapper

SEEKER_MOVES = ("sprint", "flashlight", "dash", "vault", "slide")  # built in, and not described by effects


def abilities_by_path(match: Match) -> dict[str, Ability]:
    return {f"{role}.{row.id}": row for role in ROLES for row in abilities_of(getattr(match, role))}


def label_of(match: Match, role: Role, id: str) -> str:
    """An ability's name where both roles' are listed together: its id, or its path if the id is taken."""
    taken = SEEKER_MOVES if role == "trapper" else (*RELEASED, *(row.id for row in match.trapper.abilities))
    return f"{role}.{id}" if id in taken else id


def removable(match: Match) -> dict[str, str]:
    """The path of everything that `without` can take away, by its label."""
    paths = {name: f"seeker.{name}" for name in SEEKER_MOVES if getattr(match.seeker, name)}
    for role in ROLES:
        paths |= {
            label_of(match, role, row.id): f"{role}.{row.id}" for row in abilities_of(getattr(match, role))
        }
    return paths


def value_at(match: Match, path: str) -> Any:
    """The value at a dotted path, or None where the path leads through an ability that is absent."""
    value: Any = match
    for name in path.split("."):
        if value is None:
            break
        if _is_ability(value, name):
            value = next((row for row in value.abilities if row.id == name), None)
        elif name in getattr(value, "__dict__", ()):
            value = getattr(value, name)
        else:
            raise Refused("unknown_field", f"a match has no `{path}`")
    return value


def _is_ability(owner: Any, name: str) -> bool:
    """Whether the name is to be looked for in a role's `abilities`."""
    return isinstance(owner, (Seeker, Trapper)) and getattr(owner, name, None) is None


def with_value(match: Match, path: str, value: object) -> Match:
    value_at(match, path)
    changed: Match = _replaced(match, path.split("."), value)
    return changed


def _replaced(owner: Any, names: list[str], value: object) -> Any:
    if not names:
        return value
    if owner is None:
        return None
    if _is_ability(owner, names[0]) and (names[1:] or names[0] not in vars(owner) or value is None):
        rows = (_replaced(row, names[1:], value) if row.id == names[0] else row for row in owner.abilities)
        return replace(owner, abilities=tuple(filter(None, rows)))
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


def without(match: Match, label: str) -> Match:
    """The match with something `removable` taken away. Without a sprint, the Seeker walks."""
    return with_value(match, removable(match)[label], match.seeker.walk if label == "sprint" else None)

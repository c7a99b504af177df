"""The five abilities that version 1 had built in. No other code names them.

Tables keep each in a field of its own, as bare numbers, unless the designer has changed what it does.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from playproof_runtime.maze.play.tables import Ability, Seeker, Trapper

_BEHAVIOURS: dict[str, dict[str, Any]] = {
    "trap": {"target": "cell", "trigger": "entry", "effects": ("hold", "reveal")},
    "scan": {"target": "self", "trigger": "use", "effects": ("reveal",)},
    "lock": {"target": "door", "trigger": "use", "effects": ("block",)},
    "decoy": {"target": "cell", "trigger": "use", "effects": ("sound",)},
    "teleport": {"target": "node", "trigger": "use", "effects": ("sound", "jump")},
}
# The protocol takes these in every match, and statistics always count them.
RELEASED = tuple(_BEHAVIOURS)

# Words of the protocol that are named after one of the five, and now stand for any ability like it.
WINDING_UP = "teleporting"  # why an input is ignored before a jump
OPPONENT = "trap"  # the cause of a correction that the opponent's ability brought about


def abilities_of(player: Seeker | Trapper) -> tuple[Ability, ...]:
    """All of a role's abilities, each fully described."""
    rows = {name: row for name in RELEASED if (row := getattr(player, name, None))}
    return (*(replace(row, id=name, **_BEHAVIOURS[name]) for name, row in rows.items()), *player.abilities)


def trapper_fields(abilities: Iterable[Ability]) -> dict[str, Any]:
    """The fields of a `Trapper` who has these abilities."""
    fields: dict[str, Any] = {**dict.fromkeys(RELEASED), "abilities": ()}
    for row in abilities:
        if {"target": row.target, "trigger": row.trigger, "effects": row.effects} == _BEHAVIOURS.get(row.id):
            fields[row.id] = Ability(row.cooldown, row.duration, row.limit, row.range, row.meta)
        else:
            fields["abilities"] += (row,)
    return fields

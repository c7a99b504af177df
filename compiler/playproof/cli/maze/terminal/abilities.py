"""Abilities as a player at the terminal sees them: a sign for each, and whether it is ready."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.maze.play.kit import Kit
from playproof_runtime.maze.play.rules import Power, Rules

# The first of an ability's effects that is here gives its sign on the map.
_SIGNS = {"jump": "*", "block": "X", "sound": "!"}
_ON_ENTRY, _OTHER = "^", "%"


def sign_of(power: Power) -> str:
    if power.trigger == "entry":
        return _ON_ENTRY
    return next((sign for effect, sign in _SIGNS.items() if effect in power.effects), _OTHER)


def legend_of(powers: dict[str, Power]) -> list[str]:
    return [f"{sign_of(power)} {id}" for id, power in powers.items() if power.target != "self"]


def signs(rules: Rules, kit: Kit) -> Iterator[tuple[tuple[int, ...], str]]:
    """The cells of each active ability, and its sign."""
    for ability, target, _ in kit.effects:
        power = rules.powers[kit.role][ability]
        yield kit.cells_of(power, target), sign_of(power)


def statuses(rules: Rules, kit: Kit, tick: int) -> Iterator[str]:
    for id in rules.powers[kit.role]:
        is_on = any(effect.ability == id and effect.target is None for effect in kit.effects)
        yield f"{id} {'on' if is_on else wait(rules, kit.ready_at.get(id, tick) - tick)}"


def wait(rules: Rules, ticks: int) -> str:
    return f"{-(-ticks // rules.match.tick)}s" if ticks > 0 else "ready"

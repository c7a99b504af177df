"""Styles, abilities and the events of a replay in words."""

from __future__ import annotations

from playproof_dsl.diagnostics import joined
from playproof_runtime.maze.play.rules import Power
from playproof_runtime.maze.play.state import Event, State
from playproof_runtime.maze.play.tables import OTHER

STYLES = {
    "rush": "The Seeker runs with the light on, and does not care about noise.",
    "stealth": "The Seeker goes dark and quiet on hearing something.",
    "chase": "The Trapper follows the latest clue, and wanders without one.",
    "ambush": "The Trapper waits on the Seeker's likely way out.",
    "camping": "The Trapper guards the exit that is nearest to the latest clue.",
}
CAPTIONS = {
    "dash": "The Seeker dashes",
    "vault": "The Seeker vaults",
    "slide": "The Seeker slides",
    "exhausted": "The Seeker is out of breath",
    "exit": "The Seeker escapes",
    "capture": "The Seeker is caught",
    "timer": "Time runs out",
}
_ON_THE_OPPONENT = {"hold": "holds", "slow": "slows", "reveal": "reveals"}
_OTHER_EFFECTS = {
    "haste": "makes its user faster",
    "hide": "hides its user",
    "jump": "moves its user through walls",
    "sound": "makes a sound",
    "block": "blocks the way",
}
_TARGETS = {"cell": "a cell", "door": "a door", "node": "a shadow node"}


def what_it_does(power: Power) -> str:
    verbs = joined(verb for effect, verb in _ON_THE_OPPONENT.items() if effect in power.effects)
    others = [text for effect, text in _OTHER_EFFECTS.items() if effect in power.effects]
    effects = joined([f"{verbs} the opponent", *others] if verbs else others)
    if power.target == "self":
        return effects
    place = _TARGETS[power.target]
    return (
        f"waits at {place}; once set off, {effects}"
        if power.trigger == "entry"
        else f"aimed at {place}, {effects}"
    )


def caption_of(state: State, event: Event) -> str | None:
    if event.role and (power := state.rules.powers[event.role].get(event.kind)):
        return f"The {event.role.title()} uses {power.title}"
    if event.kind == "arrived":
        return f"The {str(event.role).title()} lands"
    for role, kit in state.kits.items() if event.kind == "trapped" else ():
        if power := kit.just_sprung(state.rules, state.tick):
            return f"The {OTHER[role].title()} sets off {power.title}"
    return CAPTIONS.get(event.kind)

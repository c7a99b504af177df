"""What a view's events mean to the player, in words."""

from __future__ import annotations

from playproof.display.escaping import one_line
from playproof.maze.drawing.text import cell_name
from playproof_runtime.maze import SeekerView, TrapperView
from playproof_runtime.maze.play.released import WINDING_UP
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.state import Event
from playproof_runtime.maze.play.tables import MILLION, OTHER

_EITHER = {"held": "You are held.", "freed": "You are free.", "arrived": "You arrive at {place}."}
_SEEKER = {
    **_EITHER,
    "exhausted": "You are out of breath.",
    "spotted": "You see the Trapper at {place}.",
    "vault": "You vault.",
    "slide": "You slide.",
}
_TRAPPER = {
    **_EITHER,
    "spotted": "The Seeker is at {place} ({detail}).",
    "heard": "You hear the Seeker at {place}.",
}
_REASONS = {
    "wall": "a wall is in the way",
    "locked": "the way is shut",
    "obstacle": "you cannot pass that obstacle",
    "cooldown": "it is not ready",
    "exhausted": "you are out of breath",
    "held": "you are held",
    "landing": "you are still landing",
    WINDING_UP: "you are about to jump",
    "no_such_ability": "this match has none",
    "not_at_node": "you must be at a shadow node",
    "out_of_range": "that is out of range",
    "already_there": "one is there already",
    "bad_target": "it cannot go there",
}


def _told(view: SeekerView | TrapperView, rules: Rules, event: Event) -> str | None:
    role, place = view.kit.role, cell_name(event.cell or 0, rules.match.maze.width)
    if power := rules.powers[role].get(event.kind):
        return f"You use {power.title}" + ("." if event.cell is None else f" at {place}.")
    if event.kind == "trapped":
        if power := view.kit.just_sprung(rules, view.tick):
            return f"The {OTHER[role].title()} sets off {power.title} at {place}."
        return "Something hidden holds you." if view.body.held else "You set off something hidden."
    if event.kind == "pace":
        return f"You move at {view.body.pace / MILLION:.0%} of your speed."
    line = (_SEEKER if role == "seeker" else _TRAPPER).get(event.kind)
    return line and line.format(place=place, detail=event.detail)


def news_of(view: SeekerView | TrapperView, rules: Rules) -> tuple[list[str], list[str]]:
    """What happened on the last tick, and which inputs were refused."""
    events = [one_line(text) for event in view.events if (text := _told(view, rules, event))]
    refusals = [
        f"No {'sprint' if ignored.input == 'gait' else ignored.input}: {_REASONS.get(ignored.reason, ignored.reason)}."
        for ignored in view.ignored
        if (ignored.input, ignored.reason) != ("move", "held")
    ]
    return events, refusals

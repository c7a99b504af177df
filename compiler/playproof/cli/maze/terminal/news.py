"""What a view's events mean to the player, in words."""

from __future__ import annotations

from playproof_runtime.maze import SeekerView, TrapperView

_SEEKER = {
    "trapped": "A trap holds you.",
    "freed": "You are free.",
    "exhausted": "You are out of breath.",
    "spotted": "You see the Trapper at {place}.",
    "vault": "You vault.",
    "slide": "You slide.",
}
_TRAPPER = {
    "trapped": "A trap holds the Seeker at {place}.",
    "spotted": "The Seeker is at {place} ({detail}).",
    "heard": "You hear the Seeker at {place}.",
    "trap": "You set a trap at {place}.",
    "scan": "You scan.",
    "lock": "You lock a door.",
    "decoy": "A decoy sounds at {place}.",
    "arrived": "You arrive at {place}.",
}
_REASONS = {
    "wall": "a wall is in the way",
    "locked": "the door is locked",
    "obstacle": "you cannot pass that obstacle",
    "cooldown": "it is not ready",
    "exhausted": "you are out of breath",
    "held": "a trap holds you",
    "landing": "you are still landing",
    "teleporting": "you are teleporting",
    "no_such_ability": "this match has none",
    "not_at_node": "you must be at a shadow node",
    "out_of_range": "that is out of range",
    "already_there": "one is there already",
    "bad_target": "it cannot go there",
}


def place_of(cell: int, width: int) -> str:
    y, x = divmod(cell, width)
    return f"{x},{y}"


def news_of(view: SeekerView | TrapperView, width: int) -> tuple[list[str], list[str]]:
    """What happened on the last tick, and which inputs were refused."""
    lines = _SEEKER if isinstance(view, SeekerView) else _TRAPPER
    events = [
        lines[event.kind].format(place=place_of(event.cell or 0, width), detail=event.detail)
        for event in view.events
        if event.kind in lines
    ]
    refusals = [
        f"No {'sprint' if ignored.input == 'gait' else ignored.input}: {_REASONS.get(ignored.reason, ignored.reason)}."
        for ignored in view.ignored
        if (ignored.input, ignored.reason) != ("move", "held")
    ]
    return events, refusals

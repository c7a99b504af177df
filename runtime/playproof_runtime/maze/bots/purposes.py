"""What a bot uses an ability for, which follows from its effects, and how it aims one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from playproof_runtime.maze.play.kit import Landmarks
from playproof_runtime.maze.play.rules import Power

Use = tuple[str, int | None]  # an ability's id, and its target
Purpose = Literal["snare", "travel", "barrier", "stun", "boost", "search", "lure"]


def purpose_of(power: Power) -> Purpose:
    """With several effects, the one that does most to the opponent decides."""
    effects, is_placed = set(power.effects), power.target != "self"
    if power.trigger == "entry":
        return "snare"
    if "jump" in effects:
        return "travel"
    if "block" in effects:
        return "barrier"
    if effects & {"hold", "slow"}:
        return "snare" if is_placed else "stun"
    if effects & {"haste", "hide"}:
        return "boost"
    if "reveal" in effects:
        return "snare" if is_placed else "search"
    return "lure"


def aimed_along(power: Power, landmarks: Landmarks, start: int, way: Sequence[int]) -> Iterator[Use]:
    """Uses of an ability on a way that leads on from `start`, nearest first."""
    if power.target == "self":
        yield power.id, None
    elif power.target == "door":
        for cell, onward in pairwise((start, *way)):
            if (door := (min(cell, onward), max(cell, onward))) in landmarks.doors:
                yield power.id, landmarks.doors.index(door)
    else:
        yield from ((power.id, cell) for cell in way if power.target == "cell" or cell in landmarks.nodes)


def aimed_at(power: Power, landmarks: Landmarks, cell: int) -> Iterator[Use]:
    """Uses of an ability whose place includes that cell."""
    if power.target == "door":
        yield from ((power.id, number) for number, door in enumerate(landmarks.doors) if cell in door)
    else:
        yield from aimed_along(power, landmarks, cell, [cell])

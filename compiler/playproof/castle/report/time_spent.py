"""Where the time went, as pieces of stacked bars. Each cause has one colour, in every bar."""

from __future__ import annotations

from itertools import cycle
from typing import NamedTuple

from playproof.castle.pacing import Pacing
from playproof.castle.pacing.holds import HoldCause
from playproof.castle.pacing.waits import Cause, QueueTime, idle_reason
from playproof.castle.wording import percent, roughly
from playproof_runtime.castle.play.rules import Rules

_HUES = ("amber", "red", "teal", "pink", "olive", "purple")
_RESOURCE_COLOURS = (*_HUES, *(f"{hue} dotted" for hue in _HUES))
_QUEUE_COLOURS = tuple(f"blue {pattern}" for pattern in ("", "dotted", "hatched", "barred", "ruled"))
_COLOURS: dict[Cause | HoldCause, str] = {
    "housing": "brown",
    "requirement": "green",
    "offline": "navy",
    "saving": "grey",
    "pause": "grey hatched",
    "done": "pale",
}


class Piece(NamedTuple):
    label: str
    seconds: int
    colour: str
    shown: str


def resource_colours(rules: Rules) -> dict[str, str]:
    return dict(zip(rules.resources, cycle(_RESOURCE_COLOURS)))


def holdup_pieces(pacing: Pacing) -> list[Piece]:
    return [_piece(pacing, each.label, *each) for each in pacing.holdups]


def queue_pieces(pacing: Pacing, time: QueueTime) -> list[Piece]:
    idle = sorted(time.idle, key=lambda idle: idle[0] == "done")
    return [
        _piece(pacing, "working", "work", time.queue, time.working),
        *(
            _piece(pacing, idle_reason(cause, subject), cause, subject, seconds)
            for cause, subject, seconds in idle
        ),
    ]


def _piece(pacing: Pacing, label: str, cause: Cause | HoldCause, subject: str | None, seconds: int) -> Piece:
    shown = f"{roughly(seconds)} ({percent(seconds, pacing.finish)})"
    return Piece(label, seconds, _colour(pacing, cause, str(subject)), shown)


def _colour(pacing: Pacing, cause: Cause | HoldCause, subject: str) -> str:
    if cause == "work":
        return dict(zip((time.queue for time in pacing.queues), cycle(_QUEUE_COLOURS))).get(subject, "blue")
    if cause in ("resource", "store"):
        return resource_colours(pacing.castle.rules)[subject] + " hatched" * (cause == "store")
    return _COLOURS[cause]

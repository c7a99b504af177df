"""Where the time went, as pieces of stacked bars. Each cause has one colour, in every bar."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, cycle, repeat
from typing import NamedTuple

from playproof.castle.pacing import Pacing
from playproof.castle.pacing.holds import HoldCause
from playproof.castle.pacing.waits import Cause, QueueTime, idle_reason
from playproof.castle.wording import percent, roughly
from playproof_dsl.diagnostics import joined

_RESOURCE_HUES = ("amber", "red", "teal", "pink", "olive", "purple")
# For a lack of a resource, and for too small a store of it.
_RESOURCE_COLOURS = [
    (f"{hue} {lack}", f"{hue} {store}")
    for lack, store in (("", "hatched"), ("dotted", "barred"))
    for hue in _RESOURCE_HUES
]
_QUEUE_COLOURS = [f"blue {pattern}" for pattern in ("", "dotted", "hatched", "barred", "ruled")]
_COLOURS: dict[Cause | HoldCause, str] = {
    "housing": "brown",
    "requirement": "green",
    "offline": "navy",
    "saving": "grey",
    "pause": "grey hatched",
    "done": "pale",
}

# A label, a cause, its subject and seconds.
_Share = tuple[str, Cause | HoldCause, str | None, int]


class Piece(NamedTuple):
    label: str
    seconds: int
    colour: str
    shown: str


class TimeSpent:
    def __init__(self, pacing: Pacing) -> None:
        self._pacing = pacing
        self.resource_colours = dict(zip(pacing.castle.rules.resources, cycle(_RESOURCE_COLOURS)))
        # Only the bar of hold-ups has several queues, so the longest of those get the colours first.
        queues = (each.subject for each in pacing.holdups if each.cause == "work")
        self._queue_colours = dict(
            zip(queues, chain(_QUEUE_COLOURS, repeat(_QUEUE_COLOURS[-1])), strict=False)
        )

    def holdups(self) -> list[Piece]:
        return self._pieces(
            (each.label, each.cause, each.subject, each.seconds) for each in self._pacing.holdups
        )

    def in_queue(self, time: QueueTime) -> list[Piece]:
        idle = sorted(time.idle, key=lambda idle: idle[0] == "done")
        shares: list[_Share] = [("working", "work", time.queue, time.working)]
        shares += [(idle_reason(cause, subject), cause, subject, seconds) for cause, subject, seconds in idle]
        return self._pieces(shares)

    def _pieces(self, shares: Iterable[_Share]) -> list[Piece]:
        """Where the colours run out, causes that share one are one piece, so that the legend stays true."""
        by_colour: dict[str, dict[str, int]] = {}
        for label, cause, subject, seconds in shares:
            by_colour.setdefault(self._colour(cause, str(subject)), {})[label] = seconds
        return [self._piece(joined(own), sum(own.values()), colour) for colour, own in by_colour.items()]

    def _piece(self, label: str, seconds: int, colour: str) -> Piece:
        return Piece(label, seconds, colour, f"{roughly(seconds)} ({percent(seconds, self._pacing.finish)})")

    def _colour(self, cause: Cause | HoldCause, subject: str) -> str:
        if cause == "work":
            return self._queue_colours.get(subject, _QUEUE_COLOURS[0])
        if cause in ("resource", "store"):
            return self.resource_colours[subject][cause == "store"]
        return _COLOURS[cause]

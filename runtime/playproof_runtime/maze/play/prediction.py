"""Netcode for the Seeker: the client runs ahead on what it knows, and the server has the last word.

Inputs are stamped with the tick that they are for. Nothing here sends anything: the host owns the wire.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from playproof_runtime.maze.play.inputs import SEEKER_IDLE, SeekerInput
from playproof_runtime.maze.play.knowledge import KnownMap
from playproof_runtime.maze.play.limits import ticks_of
from playproof_runtime.maze.play.movement import coordinates
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.seeker import SeekerBody, move_seeker
from playproof_runtime.maze.play.state import Event
from playproof_runtime.maze.play.tables import Match, Millimetres
from playproof_runtime.maze.play.views import SeekerView

# An unseen trap; a wall, opening or lock that the client did not know; an input that came too late.
Cause = Literal["trap", "terrain", "input"]
CAUSES: tuple[Cause, ...] = ("trap", "terrain", "input")

RESENT_INPUTS = 32


@dataclass(frozen=True, slots=True)
class Packet:
    """The newest inputs that no snapshot has answered yet, so the next packet makes up for a lost one."""

    first_tick: int
    inputs: tuple[SeekerInput, ...]


@dataclass(frozen=True, slots=True)
class Correction:
    tick: int  # of the snapshot that proved the prediction wrong
    cause: Cause
    distance: Millimetres  # of the jump that the player sees, east-west plus north-south


class Predictor:
    """The client. `body` is where the Seeker should be after tick `tick`."""

    def __init__(self, match: Match, first: SeekerView) -> None:
        """`match` has this round's comeback buffs on, as the server's has."""
        self._rules = Rules(match)
        self._known = KnownMap(match.maze.width, match.maze.height)
        self._known.learn(first.seen)
        self._snapshot = first
        self._inputs: deque[SeekerInput] = deque()  # one for each tick after the snapshot's
        self._guesses: deque[SeekerBody] = deque()  # the body after each of them
        self._events: list[Event] = []
        self.body = first.body.copy()

    @property
    def tick(self) -> int:
        return self._snapshot.tick + len(self._inputs)

    def press(self, wish: SeekerInput) -> Packet:
        """Plays the next tick at once, and gives the packet to send."""
        cell = self.body.cell
        motion = move_seeker(self._rules, self._known.terrain, self.body, wish)
        self._inputs.append(wish)
        self._guesses.append(self.body.copy())
        self._events += [Event(kind, "seeker") for kind in motion.events]
        if self.body.cell != cell:
            self._events.append(Event("entered", "seeker", self.body.cell))
        newest = tuple(islice(reversed(self._inputs), RESENT_INPUTS))[::-1]
        return Packet(self.tick - len(newest) + 1, newest)

    def reconcile(self, snapshot: SeekerView) -> Correction | None:
        """Resets to the server's view and plays the inputs since again. An overtaken snapshot is dropped."""
        earlier = self._snapshot
        if snapshot.tick <= earlier.tick:
            return None
        count = min(snapshot.tick - earlier.tick, len(self._inputs))
        answered = [(self._inputs.popleft(), self._guesses.popleft()) for _ in range(count)]
        was_behind = count < snapshot.tick - earlier.tick
        is_wrong = not was_behind and answered[-1][1] != snapshot.body
        self._snapshot = snapshot
        self._events += snapshot.events
        shown = self.body
        # With the same start and the same map, playing again would only give the same guesses.
        if self._known.learn(snapshot.seen) or is_wrong or was_behind:
            self._guesses = deque(self._play(snapshot.body, self._inputs))
            self.body = (self._guesses[-1] if self._guesses else snapshot.body).copy()
        if is_wrong:
            cause = self._cause(earlier.body, [wish for wish, _ in answered], snapshot.body)
        elif self.body != shown and not was_behind:
            cause = "terrain"  # the past was right, and what it shows of the way ahead changes the present
        else:
            return None
        self._events.append(Event("corrected", "seeker", self.body.cell, cause))
        return Correction(snapshot.tick, cause, self._apart(shown, self.body))

    def view(self) -> SeekerView:
        """What to show now: the last snapshot around the predicted body, and the events since the last call."""
        snapshot, events = self._snapshot, tuple(self._events)
        self._events.clear()
        seen, here = snapshot.seen, self._known.cells.get(self.body.cell)
        if here is not None and here.cell != seen[0].cell:
            seen = (here, *(sight for sight in seen if sight.cell != here.cell))
        body, trapper = self.body.copy(), snapshot.trapper
        return SeekerView(
            self.tick, snapshot.outcome, body, seen, snapshot.sounds, trapper, events, snapshot.ignored
        )

    def _play(self, start: SeekerBody, inputs: Iterable[SeekerInput]) -> list[SeekerBody]:
        bodies, body = [], start
        for wish in inputs:
            body = body.copy()
            move_seeker(self._rules, self._known.terrain, body, wish)
            bodies.append(body)
        return bodies

    def _cause(self, start: SeekerBody, inputs: list[SeekerInput], truth: SeekerBody) -> Cause:
        """If the same inputs lead to the truth on the map as now known, the map was at fault."""
        again = self._play(start, inputs)[-1]
        if truth.held > again.held:
            return "trap"
        return "terrain" if again == truth else "input"

    def _apart(self, one: SeekerBody, other: SeekerBody) -> Millimetres:
        width, half_cell = self._known.grid.width, self._rules.half_cell
        (x, y), (other_x, other_y) = coordinates(one, width, half_cell), coordinates(other, width, half_cell)
        return (abs(x - other_x) + abs(y - other_y)) // self._rules.millimetre


class InputBuffer:
    """The server's side. It never waits: a missing input repeats the last for a while, then goes neutral."""

    def __init__(self, match: Match) -> None:
        self._repeats = ticks_of(match.network.repeat, match.tick)
        self._last_tick = ticks_of(match.timer, match.tick)
        self._waiting: dict[int, SeekerInput] = {}
        self._last = SEEKER_IDLE
        self._silence = 0
        self.tick = 0  # the last that was taken
        self.missed = 0

    def receive(self, packet: Packet) -> None:
        """In any order, any number of times. An input cannot be changed once it has come."""
        for tick, wish in enumerate(packet.inputs, packet.first_tick):
            if self.tick < tick <= self._last_tick:
                self._waiting.setdefault(tick, wish)

    def take(self) -> SeekerInput:
        """The input for the next tick."""
        self.tick += 1
        if (wish := self._waiting.pop(self.tick, None)) is not None:
            self._last, self._silence = wish, 0
            return wish
        self.missed += 1
        self._silence += 1
        # A dash is one press, and is not made again for the player.
        return replace(self._last, dash=False) if self._silence <= self._repeats else SEEKER_IDLE

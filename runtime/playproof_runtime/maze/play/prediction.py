"""Netcode for either role: the client runs ahead on what it knows, and the server has the last word.

Inputs are stamped with the tick that they are for. Nothing here sends anything: the host does that.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar, cast

from playproof_runtime.maze.play.inputs import IDLE, SeekerInput, TrapperInput
from playproof_runtime.maze.play.kit import Kit, aim
from playproof_runtime.maze.play.knowledge import KnownMap
from playproof_runtime.maze.play.limits import ticks_of
from playproof_runtime.maze.play.movement import Terrain, coordinates
from playproof_runtime.maze.play.released import OPPONENT
from playproof_runtime.maze.play.rules import Rules, rules_of
from playproof_runtime.maze.play.seeker import SeekerBody, move_seeker, without_movement
from playproof_runtime.maze.play.state import Event
from playproof_runtime.maze.play.tables import Match, Millimetres, Role
from playproof_runtime.maze.play.trapper import TrapperBody, move_trapper
from playproof_runtime.maze.play.variants import listed_roles
from playproof_runtime.maze.play.views import SeekerView, TrapperView

# The opponent's ability; a wall, opening or block that the client did not know; an input that came too late.
CAUSES = (OPPONENT, "terrain", "input")

RESENT_INPUTS = 32

Input = SeekerInput | TrapperInput
ViewT = TypeVar("ViewT", SeekerView, TrapperView)


@dataclass(frozen=True, slots=True)
class Packet:
    """The newest inputs that no snapshot has answered yet, so the next packet makes up for a lost one."""

    first_tick: int
    inputs: tuple[Input, ...]


@dataclass(frozen=True, slots=True)
class Correction:
    tick: int  # of the snapshot that proved the prediction wrong
    cause: str
    distance: Millimetres  # of the jump that the player sees, east-west plus north-south


class _Guess(NamedTuple):
    """The player after a tick."""

    tick: int
    body: SeekerBody | TrapperBody
    kit: Kit
    events: tuple[Event, ...] = ()


def _next_guess(rules: Rules, terrain: Terrain, before: _Guess, wish: Input) -> _Guess:
    """The player's own part of `step`, in its order."""
    tick, body, kit, role = before.tick + 1, before.body.copy(), before.kit, before.kit.role
    events: list[Event] = []
    if kit.next_timer <= tick:
        if (landing := kit.landing(tick)) is not None:
            body.land(landing)
            events.append(Event("arrived", role, landing))
        kit = kit.at(rules, tick)
    cell = body.cell
    if wish.ability and not kit.objection(rules, cell, body.held, wish.ability, wish.target):
        power = rules.powers[role][wish.ability]
        kit = kit.after_use(rules, power, aim(power, cell, wish.target), tick)
    if isinstance(body, TrapperBody):
        events += [Event("freed", role)] * (body.held == 1)
        move_trapper(rules, terrain, body, wish.move, "jump" in kit.forces)
    elif isinstance(wish, SeekerInput):
        motion = move_seeker(rules, terrain, body, without_movement(wish) if "jump" in kit.forces else wish)
        events += [Event(kind, role) for kind in motion.events]
    if body.cell != cell:
        events.append(Event("entered", role, body.cell))
    if rules.has_own_abilities:
        body.slows = tuple(slow for slow in body.slows if slow.until > tick)
        body.pace = kit.pace(body.cell, body.slows)
    return _Guess(tick, body, kit, tuple(events))


class Predictor(Generic[ViewT]):
    """The client, for the role whose view it is given. `body` is where they should be after tick `tick`."""

    def __init__(self, match: Match, first: ViewT) -> None:
        """`match` has this round's comeback buffs on, as the server's has."""
        self._rules = rules_of(match)
        self._known = KnownMap(match.maze.width, match.maze.height)
        self._terrain = self._known.terrain
        self._learn(first)
        self._snapshot: ViewT = first
        self._inputs: deque[Input] = deque()  # one for each tick after the snapshot's
        self._guesses: deque[_Guess] = deque()  # the player after each of them
        self._events: list[Event] = []
        self._now = _Guess(first.tick, first.body.copy(), first.kit)

    @property
    def tick(self) -> int:
        return self._now.tick

    @property
    def body(self) -> Any:
        return self._now.body

    def press(self, wish: Input) -> Packet:
        """Plays the next tick at once, and gives the packet to send."""
        self._now = _next_guess(self._rules, self._terrain, self._now, wish)
        self._inputs.append(wish)
        self._guesses.append(self._now)
        self._events += self._now.events
        newest = tuple(islice(reversed(self._inputs), RESENT_INPUTS))[::-1]
        return Packet(self.tick - len(newest) + 1, newest)

    def reconcile(self, snapshot: ViewT) -> Correction | None:
        """Resets to the server's view and plays the inputs since again. An overtaken snapshot is dropped."""
        earlier = self._snapshot
        if snapshot.tick <= earlier.tick:
            return None
        count = min(snapshot.tick - earlier.tick, len(self._inputs))
        answered = [(self._inputs.popleft(), self._guesses.popleft()) for _ in range(count)]
        was_behind = count < snapshot.tick - earlier.tick
        is_wrong = not was_behind and answered[-1][1].body != snapshot.body
        self._snapshot = snapshot
        self._events += snapshot.events
        shown = self.body
        is_new_ground = self._learn(snapshot)
        # With the same start and the same map, playing again would only give the same guesses.
        if is_new_ground or is_wrong or was_behind or answered[-1][1].kit != snapshot.kit:
            guesses = self._play(snapshot, self._inputs)
            self._guesses, self._now = deque(guesses[1:]), guesses[-1]
        if not is_wrong and (was_behind or self.body == shown):
            return None
        # Even where the past was right, what it shows of the way ahead may change the present.
        cause = (
            self._cause(earlier, [wish for wish, _ in answered])
            if is_wrong or not is_new_ground
            else "terrain"
        )
        self._events.append(Event("corrected", snapshot.kit.role, self.body.cell, cause))
        return Correction(snapshot.tick, cause, self._apart(shown, self.body))

    def view(self) -> ViewT:
        """What to show now: the last snapshot around the predicted player, and the events since the last call."""
        snapshot, kit, events = self._snapshot, self._now.kit, tuple(self._events)
        self._events.clear()
        cell: int = self.body.cell
        view: Any = replace(snapshot, tick=self.tick, body=self.body.copy(), events=events, kit=kit)
        if kit.role == "trapper":
            view.effects, view.ready_at = kit.effects, kit.ready_at.copy()
        elif cell in self._known.cells and cell != view.seen[0].cell:
            view.seen = (self._known.cells[cell], *(sight for sight in view.seen if sight.cell != cell))
        return cast(ViewT, view)

    def _learn(self, view: ViewT) -> bool:
        """Takes in what a view shows of the ground, and tells whether that changed."""
        if isinstance(view, SeekerView):
            return self._known.learn(view.seen)
        grid, barriers = view.chart.grid, view.chart.barriers_with(view.shut)
        before, self._terrain = self._terrain, Terrain(grid, barriers, ())
        return barriers is not before.barriers and barriers != before.barriers

    def _play(self, start: ViewT, inputs: Iterable[Input]) -> list[_Guess]:
        guesses = [_Guess(start.tick, start.body.copy(), start.kit)]
        for wish in inputs:
            guesses.append(_next_guess(self._rules, self._terrain, guesses[-1], wish))
        return guesses

    def _cause(self, earlier: ViewT, inputs: list[Input]) -> str:
        """If the same inputs lead to the truth on the map as now known, the map was at fault."""
        again, truth = self._play(earlier, inputs)[-1], self._snapshot
        is_touched = truth.body.held > again.body.held or truth.body.slows != again.body.slows
        if is_touched or truth.kit.sprung != again.kit.sprung:
            return OPPONENT
        return "terrain" if (again.body, again.kit.effects) == (truth.body, truth.kit.effects) else "input"

    def _apart(self, one: SeekerBody | TrapperBody, other: SeekerBody | TrapperBody) -> Millimetres:
        width, half_cell = self._known.grid.width, self._rules.half_cell
        (x, y), (other_x, other_y) = coordinates(one, width, half_cell), coordinates(other, width, half_cell)
        return (abs(x - other_x) + abs(y - other_y)) // self._rules.millimetre


class InputBuffer:
    """The server's side. It never waits: a missing input repeats the last for a while, then goes neutral."""

    def __init__(self, match: Match, role: Role = "seeker") -> None:
        self._repeats = ticks_of(match.network.repeat, match.tick)
        self._last_tick = ticks_of(match.timer, match.tick)
        self._waiting: dict[int, Input] = {}
        self._last = self._idle = IDLE[listed_roles([role])[0]]
        self._silence = 0
        self.tick = 0  # the last that was taken
        self.missed = 0

    def receive(self, packet: Packet) -> None:
        """In any order, any number of times. An input cannot be changed once it has come."""
        for tick, wish in enumerate(packet.inputs, packet.first_tick):
            if self.tick < tick <= self._last_tick:
                self._waiting.setdefault(tick, wish)

    def take(self) -> Any:
        """The role's input for the next tick."""
        self.tick += 1
        if (wish := self._waiting.pop(self.tick, None)) is not None:
            self._last, self._silence = wish, 0
            return wish
        self.missed += 1
        self._silence += 1
        return self._last.repeated() if self._silence <= self._repeats else self._idle

"""Everything about one match in progress. It stays with the host: players get views."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from playproof_runtime.json_codec import JsonObject, digest, encode
from playproof_runtime.maze.play.grid import UNREACHED
from playproof_runtime.maze.play.layout import Barrier, Layout
from playproof_runtime.maze.play.movement import Body, Terrain
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.seeker import SeekerBody
from playproof_runtime.maze.play.tables import AbilityName, Role

Outcome = Literal["exit", "capture", "timer"]
OUTCOMES: tuple[Outcome, ...] = ("exit", "capture", "timer")
Sense = Literal["sight", "camera", "light", "scan", "trap", "noise"]

NEVER = UNREACHED


class Event(NamedTuple):
    kind: str
    role: Role | None  # who perceives it; None for both
    cell: int | None = None
    detail: str | None = None


class Ignored(NamedTuple):
    role: Role
    input: str
    reason: str


class Effect(NamedTuple):
    """A trap, scan, lock, decoy or wind-up that is in force."""

    ability: AbilityName
    target: int | None
    until: int  # the tick at whose start it ends


class SeenCell(NamedTuple):
    cell: int
    openings: int
    barriers: tuple[Barrier | None, ...]  # by direction
    exit: bool


class Sighting(NamedTuple):
    cell: int
    tick: int
    by: Sense


@dataclass(slots=True)
class State:
    """Only the two bodies and the three dictionaries are changed in place; the rest is replaced whole."""

    # Fixed by the match and the seed.
    rules: Rules
    seed: int
    layout: Layout
    watched: frozenset[int]  # by cameras
    footing: Terrain  # the Trapper's
    # Cells with no barrier always look the same, so each is described once. Copies share this.
    plain_cells: dict[int, SeenCell] = field(default_factory=dict, kw_only=True, compare=False, repr=False)

    # Follows from the effects.
    terrain: Terrain  # the Seeker's
    next_timer: int  # the next tick at which an effect or a cooldown ends

    seeker: SeekerBody
    trapper: Body
    tick: int = 0  # how many have been played
    outcome: Outcome | None = None
    effects: tuple[Effect, ...] = ()
    winding_up: bool = False
    ready_at: dict[AbilityName, int] = field(default_factory=dict)  # of the abilities that are cooling down
    heat: dict[int, tuple[int, int]] = field(default_factory=dict)  # by zone: a level, and its tick
    tally: dict[str, int] = field(default_factory=dict)

    # What each role perceives, kept so that a change in it is an event.
    seen: tuple[SeenCell, ...] = ()
    sounds: tuple[int, ...] = ()
    trapper_in_view: bool = False
    tracked_by: Sense | None = None
    last_seen: Sighting | None = None

    # Of the last tick.
    events: tuple[Event, ...] = ()
    ignored: tuple[Ignored, ...] = ()

    def copy(self) -> State:
        twin = copy(self)
        twin.seeker, twin.trapper = self.seeker.copy(), self.trapper.place()
        twin.ready_at, twin.heat, twin.tally = self.ready_at.copy(), self.heat.copy(), self.tally.copy()
        return twin

    def restore(self, snapshot: State) -> None:
        """Go back to a copy, which stays as it is and can be restored again."""
        twin = snapshot.copy()
        for name in _FIELDS:
            setattr(self, name, getattr(twin, name))

    def checksum(self) -> str:
        """Sixteen hex digits over the seed, the layout and all that has changed since."""
        changing: JsonObject = {name: encode(getattr(self, name)) for name in _CHANGING}
        changing["heat"] = sorted([zone, *mark] for zone, mark in self.heat.items())
        return digest({"seed": self.seed, "layout": self.layout.digest, **changing})[:16]

    def count(self, name: str, amount: int = 1) -> None:
        self.tally[name] = self.tally.get(name, 0) + amount


_FIELDS = tuple(member.name for member in fields(State))
_CHANGING = _FIELDS[_FIELDS.index("seeker") :]

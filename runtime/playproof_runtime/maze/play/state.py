"""Everything about one match in progress. It stays with the host: players get views."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from playproof_runtime.json_codec import JsonObject, digest, encode
from playproof_runtime.maze.play.grid import Passage
from playproof_runtime.maze.play.kit import Effect, Kit
from playproof_runtime.maze.play.layout import Barrier, Layout
from playproof_runtime.maze.play.movement import Terrain
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.seeker import SeekerBody
from playproof_runtime.maze.play.tables import Role
from playproof_runtime.maze.play.trapper import TrapperBody

Outcome = Literal["exit", "capture", "timer"]
OUTCOMES: tuple[Outcome, ...] = ("exit", "capture", "timer")
Sense = str  # one of `SENSES`, or the id of an ability that reveals


class Event(NamedTuple):
    kind: str
    role: Role | None  # who perceives it; None for both
    cell: int | None = None
    detail: str | None = None


class Ignored(NamedTuple):
    role: Role
    input: str
    reason: str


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
    """Only the two bodies, `heat` and `tally` are changed in place; the rest is replaced whole."""

    # Fixed by the match and the seed.
    rules: Rules
    seed: int
    layout: Layout
    watched: frozenset[int]  # by cameras
    footing: Terrain  # the Trapper's, which the Seeker's abilities change
    # Each cell as it looks while nothing is blocked, described once. Copies share this.
    plain_cells: dict[int, SeenCell] = field(default_factory=dict, kw_only=True, compare=False, repr=False)

    # Follows from the effects.
    terrain: Terrain  # the Seeker's
    next_timer: int  # the next tick at which an effect or a cooldown ends

    seeker: SeekerBody
    trapper: TrapperBody
    tick: int = 0  # how many have been played
    outcome: Outcome | None = None
    # These three repeat the Trapper's kit.
    effects: tuple[Effect, ...] = ()
    winding_up: bool = False
    ready_at: dict[str, int] = field(default_factory=dict)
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

    kits: dict[Role, Kit] = field(default_factory=dict)
    shut: tuple[Passage, ...] = ()  # by the Seeker, of those that the Trapper sees

    def body(self, role: Role) -> SeekerBody | TrapperBody:
        return self.seeker if role == "seeker" else self.trapper

    def copy(self) -> State:
        twin = copy(self)
        twin.seeker, twin.trapper = self.seeker.copy(), self.trapper.copy()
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
        changing |= {name: encode(value) for name, value in self._additions().items() if value}
        return digest({"seed": self.seed, "layout": self.layout.digest, **changing})[:16]

    def _additions(self) -> JsonObject:
        """What version 1 did not have. Each is left out while it is empty, so that old checksums hold."""
        seeker, trapper, powers = self.kits["seeker"], self.kits["trapper"], self.rules.powers["trapper"]
        return {
            "sprung": [effect for effect in trapper.sprung if not powers[effect.ability].is_released],
            "shut": self.shut,
            "seeker_effects": seeker.effects,
            "seeker_sprung": seeker.sprung,
            "seeker_ready_at": seeker.ready_at,
            "seeker_doors": seeker.landmarks.doors,
            "seeker_nodes": seeker.landmarks.nodes,
        }

    def count(self, name: str, amount: int = 1) -> None:
        self.tally[name] = self.tally.get(name, 0) + amount


_FIELDS = tuple(member.name for member in fields(State))
_CHANGING = _FIELDS[_FIELDS.index("seeker") : _FIELDS.index("kits")]

"""A compiled match. Fields are named as in the source, so `seeker.sprint.speed` is a path in both."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, Literal, get_args

from playproof_runtime.json_codec import JsonObject, since
from playproof_runtime.maze.play.maps import Map
from playproof_runtime.tables import Table

Milliseconds = int
Millimetres = int
MillimetresPerSecond = int
PartsPerMillion = int

Role = Literal["seeker", "trapper"]
Generator = Literal["wilson", "prim"]
GaitName = Literal["sneak", "walk", "sprint"]
Target = Literal["self", "cell", "door", "node"]
Trigger = Literal["use", "entry"]
EffectName = Literal["hold", "slow", "haste", "reveal", "hide", "sound", "block", "jump"]

ROLES: tuple[Role, ...] = ("seeker", "trapper")
GAITS: tuple[GaitName, ...] = ("sneak", "walk", "sprint")
OTHER: dict[Role, Role] = {"seeker": "trapper", "trapper": "seeker"}
SENSES = ("sight", "camera", "light", "noise")  # the Trapper's
EFFECTS: tuple[EffectName, ...] = get_args(EffectName)
MILLION = 1_000_000


@dataclass(frozen=True)
class Maze:
    generator: Generator
    width: int
    height: int
    cell: Millimetres
    loops: PartsPerMillion  # of the inner walls that the generator leaves
    exits: int
    route: tuple[Millimetres, Millimetres] | None  # None: exits are among the farther border cells
    separation: Millimetres  # the way between the two spawns is at least this long
    doors: int
    obstacles: int
    shadow_nodes: int
    cameras: int
    camera_range: Millimetres  # along each corridor that leaves the camera's cell
    meta: JsonObject = field(hash=False)  # so that layouts can be cached by their maze
    seed: int | None = since(2, None)  # every match has the maze of this seed
    map: Map | None = since(2, None)  # every match has this maze; the size and the counts above are its own

    @property
    def is_fixed(self) -> bool:
        return self.map is not None or self.seed is not None


@dataclass(frozen=True)
class Gait:
    speed: MillimetresPerSecond
    noise: Millimetres  # how far it carries, and how much heat it leaves
    meta: JsonObject


@dataclass(frozen=True)
class Flashlight:
    range: Millimetres
    glow: Millimetres  # a Trapper this near sees a lit Seeker, through walls too
    meta: JsonObject


@dataclass(frozen=True)
class Dash:
    distance: Millimetres
    duration: Milliseconds
    cooldown: Milliseconds
    noise: Millimetres
    meta: JsonObject


@dataclass(frozen=True)
class Crossing:
    """A vault or a slide: the way through one kind of obstacle."""

    duration: Milliseconds
    noise: Millimetres
    meta: JsonObject


@dataclass(frozen=True)
class Ability:
    cooldown: Milliseconds
    duration: Milliseconds  # of its effects; for a jump, the wind-up
    # How many may be active at once; one more removes the oldest. None: any number.
    limit: int | None
    # From the user to the target; for `self`, to the opponent; for a jump between nodes, to the node left from.
    # None: any distance.
    range: Millimetres | None
    meta: JsonObject
    id: str = since(2, "")
    title: str = since(2, "")
    target: Target = since(2, "self")
    trigger: Trigger = since(2, "use")
    effects: tuple[EffectName, ...] = since(2, ())
    strength: PartsPerMillion = since(2, 0)  # of speed, that a slow takes away or a haste adds


@dataclass(frozen=True)
class Seeker:
    """An ability that is None is one the Seeker lacks."""

    stamina: Milliseconds  # of sprinting, from full to empty
    recovery: Milliseconds  # from empty to full
    second_wind: PartsPerMillion  # of stamina, to regain before sprinting again after running out
    hearing: Millimetres
    sneak: Gait
    walk: Gait
    sprint: Gait
    flashlight: Flashlight | None
    dash: Dash | None
    vault: Crossing | None
    slide: Crossing | None
    meta: JsonObject
    abilities: tuple[Ability, ...] = since(2, ())


@dataclass(frozen=True)
class Heatmap:
    fade: Milliseconds
    zone: Millimetres  # the side of the squares that heat is shown in
    floor: Millimetres  # noise adds up in a zone, and shows once it is above this
    meta: JsonObject


@dataclass(frozen=True)
class Trapper:
    """Read the abilities through `released.abilities_of`, which knows the five fields of version 1."""

    speed: MillimetresPerSecond
    reach: Millimetres
    sight: Millimetres  # along each corridor that leaves the Trapper's cell
    heatmap: Heatmap
    trap: Ability | None
    scan: Ability | None
    lock: Ability | None
    decoy: Ability | None
    teleport: Ability | None
    meta: JsonObject
    abilities: tuple[Ability, ...] = since(2, ())


@dataclass(frozen=True)
class Buff:
    """Changes the number at `path`, such as `seeker.stamina`, by a share of itself and then an amount."""

    path: str
    share: PartsPerMillion
    amount: int


@dataclass(frozen=True)
class Comeback:
    after: int  # losses in a row
    buffs: tuple[Buff, ...]
    meta: JsonObject


@dataclass(frozen=True)
class Network:
    repeat: Milliseconds  # how long a missing input repeats the last one before it goes neutral
    meta: JsonObject


@dataclass(frozen=True)
class Balance:
    seeker_wins: tuple[PartsPerMillion, PartsPerMillion]
    matches: int
    meta: JsonObject
    max_matches: int | None = since(2, None)


@dataclass(frozen=True)
class Match(Table):
    kind: ClassVar[str] = "match"

    tick: int  # ticks a second
    timer: Milliseconds
    maze: Maze
    seeker: Seeker
    trapper: Trapper
    comeback: Comeback | None
    network: Network
    balance: Balance | None

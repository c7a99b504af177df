"""A match as designers write it. Every field has a default, so `match first {}` can be played."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import create_model

from playproof.binding.forms.numbers import Bounds, Percent, Quantity, RangeOf, Whole
from playproof.binding.forms.words import Choice
from playproof.binding.model import Block, Duration, Model, Share, field, members
from playproof.maze.forms import Buffs, TickRate, number_at
from playproof.maze.maps.form import MapFile
from playproof.maze.models.abilities import DEFAULT_ABILITIES, Ability, Distance, Removable, Several, Time
from playproof_dsl.units import LENGTH, SPEED
from playproof_runtime.maze.play.limits import BOUNDS, MAX_MATCH_CELLS, MAX_PLACED
from playproof_runtime.maze.play.maps import Map
from playproof_runtime.maze.play.tables import Buff, Generator

_DISTANCE = Quantity(LENGTH, maximum="100km")

Speed = Annotated[Fraction, Quantity(SPEED, minimum="1mm/s", maximum="1000m/s")]
Side = Annotated[int, Whole(minimum=1, maximum=MAX_MATCH_CELLS)]
Placed = Annotated[int, Whole(maximum=MAX_PLACED)]
MatchCount = Annotated[int, Whole(minimum=1, maximum=BOUNDS["balance.matches"][1])]

_FEWER = "Left out, it is fewer where the maze is too small."
_NOISE = "How far the noise carries, and how much heat it leaves."


class Maze(Model):
    """The maze and what is placed in it. Without `map` or `seed`, each match's seed generates a new one."""

    map: Annotated[Map | None, MapFile()] = field(
        "A drawn map, relative to this file. Of the other fields, only `cell` and `camera_range` then count.",
        None,
    )
    seed: Annotated[int | None, Whole()] = field("Every match has the maze that this seed generates.", None)
    generator: Annotated[Generator, Choice(Generator)] = field(
        "`wilson` makes every maze equally likely; `prim` makes more, shorter dead ends.", "wilson"
    )
    width: Side = field("Cells from west to east.", "15")
    height: Side = field("Cells from north to south.", "15")
    cell: Annotated[Fraction, Quantity(LENGTH, minimum="10cm", maximum="1km")] = field(
        "The side of one cell.", "4m"
    )
    loops: Share = field("The share of the remaining inner walls that is opened.", "12%")
    exits: Several = field(f"The Seeker wins by entering one of these border cells. {_FEWER}", "2")
    route: Annotated[Bounds[Fraction] | None, RangeOf(_DISTANCE)] = field(
        "The length of the shortest way from the Seeker's spawn to each exit. Left out, exits are far away.",
        None,
    )
    separation: Distance = field(
        "The way between the two spawns is at least this long. Left out, it is less where the maze is too small.",
        "8m",
    )
    doors: Placed = field(f"Doors that an ability can be aimed at. They stand on busy ways. {_FEWER}", "8")
    obstacles: Placed = field(f"Short cuts that only the Seeker can vault or slide through. {_FEWER}", "6")
    shadow_nodes: Placed = field(f"Cells that an ability with `target: node` can be aimed at. {_FEWER}", "5")
    cameras: Placed = field(f"Cameras that show the Seeker to the Trapper. {_FEWER}", "4")
    camera_range: Distance = field("How far a camera sees along each corridor.", "12m")


# A drawn map leaves these with no effect.
GENERATOR_FIELDS = members(Maze).keys() - {"map", "cell", "camera_range", "meta"}


class Gait(Block):
    kind: ClassVar[str] = "gait"


class Sneak(Gait):
    """The Seeker's slowest and quietest gait."""

    speed: Speed = field("How fast it is.", "2.2m/s")
    noise: Distance = field(_NOISE, "0m")


class Walk(Gait):
    """The Seeker's usual gait."""

    speed: Speed = field("How fast it is.", "4.5m/s")
    noise: Distance = field(_NOISE, "12m")


class Sprint(Gait):
    """The Seeker's fastest and loudest gait, which spends stamina."""

    speed: Speed = field("How fast it is.", "9m/s")
    noise: Distance = field(_NOISE, "32m")


class Flashlight(Removable):
    """Lights the corridor that the Seeker faces, and can show them to the Trapper."""

    range: Distance = field("How far the beam reaches.", "16m")
    glow: Distance = field("A Trapper this near sees a lit Seeker, through walls too.", "12m")


class Dash(Removable):
    """A short burst that costs no stamina."""

    distance: Annotated[Fraction, Quantity(LENGTH, minimum="1mm", maximum="100km")] = field(
        "How far it carries the Seeker.", "6m"
    )
    duration: Time = field("How long it takes.", "200ms")
    cooldown: Time = field("From one use to the next.", "10s")
    noise: Distance = field(_NOISE, "16m")


class Vault(Removable):
    """The Seeker's way over a low obstacle."""

    duration: Time = field("How long it takes.", "600ms")
    noise: Distance = field(_NOISE, "16m")


class Slide(Removable):
    """The Seeker's way under a high obstacle."""

    duration: Time = field("How long it takes.", "400ms")
    noise: Distance = field(_NOISE, "8m")


class Seeker(Model):
    """Runs for an exit, in the dark, through a maze that they do not know."""

    stamina: Time = field("How long a sprint lasts, from full to empty.", "6s")
    recovery: Time = field("How long stamina takes to refill from empty.", "12s")
    second_wind: Share = field("The stamina to regain before sprinting again, after running out.", "25%")
    hearing: Distance = field("How far away the Trapper or a `sound` is heard.", "16m")
    sneak: Sneak = field("The slowest gait.")
    walking: Walk = field("The usual gait.", key="walk")
    sprint: Sprint = field("The fastest gait.")
    flashlight: Flashlight = field("What the Seeker sees by.")
    dash: Dash = field("A short burst of speed.")
    vault: Vault = field("The way over low obstacles.")
    slide: Slide = field("The way under high obstacles.")
    abilities: tuple[Ability, ...] = field("What else the Seeker can do.")


class Heatmap(Model):
    """Where the Seeker has lately made noise, as the Trapper sees it."""

    fade: Time = field("How long heat takes to fade.", "6s")
    zone: Distance = field("The side of the squares that heat is shown in.", "12m")
    floor: Distance = field("Noise adds up in a zone, and shows once it is above this.", "0m")


class _Trapper(Model):
    """Has the map, and stops the Seeker. Has all the default abilities, or only those listed as `ability`."""

    speed: Speed = field("How fast they walk.", "3.5m/s")
    reach: Distance = field("How near they must come to capture the Seeker.", "1m")
    sight: Distance = field("How far they see along each corridor.", "8m")
    heatmap: Heatmap = field("The noise that the Trapper sees.")
    abilities: tuple[Ability, ...] = field("Abilities of the designer's own.")


if TYPE_CHECKING:
    Trapper = _Trapper
else:
    _DEFAULTS: dict[str, Any] = {id: (shape, field(shape.__doc__)) for id, shape in DEFAULT_ABILITIES.items()}
    Trapper = create_model("Trapper", __base__=_Trapper, __doc__=_Trapper.__doc__, **_DEFAULTS)


class Comeback(Model):
    """After some losses in a row, a player has the buffs of their role until they win."""

    after: Annotated[int, Whole(minimum=1, maximum=BOUNDS["comeback.after"][1])] = field(
        "The losses in a row that earn the buff.", "2"
    )
    seeker: Annotated[tuple[Buff, ...], Buffs(Seeker)] = field("Such as `seeker.stamina: +25%`.", "")
    trapper: Annotated[tuple[Buff, ...], Buffs(Trapper)] = field("Such as `trapper.speed: +10%`.", "")


class Network(Model):
    """What the server does when a client falls silent."""

    repeat: Time = field("How long a missing input repeats the last one before it goes neutral.", "250ms")


class Balance(Model):
    """How often the Seeker's bot should win. `simulate` and `test` fail if it is outside the band."""

    seeker_wins: Annotated[Bounds[Fraction], RangeOf(Percent())] = field("The band.", "45%..55%")
    matches: MatchCount = field("How many matches are played before the first verdict.", "400")
    max_matches: MatchCount | None = field(
        "While it is undecided, play goes on up to this many matches. Left out, 6,400.", None
    )


class Match(Block):
    """A Seeker runs for an exit in the dark, and a Trapper with a map tries to stop them."""

    kind: ClassVar[str] = "match"

    tick: Annotated[int, TickRate()] = field("Ticks a second. Durations round to the nearest tick.", "30Hz")
    timer: Time = field("When it runs out, the Trapper wins.", "4min")
    maze: Maze = field("The maze and what is placed in it.")
    seeker: Seeker = field("The player who runs.")
    trapper: Trapper = field("The player who hunts.")
    comeback: Comeback | None = field("Help for a player who keeps losing.")
    network: Network = field("How lost inputs are handled.")
    balance: Balance | None = field("The win rate that the match should have.")


class Thresholds(Model):
    reaction_time: Duration = field("How long after spawning the Seeker must be safe from capture.")
    timer_margin: Annotated[Fraction, Percent(maximum="10000%")] = field(
        "How much longer than a perfect run of the longest route the timer should be."
    )


BLOCKS = (Match,)


def form_at(path: str) -> Quantity:
    """Of a number that some match has."""
    form = number_at(Match, path)
    assert form is not None, path
    return form

"""The compiled form of an economy, and of a castle that is played in it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from playproof_runtime.json_codec import JsonObject, since, version_needed
from playproof_runtime.tables import Table

Ratio = tuple[int, int]  # numerator, denominator

STANDARD_QUEUES = ("build", "research", "train")


@dataclass(frozen=True)
class LevelRange:
    """So many `copies` of a building must stand at `low` or more, and at `high` or less where there is one."""

    building: str
    low: int
    high: int | None
    copies: int = since(2, 1)


@dataclass(frozen=True)
class TechRange:
    """The same of a tech that has levels."""

    tech: str
    low: int
    high: int | None


@dataclass(frozen=True)
class Price:
    """What one action takes, and what must be complete before it starts."""

    cost: dict[str, int]
    population: int
    seconds: int
    levels: tuple[LevelRange, ...]
    techs: tuple[str, ...]
    tech_levels: tuple[TechRange, ...] = since(2, ())


@dataclass(frozen=True)
class Factor:
    """On a queue's speed, a building's rates or a resource's production: (1 + all boosts) times all scales."""

    on: Literal["queue", "building", "resource"]
    id: str
    boost: Ratio
    scale: Ratio


@dataclass(frozen=True)
class Level:
    """The price that buys this level, and all that the building or tech gives while it stands at it."""

    price: Price
    hourly_rates: dict[str, Ratio]
    capacities: dict[str, int]
    housing: int
    training_bonus: Ratio  # (1, 10): units are trained a tenth faster
    meta: JsonObject
    factors: tuple[Factor, ...] = since(2, ())
    hourly_upkeep: dict[str, Ratio] = since(2, {})
    supplies: int = since(2, 0)
    draws: int = since(2, 0)


@dataclass(frozen=True)
class Copy:
    """What every upgrade of one copy requires, beside the level's own."""

    number: int
    levels: tuple[LevelRange, ...]
    techs: tuple[str, ...]
    tech_levels: tuple[TechRange, ...]
    meta: JsonObject


@dataclass(frozen=True)
class Building:
    id: str
    title: str
    levels: tuple[Level, ...]  # from level 1 up
    meta: JsonObject
    queue: str = since(2, "build")
    copies: int = since(2, 1)
    copy_requirements: tuple[Copy, ...] = since(2, ())
    unbuilt: Level | None = since(2, None)  # level 0, where it gives something


@dataclass(frozen=True)
class Tech:
    """Where it has `levels`, they say all that it costs and gives, and `price` repeats that of the first."""

    id: str
    title: str
    price: Price
    production_bonus: Ratio
    meta: JsonObject
    queue: str = since(2, "research")
    levels: tuple[Level, ...] = since(2, ())

    @property
    def top(self) -> int:
        return len(self.levels) or 1


@dataclass(frozen=True)
class Unit:
    id: str
    title: str
    price: Price
    unit_class: str | None
    meta: JsonObject
    queue: str = since(2, "train")
    hourly_upkeep: dict[str, Ratio] = since(2, {})


@dataclass(frozen=True)
class Queue:
    """It runs `slots` jobs at once. `build`, `research` and `train` have one slot unless they are listed."""

    id: str
    title: str
    slots: int
    meta: JsonObject


@dataclass(frozen=True)
class Crew:
    """`count` places on a mission. `name` is the unit or class asked for; `units` may fill them, best first."""

    name: str
    count: int
    units: tuple[str, ...]


@dataclass(frozen=True)
class Mission:
    id: str
    title: str
    price: Price
    crews: tuple[Crew, ...]
    reward: dict[str, tuple[int, int]]  # least and most
    cooldown: int  # seconds from the end of one run to the start of the next
    meta: JsonObject


@dataclass(frozen=True)
class EconomyTable(Table):
    """A resource that no level of any building stores has no cap."""

    kind: ClassVar[str] = "economy"

    resources: tuple[str, ...]
    population: str | None
    buildings: tuple[Building, ...]
    techs: tuple[Tech, ...]
    units: tuple[Unit, ...]
    missions: tuple[Mission, ...]
    queues: tuple[Queue, ...] = since(2, ())
    power: str | None = since(2, None)

    @cached_property
    def version(self) -> int:
        """The oldest version of the tables that can hold it."""
        return version_needed(self)


@dataclass(frozen=True)
class Holdings:
    """Building levels, techs and unit counts: what a castle starts with, or must come to have."""

    levels: dict[str, int]
    techs: tuple[str, ...]
    units: dict[str, int]
    tech_levels: dict[str, int] = since(2, {})  # of those `techs` that stand above level 1


@dataclass(frozen=True)
class Running:
    """A job that is under way at second 0, and paid for: the next level, one more unit, or a run."""

    kind: Literal["build", "research", "train", "mission"]
    id: str
    seconds_left: int


@dataclass(frozen=True)
class PlannerSettings:
    """What an hour of each queue counts for when investments are ranked, and how far ahead they may pay."""

    build_weight: Ratio
    research_weight: Ratio
    train_weight: Ratio
    horizon: int | None  # seconds; None for the planner's own estimate of the time that is left


@dataclass(frozen=True)
class CastleTable(Table):
    """A building that `start` does not name stands at level 1.

    `visits` are the first and last second of each, counted from midnight; with none, the player is always there.
    """

    kind: ClassVar[str] = "castle"

    economy: str
    start: Holdings
    stock: dict[str, int]
    population_used: int
    targets: Holdings
    rewards: Literal["mean", "minimum"]
    planner: PlannerSettings
    target_copies: tuple[LevelRange, ...] = since(2, ())
    target_stock: dict[str, int] = since(2, {})
    visits: tuple[tuple[int, int], ...] = since(2, ())
    running: tuple[Running, ...] = since(2, ())
    pace: tuple[int, int] | None = since(2, None)  # the least and most seconds that the best plan should take

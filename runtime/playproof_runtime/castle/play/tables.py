"""The compiled form of an economy, and of a castle that is played in it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from playproof_runtime.json_codec import JsonObject
from playproof_runtime.tables import Table, Tables

if TYPE_CHECKING:
    from collections.abc import Iterator

Ratio = tuple[int, int]  # numerator, denominator


@dataclass(frozen=True)
class LevelRange:
    """A building must stand at `low` or more, and at `high` or less where there is one."""

    building: str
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


@dataclass(frozen=True)
class Level:
    """The price that buys this level, and all that the building gives while it stands at it."""

    price: Price
    hourly_rates: dict[str, Ratio]
    capacities: dict[str, int]
    housing: int
    training_bonus: Ratio  # (1, 10): units are trained a tenth faster
    meta: JsonObject


@dataclass(frozen=True)
class Building:
    id: str
    title: str
    levels: tuple[Level, ...]  # from level 1 up; level 0 gives nothing
    meta: JsonObject


@dataclass(frozen=True)
class Tech:
    id: str
    title: str
    price: Price
    production_bonus: Ratio
    meta: JsonObject


@dataclass(frozen=True)
class Unit:
    id: str
    title: str
    price: Price
    unit_class: str | None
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

    def faults(self, tables: Tables) -> Iterator[str]:
        from playproof_runtime.castle.play.faults import economy_faults

        return economy_faults(self)


@dataclass(frozen=True)
class Holdings:
    """Building levels, techs and unit counts: what a castle starts with, or must come to have."""

    levels: dict[str, int]
    techs: tuple[str, ...]
    units: dict[str, int]


@dataclass(frozen=True)
class PlannerSettings:
    """What an hour of each queue counts for when investments are ranked, and how far ahead they may pay."""

    build_weight: Ratio
    research_weight: Ratio
    train_weight: Ratio
    horizon: int | None  # seconds; None for the planner's own estimate of the time that is left


@dataclass(frozen=True)
class CastleTable(Table):
    """A building that `start` does not name stands at level 1."""

    kind: ClassVar[str] = "castle"

    economy: str
    start: Holdings
    stock: dict[str, int]
    population_used: int
    targets: Holdings
    rewards: Literal["mean", "minimum"]
    planner: PlannerSettings

    def faults(self, tables: Tables) -> Iterator[str]:
        from playproof_runtime.castle.play.faults import castle_faults

        return castle_faults(self, tables)

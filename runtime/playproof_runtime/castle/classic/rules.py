"""A castle and its economy, indexed for play: positions in place of ids, and whole grains in place of fractions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from playproof_runtime.castle.play.tables import (
    Building,
    CastleTable,
    EconomyTable,
    Holdings,
    Level,
    Mission,
    Price,
    Tech,
    Unit,
)
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import version_needed
from playproof_runtime.tables import Tables
from playproof_runtime.text import nfc

HOUR = 3600

# The queues, in the order in which their work completes within one second.
MISSION, BUILD, RESEARCH, TRAIN = range(4)
KINDS = ("mission", "build", "research", "train")
NOUNS = ("mission", "building", "tech", "unit")

Amounts = tuple[tuple[int, int], ...]  # (position, amount), without the zeros
Places = tuple[tuple[int, tuple[int, ...]], ...]  # (count, the units that may fill them)


@dataclass(frozen=True, slots=True, eq=False)
class Job:
    """One thing that can be started: a level, a tech, a unit or a run of a mission."""

    queue: int
    index: int  # among the buildings, techs, units or missions
    id: str
    level: int  # 0 unless it is an upgrade
    cost: Amounts
    population: int
    seconds: int
    levels: tuple[tuple[int, int, int], ...]  # (building, lowest, highest)
    techs: tuple[int, ...]
    places: Places = ()
    reward: Amounts = ()
    cooldown: int = 0
    fixed_crew: Amounts | None = ()  # None where a place can be filled in more than one way

    @property
    def name(self) -> str:
        return f"{self.id} {self.level}" if self.queue == BUILD else self.id

    @property
    def is_free(self) -> bool:
        return not self.cost and not self.population

    def net(self, resource: int) -> int:
        """What one run adds to a stock."""
        return dict(self.reward).get(resource, 0) - dict(self.cost).get(resource, 0)


class Output(NamedTuple):
    """What a building gives at one level. Rates are grains a second, before bonuses."""

    rates: tuple[int, ...]
    capacities: tuple[int, ...]
    housing: int
    training_bonus: Fraction


class Counts(NamedTuple):
    """`Holdings` by position."""

    levels: tuple[int, ...]
    techs: tuple[bool, ...]
    units: tuple[int, ...]


class Rules:
    """One resource is `grains` grains, chosen so that every second's production and every reward is whole.

    A tech's bonus is `bonuses[tech] / bonus_scale`, and every rate is a multiple of `bonus_scale`.
    """

    def __init__(self, economy: EconomyTable, castle: CastleTable) -> None:
        self.economy = economy
        self.castle = castle
        self.resources = economy.resources
        rows: list[Sequence[Mission | Building | Tech | Unit]]
        rows = [economy.missions, economy.buildings, economy.techs, economy.units]
        self._positions = [{row.id: index for index, row in enumerate(kind)} for kind in rows]

        levels = [level for building in economy.buildings for level in building.levels]
        self.bonus_scale = lcm(*(tech.production_bonus[1] for tech in economy.techs))
        rate_scale = lcm(*(bottom for level in levels for _, bottom in level.hourly_rates.values()))
        self.grains = HOUR * rate_scale * self.bonus_scale
        self.bonuses = tuple(
            int(Fraction(*tech.production_bonus) * self.bonus_scale) for tech in economy.techs
        )
        self.capped = tuple(any(name in level.capacities for level in levels) for name in self.resources)

        nothing = Output((0,) * len(self.resources), (0,) * len(self.resources), 0, Fraction(0))
        # outputs[building][level], and upgrades[building][level] is the job that leaves that level.
        self.outputs = tuple((nothing, *map(self._output, row.levels)) for row in economy.buildings)
        # The same figures as capacities[building][resource][level] and housing[building][level].
        self.capacities = tuple(
            tuple(zip(*(output.capacities for output in by_level), strict=True)) for by_level in self.outputs
        )
        self.housing = tuple(tuple(output.housing for output in by_level) for by_level in self.outputs)
        self.upgrades = tuple(
            tuple(self._job(BUILD, row.id, level.price, number) for number, level in enumerate(row.levels, 1))
            for row in economy.buildings
        )
        self.techs = tuple(self._job(RESEARCH, row.id, row.price) for row in economy.techs)
        self.units = tuple(self._job(TRAIN, row.id, row.price) for row in economy.units)
        self.missions = tuple(self._mission(row) for row in economy.missions)

        self.start = self._counts(castle.start, default_level=1)
        self.targets = self._counts(castle.targets, default_level=0)
        self.start_stock = tuple(castle.stock.get(name, 0) * self.grains for name in self.resources)

    @classmethod
    def of(cls, tables: Tables, id: str | None = None) -> Rules:
        """The rules of the castle with that id; with no id, of the only one."""
        castle = tables.get(CastleTable, id)
        return cls(tables.get(EconomyTable, castle.economy), castle)

    def position(self, queue: int, id: str) -> int:
        position = self._positions[queue].get(id)
        if position is None and (position := self._positions[queue].get(nfc(id))) is None:
            raise Refused("unknown_id", f"there is no {NOUNS[queue]} called `{id}`")
        return position

    def job(self, queue: int, id: str, level: int = 0) -> Job:
        index = self.position(queue, id)
        if queue != BUILD:
            return (self.missions, (), self.techs, self.units)[queue][index]
        top = len(self.upgrades[index])
        if not 1 <= level <= top:
            raise Refused("no_such_level", f"{id} has no level {level}: its top level is {top}")
        return self.upgrades[index][level - 1]

    def _in_grains(self, amounts: dict[str, int], divisor: int = 1) -> Amounts:
        named = ((index, amounts.get(name, 0)) for index, name in enumerate(self.resources))
        return tuple((index, amount * self.grains // divisor) for index, amount in named if amount)

    def _output(self, level: Level) -> Output:
        rates = (level.hourly_rates.get(name, (0, 1)) for name in self.resources)
        return Output(
            tuple(top * self.grains // (bottom * HOUR) for top, bottom in rates),
            tuple(level.capacities.get(name, 0) * self.grains for name in self.resources),
            level.housing,
            Fraction(*level.training_bonus),
        )

    def _job(self, queue: int, id: str, price: Price, level: int = 0) -> Job:
        ranges = []
        for needed in price.levels:
            building = self.position(BUILD, needed.building)
            top = len(self.economy.buildings[building].levels)
            ranges.append((building, needed.low, top if needed.high is None else needed.high))
        techs = tuple(self.position(RESEARCH, tech) for tech in price.techs)
        cost = self._in_grains(price.cost)
        index = self.position(queue, id)
        return Job(queue, index, id, level, cost, price.population, price.seconds, tuple(ranges), techs)

    def _mission(self, mission: Mission) -> Job:
        places = tuple(
            (crew.count, tuple(self.position(TRAIN, unit) for unit in crew.units)) for crew in mission.crews
        )
        fixed = {units[0]: count for count, units in places if len(units) == 1}
        cautious = self.castle.rewards == "minimum"
        doubled = {
            name: least + (least if cautious else most) for name, (least, most) in mission.reward.items()
        }
        return replace(
            self._job(MISSION, mission.id, mission.price),
            places=places,
            reward=self._in_grains(doubled, 2),
            cooldown=mission.cooldown,
            fixed_crew=tuple(fixed.items()) if len(fixed) == len(places) else None,
        )

    def _counts(self, holdings: Holdings, default_level: int) -> Counts:
        return Counts(
            tuple(holdings.levels.get(row.id, default_level) for row in self.economy.buildings),
            tuple(row.id in holdings.techs for row in self.economy.techs),
            tuple(holdings.units.get(row.id, 0) for row in self.economy.units),
        )


def classic_rules(economy: EconomyTable, castle: CastleTable) -> Rules | None:
    """None where the content uses a mechanic that these rules lack."""
    is_classic = economy.version == version_needed(replace(castle, pace=None)) == 1
    return Rules(economy, castle) if is_classic else None

"""A castle and its economy, indexed for play: positions in place of ids, and grains in place of fractions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from math import lcm
from typing import Any

from playproof_runtime.castle.play import tables
from playproof_runtime.castle.play.effects import HOUR, NOTHING, Effects, Gives, Totals
from playproof_runtime.castle.play.jobs import (
    BUILD,
    KINDS,
    MISSION,
    NO_LIMIT,
    NOUNS,
    RESEARCH,
    TRAIN,
    Amounts,
    Holding,
    Job,
    Requirement,
)
from playproof_runtime.castle.play.released import ByBuilding
from playproof_runtime.castle.play.tables import STANDARD_QUEUES, CastleTable, EconomyTable, Level, Price
from playproof_runtime.castle.play.visits import Visits
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables
from playproof_runtime.text import nfc


class Rules(ByBuilding):
    """`holdings` are the copies of buildings, then the techs, then the units. `start_owned` follows them.

    One resource is `grains` grains, chosen so that rewards and nearly all rates are whole. A rate that a scale or a
    lack of power leaves uneven is a Fraction, so stocks are always exact.
    """

    missions: tuple[Job, ...]
    start_stock: tuple[int, ...]

    def __init__(self, economy: EconomyTable, castle: CastleTable) -> None:
        self.economy = economy
        self.resources = economy.resources
        self.rows: list[Sequence[Any]]
        self.rows = [economy.missions, economy.buildings, economy.techs, economy.units]
        self._positions = [{row.id: index for index, row in enumerate(kind)} for kind in self.rows]
        slots = dict.fromkeys(STANDARD_QUEUES, 1) | {queue.id: queue.slots for queue in economy.queues}
        self.queues, self.slots = tuple(slots), tuple(slots.values())

        tech_levels = [_levels_of(tech, self.resources) for tech in economy.techs]
        levels = [level for row in economy.buildings for level in (row.unbuilt, *row.levels) if level]
        levels += [level for row in tech_levels for level in row]
        factors = [factor for level in levels for factor in level.factors]
        upkeep = [level.hourly_upkeep for level in levels] + [unit.hourly_upkeep for unit in economy.units]
        self.has_upkeep = any(upkeep)
        hourly = [*(level.hourly_rates for level in levels), *upkeep]
        self.grains = (
            HOUR
            * lcm(*{bottom for rates in hourly for _, bottom in rates.values()})
            * lcm(*{factor.boost[1] for factor in factors if factor.on == "resource"})
        )
        stored = {name for level in levels for name in level.capacities}
        self.capped = tuple(name in stored for name in self.resources)
        boosted = dict.fromkeys(factor.id for factor in factors if factor.on == "building")
        self.effects = Effects(self.resources, self.queues, boosted, self.grains)

        self._ranges = _holding_ranges(economy)
        self.holdings = (
            *(each for row in economy.buildings for each in self._copies(row)),
            *(self._tech(row, own) for row, own in zip(economy.techs, tech_levels, strict=True)),
            *map(self._unit, economy.units),
        )
        self.first_unit = len(self.holdings) - len(economy.units)
        self.units = tuple(holding.jobs[0] for holding in self.holdings[self.first_unit :])
        self._read_castle(castle)

    def _read_castle(self, castle: CastleTable) -> None:
        self.castle = castle
        self.visits = Visits(castle.visits)
        self.missions = tuple(map(self._mission, self.economy.missions))
        given = {need.holdings: need.low for need in self._named(castle.start)}
        self.start_owned = tuple(given.get(each.siblings, int(each.kind == BUILD)) for each in self.holdings)
        self.start_stock = tuple(castle.stock.get(name, 0) * self.grains for name in self.resources)
        wanted = (*self._named(castle.targets), *map(self._level_range, castle.target_copies))
        self.target_needs = tuple(need for need in wanted if need.low)
        self.target_stock = self._in_grains(castle.target_stock)

    @classmethod
    def of(cls, tables: Tables, id: str | None = None) -> Rules:
        """The rules of the castle with that id; with no id, of the only one."""
        castle = tables.get(CastleTable, id)
        return cls(tables.get(EconomyTable, castle.economy), castle)

    def for_castle(self, castle: CastleTable) -> Rules:
        """The rules of another castle in this economy, which is not indexed again."""
        other = copy(self)
        other._read_castle(castle)
        return other

    def position(self, queue: int, id: str) -> int:
        """`queue` is the kind of job, here and in `job`."""
        position = self._positions[queue].get(id)
        if position is None and (position := self._positions[queue].get(nfc(id))) is None:
            raise Refused("unknown_id", f"there is no {NOUNS[queue]} called `{id}`")
        return position

    def holdings_of(self, kind: int, id: str) -> range:
        return self._ranges[kind][self.position(kind, id)]

    def job(self, queue: int, id: str, level: int = 0, copy: int = 0) -> Job:
        """Without a copy, of the first. Only a building, or a tech with several levels, needs a level."""
        if queue == MISSION:
            return self.missions[self.position(queue, id)]
        copies = self.holdings_of(queue, id)
        if not 0 <= copy <= len(copies):
            raise Refused("no_such_copy", f"{id} has no copy {copy}: it has {len(copies)}")
        jobs = self.holdings[copies[max(copy - 1, 0)]].jobs
        if not jobs[0].shows_level:
            return jobs[0]
        if not 1 <= level <= len(jobs):
            raise Refused("no_such_level", f"{id} has no level {level}: its top level is {len(jobs)}")
        return jobs[level - 1]

    def totals(self, owned: Sequence[int]) -> Totals:
        """All that these holdings give."""
        return self.effects.totals(map(Holding.gives_at, self.holdings, owned))

    def running(self) -> Iterator[tuple[Job, int]]:
        """The jobs under way at second 0, and their seconds left. Each takes the first copy that is free."""
        taken: list[tuple[int, str]] = []
        for each in self.castle.running:
            kind = KINDS.index(each.kind)
            level = self.start_owned[self.holdings_of(kind, each.id)[0]] + 1 if kind != MISSION else 0
            taken.append((kind, each.id))
            copy = taken.count((kind, each.id)) if kind == BUILD else 0
            yield self.job(kind, each.id, level, copy), each.seconds_left

    def _in_grains(self, amounts: dict[str, int], divisor: int = 1) -> Amounts:
        named = ((index, amounts.get(name, 0)) for index, name in enumerate(self.resources))
        return tuple((index, amount * self.grains // divisor) for index, amount in named if amount)

    def _level_range(self, needed: tables.LevelRange) -> Requirement:
        top = len(self.economy.buildings[self.position(BUILD, needed.building)].levels)
        holdings = self.holdings_of(BUILD, needed.building)
        return Requirement(holdings, needed.low, _below(needed.high, top), needed.copies)

    def _requirements(self, gate: Price | tables.Copy) -> Iterator[Requirement]:
        yield from map(self._level_range, gate.levels)
        yield from (Requirement(self.holdings_of(RESEARCH, tech), 1) for tech in gate.techs)
        for needed in gate.tech_levels:
            top = self.economy.techs[self.position(RESEARCH, needed.tech)].top
            yield Requirement(self.holdings_of(RESEARCH, needed.tech), needed.low, _below(needed.high, top))

    def _named(self, named: tables.Holdings) -> Iterator[Requirement]:
        techs = dict.fromkeys(named.techs, 1) | named.tech_levels
        for kind, counts in ((BUILD, named.levels), (RESEARCH, techs), (TRAIN, named.units)):
            for id in sorted(counts, key=self._positions[kind].__getitem__):
                yield Requirement(self.holdings_of(kind, id), counts[id])

    def _job(self, kind: int, id: str, price: Price, **more: Any) -> Job:
        cost, requires = self._in_grains(price.cost), tuple(self._requirements(price))
        tops = ((self.position(BUILD, each.building), each) for each in price.levels)
        more["levels"] = tuple(
            (at, each.low, len(self.economy.buildings[at].levels) if each.high is None else each.high)
            for at, each in tops
        )
        more["techs"] = tuple(self.position(RESEARCH, tech) for tech in price.techs)
        return Job(kind, self.position(kind, id), id, cost, price.population, price.seconds, requires, **more)

    def _holding(
        self,
        kind: int,
        row: tables.Building | tables.Tech | tables.Unit,
        prices: Iterable[Price],
        *gives: Gives,
    ) -> Holding:
        siblings = self.holdings_of(kind, row.id)
        jobs = tuple(
            self._job(
                kind,
                row.id,
                price,
                queue_index=self.queues.index(row.queue),
                holding=siblings[0],
                to_level=0 if kind == TRAIN else level,
                shows_level=kind == BUILD or len(gives) > 2,
                change=gives[level].after(gives[level - 1]),
            )
            for level, price in enumerate(prices, 1)
        )
        slots = frozenset(slot for each in gives for slot, _ in each.adds)
        return Holding(kind, self.position(kind, row.id), row.id, siblings, jobs, gives, slots)

    def _copies(self, row: tables.Building) -> Iterator[Holding]:
        gives = (
            self.effects.of_level(each, row.id) if each else NOTHING for each in (row.unbuilt, *row.levels)
        )
        first = self._holding(BUILD, row, (level.price for level in row.levels), *gives)
        gates = {gate.number: tuple(self._requirements(gate)) for gate in row.copy_requirements}
        if row.copies == 1 and not gates:
            yield first
            return
        for number, holding in enumerate(first.siblings, 1):
            copy, gate = number if row.copies > 1 else 0, gates.get(number, ())
            jobs = (
                replace(job, holding=holding, copy=copy, requires=job.requires + gate) for job in first.jobs
            )
            yield replace(first, jobs=tuple(jobs))

    def _tech(self, row: tables.Tech, levels: Sequence[Level]) -> Holding:
        prices = (level.price for level in levels)
        return self._holding(RESEARCH, row, prices, NOTHING, *map(self.effects.of_level, levels))

    def _unit(self, row: tables.Unit) -> Holding:
        return self._holding(TRAIN, row, [row.price], NOTHING, self.effects.of_upkeep(row.hourly_upkeep))

    def _mission(self, mission: tables.Mission) -> Job:
        places = tuple(
            (crew.count, tuple(self.position(TRAIN, unit) for unit in crew.units)) for crew in mission.crews
        )
        fixed = {units[0]: count for count, units in places if len(units) == 1}
        cautious = self.castle.rewards == "minimum"
        doubled = {
            name: least + (least if cautious else most) for name, (least, most) in mission.reward.items()
        }
        return self._job(
            MISSION,
            mission.id,
            mission.price,
            places=places,
            reward=self._in_grains(doubled, 2),
            cooldown=mission.cooldown,
            fixed_crew=tuple(fixed.items()) if len(fixed) == len(places) else None,
        )


def _below(high: int | None, top: int) -> int:
    """A range that reaches the top level never closes."""
    return NO_LIMIT if high is None or high >= top else high


def _levels_of(tech: tables.Tech, resources: Sequence[str]) -> Sequence[Level]:
    """A tech that is researched once has one level, and its `production` boosts every resource."""
    boosted = resources if tech.production_bonus[0] else ()
    boosts = tuple(tables.Factor("resource", name, tech.production_bonus, (1, 1)) for name in boosted)
    return tech.levels or [Level(tech.price, {}, {}, 0, (0, 1), {}, boosts)]


def _holding_ranges(economy: EconomyTable) -> list[list[range]]:
    """By kind and row."""
    ranges: list[list[range]] = [[] for _ in KINDS]
    sizes = [(BUILD, row.copies) for row in economy.buildings]
    first = 0
    for kind, size in (*sizes, *[(RESEARCH, 1)] * len(economy.techs), *[(TRAIN, 1)] * len(economy.units)):
        ranges[kind].append(range(first, first := first + size))
    return ranges

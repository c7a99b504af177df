"""From an economy or a castle to its table. What a curve leaves uneven is rounded here, halves up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, TypeVar

from playproof.binding.forms.references import Reference
from playproof.castle.forms import Wanted
from playproof.castle.models import Building, Castle, Economy, Level, Mission, Tech, Unit, meaning
from playproof_dsl.units import rounded
from playproof_runtime.castle.play import tables
from playproof_runtime.castle.play.effects import HOUR
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable, Ratio

T = TypeVar("T", int, Fraction)

_RATE_STEPS = 1_000  # an hour
_HOURS_A_DAY = 24
_MINUTE = 60
_ACTIONS: dict[str, Literal["build", "research", "train", "mission"]]
_ACTIONS = {"building": "build", "tech": "research", "unit": "train", "mission": "mission"}
_MILLION = 1_000_000
_FREE_LEVEL = tables.Level(tables.Price({}, 0, 0, (), ()), {}, {}, 0, (0, 1), {})


def lower(block: Economy | Castle) -> EconomyTable | CastleTable:
    return lower_economy(block) if isinstance(block, Economy) else lower_castle(block)


def lower_economy(economy: Economy) -> EconomyTable:
    resources = tuple(map(str, economy.resources))
    return EconomyTable(
        economy.id,
        economy.title or economy.id,
        economy.meta,
        resources=resources,
        population=_text(economy.population),
        buildings=tuple(lower_building(row, resources) for row in economy.buildings),
        techs=tuple(lower_tech(row, resources) for row in economy.techs),
        units=tuple(map(_unit, economy.units)),
        missions=tuple(_mission(row, economy.units) for row in economy.missions),
        queues=tuple(
            tables.Queue(row.id, row.title or row.id, row.slots, row.meta) for row in economy.queues
        ),
        power=_text(economy.power),
    )


def lower_castle(castle: Castle) -> CastleTable:
    start, planner, pace = castle.start, castle.planner, castle.pace
    buildings = castle.economy.target.buildings if start.default_level != 1 else ()
    given = _holdings((*start.levels, *start.techs, *start.units))
    levels = {row.id: min(start.default_level, row.top) for row in buildings} | given.levels
    return CastleTable(
        castle.id,
        castle.title or castle.id,
        castle.meta,
        economy=str(castle.economy),
        start=replace(given, levels=dict(sorted(levels.items()))),
        stock={str(name): amount for name, amount in sorted(start.stock.items())},
        population_used=start.population,
        targets=_holdings([item for item in castle.targets if (item.copies or 1) == 1]),
        rewards=castle.rewards,
        planner=tables.PlannerSettings(
            ratio(planner.build_weight),
            ratio(planner.research_weight),
            ratio(planner.train_weight),
            None if planner.horizon is None else seconds(planner.horizon),
        ),
        target_copies=_level_ranges(item for item in castle.targets if (item.copies or 1) > 1),
        target_stock=_numbers(castle.targets, "resource"),
        visits=tuple((visit.low * _MINUTE, visit.high * _MINUTE) for visit in castle.online),
        running=tuple(
            tables.Running(_ACTIONS[job.name.kind], str(job.name), seconds(job.time_left))
            for job in start.running
        ),
        pace=None if pace is None else (seconds(pace.low), seconds(pace.high)),
    )


def seconds(duration: Fraction | None) -> int:
    return rounded(duration) if duration else 0


def hourly(rate: Fraction) -> Fraction:
    """Exact to a thousandth an hour or a day. A finer rate would make every stock a huge number of grains."""
    exact = rate * HOUR
    if _RATE_STEPS * _HOURS_A_DAY % exact.denominator == 0:
        return exact
    return Fraction(rounded(exact, _RATE_STEPS), _RATE_STEPS)


def ratio(share: Fraction) -> Ratio:
    return Fraction(rounded(share, _MILLION), _MILLION).as_integer_ratio()


def for_each(figure: T | Mapping[Reference, T] | None, names: Iterable[Reference]) -> dict[Reference, T]:
    """A level's `rate` or `capacity`, by the name of what it is for."""
    if isinstance(figure, Mapping):
        return dict(sorted(figure.items()))
    return {} if figure is None else dict.fromkeys(sorted(names), figure)


def _text(name: Reference | None) -> str | None:
    return None if name is None else str(name)


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, names)))


def lowest(item: Wanted) -> int:
    return 1 if item.low is None else item.low


def _numbers(items: Iterable[Wanted], kind: str) -> dict[str, int]:
    named = sorted((item for item in items if meaning(item) == kind), key=lambda item: item.name)
    return {str(item.name): lowest(item) for item in named}


def _holdings(items: Sequence[Wanted]) -> tables.Holdings:
    return tables.Holdings(
        _numbers(items, "building"),
        _unique(item.name for item in items if meaning(item) == "tech" and lowest(item)),
        _numbers(items, "unit"),
        {id: level for id, level in _numbers(items, "tech").items() if level > 1},
    )


def _level_ranges(items: Iterable[Wanted]) -> tuple[tables.LevelRange, ...]:
    return tuple(
        tables.LevelRange(str(item.name), lowest(item), item.high, item.copies or 1)
        for item in items
        if meaning(item) == "building"
    )


def _techs(items: Iterable[Wanted]) -> tuple[tuple[str, ...], tuple[tables.TechRange, ...]]:
    """Those that need only be researched, and those with other levels."""
    ranges = [
        tables.TechRange(str(item.name), lowest(item), item.high) for item in items if meaning(item) == "tech"
    ]
    plain = [each for each in ranges if (each.low, each.high) == (1, None)]
    return _unique(each.tech for each in plain), tuple(each for each in ranges if each not in plain)


def _split(amounts: Mapping[Reference, int]) -> tuple[dict[str, int], int]:
    """The resources, and the population."""
    resources = {str(name): amounts[name] for name in sorted(amounts) if name.kind != "population"}
    return resources, sum(amounts.values()) - sum(resources.values())


def _price(row: Level | Tech | Unit | Mission, shared: Sequence[Wanted] = ()) -> tables.Price:
    requires = (*shared, *row.requires)
    cost, population = _split(row.cost)
    paid = {name: amount for name, amount in cost.items() if amount}
    return tables.Price(paid, population, seconds(row.time), _level_ranges(requires), *_techs(requires))


def _hourly(rates: Mapping[Reference, Fraction]) -> dict[str, Ratio]:
    return {str(name): hourly(rate).as_integer_ratio() for name, rate in sorted(rates.items())}


def _factors(row: Level | Tech, resources: Sequence[str]) -> tuple[tables.Factor, ...]:
    """`production` is a boost of each resource."""
    boosts = {(subject_of(name), str(name)): boost for name, boost in row.boost.items()}
    scales = {(subject_of(name), str(name)): scale for name, scale in row.scale.items()}
    for resource in resources if row.production else ():
        boosts["resource", resource] = boosts.get(("resource", resource), 0) + row.production
    return tuple(
        tables.Factor(
            *subject, ratio(boosts.get(subject, Fraction(0))), ratio(scales.get(subject, Fraction(1)))
        )
        for subject in sorted({*boosts, *scales})
    )


def subject_of(name: Reference) -> Literal["queue", "building", "resource"]:
    """What a boost or a scale is of. Where kinds share the id: a queue, or else a resource."""
    if name in tables.STANDARD_QUEUES or name.kind == "queue":
        return "queue"
    return "resource" if name.kind == "resource" else "building"


def lower_building(building: Building, resources: Sequence[str]) -> tables.Building:
    """A building that gives nothing need not spell out its level 1."""
    levels = {level.number: _level(level, building, resources) for level in building.levels}
    return tables.Building(
        building.id,
        building.title or building.id,
        tuple(levels.get(number, _FREE_LEVEL) for number in range(1, building.top + 1)),
        building.meta,
        queue=str(building.queue),
        copies=building.copies,
        copy_requirements=tuple(
            tables.Copy(copy.number, _level_ranges(copy.requires), *_techs(copy.requires), copy.meta)
            for copy in building.copy_rules
        ),
        unbuilt=replace(levels[0], price=_FREE_LEVEL.price) if 0 in levels else None,
    )


def lower_tech(tech: Tech, resources: Sequence[str]) -> tables.Tech:
    """One that is researched once, and has a boost or a scale, has them on its one level."""
    levels = tuple(_level(level, tech, resources) for level in tech.levels)
    if not levels and (tech.boost or tech.scale):
        levels = (replace(_FREE_LEVEL, price=_price(tech), factors=_factors(tech, resources)),)
    price, bonus = (levels[0].price, (0, 1)) if levels else (_price(tech), ratio(tech.production))
    return tables.Tech(tech.id, tech.title or tech.id, price, bonus, tech.meta, str(tech.queue), levels)


def _level(level: Level, owner: Building | Tech, resources: Sequence[str]) -> tables.Level:
    produces, holds = (owner.produces, owner.holds) if isinstance(owner, Building) else ((), ())
    return tables.Level(
        _price(level, owner.requires),
        _hourly(for_each(level.rate, produces)),
        *_split(for_each(level.capacity, holds)),
        ratio(level.training),
        level.meta,
        _factors(level, resources),
        _hourly(level.upkeep),
        level.supplies,
        level.draws,
    )


def _unit(unit: Unit) -> tables.Unit:
    title, unit_class = unit.title or unit.id, _text(unit.unit_class)
    return tables.Unit(
        unit.id, title, _price(unit), unit_class, unit.meta, str(unit.queue), _hourly(unit.upkeep)
    )


def _mission(mission: Mission, units: Sequence[Unit]) -> tables.Mission:
    return tables.Mission(
        mission.id,
        mission.title or mission.id,
        _price(mission),
        crews=tuple(
            tables.Crew(str(name), count, _fit_for(name, units))
            for name, count in sorted(mission.units.items())
            if count
        ),
        reward={str(name): (reward.low, reward.high) for name, reward in sorted(mission.reward.items())},
        cooldown=seconds(mission.cooldown),
        meta=mission.meta,
    )


def _fit_for(name: Reference, units: Sequence[Unit]) -> tuple[str, ...]:
    """The unit, or all of the class, and then their stand-ins."""
    asked = [unit.id for unit in units if name in (unit.id, unit.unit_class)]
    return _unique([*asked, *(unit.id for unit in units if any(id in asked for id in unit.stands_in_for))])

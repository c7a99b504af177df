"""From an economy or a castle to its table. What a curve leaves uneven is rounded here, halves up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import TypeVar

from playproof.binding.forms.references import Reference, Requirement
from playproof.castle.models import Building, Castle, Economy, Level, Mission, Tech, Unit, meaning
from playproof_runtime.castle.play import tables
from playproof_runtime.castle.play.rules import HOUR
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable, Ratio

T = TypeVar("T", int, Fraction)

_RATE_STEPS = 1_000  # an hour
_DAY = 24
_MILLION = 1_000_000
_FREE_LEVEL = tables.Level(tables.Price({}, 0, 0, (), ()), {}, {}, 0, (0, 1), {})


def lower(block: Economy | Castle) -> EconomyTable | CastleTable:
    return lower_economy(block) if isinstance(block, Economy) else lower_castle(block)


def lower_economy(economy: Economy) -> EconomyTable:
    return EconomyTable(
        economy.id,
        economy.title or economy.id,
        economy.meta,
        resources=tuple(map(str, economy.resources)),
        population=_text(economy.population),
        buildings=tuple(map(lower_building, economy.buildings)),
        techs=tuple(
            tables.Tech(row.id, row.title or row.id, _price(row), ratio(row.production), row.meta)
            for row in economy.techs
        ),
        units=tuple(
            tables.Unit(row.id, row.title or row.id, _price(row), _text(row.unit_class), row.meta)
            for row in economy.units
        ),
        missions=tuple(_mission(row, economy.units) for row in economy.missions),
    )


def lower_castle(castle: Castle) -> CastleTable:
    start, planner = castle.start, castle.planner
    return CastleTable(
        castle.id,
        castle.title or castle.id,
        castle.meta,
        economy=str(castle.economy),
        start=tables.Holdings(
            _numbers(start.levels, "building"), _unique(start.techs), _numbers(start.units, "unit")
        ),
        stock={str(name): amount for name, amount in sorted(start.stock.items())},
        population_used=start.population,
        targets=tables.Holdings(
            _numbers(castle.targets, "building"), _techs(castle.targets), _numbers(castle.targets, "unit")
        ),
        rewards=castle.rewards,
        planner=tables.PlannerSettings(
            ratio(planner.build_weight),
            ratio(planner.research_weight),
            ratio(planner.train_weight),
            None if planner.horizon is None else seconds(planner.horizon),
        ),
    )


def seconds(duration: Fraction | None) -> int:
    return _rounded(duration or Fraction(0))


def hourly(rate: Fraction) -> Fraction:
    """Exact to a thousandth an hour or a day. A finer rate would make every stock a huge number of grains."""
    exact = rate * HOUR
    if _RATE_STEPS * _DAY % exact.denominator == 0:
        return exact
    return Fraction(_rounded(exact * _RATE_STEPS), _RATE_STEPS)


def ratio(share: Fraction) -> Ratio:
    return Fraction(_rounded(share * _MILLION), _MILLION).as_integer_ratio()


def for_each(figure: T | Mapping[Reference, T] | None, names: Iterable[Reference]) -> dict[Reference, T]:
    """A level's `rate` or `capacity`, by the name of what it is for."""
    if isinstance(figure, Mapping):
        return dict(sorted(figure.items()))
    return {} if figure is None else dict.fromkeys(sorted(names), figure)


def _rounded(number: Fraction) -> int:
    return floor(number + Fraction(1, 2))


def _text(name: Reference | None) -> str | None:
    return None if name is None else str(name)


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, names)))


def _techs(items: Iterable[Requirement]) -> tuple[str, ...]:
    return _unique(item.name for item in items if meaning(item) == "tech")


def _numbers(items: Iterable[Requirement], kind: str) -> dict[str, int]:
    named = sorted((item for item in items if meaning(item) == kind), key=lambda item: item.name)
    return {str(item.name): 1 if item.low is None else item.low for item in named}


def _split(amounts: Mapping[Reference, int]) -> tuple[dict[str, int], int]:
    """The resources, and the population."""
    resources = {str(name): amounts[name] for name in sorted(amounts) if name.kind != "population"}
    return resources, sum(amounts.values()) - sum(resources.values())


def _price(row: Level | Tech | Unit | Mission, shared: Sequence[Requirement] = ()) -> tables.Price:
    requires = (*shared, *row.requires)
    cost, population = _split(row.cost)
    return tables.Price(
        cost={name: amount for name, amount in cost.items() if amount},
        population=population,
        seconds=seconds(row.time),
        levels=tuple(
            tables.LevelRange(str(item.name), 1 if item.low is None else item.low, item.high)
            for item in requires
            if meaning(item) == "building"
        ),
        techs=_techs(requires),
    )


def lower_building(building: Building) -> tables.Building:
    """A building that gives nothing need not spell out its level 1."""
    levels = [_level(level, building) for level in building.levels]
    if len(levels) < building.top:
        levels.insert(0, _FREE_LEVEL)
    return tables.Building(building.id, building.title or building.id, tuple(levels), building.meta)


def _level(level: Level, building: Building) -> tables.Level:
    rates = for_each(level.rate, building.produces)
    capacities, housing = _split(for_each(level.capacity, building.holds))
    return tables.Level(
        _price(level, building.requires),
        {str(name): hourly(rate).as_integer_ratio() for name, rate in rates.items()},
        capacities,
        housing,
        ratio(level.training),
        level.meta,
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

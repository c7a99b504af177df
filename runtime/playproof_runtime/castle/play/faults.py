"""What the loader refuses in castle tables that have the right shape."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from playproof_runtime.castle.play.tables import CastleTable, EconomyTable, Level, Mission, Price, Ratio
from playproof_runtime.tables import Tables

MAX_UNITS = 100_000


def economy_faults(economy: EconomyTable) -> Iterator[str]:
    names = {
        "resource": list(economy.resources),
        "building": [building.id for building in economy.buildings],
        "tech": [tech.id for tech in economy.techs],
        "unit": [unit.id for unit in economy.units],
        "mission": [mission.id for mission in economy.missions],
    }
    for kind, ids in names.items():
        yield from (f"the {kind} `{id}` appears twice" for id, count in Counter(ids).items() if count > 1)
    known = {kind: set(ids) for kind, ids in names.items()}
    for building in economy.buildings:
        if not building.levels:
            yield f"`{building.id}` has no levels"
        for number, level in enumerate(building.levels, 1):
            yield from _within(f"{building.id} {number}", _level_faults(level, known))
    for tech in economy.techs:
        yield from _within(tech.id, _price_faults(tech.price, known))
        yield from _within(tech.id, _ratio_faults([tech.production_bonus]))
    for unit in economy.units:
        yield from _within(unit.id, _price_faults(unit.price, known))
    for mission in economy.missions:
        yield from _within(mission.id, _mission_faults(mission, known))


def castle_faults(castle: CastleTable, tables: Tables) -> Iterator[str]:
    economy = next((table for table in tables.all(EconomyTable) if table.id == castle.economy), None)
    if economy is None:
        yield f"there is no economy called `{castle.economy}`"
        return
    tops = {building.id: len(building.levels) for building in economy.buildings}
    for holdings in (castle.start, castle.targets):
        yield from _unknown("building", holdings.levels, tops)
        yield from _unknown("tech", holdings.techs, [tech.id for tech in economy.techs])
        yield from _unknown("unit", holdings.units, [unit.id for unit in economy.units])
        yield from _negative([*holdings.levels.values(), *holdings.units.values()])
        for building, level in holdings.levels.items():
            if level > tops.get(building, level):
                yield f"`{building}` has no level {level}"
    if sum(castle.targets.units.values()) > MAX_UNITS:
        yield f"the targets hold more than {MAX_UNITS:,} units"
    yield from _unknown("resource", castle.stock, economy.resources)
    planner = castle.planner
    yield from _negative([*castle.stock.values(), castle.population_used, planner.horizon or 0])
    yield from _ratio_faults([planner.build_weight, planner.research_weight, planner.train_weight])


def _level_faults(level: Level, known: dict[str, set[str]]) -> Iterator[str]:
    yield from _price_faults(level.price, known)
    yield from _unknown("resource", [*level.hourly_rates, *level.capacities], known["resource"])
    yield from _negative([*level.capacities.values(), level.housing])
    yield from _ratio_faults([*level.hourly_rates.values(), level.training_bonus])


def _mission_faults(mission: Mission, known: dict[str, set[str]]) -> Iterator[str]:
    yield from _price_faults(mission.price, known)
    yield from _unknown("resource", mission.reward, known["resource"])
    yield from _negative([mission.cooldown, *(least for least, _ in mission.reward.values())])
    if mission.price.seconds < 1:
        yield "a mission must take a second or more"
    if any(least > most for least, most in mission.reward.values()):
        yield "a reward's least is above its most"
    for crew in mission.crews:
        yield from _unknown("unit", crew.units, known["unit"])
        if not 1 <= crew.count <= MAX_UNITS or not crew.units:
            yield f"the crew `{crew.name}` needs 1 to {MAX_UNITS:,} places and a unit to fill them"


def _price_faults(price: Price, known: dict[str, set[str]]) -> Iterator[str]:
    yield from _unknown("resource", price.cost, known["resource"])
    yield from _unknown("building", [needed.building for needed in price.levels], known["building"])
    yield from _unknown("tech", price.techs, known["tech"])
    yield from _negative([*price.cost.values(), price.population, price.seconds])
    yield from _negative(needed.low for needed in price.levels)


def _within(place: str, faults: Iterable[str]) -> Iterator[str]:
    return (f"{place}: {fault}" for fault in faults)


def _unknown(kind: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    return (f"there is no {kind} called `{name}`" for name in names if name not in known)


def _negative(numbers: Iterable[int]) -> Iterator[str]:
    return (f"{number} is below zero" for number in numbers if number < 0)


def _ratio_faults(ratios: Iterable[Ratio]) -> Iterator[str]:
    return (
        f"{top}/{bottom} is not a ratio of zero or more" for top, bottom in ratios if top < 0 or bottom < 1
    )

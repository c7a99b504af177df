"""What the loader refuses in castle tables that have the right shape."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from playproof_runtime.castle.play.running import running_faults
from playproof_runtime.castle.play.tables import (
    STANDARD_QUEUES,
    Building,
    CastleTable,
    Copy,
    EconomyTable,
    Level,
    Mission,
    Price,
    Ratio,
)
from playproof_runtime.castle.play.visits import DAY
from playproof_runtime.tables import Tables, unknown_ids

MAX_UNITS = 100_000
MAX_COPIES = 500
MAX_SLOTS = 1_000
MAX_LEVELS_OF_ALL_COPIES = 200_000


def economy_faults(economy: EconomyTable) -> Iterator[str]:
    names = {
        "resource": list(economy.resources),
        "building": [building.id for building in economy.buildings],
        "tech": [tech.id for tech in economy.techs],
        "unit": [unit.id for unit in economy.units],
        "mission": [mission.id for mission in economy.missions],
        "queue": [queue.id for queue in economy.queues],
    }
    for kind, ids in names.items():
        yield from (f"the {kind} `{id}` appears twice" for id, count in Counter(ids).items() if count > 1)
    known = {kind: set(ids) for kind, ids in names.items()}
    known["queue"].update(STANDARD_QUEUES)
    for queue in economy.queues:
        if not 0 <= queue.slots <= MAX_SLOTS:
            yield f"the queue `{queue.id}` needs 0 to {MAX_SLOTS:,} slots"
    queues = [row.queue for rows in (economy.buildings, economy.techs, economy.units) for row in rows]
    yield from unknown_ids("queue", queues, known["queue"])
    if (
        sum(row.copies * len(row.levels) for row in economy.buildings if row.copies > 1)
        > MAX_LEVELS_OF_ALL_COPIES
    ):
        yield f"the copies of buildings have more than {MAX_LEVELS_OF_ALL_COPIES:,} levels in all"
    for building in economy.buildings:
        yield from _building_faults(building, known)
    for tech in economy.techs:
        yield from _within(tech.id, _price_faults(tech.price, known))
        yield from _within(tech.id, _ratio_faults([tech.production_bonus]))
        for number, level in enumerate(tech.levels, 1):
            yield from _within(f"{tech.id} {number}", _level_faults(level, known))
    for unit in economy.units:
        yield from _within(unit.id, _price_faults(unit.price, known))
        yield from _within(unit.id, unknown_ids("resource", unit.hourly_upkeep, known["resource"]))
        yield from _within(unit.id, _ratio_faults(unit.hourly_upkeep.values()))
    for mission in economy.missions:
        yield from _within(mission.id, _mission_faults(mission, known))


def castle_faults(castle: CastleTable, tables: Tables) -> Iterator[str]:
    economy = next((table for table in tables.all(EconomyTable) if table.id == castle.economy), None)
    if economy is None:
        yield f"there is no economy called `{castle.economy}`"
        return
    tops = {building.id: len(building.levels) for building in economy.buildings}
    tech_tops = {tech.id: tech.top for tech in economy.techs}
    for holdings in (castle.start, castle.targets):
        yield from _absent_levels("building", holdings.levels.items(), tops)
        yield from _absent_levels("tech", holdings.tech_levels.items(), tech_tops)
        yield from unknown_ids("tech", holdings.techs, tech_tops)
        yield from unknown_ids("unit", holdings.units, [unit.id for unit in economy.units])
        yield from _negative(holdings.units.values())
    yield from _absent_levels("building", [(each.building, each.low) for each in castle.target_copies], tops)
    copies = {building.id: building.copies for building in economy.buildings}
    for each in castle.target_copies:
        if each.high is not None or not 1 <= each.copies <= copies.get(each.building, each.copies):
            yield f"a target of `{each.building}` needs one level, and no more copies than there are"
    if sum(castle.targets.units.values()) > MAX_UNITS:
        yield f"the targets hold more than {MAX_UNITS:,} units"
    yield from unknown_ids("resource", [*castle.stock, *castle.target_stock], economy.resources)
    planner = castle.planner
    yield from _negative([*castle.stock.values(), castle.population_used, planner.horizon or 0])
    yield from _negative([*castle.target_stock.values(), *(castle.pace or ())])
    yield from _ratio_faults([planner.build_weight, planner.research_weight, planner.train_weight])
    if not all(0 <= start < DAY and 0 <= end <= DAY for start, end in castle.visits):
        yield f"a visit must start and end within the {DAY:,} seconds of a day"
    yield from (fault for _, fault in running_faults(castle, economy))


def _absent_levels(kind: str, levels: Iterable[tuple[str, int]], tops: dict[str, int]) -> Iterator[str]:
    for id, level in levels:
        yield from unknown_ids(kind, [id], tops)
        yield from _negative([level])
        if level > tops.get(id, level):
            yield f"`{id}` has no level {level}"


def _building_faults(building: Building, known: dict[str, set[str]]) -> Iterator[str]:
    if not building.levels:
        yield f"`{building.id}` has no levels"
    if not 1 <= building.copies <= MAX_COPIES:
        yield f"`{building.id}` needs 1 to {MAX_COPIES:,} copies"
    for copy in building.copy_requirements:
        if not 1 <= copy.number <= building.copies:
            yield f"`{building.id}` has no copy {copy.number}"
        yield from _within(f"copy {copy.number} of {building.id}", _requirement_faults(copy, known))
    for number, level in enumerate((building.unbuilt, *building.levels)):
        if level:
            yield from _within(f"{building.id} {number}", _level_faults(level, known))


def _level_faults(level: Level, known: dict[str, set[str]]) -> Iterator[str]:
    yield from _price_faults(level.price, known)
    names = [*level.hourly_rates, *level.capacities, *level.hourly_upkeep]
    yield from unknown_ids("resource", names, known["resource"])
    yield from _negative([*level.capacities.values(), level.housing, level.supplies, level.draws])
    yield from _ratio_faults(
        [*level.hourly_rates.values(), *level.hourly_upkeep.values(), level.training_bonus]
    )
    for factor in level.factors:
        yield from unknown_ids(factor.on, [factor.id], known[factor.on])
        yield from _ratio_faults([factor.boost, factor.scale])
        if not factor.scale[0]:
            yield f"the scale of `{factor.id}` must be above zero"


def _mission_faults(mission: Mission, known: dict[str, set[str]]) -> Iterator[str]:
    yield from _price_faults(mission.price, known)
    yield from unknown_ids("resource", mission.reward, known["resource"])
    yield from _negative([mission.cooldown, *(least for least, _ in mission.reward.values())])
    if mission.price.seconds < 1:
        yield "a mission must take a second or more"
    if any(least > most for least, most in mission.reward.values()):
        yield "a reward's least is above its most"
    for crew in mission.crews:
        yield from unknown_ids("unit", crew.units, known["unit"])
        if not 1 <= crew.count <= MAX_UNITS or not crew.units:
            yield f"the crew `{crew.name}` needs 1 to {MAX_UNITS:,} places and a unit to fill them"


def _price_faults(price: Price, known: dict[str, set[str]]) -> Iterator[str]:
    yield from unknown_ids("resource", price.cost, known["resource"])
    yield from _negative([*price.cost.values(), price.population, price.seconds])
    yield from _requirement_faults(price, known)


def _requirement_faults(gate: Price | Copy, known: dict[str, set[str]]) -> Iterator[str]:
    yield from unknown_ids("building", [needed.building for needed in gate.levels], known["building"])
    yield from unknown_ids(
        "tech", [*gate.techs, *(needed.tech for needed in gate.tech_levels)], known["tech"]
    )
    yield from _negative(needed.low for needs in (gate.levels, gate.tech_levels) for needed in needs)
    if any(needed.copies < 1 for needed in gate.levels):
        yield "a requirement needs one copy or more"


def _within(place: str, faults: Iterable[str]) -> Iterator[str]:
    return (f"{place}: {fault}" for fault in faults)


def _negative(numbers: Iterable[int]) -> Iterator[str]:
    return (f"{number} is below zero" for number in numbers if number < 0)


def _ratio_faults(ratios: Iterable[Ratio]) -> Iterator[str]:
    return (
        f"{top}/{bottom} is not a ratio of zero or more" for top, bottom in ratios if top < 0 or bottom < 1
    )

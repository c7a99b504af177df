"""Tables of content that has mistakes, with every doubt settled in the player's favour.

Whatever is impossible even then is impossible however the mistakes are fixed. So the proofs can run beside
unrelated errors, and report nothing that only follows from one.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

from playproof.binding.forms.numbers import Bounds
from playproof.binding.model import Model, ModelT, Unreadable
from playproof.castle.checks.blocks import has_unread_lines, inside
from playproof.castle.checks.cycles import Circle
from playproof.castle.checks.levels import ROLES, first_stray, gaps, gives, has_role
from playproof.castle.checks.requirements import flaw, is_above_top, with_levels
from playproof.castle.forms import Wanted
from playproof.castle.lowering import lower_building, lower_castle, lower_economy
from playproof.castle.models import Building, Castle, Copy, Economy, Level, Mission, Tech, Unit
from playproof_runtime.castle.play import tables
from playproof_runtime.castle.play.faults import MAX_LEVELS_OF_ALL_COPIES, MAX_SLOTS
from playproof_runtime.castle.play.running import running_faults
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable

PLENTY = 1 << 60

Priced = TypeVar("Priced", Level, Tech, Unit, Mission)

_NO_PROSE = {"title": "", "meta": {}}
_NO_FACTORS = {"production": Fraction(0), "boost": {}, "scale": {}}
_NO_BURDENS = {"upkeep": {}, "draws": 0, "supplies": PLENTY}
_FREE = {"cost": {}, "time": Fraction(1), "requires": (), **_NO_PROSE}


class OptimisticTables:
    """The members of `circles` lose their requirements. `table` is the economy's own, if it has one.

    Raises `Unreadable` where too little is known to prove anything.
    """

    def __init__(self, economy: Economy, circles: Iterable[Circle], table: EconomyTable | None) -> None:
        if economy.population in economy.resources:
            raise Unreadable("population")
        self._source, self._circular = economy, {node for circle in circles for node in circle.members}
        # Each looks at all of a building's levels, and is asked for each of them.
        self._first_stray, self._gives = cache(first_stray), cache(gives)
        with_own_levels: list[Building | Tech] = [*economy.buildings, *economy.techs]
        self._whole = {row for row in with_own_levels if _has_all_levels(row)}
        self.economy = self._lowered(economy) if table is None or self._circular else table

    def _lowered(self, economy: Economy) -> EconomyTable:
        if any(tech not in self._whole or _has_stray_figure(tech) for tech in economy.techs):
            raise Unreadable("levels")
        if sum(vars(row).get("copies", 1) * row.top for row in self._whole) > 2 * MAX_LEVELS_OF_ALL_COPIES:
            raise Unreadable("copies")
        fixed = _with(
            _or_else(economy, **_NO_PROSE),
            buildings=[],
            techs=[self._tech(row) for row in economy.techs],
            units=[
                self._priced(row, unit_class=None, stands_in_for=(), upkeep={}, queue="train")
                for row in economy.units
            ],
            missions=[self._mission(row) for row in economy.missions],
            queues=[_or_else(row, slots=MAX_SLOTS, **_NO_PROSE) for row in economy.queues],
        )
        table = replace(lower_economy(fixed), buildings=tuple(map(self._building, economy.buildings)))
        if economy.power is None and any(level.draws for row in table.buildings for level in row.levels):
            raise Unreadable("power")
        # How much a doubtful rate or factor is cannot be said, so no proof may rest on upkeep then.
        is_known = all(map(_is_whole, economy.walk())) and all(map(self._is_known, economy.buildings))
        return table if is_known else _without_upkeep(table)

    def castle(self, castle: Castle) -> CastleTable:
        """A start that is in doubt cannot be made generous, since a higher level may close a range."""
        start = _or_else(castle.start, stock=dict.fromkeys(self.economy.resources, PLENTY), population=0)
        levels = tuple(item for item in start.levels if with_levels(item) in self._whole)
        if self._sound(levels, "levels") != levels or self._sound(start.units, "units") != start.units:
            raise Unreadable("start")
        if self._sound(start.techs, "techs") != start.techs:
            raise Unreadable("start")
        weights = dict.fromkeys(("build_weight", "research_weight", "train_weight"), Fraction(1))
        fixed = _with(
            _or_else(castle, rewards="mean", online=(), pace=None, **_NO_PROSE),
            start=_with(start, levels=levels),
            targets=self._sound(vars(castle).get("targets", ()), "targets"),
            planner=_or_else(castle.planner, horizon=None, **weights),
        )
        table = lower_castle(fixed)
        tops = {row.id: len(row.levels) for row in self.economy.buildings}
        if any(running_faults(table, self.economy)) or any(
            tops[id] < at for id, at in table.start.levels.items()
        ):
            raise Unreadable("start")
        return table

    def _sound(self, items: tuple[Wanted, ...], key: str) -> tuple[Wanted, ...]:
        def is_known(item: Wanted) -> bool:
            building = with_levels(item)
            return building is None or (building in self._whole and not is_above_top(item))

        return tuple(item for item in items if is_known(item) and not flaw(item, key))

    def _priced(self, row: Priced, **values: Any) -> Priced:
        fixed = _or_else(row, **_FREE, **values)
        requires = () if row in self._circular else self._sound(fixed.requires, "requires")
        return _with(fixed, requires=requires)

    def _is_known(self, building: Building) -> bool:
        return building in self._whole and not any(
            self._doubted(building, level, "rate") for level in building.levels if level.number
        )

    def _tech(self, tech: Tech) -> Tech:
        is_circular = any(level in self._circular for level in tech.levels)
        fixed = self._priced(tech, queue="research", **_NO_FACTORS)
        return _with(
            fixed, levels=list(map(self._level, tech.levels)), requires=() if is_circular else fixed.requires
        )

    def _level(self, level: Level) -> Level:
        return self._priced(
            level, rate=None, capacity=None, training=Fraction(0), **_NO_FACTORS, **_NO_BURDENS
        )

    def _mission(self, mission: Mission) -> Mission:
        reward = dict.fromkeys(self._source.resources, Bounds(PLENTY, PLENTY))
        mission = _with(mission, reward=reward) if has_unread_lines(mission) else mission
        fixed = self._priced(mission, units={}, reward=reward, cooldown=Fraction(0))
        keys = ("unit_class", "stands_in_for")
        is_known = all(unit.is_readable(key) for unit in self._source.units for key in keys)
        return fixed if is_known else _with(fixed, units={})

    def _building(self, building: Building) -> tables.Building:
        """One without all its levels has a single level, which gives plenty of whatever it may be for."""
        is_whole = building in self._whole
        is_circular = any(level in self._circular for level in inside(building, Level))
        requires = () if is_circular else self._sound(vars(building).get("requires", ()), "requires")
        known = [self._level(level) for level in (building.levels if is_whole else ())]
        fixed = _or_else(building, produces=(), stores=(), houses=None, queue="build", **_NO_PROSE)
        gates = [
            _with(
                _or_else(copy, **_NO_PROSE), requires=self._sound(vars(copy).get("requires", ()), "requires")
            )
            for copy in inside(building, Copy)
        ]
        table = lower_building(
            _with(fixed, levels=known, requires=requires, copy_rules=gates), self._source.resources
        )
        sources = {level.number: level for level in (building.levels if is_whole else ())}
        rows = enumerate(table.levels, 1)
        levels = tuple(self._output(row, building, sources.get(at)) for at, row in rows)
        is_doubted = not is_whole or (0 in sources and not _is_whole(sources[0]))
        if is_doubted and any(not level.number for level in inside(building, Level)):
            return replace(table, levels=levels, unbuilt=self._output(levels[0], building, None))
        return replace(table, levels=levels)

    def _output(self, row: tables.Level, building: Building, level: Level | None) -> tables.Level:
        if level is None and building not in self._whole:
            row = replace(row, supplies=PLENTY)
        if names := self._doubted(building, level, "rate"):
            row = replace(
                row, hourly_rates={name: (1, 1) for name in names if name in self._source.resources}
            )
        if names := self._doubted(building, level, "capacity"):
            # A resource with no store has no cap, and a store that may not exist must not give it one.
            stored = {name for each in self._source.buildings for name in vars(each).get("stores", ())}
            capacities = {name: PLENTY for name in names if name in self._source.resources and name in stored}
            row = replace(row, capacities=capacities, housing=PLENTY * (self._source.population in names))
        return row

    def _doubted(self, building: Building, level: Level | None, figure: str) -> Collection[str | None]:
        """What a level may give, if its `rate` or `capacity` is not known."""
        everything = (*self._source.resources, self._source.population)
        if not all(map(building.is_readable, ROLES[figure])) or self._first_stray(building, figure):
            return everything
        if level is not None and vars(level).get(figure) is not None:
            return ()
        if has_role(building, figure):
            return building.produces if figure == "rate" else building.holds
        is_unread = not building.is_readable("levels") or (level and not level.is_readable(figure))
        return everything if is_unread or self._gives(building, figure) else ()


def _with(model: ModelT, **values: Any) -> ModelT:
    return model.model_copy(update=values)


def _or_else(model: ModelT, **values: Any) -> ModelT:
    return _with(model, **{key: value for key, value in values.items() if not model.is_readable(key)})


def _has_all_levels(row: Building | Tech) -> bool:
    try:
        return not gaps(row)
    except Unreadable:
        return False


def _has_stray_figure(tech: Tech) -> bool:
    is_unread = any(not level.is_readable(figure) for level in tech.levels for figure in ROLES)
    return (
        is_unread
        or any(first_stray(tech, figure) for figure in ROLES)
        or any(not level.number for level in tech.levels)
    )


def _is_whole(model: Model) -> bool:
    return not has_unread_lines(model) and all(map(model.is_readable, type(model).model_fields))


def _without_upkeep(economy: EconomyTable) -> EconomyTable:
    def free(levels: Iterable[tables.Level]) -> tuple[tables.Level, ...]:
        return tuple(replace(level, hourly_upkeep={}) for level in levels)

    return replace(
        economy,
        buildings=tuple(
            replace(row, levels=free(row.levels), unbuilt=row.unbuilt and free([row.unbuilt])[0])
            for row in economy.buildings
        ),
        techs=tuple(replace(row, levels=free(row.levels)) for row in economy.techs),
        units=tuple(replace(row, hourly_upkeep={}) for row in economy.units),
    )

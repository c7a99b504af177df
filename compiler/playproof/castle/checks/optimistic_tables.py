"""Tables of content that has mistakes, with every doubt settled in the player's favour.

Whatever is impossible even then is impossible however the mistakes are mended. So the proofs can run beside
unrelated errors, and report nothing that only follows from one.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

from playproof.binding.forms.numbers import Bounds
from playproof.binding.model import Model, ModelT, Unreadable
from playproof.castle.checks.common import inside, is_garbled
from playproof.castle.checks.levels import ROLES, first_stray, gaps, gives, has_role
from playproof.castle.checks.requirements import flaw, is_above_top, with_levels
from playproof.castle.forms import Wanted
from playproof.castle.lowering import lower_building, lower_castle, lower_economy
from playproof.castle.models import Building, Castle, Economy, Level, Mission, Tech, Unit
from playproof_runtime.castle.play import tables
from playproof_runtime.castle.play.tables import CastleTable

PLENTY = 1 << 60

Priced = TypeVar("Priced", Level, Tech, Unit, Mission)

_NO_PROSE = {"title": "", "meta": {}}
_FREE = {"cost": {}, "time": Fraction(1), "requires": (), **_NO_PROSE}


class Generous:
    """`circular` are the levels and techs that lose their requirements.

    Raises `Unreadable` where too little is known to prove anything.
    """

    def __init__(self, economy: Economy, circular: Collection[Model]) -> None:
        if economy.population in economy.resources:
            raise Unreadable("population")
        self._source, self._circular = economy, circular
        # Each looks at all of a building's levels, and is asked for each of them.
        self._first_stray, self._gives = cache(first_stray), cache(gives)
        self._whole = {building for building in economy.buildings if _has_all_levels(building)}
        mended = _with(
            _or_else(economy, **_NO_PROSE),
            buildings=[],
            techs=[self._priced(row, production=Fraction(0)) for row in economy.techs],
            units=[self._priced(row, unit_class=None, stands_in_for=()) for row in economy.units],
            missions=[self._mission(row) for row in economy.missions],
        )
        self.economy = replace(lower_economy(mended), buildings=tuple(map(self._building, economy.buildings)))

    def castle(self, castle: Castle) -> CastleTable:
        """A start that is in doubt cannot be made generous, since a higher level may close a range."""
        start = _or_else(castle.start, stock=dict.fromkeys(self.economy.resources, PLENTY), population=0)
        levels = tuple(item for item in start.levels if item.name.target in self._whole)
        if self._sound(levels, "levels") != levels or self._sound(start.units, "units") != start.units:
            raise Unreadable("start")
        weights = dict.fromkeys(("build_weight", "research_weight", "train_weight"), Fraction(1))
        mended = _with(
            _or_else(castle, rewards="mean", **_NO_PROSE),
            start=_with(start, levels=levels),
            targets=self._sound(vars(castle).get("targets", ()), "targets"),
            planner=_or_else(castle.planner, horizon=None, **weights),
        )
        return lower_castle(mended)

    def _sound(self, items: tuple[Wanted, ...], key: str) -> tuple[Wanted, ...]:
        def is_known(item: Wanted) -> bool:
            building = with_levels(item)
            return not isinstance(building, Building) or (building in self._whole and not is_above_top(item))

        return tuple(item for item in items if is_known(item) and not flaw(item, key))

    def _priced(self, row: Priced, **values: Any) -> Priced:
        mended = _or_else(row, **_FREE, **values)
        requires = () if row in self._circular else self._sound(mended.requires, "requires")
        return _with(mended, requires=requires)

    def _mission(self, mission: Mission) -> Mission:
        reward = dict.fromkeys(self._source.resources, Bounds(PLENTY, PLENTY))
        mission = _with(mission, reward=reward) if is_garbled(mission) else mission
        mended = self._priced(mission, units={}, reward=reward, cooldown=Fraction(0))
        keys = ("unit_class", "stands_in_for")
        is_known = all(unit.is_readable(key) for unit in self._source.units for key in keys)
        return mended if is_known else _with(mended, units={})

    def _building(self, building: Building) -> tables.Building:
        """One without all its levels has a single level, which gives plenty of whatever it may be for."""
        is_whole = building in self._whole
        is_circular = any(level in self._circular for level in inside(building, Level))
        requires = () if is_circular else self._sound(vars(building).get("requires", ()), "requires")
        levels = [
            self._priced(level, rate=None, capacity=None, training=Fraction(0))
            for level in (building.levels if is_whole else ())
        ]
        mended = _or_else(building, produces=(), stores=(), houses=None, **_NO_PROSE)
        table = lower_building(_with(mended, levels=levels, requires=requires), ())
        sources = {level.number: level for level in (building.levels if is_whole else ())}
        rows = enumerate(table.levels, 1)
        return replace(table, levels=tuple(self._output(row, building, sources.get(at)) for at, row in rows))

    def _output(self, row: tables.Level, building: Building, level: Level | None) -> tables.Level:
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


def _has_all_levels(building: Building) -> bool:
    try:
        return not gaps(building) and all(level.number > 0 for level in building.levels)
    except Unreadable:
        return False

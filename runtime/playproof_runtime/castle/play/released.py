"""Figures by building and by tech, which programs written for the first release read from `Rules`."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from playproof_runtime.castle.play.effects import HOUR
from playproof_runtime.castle.play.jobs import BUILD, RESEARCH, Holding, Job
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable, Holdings, Level


class Output(NamedTuple):
    """What a building gives at one level. Rates are grains a second, before any factor."""

    rates: tuple[int, ...]
    capacities: tuple[int, ...]
    housing: int
    training_bonus: Fraction


class Counts(NamedTuple):
    """A castle's start or its targets, by building, by tech and by unit."""

    levels: tuple[int, ...]
    techs: tuple[bool, ...]
    units: tuple[int, ...]


class ByBuilding:
    """Of a building with copies it tells the first, and of a tech with levels the first level."""

    economy: EconomyTable
    castle: CastleTable
    grains: int
    holdings: tuple[Holding, ...]

    @property
    def start(self) -> Counts:
        return self._counts(self.castle.start, default_level=1)

    @property
    def targets(self) -> Counts:
        return self._counts(self.castle.targets, default_level=0)

    @cached_property
    def upgrades(self) -> tuple[tuple[Job, ...], ...]:
        return tuple(each.jobs for each in self.holdings if each.kind == BUILD and each.jobs[0].copy <= 1)

    @cached_property
    def techs(self) -> tuple[Job, ...]:
        return tuple(each.jobs[0] for each in self.holdings if each.kind == RESEARCH)

    @cached_property
    def bonus_scale(self) -> int:
        return lcm(*(tech.production_bonus[1] for tech in self.economy.techs))

    @cached_property
    def bonuses(self) -> tuple[int, ...]:
        return tuple(int(Fraction(*tech.production_bonus) * self.bonus_scale) for tech in self.economy.techs)

    @cached_property
    def outputs(self) -> tuple[tuple[Output, ...], ...]:
        return tuple(tuple(map(self._output, (row.unbuilt, *row.levels))) for row in self.economy.buildings)

    @cached_property
    def capacities(self) -> tuple[tuple[tuple[int, ...], ...], ...]:
        return tuple(tuple(zip(*(each.capacities for each in row), strict=True)) for row in self.outputs)

    @cached_property
    def housing(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(each.housing for each in row) for row in self.outputs)

    def _counts(self, named: Holdings, default_level: int) -> Counts:
        return Counts(
            tuple(named.levels.get(row.id, default_level) for row in self.economy.buildings),
            tuple(row.id in named.techs or row.id in named.tech_levels for row in self.economy.techs),
            tuple(named.units.get(row.id, 0) for row in self.economy.units),
        )

    def _output(self, level: Level | None) -> Output:
        names = self.economy.resources
        if level is None:
            return Output((0,) * len(names), (0,) * len(names), 0, Fraction(0))
        rates = (level.hourly_rates.get(name, (0, 1)) for name in names)
        return Output(
            tuple(top * self.grains // (bottom * HOUR) for top, bottom in rates),
            tuple(level.capacities.get(name, 0) * self.grains for name in names),
            level.housing,
            Fraction(*level.training_bonus),
        )

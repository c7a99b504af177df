"""The rules of play: one castle at one second, what may start now, and what the passing of time does."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from heapq import heappop, heappush
from itertools import compress
from math import ceil
from operator import ge
from typing import Literal, NamedTuple, Self

from playproof_runtime.castle.classic.rules import (
    BUILD,
    KINDS,
    MISSION,
    RESEARCH,
    TRAIN,
    Amounts,
    Job,
    Output,
    Rules,
)
from playproof_runtime.castle.play import rules as full
from playproof_runtime.castle.play.plan import Action, replay
from playproof_runtime.castle.play.staffing import staff

Obstacle = Literal["busy", "cooldown", "out_of_order", "requirement", "housing", "units", "insufficient"]


class Run(NamedTuple):
    """A job that was started. Runs sort in the order in which they complete."""

    end: int
    queue: int
    position: int
    start: int
    job: Job
    crew: Amounts


class Castle:
    """`stock`, `caps`, `spilled` and `rates` (a second) are in grains; a cap of None is no cap.

    `finish` is the second at which the targets were first met, and `runs` is all that was ever started.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.now = 0
        self.levels = list(rules.start.levels)
        self.techs = list(rules.start.techs)
        self.army = list(rules.start.units)
        self.idle = list(rules.start.units)
        self.population = rules.castle.population_used
        self.working: list[Job | None] = [None] * 4  # by queue; missions are in `ready_at`
        self.free_at = [0] * 4
        self.ready_at = [0] * len(rules.missions)
        self.pending: list[Run] = []
        self.runs: list[Run] = []
        self.rates = [0] * len(rules.resources)
        self.caps: list[int | None] = [0 if capped else None for capped in rules.capped]
        self.housing = 0
        self.training_bonus: Fraction | int = 0
        self._boost = rules.bonus_scale + sum(compress(rules.bonuses, self.techs))
        for by_level, level in zip(rules.outputs, self.levels, strict=True):
            self._change_output(by_level[0], by_level[level])
        self.stock = [
            amount if cap is None else min(amount, cap)
            for amount, cap in zip(rules.start_stock, self.caps, strict=True)
        ]
        self.spilled = [0] * len(self.stock)
        self.finish = 0 if self._meets_targets() else None

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update({name: value[:] for name, value in vars(self).items() if isinstance(value, list)})
        return twin

    def obstacle(self, job: Job) -> Obstacle | None:
        """The first thing that keeps a job from starting now."""
        if job.queue == MISSION:
            if self.ready_at[job.index] > self.now:
                return "busy" if self.ready_at[job.index] - job.cooldown > self.now else "cooldown"
        elif self.working[job.queue]:
            return "busy"
        elif not self.is_next(job):
            return "out_of_order"
        if not self.unlocked(job):
            return "requirement"
        if job.population and self.population + job.population > self.housing:
            return "housing"
        if self.crew_for(job) is None:
            return "units"
        return None if self.can_pay(job) else "insufficient"

    def is_next(self, job: Job) -> bool:
        """Levels are bought one by one, and a tech once."""
        if job.queue == BUILD:
            return self.levels[job.index] == job.level - 1
        return job.queue != RESEARCH or not self.techs[job.index]

    def unlocked(self, job: Job) -> bool:
        for building, lowest, highest in job.levels:
            if not lowest <= self.levels[building] <= highest:
                return False
        return not job.techs or all(self.techs[tech] for tech in job.techs)

    def can_pay(self, job: Job) -> bool:
        return not job.cost or all(self.stock[resource] >= amount for resource, amount in job.cost)

    def crew_for(self, job: Job) -> Amounts | None:
        if job.fixed_crew is None:
            return staff(job.places, self.idle)
        for unit, count in job.fixed_crew:
            if self.idle[unit] < count:
                return None
        return job.fixed_crew

    def duration(self, job: Job) -> int:
        if job.queue == TRAIN and self.training_bonus:
            return ceil(job.seconds / (1 + self.training_bonus))
        return job.seconds

    def start(self, job: Job, crew: Amounts = ()) -> Run:
        """Start a job that has no obstacle. A mission takes its crew."""
        for resource, amount in job.cost:
            self.stock[resource] -= amount
        self.population += job.population
        if job.queue == MISSION:
            end = self.now + job.seconds
            self.ready_at[job.index] = end + job.cooldown
            for unit, count in crew:
                self.idle[unit] -= count
        else:
            end = self.free_at[job.queue] = self.now + self.duration(job)
            self.working[job.queue] = job
        run = Run(end, job.queue, job.index, self.now, job, crew)
        self.runs.append(run)
        heappush(self.pending, run)
        if end == self.now:
            self.advance(end)
        return run

    def advance(self, until: int) -> None:
        """Let time pass, completing all that ends by `until`."""
        pending = self.pending
        while pending and pending[0].end <= until:
            run = heappop(pending)
            if run.end > self.now:
                self._produce(run.end)
            if run.queue == MISSION:
                self._welcome_back(run)
            else:
                self.complete(run.job)
        if until > self.now:
            self._produce(until)

    def _produce(self, until: int) -> None:
        seconds = until - self.now
        self.now = until
        stock, caps = self.stock, self.caps
        for resource, rate in enumerate(self.rates):
            amount = stock[resource] + rate * seconds
            cap = caps[resource]
            if cap is not None and amount > cap:
                self.spilled[resource] += amount - cap
                amount = cap
            stock[resource] = amount

    def _welcome_back(self, run: Run) -> None:
        for unit, count in run.crew:
            self.idle[unit] += count
        for resource, amount in run.job.reward:
            self.stock[resource] += amount
            self._spill(resource)

    def _spill(self, resource: int) -> None:
        cap = self.caps[resource]
        if cap is not None and self.stock[resource] > cap:
            self.spilled[resource] += self.stock[resource] - cap
            self.stock[resource] = cap

    def complete(self, job: Job) -> None:
        """The effects of an upgrade, a tech or a unit."""
        self.working[job.queue] = None
        if job.queue == TRAIN:
            self.army[job.index] += 1
            self.idle[job.index] += 1
        elif job.queue == BUILD:
            by_level = self.rules.outputs[job.index]
            self._change_output(by_level[self.levels[job.index]], by_level[job.level])
            self.levels[job.index] = job.level
            for resource in range(len(self.stock)):
                self._spill(resource)
        else:
            self.techs[job.index] = True
            boost = self._boost + self.rules.bonuses[job.index]
            self.rates = [rate // self._boost * boost for rate in self.rates]
            self._boost = boost
        if self.finish is None and self._meets_targets():
            self.finish = self.now

    def _change_output(self, old: Output, new: Output) -> None:
        if new.rates != old.rates:
            scale, rows = self.rules.bonus_scale, zip(self.rates, old.rates, new.rates, strict=True)
            self.rates = [rate + (after - before) // scale * self._boost for rate, before, after in rows]
        if new.capacities != old.capacities:
            caps = zip(self.caps, old.capacities, new.capacities, strict=True)
            self.caps = [None if cap is None else cap + after - before for cap, before, after in caps]
        self.housing += new.housing - old.housing
        if new.training_bonus or old.training_bonus:
            self.training_bonus += new.training_bonus - old.training_bonus

    def _meets_targets(self) -> bool:
        targets = self.rules.targets
        return (
            all(map(ge, self.levels, targets.levels))
            and all(map(ge, self.techs, targets.techs))
            and all(map(ge, self.army, targets.units))
        )


def action_of(rules: Rules, run: Run) -> Action:
    job = run.job
    units = None if job.fixed_crew is not None else {rules.units[unit].id: count for unit, count in run.crew}
    return Action(KINDS[run.queue], job.id, run.start, run.end, job.level or None, units)


def finish_of(rules: Rules, actions: Sequence[Action]) -> int:
    return replay(full.Rules(rules.economy, rules.castle), actions).finish or 0

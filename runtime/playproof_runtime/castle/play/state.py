"""The rules of play: one castle at one second, what may start now, and what the passing of time does."""

from __future__ import annotations

from copy import copy
from heapq import heappop, heappush
from typing import Literal, NamedTuple, Self

from playproof_runtime.castle.play.effects import Exact, simplest
from playproof_runtime.castle.play.jobs import MISSION, NO_LIMIT, TRAIN, Amounts, Job, all_met
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.staffing import crew_from

Obstacle = Literal[
    "offline", "busy", "cooldown", "out_of_order", "requirement", "housing", "units", "insufficient"
]


class Run(NamedTuple):
    """A job that was started. Runs sort in the order in which they complete."""

    end: int
    kind: int
    position: int  # the holding, or the mission
    start: int
    job: Job
    crew: Amounts


class Starved(NamedTuple):
    """The first second at which upkeep would have taken a stock below zero."""

    second: int
    resource: int


class Castle:
    """`stock`, `caps`, `spilled` and `rates` (a second, after upkeep) are in grains; a cap of None is no cap.

    `finish` is the second at which the targets were first met. `runs` is all that was started since second 0, and
    `pending` all that has not ended, the jobs of `start.running` included.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.now = 0
        self.owned = list(rules.start_owned)
        self.idle = self.army
        self.population = rules.castle.population_used
        self.free_slots = list(rules.slots)
        self.under_way = [0] * len(self.owned)  # by holding
        self.ready_at = [0] * len(rules.missions)
        self.pending: list[Run] = []
        self.runs: list[Run] = []
        self.totals = rules.totals(self.owned)
        self.stock: list[Exact] = list(rules.start_stock)
        self.spilled: list[Exact] = [0] * len(self.stock)
        self._read_totals()
        self.spilled = [0] * len(self.stock)  # a start above the stores is not lost production
        self.starved: Starved | None = None
        self.finish: int | None = None
        self._holds_targets = False
        self._note_finish()
        for job, seconds in rules.running():
            self._occupy(job, seconds, self.crew_for(job) or ())

    @property
    def army(self) -> list[int]:
        return self.owned[self.rules.first_unit :]

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update({name: value[:] for name, value in vars(self).items() if isinstance(value, list)})
        return twin

    def obstacle(self, job: Job) -> Obstacle | None:
        """The first thing that keeps a job from starting now."""
        if self.rules.visits.windows and self.rules.visits.next_online(self.now) > self.now:
            return "offline"
        if job.kind == MISSION:
            if self.ready_at[job.index] > self.now:
                return "busy" if self.ready_at[job.index] - job.cooldown > self.now else "cooldown"
        elif self.free_slots[job.queue_index] < 1 or (job.kind != TRAIN and self.under_way[job.holding]):
            return "busy"
        elif job.kind != TRAIN and self.owned[job.holding] != job.to_level - 1:
            return "out_of_order"
        if not self.unlocked(job):
            return "requirement"
        if job.population and self.population + job.population > self.housing:
            return "housing"
        if self.crew_for(job) is None:
            return "units"
        return None if self.has(job.cost) else "insufficient"

    def unlocked(self, job: Job) -> bool:
        return all_met(job.requires, self.owned)

    def has(self, amounts: Amounts) -> bool:
        return not amounts or all(self.stock[resource] >= amount for resource, amount in amounts)

    def time_of(self, amounts: Amounts) -> int | None:
        """The first second at which the stocks hold all these amounts at once, if the rates stay as they are."""
        first, last = 0, NO_LIMIT
        for resource, amount in amounts:
            spare, rate, cap = self.stock[resource] - amount, self.rates[resource], self.caps[resource]
            if spare >= 0:
                last = min(last, spare // -rate) if rate < 0 else last
            elif rate > 0 and (cap is None or cap >= amount):
                first = max(first, -(spare // rate))
            else:
                return None
        return self.now + first if first <= last else None

    def next_event(self) -> int | None:
        """When the next job ends or, if that is sooner, the stocks come to meet the targets."""
        end = self.pending[0].end if self.pending else None
        met = self.time_of(self.rules.target_stock) if self._holds_targets and self.finish is None else None
        return met if end is None or (met is not None and met < end) else end

    def crew_for(self, job: Job) -> Amounts | None:
        return crew_from(job, self.idle)

    def duration(self, job: Job) -> int:
        if job.kind == MISSION:
            return job.seconds
        seconds: int = self.rules.effects.duration(self.totals, job.queue_index, job.seconds)
        return seconds

    def start(self, job: Job, crew: Amounts = ()) -> Run:
        """Start a job that has no obstacle. A mission takes its crew."""
        for resource, amount in job.cost:
            self.stock[resource] -= amount
        self.population += job.population
        run = self._occupy(job, self.duration(job), crew)
        self.runs.append(run)
        if run.end == self.now:
            self.advance(run.end)
        return run

    def _occupy(self, job: Job, seconds: int, crew: Amounts) -> Run:
        end = self.now + seconds
        if job.kind == MISSION:
            self.ready_at[job.index] = end + job.cooldown
            for unit, count in crew:
                self.idle[unit] -= count
        else:
            self.free_slots[job.queue_index] -= 1
            self.under_way[job.holding] += 1
        run = Run(end, job.kind, job.index if job.kind == MISSION else job.holding, self.now, job, crew)
        heappush(self.pending, run)
        return run

    def advance(self, until: int) -> None:
        """Let time pass, completing all that ends by `until`."""
        pending = self.pending
        while pending and pending[0].end <= until:
            run = heappop(pending)
            if run.end > self.now:
                self._produce(run.end)
            if run.kind == MISSION:
                self._end_mission(run)
            else:
                self._complete(run.job)
        if until > self.now:
            self._produce(until)

    def _produce(self, until: int) -> None:
        if self._holds_targets and self.finish is None:
            met = self.time_of(self.rules.target_stock)
            self.finish = met if met is not None and met <= until else None
        seconds = until - self.now
        stock, caps = self.stock, self.caps
        for resource, rate in enumerate(self.rates):
            amount = stock[resource] + rate * seconds
            cap = caps[resource]
            if cap is not None and amount > cap:
                self.spilled[resource] += amount - cap
                amount = cap
            elif amount < 0:
                starved = Starved(self.now + stock[resource] // -rate + 1, resource)
                self.starved = min(starved, self.starved or starved)
                amount = 0
            stock[resource] = amount
        self.now = until

    def _end_mission(self, run: Run) -> None:
        for unit, count in run.crew:
            self.idle[unit] += count
        for resource, amount in run.job.reward:
            self.stock[resource] += amount
            self._spill(resource)
        if self._holds_targets:
            self._note_finish()

    def _spill(self, resource: int) -> None:
        cap = self.caps[resource]
        if cap is not None and self.stock[resource] > cap:
            self.spilled[resource] += self.stock[resource] - cap
            self.stock[resource] = cap

    def _complete(self, job: Job) -> None:
        self.free_slots[job.queue_index] += 1
        self.under_way[job.holding] -= 1
        self.owned[job.holding] += 1
        if job.kind == TRAIN:
            self.idle[job.index] += 1
        if any(job.change):
            job.change.apply(self.totals)
            self._read_totals()
        self._note_finish()

    def _read_totals(self) -> None:
        effects, totals = self.rules.effects, self.totals
        self.rates: list[Exact] = [simplest(rate) for rate in effects.rates(totals)]
        self.caps: list[int | None] = [
            totals[slot] if capped else None
            for slot, capped in zip(effects.capacity, self.rules.capped, strict=True)
        ]
        self.housing: int = totals[effects.housing]
        for resource in range(len(self.stock)):
            self._spill(resource)

    def _note_finish(self) -> None:
        if self.finish is None:
            self._holds_targets = self._holds_targets or all_met(self.rules.target_needs, self.owned)
            if self._holds_targets and self.has(self.rules.target_stock):
                self.finish = self.now

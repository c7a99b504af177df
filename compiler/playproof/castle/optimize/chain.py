"""One line of search: Python's handle on the compiled annealer, and the way from an order back to a plan."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playproof.castle.optimize.anneal import BEST, CHECKPOINTS, CURRENT, DRAFT, ORDERS, anneal
from playproof.castle.optimize.layout import (
    CHAIN_FIELDS,
    LOG_HEADER,
    NEVER,
    ORDER_FIELDS,
    Log,
    State,
    new_records,
)
from playproof.castle.optimize.model import FastModel
from playproof.castle.optimize.moves import RANDOM_MODULUS
from playproof_runtime.castle.play.jobs import MISSION
from playproof_runtime.castle.play.plan import Action, action_of
from playproof_runtime.castle.play.state import Run


class Found(NamedTuple):
    """An order as it was played. The better of two sorts first."""

    finish: int
    steps: tuple[int, ...]


class Chain:
    def __init__(self, model: FastModel, seed: int = 0) -> None:
        self._model = model
        self._chains = new_records(1, CHAIN_FIELDS)
        self._orders = new_records(ORDERS, ORDER_FIELDS)
        self._states = model.start.repeat(CHECKPOINTS + 1)
        self._chains.random = 1 + seed % (RANDOM_MODULUS - 1)
        self._chains.horizon = model.horizon
        self._orders.finish = NEVER

    @property
    def current(self) -> Found:
        return self._found(CURRENT)

    @property
    def best(self) -> Found:
        return self._found(BEST)

    @property
    def state(self) -> State:
        """The castle as it was when the last order that was played met the targets."""
        return self._states[CHECKPOINTS]

    def adopt(self, steps: Sequence[int], log_rows: int = 0) -> Log:
        """Play an order from the start and make it the current one. Its finish is NEVER if it has none."""
        draft, current = self._orders[DRAFT], self._orders[CURRENT]
        steps = steps[: len(draft.steps)]
        draft.length, draft.steps[: len(steps)] = len(steps), steps
        current.length, current.finish = 0, NEVER
        self._chains.checkpoints = 1
        self._chains.stride = 1 + len(steps) // CHECKPOINTS
        return self._call(1, NEVER, log_rows)

    def played(self, steps: Sequence[int]) -> Found:
        self.adopt(steps)
        return self.current

    def finishers(self, orders: Iterable[Sequence[int]], ticks: int) -> Iterator[tuple[Found, int]]:
        """Plays orders until the ticks are spent, and gives each one that finishes with the ticks it took."""
        for order in orders:
            found, spent = self.played(order), int(self.state.ticks)
            if found.finish != NEVER:
                yield found, spent
            if (ticks := ticks - spent - len(order)) <= 0:
                return

    def anneal(self, evaluations: int, ticks: int, temperature: int) -> tuple[int, int]:
        """Search until either allowance is used up. Gives the evaluations and the ticks that were used."""
        self._chains.temperature = temperature
        self._call(evaluations, ticks, 0)
        return evaluations - int(self._chains[0].evaluations), ticks - int(self._chains[0].ticks)

    def actions(self, steps: Sequence[int]) -> list[Action]:
        """All that an order starts, but for the missions that are still out at its finish."""
        self.adopt(steps)
        log = self.adopt(steps, int(self.state.logged))
        timed = [*self._purchases(), *(action for row in log.tolist() for action in self._runs(*row))]
        return sorted(timed, key=lambda action: action.start)

    def _purchases(self) -> Iterator[Action]:
        rules, current = self._model.catalog.rules, self._orders[CURRENT]
        columns = (
            column[: current.length].tolist() for column in (current.steps, current.starts, current.ends)
        )
        for step, start, end in zip(*columns, strict=True):
            if step >= len(self._model.missions):
                job = self._model.jobs[step]
                yield action_of(rules, Run(end, job.kind, job.holding, start, job, ()))

    def _runs(self, mission: int, first_start: int, runs: int, *crew: int) -> Iterator[Action]:
        rules, job = self._model.catalog.rules, self._model.missions[mission]
        units = tuple((unit, count) for unit, count in enumerate(crew) if count)
        period = job.seconds + job.cooldown
        for start in range(first_start, first_start + runs * period, period):
            yield action_of(rules, Run(start + job.seconds, MISSION, job.index, start, job, units))

    def _call(self, evaluations: int, ticks: int, log_rows: int) -> Log:
        self._chains.evaluations, self._chains.ticks = evaluations, ticks
        log = np.zeros((log_rows, LOG_HEADER + len(self._model.catalog.rules.units)), np.int64)
        anneal(self._model.models, self._chains, self._orders, self._states, log)
        return log

    def _found(self, which: int) -> Found:
        order = self._orders[which]
        return Found(int(order.finish), tuple(order.steps[: order.length].tolist()))

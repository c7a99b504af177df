"""Several chains that cool together, the worst taking over the order of the best from time to time.
Last, all go on from the best order with almost no heat, which gains the seconds that even a low heat hides.

They meet only between rounds, and rounds are measured in evaluations and ticks, never in seconds. So the
result does not depend on the machine or on how many chains run at once.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import cycle
from typing import NamedTuple

from playproof.castle.optimize.chain import Chain, Found
from playproof.castle.optimize.layout import NEVER
from playproof.castle.optimize.model import FastModel
from playproof_runtime.rng import derive

MOST_CHAINS = 8
WHOLE = 1 << 20  # progress runs from 0 to this

_LEAST_ROUNDS = 120
_LEAST_IN_A_ROUND = 160  # evaluations
_TICKS_A_ROUND = 2_000_000  # short enough for Ctrl-C to be prompt
_SELECTIONS = 40
_FIRST_SELECTION = 8  # until then, each chain makes what it can of its own start
_HOT_SHARE = 25
_HALVINGS = 7
_COLD_SHARE = 9  # one part in this many of the effort is spent after the cooling
# A *sweep* is one evaluation for each step of the order. With more of them, a search can feed more chains, and
# recover from a hotter start.
_SWEEPS_A_PAIR = 2_500
_MOST_HEAT = 4


class Effort(NamedTuple):
    """The search ends when either is spent."""

    evaluations: int
    ticks: int | None

    def progress(self, evaluations: int, ticks: int) -> int:
        by_ticks = ticks * WHOLE // self.ticks if self.ticks else 0
        return min(WHOLE, max(evaluations * WHOLE // self.evaluations, by_ticks))

    def for_cooling(self) -> Effort:
        ticks = self.ticks and self.ticks - self.ticks // _COLD_SHARE
        return Effort(self.evaluations - self.evaluations // _COLD_SHARE, ticks)


class Population:
    """`best` and `evaluations` stand as at the end of the last whole round."""

    def __init__(
        self, model: FastModel, starts: Sequence[Found], floor: int, effort: Effort, seed: int
    ) -> None:
        self.best = min(starts)
        self.evaluations = self._ticks = 0
        self._floor, self._effort, self._cooling = floor, effort, effort.for_cooling()
        sweeps = 1 + self._expected_evaluations(model) // (1 + len(self.best.steps))
        count = min(MOST_CHAINS, 2 * max(1, sweeps // _SWEEPS_A_PAIR))
        self._heat = min(_MOST_HEAT, max(1, sweeps // (2 * _SWEEPS_A_PAIR)))
        self._chains = [Chain(model, derive("optimize", seed, number)) for number in range(count)]
        for chain, start in zip(self._chains, cycle(starts), strict=False):
            chain.adopt(start.steps)

    def search(self, threads: Executor) -> Iterator[int]:
        """Search until the effort is spent, giving the progress after each round."""
        while (cooled := self._spent(self._cooling)) < WHOLE:
            self._round(threads, self._cooling, self._temperature(cooled))
            selections = max(_FIRST_SELECTION, cooled * _SELECTIONS // WHOLE)
            if self._spent(self._cooling) * _SELECTIONS // WHOLE > selections:
                self._select()
            yield self._spent(self._effort)
        for chain in self._chains:
            chain.adopt(self.best.steps)
        while self._spent(self._effort) < WHOLE:
            self._round(threads, self._effort, temperature=1)
            self._select()
            yield self._spent(self._effort)

    def _spent(self, effort: Effort) -> int:
        """A plan that is down to the floor leaves nothing to search for."""
        return WHOLE if self.best.finish <= self._floor else effort.progress(self.evaluations, self._ticks)

    def _expected_evaluations(self, model: FastModel) -> int:
        evaluations, ticks = self._cooling
        if ticks is None:
            return evaluations
        chain = Chain(model)
        chain.adopt(self.best.steps)
        # An evaluation plays about half of an order.
        return min(evaluations, 2 * ticks // int(chain.state.ticks))

    def _round(self, threads: Executor, effort: Effort, temperature: int) -> None:
        """Let every chain search for a while."""
        total, count = effort.evaluations, len(self._chains)
        share = min(total - self.evaluations, _LEAST_IN_A_ROUND + total // _LEAST_ROUNDS, NEVER)
        rounds = [
            threads.submit(chain.anneal, (share + number) // count, _TICKS_A_ROUND // count, temperature)
            for number, chain in enumerate(self._chains)
        ]
        spent = [each.result() for each in rounds]
        self.best = min(chain.best for chain in self._chains)
        self.evaluations += sum(evaluations for evaluations, _ in spent)
        self._ticks += sum(ticks for _, ticks in spent)

    def _temperature(self, progress: int) -> int:
        """It starts at a share of the time lost against the floor or, as a floor may be loose, at half a step's time.

        It falls by halves, and in a straight line between them: whole numbers are the same on any machine.
        """
        halvings, rest = divmod(progress * _HALVINGS, WHOLE)
        finish, steps = self.best.finish, len(self.best.steps)
        hot = self._heat * min((finish - self._floor) // _HOT_SHARE, finish // (2 * steps + 1))
        return max(1, hot * (2 * WHOLE - rest) // (2 * WHOLE) >> halvings)

    def _select(self) -> None:
        ranked = sorted(self._chains, key=lambda chain: chain.current)
        ranked[-1].adopt(ranked[0].current.steps)

"""Several chains that cool together, the worst taking over the order of the best from time to time.

They meet only between rounds, and rounds are measured in evaluations and ticks, never in seconds. So the
result does not depend on the machine or on how many chains run at once.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import cycle
from typing import NamedTuple

from playproof.castle.optimize.chain import Chain, Found, Spent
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
# The temperature is steered so that a share of all changes are accepted setbacks, and that share falls by halves.
# So it suits any scale of time, and any slack in the bound.
_FIRST_SETBACKS = 30_000  # in a million
_HALVINGS = 5
_HOTTEST = 10  # one part in this many of the finish
_FIRST_TEMPERATURE = 400  # one part in this many of what the best plan loses against the floor
# A *sweep* is one evaluation for each step of the order. With fewer than these, a search could not recover from
# a hot start. With many more it can feed more chains, and heat them further.
_ENOUGH_SWEEPS = 500
_SWEEPS_A_PAIR = 2_500
_MOST_HEAT = 4


class Effort(NamedTuple):
    """The search ends when either is spent."""

    evaluations: int
    ticks: int | None

    def progress(self, evaluations: int, ticks: int) -> int:
        by_ticks = ticks * WHOLE // self.ticks if self.ticks else 0
        return min(WHOLE, max(evaluations * WHOLE // self.evaluations, by_ticks))


class Population:
    """`best` and `evaluations` stand as at the end of the last whole round."""

    def __init__(
        self, model: FastModel, starts: Sequence[Found], floor: int, effort: Effort, seed: int
    ) -> None:
        self.best = min(starts)
        self.evaluations = 0
        self._floor, self._effort = floor, effort
        sweeps = 1 + self._expected_evaluations(model) // (1 + len(self.best.steps))
        count = min(MOST_CHAINS, 2 * max(1, sweeps // _SWEEPS_A_PAIR))
        heat = min(_MOST_HEAT, max(1, sweeps // (2 * _SWEEPS_A_PAIR)))
        self._setbacks = _FIRST_SETBACKS * heat * min(_ENOUGH_SWEEPS, sweeps) // _ENOUGH_SWEEPS
        self._temperature = 1 + (max(starts[:count]).finish - floor) // _FIRST_TEMPERATURE
        self._chains = [Chain(model, derive("optimize", seed, number)) for number in range(count)]
        for chain, start in zip(self._chains, cycle(starts), strict=False):
            chain.adopt(start.steps)

    def cool(self, threads: Executor) -> Iterator[int]:
        """Search until the effort is spent, giving the progress after each round."""
        progress = ticks = 0
        while progress < WHOLE and self.best.finish > self._floor:
            ticks += self._round(threads, progress)
            selections = max(_FIRST_SELECTION, progress * _SELECTIONS // WHOLE)
            progress = self._effort.progress(self.evaluations, ticks)
            if progress * _SELECTIONS // WHOLE > selections:
                self._select()
            yield progress

    def _expected_evaluations(self, model: FastModel) -> int:
        if self._effort.ticks is None:
            return self._effort.evaluations
        chain = Chain(model)
        chain.adopt(self.best.steps)
        # An evaluation plays about half of an order.
        return min(self._effort.evaluations, 2 * self._effort.ticks // int(chain.state.ticks))

    def _round(self, threads: Executor, progress: int) -> int:
        """Let every chain search for a while, and say how many ticks that took."""
        total, count = self._effort.evaluations, len(self._chains)
        share = min(total - self.evaluations, _LEAST_IN_A_ROUND + total // _LEAST_ROUNDS, NEVER)
        rounds = [
            threads.submit(
                chain.anneal, (share + number) // count, _TICKS_A_ROUND // count, self._temperature
            )
            for number, chain in enumerate(self._chains)
        ]
        spent = Spent(*map(sum, zip(*(each.result() for each in rounds), strict=True)))
        self.best = min(chain.best for chain in self._chains)
        self.evaluations += spent.evaluations
        self._steer(spent, progress)
        return spent.ticks

    def _steer(self, spent: Spent, progress: int) -> None:
        """In whole numbers, which are the same on any machine."""
        halvings, rest = divmod(progress * _HALVINGS, WHOLE)
        wanted = spent.evaluations * self._setbacks * (2 * WHOLE - rest) >> halvings
        found = spent.setbacks * 1_000_000 * 2 * WHOLE
        steered = 1 + self._temperature * (3 * wanted + found + 1) // (2 * wanted + 2 * found + 1)
        self._temperature = min(steered, self.best.finish // _HOTTEST + 1)

    def _select(self) -> None:
        ranked = sorted(self._chains, key=lambda chain: chain.current)
        ranked[-1].adopt(ranked[0].current.steps)

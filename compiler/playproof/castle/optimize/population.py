"""Several chains that cool together, the worst taking over the order of the best from time to time.

They meet only between rounds, and rounds are measured in evaluations and ticks, never in seconds. So the
result does not depend on the machine or on how many chains run at once.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor

from playproof.castle.optimize.chain import Chain, Found
from playproof.castle.optimize.layout import NEVER
from playproof.castle.optimize.model import FastModel
from playproof_runtime.rng import derive

CHAINS = 8
WHOLE = 1 << 20  # progress runs from 0 to this

_LEAST_ROUNDS = 120
_LEAST_IN_A_ROUND = 20 * CHAINS  # evaluations
_TICKS_A_ROUND = 250_000  # for each chain; short enough for Ctrl-C to be prompt
_SELECTIONS = 40
_FIRST_SELECTION = 8  # until then, each chain makes what it can of its own start
# The temperature starts at this share of the time that the best plan loses against the floor.
_HOT_SHARE = 25
_HALVINGS = 7


class Population:
    """`best` and `evaluations` stand as at the end of the last whole round."""

    def __init__(self, model: FastModel, starts: Sequence[Found], floor: int, seed: int) -> None:
        self.best = min(starts)
        self.evaluations = 0
        self._floor = floor
        self._chains = [Chain(model, derive("optimize", seed, number)) for number in range(CHAINS)]
        for number, chain in enumerate(self._chains):
            chain.adopt(starts[number % len(starts)].steps)

    def cool(self, threads: Executor, evaluations: int, ticks: int | None) -> Iterator[int]:
        """Search until the evaluations or the ticks are spent, giving the progress after each round."""
        progress = ticks_spent = 0
        while progress < WHOLE and self.best.finish > self._floor:
            share = min(
                evaluations - self.evaluations, _LEAST_IN_A_ROUND + evaluations // _LEAST_ROUNDS, NEVER
            )
            temperature = self._temperature(progress)
            rounds = [
                threads.submit(chain.anneal, (share + number) // CHAINS, _TICKS_A_ROUND, temperature)
                for number, chain in enumerate(self._chains)
            ]
            spent = [each.result() for each in rounds]
            self.evaluations += sum(count for count, _ in spent)
            ticks_spent += sum(count for _, count in spent)
            self.best = min(chain.best for chain in self._chains)
            before = progress
            progress = max(
                self.evaluations * WHOLE // evaluations, ticks_spent * WHOLE // ticks if ticks else 0
            )
            if progress * _SELECTIONS // WHOLE > max(_FIRST_SELECTION, before * _SELECTIONS // WHOLE):
                self._select()
            yield min(progress, WHOLE)

    def _temperature(self, progress: int) -> int:
        """Falls by halves, and in a straight line between them: whole numbers are the same on any machine."""
        halvings, rest = divmod(progress * _HALVINGS, WHOLE)
        hot = (self.best.finish - self._floor) * (2 * WHOLE - rest) // (2 * WHOLE * _HOT_SHARE)
        return max(1, hot >> halvings)

    def _select(self) -> None:
        ranked = sorted(self._chains, key=lambda chain: chain.current)
        ranked[-1].adopt(ranked[0].current.steps)

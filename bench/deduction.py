"""Working out who can be ruled out by what."""

from collections.abc import Iterator
from functools import partial

from bench.harness import Row, best_seconds, guard
from playproof.detective.deduction.solving import Deduction
from tests.compiler.detective.deduction.compiled import model_of
from tests.compiler.detective.deduction.large_case import large_source
from tests.compiling import checked

SEEDS = range(5)


def measure() -> Iterator[Row]:
    whole = max(best_seconds(partial(checked, large_source(seed))) for seed in SEEDS)
    what = f"`check` on 8 suspects, 12 places and 40 items over six hours: the slowest of {len(SEEDS)} cases"
    yield Row(what, f"{whole:.2f} s", "under 2 s", whole < 2)
    short, long = (sum(_seconds(seed, tick) for seed in SEEDS) for tick in (3, 30))
    what = "Their deduction, with the evening stretched from 108 minutes to 18 hours"
    yield guard(what, f"{long / short:.2f}x the time", "under 2x", long < 2 * short)


def _seconds(seed: int, tick: int) -> float:
    """A search that ran out of budget would not count."""
    case = model_of(large_source(seed, tick))
    assert all(found.sets and found.is_complete for found in Deduction(case).ruling_out.values())
    return best_seconds(partial(Deduction, case))

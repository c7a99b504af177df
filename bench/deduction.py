"""Working out who can be ruled out by what."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from unittest.mock import patch

from bench.harness import CASES, Row, best_seconds
from playproof.detective.checks import deducing, facts, spoilers
from playproof.detective.checks import doubt as naming
from playproof.detective.deduction.solving import Deduction
from playproof.games import game_named
from tests.compiler.detective.deduction.compiled import model_of
from tests.compiler.detective.deduction.large_case import large_source
from tests.compiling import checked, fair_case

SEEDS = range(5)
SIZE = "8 suspects, 12 places and 40 items"


def measure() -> Iterator[Row]:
    seconds = {tick: [_seconds(seed, tick) for seed in SEEDS] for tick in (1, 10, 3, 30)}
    slowest = max(seconds[10])
    what = f"The deduction for {SIZE} over six hours, with its sentences: the slowest of {len(SEEDS)} cases"
    yield Row(what, f"{slowest:.2f} s", "under 2 s", slowest < 2)
    whole = max(best_seconds(partial(checked, large_source(seed))) for seed in SEEDS)
    yield Row("All of `check` on the slowest of those", f"{whole:.2f} s")
    for short, lengths in ((1, "36 minutes to 6 hours"), (3, "108 minutes to 18 hours")):
        ratio = sum(seconds[10 * short]) / sum(seconds[short])
        yield Row(f"The same cases stretched from {lengths}", f"{ratio:.2f}x the time", "under 2x", ratio < 2)
    yield _cost_without_facts()
    loaded = _loads_the_solver()
    yield Row(
        "`check` on a case without facts loads the solver",
        "yes" if loaded else "no",
        "no",
        not loaded,
        on_page=False,
    )


def _seconds(seed: int, tick: int) -> float:
    """A search that ran out of budget would not count."""
    case = model_of(large_source(seed, tick))
    assert all(found.sets and found.is_complete for found in Deduction(case).ruling_out.values())
    return best_seconds(partial(Deduction, case))


def _cost_without_facts() -> Row:
    game, work = game_named("detective"), partial(checked, fair_case())
    added = {check.name for module in (facts, deducing, naming, spoilers) for check in module.CHECKS}
    others = tuple(check for check in game.checks if check.name not in added)
    with_them, without = [], []
    for _ in range(20):
        with_them.append(best_seconds(work, 10))
        with patch.object(game, "checks", others):
            without.append(best_seconds(work, 10))
    ratio = min(with_them) / min(without)
    what = "`check` on a case without facts, against leaving out the checks on deduction"
    return Row(what, f"{ratio:.2f}x the time", "under 1.05x", ratio < 1.05, on_page=False)


def _loads_the_solver() -> bool:
    program = "import sys, playproof; playproof.load(sys.argv[1]); print('pysat' in sys.modules)"
    path = CASES / "detective" / "night_train.play"
    return subprocess.check_output([sys.executable, "-c", program, str(path)], text=True).strip() == "True"

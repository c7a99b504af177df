"""`solve --optimize` at its default effort, as a whole process: the plan, its bound, and the first run's cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.harness import Row, example

# The best plans known before this search, the first release's plans and bounds, and the targets' summed build times.
BEST_KNOWN = {"full_castle": 4_185_903, "opening": 159_038, "midgame": 568_784}
_AT_MOST = {"full_castle": 4_143_206, "opening": 115_201, "midgame": 565_457}
_AT_LEAST = {"full_castle": 4_128_820, "opening": 99_764, "midgame": 560_128}
_FLOORS = {"full_castle": 4_085_282, "opening": 56_829, "midgame": 520_309}
MOST_SECONDS = 30


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        *_, seconds = solved("full_castle", cache=cache)
        what = "`full_castle`, first run, with compilation"
        yield Row(
            what,
            f"{seconds:.1f} s",
            f"under {MOST_SECONDS} s",
            seconds < MOST_SECONDS,
        )
        for goal, most in _AT_MOST.items():
            finish, bound, seconds = solved(goal, cache=cache)
            yield Row(
                f"`{goal}`, plan",
                f"{finish:,} s ({finish / BEST_KNOWN[goal] - 1:+.1%} on the best known) in {seconds:.1f} s",
                f"at most {most:,} s, in {MOST_SECONDS} s",
                finish <= most and seconds < MOST_SECONDS,
            )
            ratio = bound / _FLOORS[goal]
            measured = f"{bound:,} s ({ratio:.3f}x the floor, gap {1 - bound / finish:.1%})"
            yield Row(
                f"`{goal}`, lower bound",
                measured,
                f"at least {_AT_LEAST[goal]:,} s",
                bound >= _AT_LEAST[goal],
            )


def solved(
    goal: str, *options: str, content: Path | None = None, cache: str | None = None
) -> tuple[int, int, float]:
    """The finish and the bound of a plan that `verify` accepts, and the wall time that `solve` took."""
    command, source = (
        [sys.executable, "-m", "playproof"],
        str(content or example("lords_and_knights/goals.play")),
    )
    environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/plan.json", "w+b") as file:
        started = time.perf_counter()
        solve = [*command, "solve", source, "--id", goal, "--optimize", "--format", "json", *options]
        subprocess.run(solve, stdout=file, stderr=subprocess.DEVNULL, env=environment, check=True)
        seconds = time.perf_counter() - started
        subprocess.run([*command, "verify", source, file.name], stdout=subprocess.DEVNULL, check=True)
        file.seek(0)
        plan = json.load(file)
    return plan["finish"], plan["lower_bound"], seconds

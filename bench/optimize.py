"""`solve --optimize` at its default effort, as a whole process: the plan, its bound, and the first run's cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from bench.harness import Row, example

# The best plans known before this search, the most that it may take, and the targets' summed build times.
BEST_KNOWN = {"full_castle": 4_185_903, "opening": 159_038, "midgame": 568_784}
_AT_MOST = {"full_castle": 4_206_000, "opening": 167_000, "midgame": 586_000}
_FLOORS = {"full_castle": 4_085_282, "opening": 56_829, "midgame": 520_309}
_MOST_SECONDS = 30


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        *_, seconds = solved("full_castle", cache=cache)
        what = "`full_castle`, first run, with compilation"
        yield Row(
            what,
            f"{seconds:.1f} s",
            f"under {_MOST_SECONDS} s",
            seconds < _MOST_SECONDS,
        )
        for goal, most in _AT_MOST.items():
            finish, bound, seconds = solved(goal, cache=cache)
            yield Row(
                f"`{goal}`, plan",
                f"{finish:,} s ({finish / BEST_KNOWN[goal] - 1:+.1%} on the best known) in {seconds:.1f} s",
                f"at most {most:,} s, in {_MOST_SECONDS} s",
                finish <= most and seconds < _MOST_SECONDS,
            )
            ratio = bound / _FLOORS[goal]
            target, met = (
                ("1.3x the floor", ratio >= 1.3) if goal == "opening" else ("above the floor", ratio > 1)
            )
            measured = f"{bound:,} s ({ratio:.3f}x the floor, gap {1 - bound / finish:.1%})"
            yield Row(f"`{goal}`, lower bound", measured, target, met)


def solved(goal: str, *options: str, cache: str | None = None) -> tuple[int, int, float]:
    """The finish and the bound of a plan that `verify` accepts, and the wall time that `solve` took."""
    command, content = [sys.executable, "-m", "playproof"], str(example("lords_and_knights/goals.play"))
    environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/plan.json", "w+b") as file:
        started = time.perf_counter()
        solve = [*command, "solve", content, "--id", goal, "--optimize", "--format", "json", *options]
        subprocess.run(solve, stdout=file, stderr=subprocess.DEVNULL, env=environment, check=True)
        seconds = time.perf_counter() - started
        subprocess.run([*command, "verify", content, file.name], stdout=subprocess.DEVNULL, check=True)
        file.seek(0)
        plan = json.load(file)
    return plan["finish"], plan["lower_bound"], seconds

"""`solve --optimize` at its default effort, on Lords and Knights, as a whole process: the plan and its bound."""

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
    solved("opening", "--effort", "1")  # compiles, if need be
    for goal, most in _AT_MOST.items():
        finish, bound, seconds = solved(goal)
        yield Row(
            f"`{goal}`, plan †",
            f"{finish:,} s, {finish / BEST_KNOWN[goal]:.3f} of the reference, found in {seconds:.1f} s",
            f"at most {most:,} s, in {MOST_SECONDS} s",
            finish <= most and seconds < MOST_SECONDS,
        )
        measured = f"{bound:,} s (gap {1 - bound / finish:.1%}), {bound / _FLOORS[goal]:.3f} of the floor"
        least = _AT_LEAST[goal]
        yield Row(f"`{goal}`, lower bound †", measured, f"at least {least:,} s", bound >= least)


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

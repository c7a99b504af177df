"""`solve --optimize` at its default effort, on Lords and Knights, as a whole process: the plan and its bound."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.harness import PLAYPROOF, Row, example

# The best plans known before this search, and the first release's plans and bounds.
BEST_KNOWN = {"full_castle": 4_185_903, "opening": 159_038, "midgame": 568_784}
_AT_MOST = {"full_castle": 4_143_206, "opening": 115_201, "midgame": 565_457}
_AT_LEAST = {"full_castle": 4_128_820, "opening": 99_764, "midgame": 560_128}
MOST_SECONDS = 30


class Solved(NamedTuple):
    """The finish and the bound of a plan that `verify` accepts, and the wall time that `solve` took."""

    finish: int
    bound: int
    seconds: float

    @property
    def gap(self) -> float:
        return 1 - self.bound / self.finish

    def against(self, reference: int) -> str:
        plan = f"{self.finish:,} s, {self.finish / reference:.3f} of the reference"
        return f"{plan}, gap {self.gap:.1%}, found in {self.seconds:.1f} s"


def measure() -> Iterator[Row]:
    solved("opening", "--effort", "1")  # compiles, if need be
    for goal, most in _AT_MOST.items():
        found, least = solved(goal), _AT_LEAST[goal]
        target = f"at most {most:,} s, with a bound of at least {least:,} s, in {MOST_SECONDS} s"
        is_met = found.finish <= most and found.bound >= least and found.seconds < MOST_SECONDS
        yield Row(f"`{goal}` †", found.against(BEST_KNOWN[goal]), target, is_met)


def solved(goal: str, *options: str, content: Path | None = None, cache: str | None = None) -> Solved:
    source = str(content or example("lords_and_knights/goals.play"))
    environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/plan.json", "w+b") as file:
        started = time.perf_counter()
        solve = [*PLAYPROOF, "solve", source, "--id", goal, "--optimize", "--format", "json", *options]
        subprocess.run(solve, stdout=file, stderr=subprocess.DEVNULL, env=environment, check=True)
        seconds = time.perf_counter() - started
        subprocess.run([*PLAYPROOF, "verify", source, file.name], stdout=subprocess.DEVNULL, check=True)
        file.seek(0)
        plan = json.load(file)
    return Solved(plan["finish"], plan["lower_bound"], seconds)

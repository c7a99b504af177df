"""`solve --optimize` and `tune` on OGame and Travian, as whole processes at the default effort."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.harness import CASES, PLAYPROOF, Row, guard
from bench.optimize import MOST_SECONDS, solved
from bench.planner import REFERENCE

_CASTLES = CASES / "castles"
_WIDEST_GAP = 0.2
_DAY = 86_400


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        seconds = solved("second_village", content=_CASTLES / "travian", cache=cache).seconds
        what = "`second_village`, first run, with compilation"
        yield Row(what, f"{seconds:.1f} s", f"under {MOST_SECONDS} s", seconds < MOST_SECONDS)
    solved("first_cargo", "--effort", "1", content=_CASTLES / "ogame")  # compiles, if need be
    target = f"at most the reference, with a gap under {_WIDEST_GAP:.0%}, in {MOST_SECONDS} s"
    for folder, goals in REFERENCE.items():
        for goal, reference in goals.items():
            found = solved(goal, content=_CASTLES / folder)
            is_met = found.finish <= reference and found.gap < _WIDEST_GAP and found.seconds < MOST_SECONDS
            yield Row(f"`{goal}`", found.against(reference), target, is_met)
    yield _tuned()


def _tuned() -> Row:
    """The edit is pasted into a copy of the source, and solved with another seed."""
    with tempfile.TemporaryDirectory() as folder:
        goals = Path(shutil.copytree(_CASTLES / "ogame", f"{folder}/ogame")) / "goals.play"
        tune = [*PLAYPROOF, "tune", str(goals), "--id", "first_cargo", "--format", "json"]
        started = time.perf_counter()
        ran = subprocess.run([*tune, "--param", "constants.speed", "--target", "3d..4d"], capture_output=True)
        seconds, found = time.perf_counter() - started, json.loads(ran.stdout)
        goals.write_text(f"{goals.read_text()}\n{found['edit']}\n")
        finish, bound, _ = solved("first_cargo_tuned", "--seed", "1", content=goals)
    speed = found["changes"]["constants.speed"]["to"]
    return guard(
        "`tune` makes `first_cargo` take 3 to 4 days; the bound and the plan after that edit",
        f"`speed: {speed}` in {seconds:.0f} s: {bound / _DAY:.2f} to {finish / _DAY:.2f} days",
        "3 to 4 days",
        bound >= 3 * _DAY and finish <= 4 * _DAY,
    )

"""`solve --optimize` and `tune` on OGame and Travian, as whole processes at the default effort."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.harness import CASES, Row
from bench.optimize import MOST_SECONDS, solved

_CASTLES = CASES / "castles"
# Found by a simple annealing search.
_REFERENCE = {
    ("ogame", "first_cargo"): 184_216,
    ("ogame", "first_colony"): 698_691,
    ("ogame", "casual_cargo"): 221_712,
    ("travian", "second_village"): 2_700_738,
    ("travian", "casual_village"): 2_924_900,
}
_WIDEST_GAP = 0.2
_DAY = 86_400


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        *_, seconds = solved("second_village", content=_CASTLES / "travian", cache=cache)
        what = "`second_village`, first run, with compilation"
        yield Row(what, f"{seconds:.1f} s", f"under {MOST_SECONDS} s", seconds < MOST_SECONDS)
    solved("first_cargo", "--effort", "1", content=_CASTLES / "ogame")  # compiles, if need be
    for (folder, goal), most in _REFERENCE.items():
        finish, bound, seconds = solved(goal, content=_CASTLES / folder)
        measured = f"{finish:,} s, {finish / most:.3f} of the reference, found in {seconds:.1f} s"
        target = f"at most {most:,} s, in {MOST_SECONDS} s"
        yield Row(f"`{goal}`, plan", measured, target, finish <= most and seconds < MOST_SECONDS)
        gap = 1 - bound / finish
        measured = f"{bound:,} s (gap {gap:.1%})"
        yield Row(f"`{goal}`, lower bound", measured, f"a gap under {_WIDEST_GAP:.0%}", gap < _WIDEST_GAP)
    yield _tuned()


def _tuned() -> Row:
    """The edit is pasted into a copy of the source, and solved with another seed."""
    with tempfile.TemporaryDirectory() as folder:
        goals = Path(shutil.copytree(_CASTLES / "ogame", f"{folder}/ogame")) / "goals.play"
        tune = [
            sys.executable,
            "-m",
            "playproof",
            "tune",
            str(goals),
            "--id",
            "first_cargo",
            "--format",
            "json",
        ]
        started = time.perf_counter()
        ran = subprocess.run([*tune, "--param", "constants.speed", "--target", "3d..4d"], capture_output=True)
        seconds, found = time.perf_counter() - started, json.loads(ran.stdout)
        goals.write_text(f"{goals.read_text()}\n{found['edit']}\n")
        finish, bound, _ = solved("first_cargo_tuned", "--seed", "1", content=goals)
    speed = found["changes"]["constants.speed"]["to"]
    return Row(
        "`tune` makes `first_cargo` take 3 to 4 days; the bound and the plan after that edit",
        f"`speed: {speed}` in {seconds:.0f} s: {bound / _DAY:.2f} to {finish / _DAY:.2f} days",
        "3 to 4 days",
        bound >= 3 * _DAY and finish <= 4 * _DAY,
    )

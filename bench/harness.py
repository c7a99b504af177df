"""What every benchmark shares: the row it reports, timing, and the content it reads."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "cases"
EXAMPLES = ROOT.parent / "shared" / "examples"


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None  # None where there is no target
    on_page: bool = True  # False for a guard against getting slower, which tells a user nothing


class Skipped(Exception):
    """A benchmark cannot run here; the message says what it lacks."""


def example(name: str) -> Path:
    """Content that a clone lacks. Its rows come last in a topic, and are marked with a dagger."""
    if not EXAMPLES.is_dir():
        raise Skipped("../shared/examples is not beside the checkout")
    return EXAMPLES / name


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least wall time of several runs, which is the one least disturbed by other processes."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)

"""What every benchmark shares: the row it reports, timing, and the content it reads."""

import gc
import os
import subprocess
import sys
import tarfile
import time
import timeit
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "cases"
SKERRY_POINT = CASES / "detective" / "skerry_point.play"
EXAMPLES = ROOT.parent / "shared" / "examples"
PLAYPROOF = [sys.executable, "-m", "playproof"]
RELEASE = "a2a53e4"  # 0.1.0


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None  # None where there is no target
    on_page: bool = True


def guard(what: str, measured: str, target: str = "", met: bool | None = None) -> Row:
    """A row that only shows whether Playproof has become slower. It tells a user nothing, so the page lacks it."""
    return Row(what, measured, target, met, on_page=False)


class Skipped(Exception):
    """A benchmark cannot run here; the message says what it lacks."""


def example(name: str) -> Path:
    """Content that a clone lacks. Its rows come last in a topic, and are marked with a dagger."""
    if not EXAMPLES.is_dir():
        raise Skipped("../shared/examples is not beside the checkout")
    return EXAMPLES / name


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least wall time of several runs, which is the one least disturbed by other processes."""
    return min(timeit.repeat(work, gc.enable, time.perf_counter, repeats, number=1))


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least processor time of several runs, so that a ratio holds on a busy machine too."""
    return min(timeit.repeat(work, gc.enable, time.process_time, repeats, number=1))


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: Sequence[str], repeats: int = 3, environment: Mapping[str, str] | None = None) -> Cost:
    """The fastest of several runs. Memory is the peak of the largest process."""
    costs = []
    for _ in range(repeats):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        costs.append(Cost(time.perf_counter() - started, usage.ru_maxrss / 1024))
    return min(costs)


@contextmanager
def released_checkout() -> Iterator[Path | None]:
    """None in a clone that lacks the release's commit."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        yield None
        return
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def importing_from(checkout: Path) -> dict[str, str]:
    """The environment in which a process runs that checkout's Playproof."""
    folders = (str(checkout / folder) for folder in ("dsl", "compiler", "runtime"))
    return {**os.environ, "PYTHONPATH": os.pathsep.join(folders)}

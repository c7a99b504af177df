"""Whole `playproof` processes: start-up, ten times the content, and a second check from the cache."""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from bench.harness import CASES, Row

SKERRY_POINT = CASES / "detective" / "skerry_point.play"
SHEET = SKERRY_POINT.with_name("skerry_point_evidence.csv")
PLAYPROOF = [sys.executable, "-m", "playproof"]
COLD_CHECK = [*PLAYPROOF, "check", "--strict", "--no-cache"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: list[str], repeats: int = 3) -> Cost:
    """The quickest of several runs. Memory is the peak of the largest process."""
    costs = []
    for _ in range(repeats):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        costs.append(Cost(time.perf_counter() - started, usage.ru_maxrss / 1024))
    return min(costs)


def daily_cases(count: int) -> list[str]:
    """Each has its own ids and AP, so that nothing learnt from one helps with the next."""
    rows = csv.reader(SHEET.read_text(encoding="utf-8").splitlines())
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    case = SKERRY_POINT.read_text(encoding="utf-8").replace(f'use "{SHEET.name}"', table)
    return [
        case.replace("skerry_point", f"day{day}")
        .replace("ines", f"ines{day}")
        .replace("brass_key", f"key{day}")
        .replace("maximum: 12", f"maximum: {12 + day}")
        for day in range(count)
    ]


def folder_of(parent: Path, name: str, texts: list[str]) -> str:
    (parent / name).mkdir()
    for number, text in enumerate(texts):
        (parent / name / f"{number}.play").write_text(text, encoding="utf-8")
    return str(parent / name)


def growth(what: str, small: Cost, large: Cost) -> Row:
    slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
    measured = f"{slower:.1f}x the time, {larger:.1f}x the memory ({large.megabytes:.0f} MB)"
    return Row(what, measured, "at most 12x each", max(slower, larger) <= 12)


def seconds_after_an_edit(folder: Path) -> float:
    with TemporaryDirectory() as cache, patch.dict(os.environ, PLAYPROOF_CACHE_DIR=cache):
        command, times = [*PLAYPROOF, "check", "--strict", str(folder)], []
        cost_of(command, 1)
        for number in range(3):
            path = folder / f"{number}.play"
            path.write_bytes(path.read_bytes().replace(b"maximum: ", b"maximum: 1"))
            times.append(cost_of(command, 1).seconds)
        return min(times)


def measure() -> Iterator[Row]:
    seconds = cost_of([*PLAYPROOF, "--help"], 5).seconds
    yield Row("`--help`, whole process", f"{seconds:.2f} s", "under 0.3 s", seconds < 0.3)
    seconds = cost_of([*COLD_CHECK, str(SKERRY_POINT)], 5).seconds
    yield Row("`check` on one case, whole process", f"{seconds:.2f} s", "under 0.7 s", seconds < 0.7)

    cases = daily_cases(1000)
    with TemporaryDirectory() as name:

        def checking(label: str, texts: list[str]) -> Cost:
            return cost_of([*COLD_CHECK, folder_of(Path(name), label, texts)], repeats=1)

        thousand = checking("thousand", cases)
        yield Row("`check` on 1,000 cases", f"{thousand.seconds:.1f} s")
        again = seconds_after_an_edit(Path(name, "thousand"))
        what = "`check` on those again, with one edited and the rest in the cache"
        yield Row(what, f"{again:.2f} s", "8 times as fast", thousand.seconds >= 8 * again)
        yield growth("From 100 to 1,000 cases, a file each", checking("hundred", cases[:100]), thousand)
        small, large = (checking(f"one-{count}", ["".join(cases[:count])]) for count in (50, 500))
        yield growth("From 50 to 500 cases in one file", small, large)

"""Whole `playproof` processes: start-up, ten times the content, and a second check from the cache."""

import csv
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.harness import (
    PLAYPROOF,
    SKERRY_POINT,
    Cost,
    Row,
    cost_of,
    guard,
    importing_from,
    released_checkout,
)

SHEET = SKERRY_POINT.with_name("skerry_point_evidence.csv")
CHECK = [*PLAYPROOF, "check", "--strict"]
COLD_CHECK = [*CHECK, "--no-cache"]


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
    return guard(what, measured, "at most 12x each", max(slower, larger) <= 12)


def seconds_after_an_edit(folder: Path) -> float:
    with TemporaryDirectory() as cache:
        command, environment, times = [*CHECK, str(folder)], {**os.environ, "PLAYPROOF_CACHE_DIR": cache}, []
        cost_of(command, 1, environment)
        for number in range(3):
            path = folder / f"{number}.play"
            path.write_bytes(path.read_bytes().replace(b"maximum: ", b"maximum: 1"))
            times.append(cost_of(command, 1, environment).seconds)
        return min(times)


def against_the_release(folder: Path, now: Cost) -> Iterator[Row]:
    with released_checkout() as release:
        if release is not None:
            ratio = now.seconds / cost_of([*CHECK, str(folder)], 2, importing_from(release)).seconds
            yield guard(
                "The same against release 0.1.0", f"{ratio:.2f}x the time", "at most 1.5x", ratio <= 1.5
            )


def measure() -> Iterator[Row]:
    seconds = cost_of([*PLAYPROOF, "--help"], 5).seconds
    yield guard("`--help`, whole process", f"{seconds:.2f} s", "under 0.3 s", seconds < 0.3)
    seconds = cost_of([*COLD_CHECK, str(SKERRY_POINT)], 5).seconds
    yield Row("`check` on one case, whole process", f"{seconds:.2f} s", "under 0.7 s", seconds < 0.7)

    cases = daily_cases(1000)
    with TemporaryDirectory() as name:

        def checking(label: str, texts: list[str], repeats: int = 1) -> Cost:
            return cost_of([*COLD_CHECK, folder_of(Path(name), label, texts)], repeats)

        thousand = checking("thousand", cases, repeats=2)
        yield Row("`check` on 1,000 cases", f"{thousand.seconds:.1f} s")
        yield from against_the_release(Path(name, "thousand"), thousand)
        again = seconds_after_an_edit(Path(name, "thousand"))
        what = "`check` on those again, with one edited and the rest in the cache"
        yield Row(what, f"{again:.2f} s", "8 times as fast", thousand.seconds >= 8 * again)
        yield growth("From 100 to 1,000 cases, a file each", checking("hundred", cases[:100]), thousand)
        small, large = (checking(f"one-{count}", ["".join(cases[:count])]) for count in (50, 500))
        yield growth("From 50 to 500 cases in one file", small, large)

"""Whole `playproof` processes: start-up, a thousand cases against inkjs, and ten times the content."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.harness import Row, Skipped, example

PLAYPROOF = [sys.executable, "-m", "playproof"]
STORY_LINES = 20_000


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
    case = example("skerry_point.play").read_text(encoding="utf-8")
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


def ink_story() -> str:
    """Scenes of ten lines, with choices, conditions and a variable."""
    scenes = STORY_LINES // 10
    return "VAR clues = 0\n-> scene0\n" + "".join(
        f"=== scene{number} ===\nThe lamp in room {number} has gone out.\n"
        "{clues > 3: You know this place.|You have never been here.}\n"
        "* [Search the desk]\n  A ledger lies under the charts.\n  ~ clues = clues + 1\n"
        "* {clues > 1} [Question the keeper]\n  She will not meet your eye.\n+ [Move on]\n"
        f"- -> {f'scene{number + 1}' if number + 1 < scenes else 'END'}\n"
        for number in range(scenes)
    )


def inkjs_seconds(folder: Path) -> float:
    install = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", str(folder), "inkjs"]
    if shutil.which("npm") is None or subprocess.run(install, check=False).returncode:
        raise Skipped("npm could not install inkjs")
    story = folder / "story.ink"
    story.write_text(ink_story(), encoding="utf-8")
    return cost_of([str(folder / "node_modules" / ".bin" / "inkjs-compiler"), str(story)]).seconds


def growth(what: str, small: Cost, large: Cost) -> Row:
    slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
    measured = f"{slower:.1f}x the time, {larger:.1f}x the memory ({large.megabytes:.0f} MB)"
    return Row(what, measured, "at most 12x each", max(slower, larger) <= 12)


def measure() -> Iterator[Row]:
    seconds = cost_of([*PLAYPROOF, "--help"], 5).seconds
    yield Row("`--help`, whole process", f"{seconds:.2f} s", "under 0.3 s", seconds < 0.3)
    seconds = cost_of([*PLAYPROOF, "check", str(example("skerry_point.play"))], 5).seconds
    yield Row("`check` on one case, whole process", f"{seconds:.2f} s", "under 0.7 s", seconds < 0.7)

    cases = daily_cases(1000)
    with TemporaryDirectory() as name:

        def checking(label: str, texts: list[str]) -> Cost:
            return cost_of([*PLAYPROOF, "check", "--strict", folder_of(Path(name), label, texts)])

        thousand = checking("thousand", cases)
        yield growth("100 to 1,000 cases, a file each", checking("hundred", cases[:100]), thousand)
        small, large = (checking(f"one-{count}", ["".join(cases[:count])]) for count in (100, 1000))
        yield growth("100 to 1,000 cases in one file", small, large)

        ours = sum(case.count("\n") for case in cases) / thousand.seconds
        theirs = STORY_LINES / inkjs_seconds(Path(name))
        measured = f"{ours / theirs:.1f}x ({ours:,.0f} lines/s against {theirs:,.0f})"
        yield Row("1,000 cases checked and proved, against inkjs", measured, "2x", ours >= 2 * theirs)

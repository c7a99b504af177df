"""Maze generation against mazelib, bot matches against MiniGrid, and a whole `simulate`."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import playproof
from bench.harness import (
    CASES,
    PLAYPROOF,
    ROOT,
    Row,
    cost_of,
    cpu_seconds,
    guard,
    importing_from,
    released_checkout,
)
from playproof_runtime.maze import Match
from playproof_runtime.maze.bots import Lineup, play_match
from playproof_runtime.maze.play.generators import generate
from playproof_runtime.rng import Random

SIDE = 200
MAZELIB_CLASSES = {"wilson": "Wilsons", "prim": "Prims"}
MINIGRID_WORLDS = ("DoorKey-16x16", "FourRooms")  # near the match's size
MINIGRID_STEPS = 5000
MATCH = "lantern_fen"
MATCHES = 2401
_TIMED = """
import sys, time
from {bots} import Lineup, play_match
from playproof_runtime import load_tables
match = load_tables(sys.argv[1]).pick("lantern_fen")
for seed in range(60):
    started = time.process_time()
    play_match(match, seed, Lineup.mixed(seed))
    print(time.process_time() - started)
"""


def against(peer: str, what: str, ours: str, target: int, ratio: Callable[[], float]) -> Row:
    wanted = f"{target}x {peer}"
    if not find_spec(peer.lower()):
        return Row(what, f"{ours}; {peer} is not installed", wanted, None)
    times = ratio()
    return Row(what, f"{ours}, {times:,.0f}x {peer}", wanted, times >= target)


def mazelib_seconds(generator: str) -> float:
    name = MAZELIB_CLASSES[generator]
    peer = getattr(import_module(f"mazelib.generate.{name}"), name)(SIDE, SIDE)
    random.seed(0)
    return cpu_seconds(peer.generate, repeats=1)


def generation(generator: str) -> Row:
    seeds = range(5)  # Wilson's time varies with the luck of its first walks
    seconds = sum(cpu_seconds(partial(generate, generator, SIDE, SIDE, Random(seed))) for seed in seeds)
    seconds /= len(seeds)
    what = f"A {SIDE}x{SIDE} maze by `{generator}`"
    return against(
        "mazelib", what, f"{seconds * 1000:.0f} ms", 10, lambda: mazelib_seconds(generator) / seconds
    )


def times_minigrid(rate: float, name: str) -> float:
    world = import_module("gymnasium").make(f"minigrid:MiniGrid-{name}-v0")
    world.reset(seed=0)
    actions = random.Random(0).choices(range(3), k=MINIGRID_STEPS)

    def walk() -> None:
        for action in actions:
            _, _, ended, timed_out, _ = world.step(action)
            if ended or timed_out:
                world.reset()

    return rate * cpu_seconds(walk) / MINIGRID_STEPS


def ticks(match: Match) -> Row:
    """Set-up is timed too, as MiniGrid's resets are. Of MiniGrid's worlds, the faster counts."""

    def play() -> int:
        return sum(play_match(match, seed, Lineup.mixed(seed)).ticks for seed in range(60))

    rate = play() / cpu_seconds(play)
    return against(
        "MiniGrid",
        "Ticks a second with both bots on one core",
        f"{rate:,.0f}",
        20,
        lambda: min(times_minigrid(rate, name) for name in MINIGRID_WORLDS),
    )


def against_the_release() -> Iterator[Row]:
    """Each version plays the same matches in a process of its own, in turns, and each match's best time counts."""
    with released_checkout() as release:
        if release is None:
            return
        versions = ((ROOT, "playproof_runtime.maze.bots"), (release, "playproof.maze.bots"))
        rounds = [[match_seconds(root, bots, release) for root, bots in versions] for _ in range(7)]
    now, then = (len(runs[0]) / sum(map(min, *runs)) for runs in zip(*rounds, strict=True))
    what = "Matches a second with both bots on one core"
    yield guard(what, f"{now:.0f}, {now / then:.2f}x the release", "no fewer than release 0.1.0", now >= then)


def match_seconds(root: Path, bots: str, release: Path) -> list[float]:
    command = [sys.executable, "-c", _TIMED.format(bots=bots), str(release / "conformance" / "tables.json")]
    return list(map(float, subprocess.check_output(command, env=importing_from(root)).split()))


def simulation(path: str) -> Iterator[Row]:
    command = [*PLAYPROOF, "simulate", path, "--id", MATCH, "--workers", "2", "--format", "json", "--matches"]
    few, many = (cost_of([*command, str(matches)], repeats=1) for matches in (MATCHES // 10, MATCHES))
    yield Row(f"{MATCHES:,} matches on two cores", f"{many.seconds:.1f} s", "under 60 s", many.seconds < 60)
    yield guard(
        f"Peak memory of {MATCHES // 10} and of {MATCHES:,} matches",
        f"{few.megabytes:.0f} MB and {many.megabytes:.0f} MB",
        "flat",
        many.megabytes < 1.1 * few.megabytes,
    )


def measure() -> Iterator[Row]:
    path = CASES / "matches" / f"{MATCH}.play"
    # First, because a child's peak memory counts what this process held when it was started.
    yield from simulation(str(path))
    yield ticks(playproof.compile(path).get(Match, MATCH))
    yield from map(generation, MAZELIB_CLASSES)
    yield from against_the_release()

"""What opens a match's part: its verdict and its headline figures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from playproof.contract.report import TONE_OF_STANDING, Part
from playproof.maze.balance import wording
from playproof.maze.balance.results import Simulation
from playproof.maze.proof.wording import Explanation


def verdict(simulation: Simulation, faults: Sequence[Explanation]) -> Part:
    standing, told = simulation.measurement.standing, wording.verdict(simulation.measurement)
    if faults:
        told += f" On this map, {faults[0].message}."
    if faults and standing in (None, "inside"):
        return Part(told, "doubtful", standing=standing)
    return Part(told, TONE_OF_STANDING[standing], standing=standing, word=(standing or "").capitalize())


def headlines(simulation: Simulation) -> Iterator[tuple[str, str]]:
    match, maze = simulation.match, simulation.match.maze
    yield f"{simulation.seeker_wins:.1%}", "won by the Seeker"
    if trapper_wins := simulation.matches - simulation.outcomes["exit"]:
        yield f"{simulation.outcomes['capture'] / trapper_wins:.0%}", "of Trapper wins are captures"
    yield f"{simulation.ticks / simulation.matches / match.tick:.0f} s", "the mean match"
    yield f"{maze.width} × {maze.height}", "cells, drawn" if maze.map else f"cells, by {maze.generator}"

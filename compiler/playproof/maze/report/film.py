"""One match as frames for the page to play. The page only draws: all of it comes from the runtime."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playproof.maze.bots.duel import play_out
from playproof.maze.drawing.svg import CELL, centre
from playproof.maze.report.traffic import Bout
from playproof_runtime.maze import Match, set_up, trapper_view
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.movement import coordinates
from playproof_runtime.maze.play.state import State

_FRAMES_A_SECOND = 6
_MOST_FRAMES = 1500
_CAPTIONS = {
    "dash": "The Seeker dashes",
    "vault": "The Seeker vaults",
    "slide": "The Seeker slides",
    "exhausted": "The Seeker is out of breath",
    "trapped": "A trap holds the Seeker",
    "trap": "The Trapper sets a trap",
    "scan": "The Trapper scans",
    "lock": "The Trapper locks a door",
    "decoy": "The Trapper plays a decoy",
    "arrived": "The Trapper teleports",
    "exit": "The Seeker escapes",
    "capture": "The Seeker is caught",
    "timer": "Time runs out",
}

# What is drawn, and the middle of where.
_Mark = tuple[str, int, int]


class Frame(NamedTuple):
    """`scene` is a place in the film's `scenes`."""

    milliseconds: int
    seeker: tuple[int, int]
    trapper: tuple[int, int]
    scene: int


class Film(NamedTuple):
    title: str
    frames: list[Frame]
    scenes: list[tuple[_Mark, ...]]
    captions: list[tuple[int, str]]


def film(match: Match, layout: Layout, bout: Bout) -> Film:
    state = set_up(match, bout.seed, layout)
    stride = max(1, match.tick // _FRAMES_A_SECOND, state.rules.timer // _MOST_FRAMES)
    scenes: dict[tuple[_Mark, ...], int] = {}
    frames, captions, due = [_frame(state, scenes)], [], stride
    for _ in play_out(state, bout.lineup, bout.seed, stride):
        told = [_CAPTIONS[event.kind] for event in state.events if event.kind in _CAPTIONS]
        if told or state.tick >= due:
            frames.append(_frame(state, scenes))
            captions += [(frames[-1].milliseconds, caption) for caption in told]
            due = state.tick + stride
    styles = f"{bout.lineup.seeker_style} against {bout.lineup.trapper_style}"
    return Film(f"{_CAPTIONS[str(state.outcome)]}: {styles}", frames, list(scenes), captions)


def _frame(state: State, scenes: dict[tuple[_Mark, ...], int]) -> Frame:
    half_cell = state.rules.half_cell
    places = (
        coordinates(body, state.layout.chart.grid.width, half_cell) for body in (state.seeker, state.trapper)
    )
    seeker, trapper = ((x * CELL // (2 * half_cell), y * CELL // (2 * half_cell)) for x, y in places)
    scene = scenes.setdefault(tuple(_marks(state)), len(scenes))
    return Frame(state.tick * 1000 // state.rules.match.tick, seeker, trapper, scene)


def _marks(state: State) -> Iterator[_Mark]:
    chart = state.layout.chart
    for heat in trapper_view(state).heat:
        yield "noise", *centre(chart.grid, heat.cell)
    for seen in state.seen if state.seeker.light else ():
        yield "beam", *centre(chart.grid, seen.cell)
    for ability, target, _ in state.effects:
        if ability == "lock" and target is not None:
            (x, y), (other_x, other_y) = (centre(chart.grid, cell) for cell in chart.doors[target])
            yield "lock", (x + other_x) // 2, (y + other_y) // 2
        elif ability in ("trap", "decoy") and target is not None:
            yield ability, *centre(chart.grid, target)

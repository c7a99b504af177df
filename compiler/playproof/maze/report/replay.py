"""One match as frames for the page to play. The page only draws: all of it comes from the runtime."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from playproof.maze.drawing.svg import CELL, centre
from playproof.maze.report.heatmaps import BotMatch
from playproof.maze.report.wording import CAPTIONS, caption_of
from playproof_runtime.maze import Match, set_up, trapper_view
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.movement import coordinates
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.state import State
from playproof_runtime.maze.play.tables import Role

_FRAMES_A_SECOND = 6
_MOST_FRAMES = 1500

# The first of an ability's effects that is here gives its sign.
_SIGNS = {
    "jump": "✦",
    "block": "■",
    "sound": "♪",
    "hide": "☁",
    "hold": "✕",
    "slow": "≈",
    "haste": "»",
    "reveal": "◎",
}

# Signs stand off the centre, where the bodies go, and each one at a place has a spot of its own.
_BESIDE = [(10, -10), (-10, 10), (0, -14), (0, 14), (14, 0), (-14, 0)]


class Mark(NamedTuple):
    """`kind` is `noise`, `beam`, or the role whose ability has the `sign`."""

    kind: str
    x: int
    y: int
    sign: str = ""


class Frame(NamedTuple):
    """`scene` is a place in the replay's `scenes`."""

    milliseconds: int
    seeker: tuple[int, int]
    trapper: tuple[int, int]
    scene: int


class Replay(NamedTuple):
    title: str
    frames: list[Frame]
    scenes: list[tuple[Mark, ...]]
    captions: list[tuple[int, str]]


def replay_of(match: Match, layout: Layout, played: BotMatch) -> Replay:
    state = set_up(match, played.seed, layout)
    stride = max(1, match.tick // _FRAMES_A_SECOND, state.rules.timer // _MOST_FRAMES)
    scenes: dict[tuple[Mark, ...], int] = {}
    frames, captions, due = [_frame(state, scenes)], [], stride
    for _ in played.lineup.seats(match, played.seed).play_out(state, stride):
        told = [caption for event in state.events if (caption := caption_of(state, event))]
        if told or state.tick >= due:
            frames.append(_frame(state, scenes))
            captions += [(frames[-1].milliseconds, ". ".join(told))] if told else []
            due = state.tick + stride
    styles = f"{played.lineup.seeker_style} against {played.lineup.trapper_style}"
    return Replay(f"{CAPTIONS[str(state.outcome)]}: {styles}", frames, list(scenes), captions)


def signs_of(rules: Rules) -> dict[tuple[Role, str], str]:
    """By role and id. Where two of a role's abilities would have the same sign, the later has a number too."""
    signs, taken = {}, Counter[tuple[Role, str]]()
    for role, powers in rules.powers.items():
        for power in powers.values():
            sign = next(sign for effect, sign in _SIGNS.items() if effect in power.effects)
            taken[role, sign] += 1
            signs[role, power.id] = sign + (str(taken[role, sign]) if taken[role, sign] > 1 else "")
    return signs


def _frame(state: State, scenes: dict[tuple[Mark, ...], int]) -> Frame:
    half_cell = state.rules.half_cell
    places = (
        coordinates(body, state.layout.chart.grid.width, half_cell) for body in (state.seeker, state.trapper)
    )
    seeker, trapper = ((x * CELL // (2 * half_cell), y * CELL // (2 * half_cell)) for x, y in places)
    scene = scenes.setdefault(tuple(_marks(state)), len(scenes))
    return Frame(state.tick * 1000 // state.rules.match.tick, seeker, trapper, scene)


def _marks(state: State) -> Iterator[Mark]:
    chart = state.layout.chart
    for heat in trapper_view(state).heat:
        yield Mark("noise", *centre(chart.grid, heat.cell))
    for seen in state.seen if state.seeker.light else ():
        yield Mark("beam", *centre(chart.grid, seen.cell))
    signs, crowds = signs_of(state.rules), Counter[tuple[int, int]]()
    for role, kit in state.kits.items():
        for ability, target, _ in kit.effects:
            power = state.rules.powers[role][ability]
            places = [centre(chart.grid, cell) for cell in kit.cells_of(power, target)]
            places = places or [centre(chart.grid, state.body(role).cell)]
            x, y = (sum(each) // len(places) for each in zip(*places, strict=True))
            east, south = _BESIDE[crowds[x, y] % len(_BESIDE)]
            crowds[x, y] += 1
            yield Mark(role, x + east, y + south, signs[role, ability])

"""What each role may know. Bots, clients and players get these, never the state."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from playproof_runtime.maze.play.grid import Passage
from playproof_runtime.maze.play.kit import Effect, Kit
from playproof_runtime.maze.play.layout import Chart
from playproof_runtime.maze.play.movement import Body
from playproof_runtime.maze.play.seeker import SeekerBody
from playproof_runtime.maze.play.senses import heat_level
from playproof_runtime.maze.play.state import (
    Event,
    Ignored,
    Outcome,
    SeenCell,
    Sense,
    Sighting,
    State,
)
from playproof_runtime.maze.play.trapper import TrapperBody


class Heat(NamedTuple):
    cell: int  # in the middle of its zone
    level: int  # millimetres of noise, fading to 0
    tick: int  # when it was last fed


@dataclass(slots=True)
class SeekerView:
    """Also the snapshot that a predicting client resets to."""

    tick: int
    outcome: Outcome | None
    body: SeekerBody
    seen: tuple[SeenCell, ...]  # the Seeker's own cell, then those that the beam lights
    sounds: tuple[int, ...]  # cells: the Trapper's, and those of their abilities that sound
    trapper: Body | None  # while in one of the cells seen, or revealed
    events: tuple[Event, ...]
    ignored: tuple[Ignored, ...]
    kit: Kit = field(default_factory=lambda: Kit("seeker"))


@dataclass(slots=True)
class TrapperView:
    tick: int
    outcome: Outcome | None
    body: TrapperBody
    chart: Chart
    effects: tuple[Effect, ...]
    ready_at: dict[str, int]  # for each ability that is cooling down, the first tick it works again
    heat: tuple[Heat, ...]
    seeker: Body | None  # while some sense has them
    tracked_by: Sense | None
    last_seen: Sighting | None
    events: tuple[Event, ...]
    ignored: tuple[Ignored, ...]
    kit: Kit = field(default_factory=lambda: Kit("trapper"))
    shut: tuple[Passage, ...] = ()  # by the Seeker, of those in sight


def seeker_view(state: State) -> SeekerView:
    return SeekerView(
        state.tick,
        state.outcome,
        state.seeker.copy(),
        state.seen,
        state.sounds,
        state.trapper.place() if state.trapper_in_view else None,
        tuple([event for event in state.events if event.role != "trapper"]),
        state.ignored and tuple([ignored for ignored in state.ignored if ignored.role == "seeker"]),
        state.kits["seeker"],
    )


def trapper_view(state: State) -> TrapperView:
    floor, faded = state.rules.heat_floor, state.tick - state.rules.heat_fade
    heat = [
        Heat(zone, level, since)
        for zone, (peak, since) in state.heat.items()
        if peak > floor and since > faded and (level := heat_level(state, peak, since)) > floor
    ]
    heat.sort()
    return TrapperView(
        state.tick,
        state.outcome,
        state.trapper.copy(),
        state.layout.chart,
        state.effects,
        state.ready_at.copy(),
        tuple(heat),
        state.seeker.place() if state.tracked_by else None,
        state.tracked_by,
        state.last_seen,
        tuple([event for event in state.events if event.role != "seeker"]),
        state.ignored and tuple([ignored for ignored in state.ignored if ignored.role == "trapper"]),
        state.kits["trapper"],
        state.shut,
    )

"""Plays a route in the runtime, as fast as a simple player can, while the opponent stands still."""

from __future__ import annotations

from playproof.maze.proof.arrivals import Arrival
from playproof_runtime.maze.play.inputs import SeekerInput, TrapperInput
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.movement import Body
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.state import State
from playproof_runtime.maze.play.tables import GaitName, Role
from playproof_runtime.maze.play.tick import set_up, step


def run(
    rules: Rules, layout: Layout, role: Role, route: list[Arrival], most: int, hurries: bool = True
) -> list[Body] | None:
    """Their place after each tick, from tick 0 until they enter the last cell.

    None if they leave the route, or need over `most` ticks. One who `hurries` dashes and uses hastes, which may
    carry them past a turning.
    """
    state = set_up(rules.match, 0, layout)
    body, places = state.body(role), {arrival.cell: place for place, arrival in enumerate(route)}
    track = [body.place()]
    while body.cell != route[-1].cell:
        if state.tick >= most:
            return None
        here = places[body.cell]
        _go_to(route[here + 1], state, role, hurries)
        if body.cell not in places or not _has_passed(route[here : places[body.cell] + 1], state):
            return None
        state.outcome = None  # whether the two meet is judged elsewhere
        track.append(body.place())
    return track


def _has_passed(part: list[Arrival], state: State) -> bool:
    """Whether the last tick went along this part of the route. A move is straight, and may have cut across a bend."""
    if any(arrival.by for arrival in part[1:]):
        return len(part) == 2 and any(event.kind == "arrived" for event in state.events)
    return bool(part) and state.rules.apart(part[0].cell, part[-1].cell) == (len(part) - 1) ** 2


def _go_to(goal: Arrival, state: State, role: Role, hurries: bool) -> None:
    rules, kit = state.rules, state.kits[role]
    move = ability = target = None
    if goal.by is None:
        move = state.layout.chart.grid.direction(state.body(role).cell, goal.cell)
        for power in rules.powers[role].values() if hurries else ():
            if "haste" in power.effects and power.target == "self" and power.id not in kit.ready_at:
                ability = power.id
    elif "jump" not in kit.forces:
        ability, target = goal.by.id, goal.cell
    if role == "trapper":
        step(state, trapper_input=TrapperInput(move, ability, target))
        return
    # To run right out of stamina would cost the wait for the second wind.
    can_sprint = state.seeker.stamina >= 2 * rules.stamina_drain
    gait: GaitName = "sprint" if can_sprint and rules.speeds["sprint"] > rules.speeds["walk"] else "walk"
    dash = hurries and move is not None and rules.dash_speed > rules.speeds[gait]
    step(state, SeekerInput(move, gait, light=True, dash=dash, ability=ability, target=target))

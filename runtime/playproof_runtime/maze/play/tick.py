"""Setting a match up, and playing it: one tick at a time, or from event to event."""

from __future__ import annotations

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play import senses
from playproof_runtime.maze.play.abilities import run_timers, spring_trap, use_ability
from playproof_runtime.maze.play.contact import brushes, gap, near
from playproof_runtime.maze.play.grid import NORTH, OPEN_SIDES
from playproof_runtime.maze.play.inputs import SEEKER_IDLE, TRAPPER_IDLE, SeekerInput, TrapperInput
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.movement import Body, Terrain, clear_run, travel
from playproof_runtime.maze.play.placement import lay_out
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.seeker import SeekerBody, coast, move_seeker, steady_spell
from playproof_runtime.maze.play.state import NEVER, Event, Ignored, Outcome, State
from playproof_runtime.maze.play.tables import GAITS, Match

_SOLID_TO_TRAPPER = ("vault", "slide")  # locks are the Trapper's own
_COUNTED = ("dash", "vault", "slide", "exhausted")
_DISTANCES = {pace: f"{pace}_distance" for pace in (*GAITS, "dash")}


def set_up(match: Match, seed: int, layout: Layout | None = None) -> State:
    """The state before the first tick. The seed fixes the layout, unless one is given."""
    rules = Rules(match)
    layout = layout or lay_out(match.maze, seed)
    chart, grid = layout.chart, layout.chart.grid
    facing = OPEN_SIDES[grid.openings[layout.seeker_spawn]][0]
    state = State(
        rules=rules,
        seed=seed,
        layout=layout,
        watched=frozenset(
            cell for camera in chart.cameras for cell in grid.cross(camera, rules.camera_cells)
        ),
        footing=Terrain(grid, chart.barriers, ()),
        terrain=Terrain(grid, chart.barriers, frozenset(chart.exits)),
        next_timer=NEVER,
        seeker=SeekerBody(layout.seeker_spawn, NORTH, 0, facing, rules.full_stamina),
        trapper=Body(layout.trapper_spawn, NORTH, 0),
    )
    senses.look(state)
    senses.listen(state)
    senses.track(state)
    return state


def step(
    state: State, seeker_input: SeekerInput = SEEKER_IDLE, trapper_input: TrapperInput = TRAPPER_IDLE
) -> None:
    """Play one tick, changing `state`. Its `events` and `ignored` then tell what happened."""
    if state.outcome:
        raise Refused("match_over", f"the match ended at tick {state.tick}, by {state.outcome}")
    state.tick += 1
    state.events = state.ignored = ()
    seeker, lair = state.seeker, state.trapper.cell
    outlook = seeker.cell, seeker.facing, seeker.light, seeker.held > 0
    terrain = state.terrain

    if state.tick >= state.next_timer:
        run_timers(state)
    if trapper_input.ability:
        use_ability(state, trapper_input, trapper_input.ability)
    noise, caught = _move_seeker(state, seeker_input)
    if trapper_input.move is not None:
        caught |= _move_trapper(state, trapper_input.move)

    # The terrain is replaced whenever any effect starts or ends.
    stirred = state.terrain is not terrain or outlook != (
        seeker.cell,
        seeker.facing,
        seeker.light,
        seeker.held > 0,
    )
    if stirred:
        senses.look(state)
    if stirred or state.trapper.cell != lair:
        senses.listen(state)
        senses.track(state)
    if noise:
        senses.make_noise(state, noise)

    if seeker.cell in state.layout.chart.exits:
        _end(state, "exit")
    elif caught:
        _end(state, "capture")
    elif state.tick >= state.rules.timer:
        _end(state, "timer")


def _move_seeker(state: State, wish: SeekerInput) -> tuple[int, bool]:
    """The noise given off, and whether the Seeker came within the Trapper's reach."""
    rules, seeker, chart = state.rules, state.seeker, state.layout.chart
    cell, side, offset = seeker.cell, seeker.side, seeker.offset
    motion = move_seeker(rules, state.terrain, seeker, wish)
    if motion.distance:
        state.count(_DISTANCES[motion.pace], motion.distance)
    for kind in motion.events:
        state.events += (Event(kind, "seeker"),)
        if kind in _COUNTED:
            state.count(kind)
    for key, reason in motion.ignored:
        state.ignored += (Ignored("seeker", key, reason),)
    if seeker.light:
        state.count("lit_ticks")
    if seeker.cell != cell:
        state.events += (Event("entered", "seeker", seeker.cell),)
        if seeker.cell in state.terrain.stops and seeker.cell not in chart.exits:
            spring_trap(state)
    caught = near(rules, chart, seeker, state.trapper) and brushes(
        rules, chart, Body(cell, side, offset), seeker, motion.distance, state.trapper
    )
    return motion.noise, caught


def _move_trapper(state: State, direction: int) -> bool:
    if state.winding_up:
        state.ignored += (Ignored("trapper", "move", "teleporting"),)
        return False
    rules, trapper, chart = state.rules, state.trapper, state.layout.chart
    cell, side, offset = trapper.cell, trapper.side, trapper.offset
    distance, blocker = travel(
        trapper, direction, rules.trapper_speed, state.footing, rules.half_cell, _SOLID_TO_TRAPPER
    )
    if distance:
        state.count("trapper_distance", distance)
    if blocker:
        state.ignored += (Ignored("trapper", "move", "wall" if blocker == "wall" else "obstacle"),)
    if trapper.cell != cell:
        state.events += (Event("entered", "trapper", trapper.cell),)
    return near(rules, chart, trapper, state.seeker) and brushes(
        rules, chart, Body(cell, side, offset), trapper, distance, state.seeker
    )


def _end(state: State, outcome: Outcome) -> None:
    state.outcome = outcome
    state.events += (Event(outcome, None),)


def advance(state: State, inputs: tuple[SeekerInput, TrapperInput], max_ticks: int) -> int:
    """Hold both inputs until a tick has an event or changes what is ignored, for `max_ticks` at most.

    Returns the ticks played. The state is just as that many calls of `step` would leave it.
    """
    seeker_input, trapper_input = inputs
    start = state.tick
    end = start + max_ticks
    while state.tick < end:
        ignored = state.ignored
        step(state, seeker_input, trapper_input)
        if state.events or (state.ignored and state.ignored != ignored):
            break
        if not trapper_input.ability:
            _skip_quiet_ticks(state, seeker_input, None if state.winding_up else trapper_input.move, end)
    return state.tick - start


def _skip_quiet_ticks(state: State, wish: SeekerInput, trapper_move: int | None, end: int) -> None:
    """After a tick with no event, jumps to just before the first that might have one."""
    rules, seeker, trapper, chart = state.rules, state.seeker, state.trapper, state.layout.chart
    ticks, seeker_speed = steady_spell(rules, state.terrain, seeker, wish)
    ticks = min(ticks, end - state.tick, state.next_timer - state.tick - 1, rules.timer - state.tick - 1)
    if ticks <= 0:
        return
    trapper_speed = 0
    if trapper_move is not None and (run := clear_run(trapper, trapper_move, chart.grid, rules.half_cell)):
        trapper_speed = rules.trapper_speed
        ticks = min(ticks, (run - 1) // trapper_speed)
    closing = seeker_speed + trapper_speed
    if closing and near(rules, chart, seeker, trapper):
        ticks = min(ticks, (gap(rules, chart, seeker, trapper) - rules.reach - 1) // closing)
    if ticks <= 0:
        return
    state.tick += ticks
    gait = coast(rules, state.terrain, seeker, wish, ticks, seeker_speed)
    if seeker_speed:
        state.count(_DISTANCES[gait], ticks * seeker_speed)
    if seeker.light:
        state.count("lit_ticks", ticks)
    if trapper_speed and trapper_move is not None:
        travel(
            trapper, trapper_move, ticks * trapper_speed, state.footing, rules.half_cell, _SOLID_TO_TRAPPER
        )
        state.count("trapper_distance", ticks * trapper_speed)


def hold(state: State, inputs: tuple[SeekerInput, TrapperInput], ticks: int) -> None:
    """Hold both inputs for that many ticks, through any events, or until the match ends."""
    end = state.tick + ticks
    while state.tick < end and not state.outcome:
        advance(state, inputs, end - state.tick)

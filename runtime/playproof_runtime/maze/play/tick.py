"""Setting a match up, and playing it: one tick at a time, or from event to event."""

from __future__ import annotations

from functools import lru_cache, partial

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play import senses
from playproof_runtime.maze.play.abilities import affect_bodies, run_timers, spring, use_ability
from playproof_runtime.maze.play.contact import came_within_reach, gap, near
from playproof_runtime.maze.play.grid import NORTH, OPEN_SIDES
from playproof_runtime.maze.play.inputs import SEEKER_IDLE, TRAPPER_IDLE, SeekerInput, TrapperInput
from playproof_runtime.maze.play.kit import NEVER, Kit, Landmarks
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.movement import Body, Terrain, clear_run, paced, travel
from playproof_runtime.maze.play.placement import lay_out
from playproof_runtime.maze.play.released import WINDING_UP
from playproof_runtime.maze.play.rules import rules_of
from playproof_runtime.maze.play.seeker import (
    SeekerBody,
    changes_nothing_at_once,
    coast,
    move_seeker,
    steady_ticks,
    without_movement,
)
from playproof_runtime.maze.play.state import Event, Ignored, Outcome, State
from playproof_runtime.maze.play.tables import GAITS, Match
from playproof_runtime.maze.play.trapper import TrapperBody, move_trapper

_COUNTED = ("dash", "vault", "slide", "exhausted")
_DISTANCES = {pace: f"{pace}_distance" for pace in (*GAITS, "dash")}
_entered = lru_cache(maxsize=4096)(partial(Event, "entered"))  # the most common event, and slow to make


def set_up(match: Match, seed: int, layout: Layout | None = None) -> State:
    """The state before the first tick. The seed fixes the layout, unless one is given."""
    rules = rules_of(match)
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
        trapper=TrapperBody(layout.trapper_spawn, NORTH, 0),
        kits={
            "seeker": Kit("seeker"),
            "trapper": Kit("trapper", Landmarks(chart.doors, chart.shadow_nodes, chart.exits)),
        },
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
    seeker, trapper, kits = state.seeker, state.trapper, state.kits
    beam, trapper_cell = (seeker.cell, seeker.facing, seeker.light), trapper.cell

    if state.tick >= state.next_timer:
        run_timers(state)
    if trapper_input.ability:
        use_ability(state, "trapper", trapper_input.ability, trapper_input.target)
    if seeker_input.ability:
        use_ability(state, "seeker", seeker_input.ability, seeker_input.target)
    noise, caught = _move_seeker(state, seeker_input)
    if trapper_input.move is not None or trapper.held:
        caught |= _move_trapper(state, trapper_input.move)

    # The kits are replaced whenever any effect starts or ends.
    has_changed = state.kits is not kits or beam != (seeker.cell, seeker.facing, seeker.light)
    if has_changed or trapper.cell != trapper_cell:
        if state.rules.has_own_abilities or (state.kits is not kits and state.kits["trapper"].sprung):
            affect_bodies(state)
        if has_changed:
            senses.look(state)
        senses.listen(state)
        senses.track(state)
    own = state.kits["seeker"]
    if noise and not own.hides(seeker.cell):
        senses.make_noise(state, seeker.cell, noise)
    if "sound" in own.forces:
        senses.make_ability_sounds(state)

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
    if "jump" in state.kits["seeker"].forces:
        refused = ["move"] * (wish.move is not None) + ["dash"] * wish.dash
        state.ignored += tuple(Ignored("seeker", key, WINDING_UP) for key in refused)
        wish = without_movement(wish)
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
        state.events += (_entered("seeker", seeker.cell),)
        if seeker.cell in state.terrain.stops or state.terrain.wires:
            spring(state, "seeker")
    caught = near(rules, chart, seeker, state.trapper) and came_within_reach(
        rules, chart, Body(cell, side, offset), seeker, motion.distance, state.trapper
    )
    return motion.noise, caught and not state.trapper.held


def _move_trapper(state: State, direction: int | None) -> bool:
    rules, trapper, chart = state.rules, state.trapper, state.layout.chart
    cell, side, offset, held = trapper.cell, trapper.side, trapper.offset, trapper.held
    distance, reason = move_trapper(rules, state.footing, trapper, direction, state.winding_up)
    if reason:
        state.ignored += (Ignored("trapper", "move", reason),)
    if held == 1:
        state.events += (Event("freed", "trapper"),)
    if held or state.winding_up:
        return False
    if distance:
        state.count("trapper_distance", distance)
    if trapper.cell != cell:
        state.events += (_entered("trapper", trapper.cell),)
        if trapper.cell in state.footing.stops or state.footing.wires:
            spring(state, "trapper")
    return near(rules, chart, trapper, state.seeker) and came_within_reach(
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
    start, end = state.tick, state.tick + max_ticks
    may_skip = not trapper_input.ability and not seeker_input.ability
    if may_skip and not state.outcome and changes_nothing_at_once(state.seeker, seeker_input):
        _skip_quiet_ticks(state, seeker_input, trapper_input.move, end, is_untried=True)
    while state.tick < end:
        ignored = state.ignored
        step(state, seeker_input, trapper_input)
        if state.events or (state.ignored and state.ignored != ignored):
            break
        if may_skip:
            _skip_quiet_ticks(state, seeker_input, trapper_input.move, end, is_untried=False)
    return state.tick - start


def _skip_quiet_ticks(
    state: State, wish: SeekerInput, trapper_move: int | None, end: int, is_untried: bool
) -> None:
    """Jumps to just before the first tick that might have an event.

    Inputs that have just been played can be skipped even if they are ignored, since that has been reported.
    Untried inputs are skipped only if nothing in them would be ignored.
    """
    rules, seeker, trapper, chart = state.rules, state.seeker, state.trapper, state.layout.chart
    played = wish
    if forces := state.kits["seeker"].forces:
        played = without_movement(wish) if "jump" in forces else wish
        end = min(end, senses.next_sound(state) - 1)
    ticks, seeker_speed = steady_ticks(rules, state.terrain, seeker, played)
    ticks = min(ticks + state.tick, end, state.next_timer - 1, rules.timer - 1) - state.tick
    if ticks <= 0:
        return
    trapper_speed = 0
    if trapper.held:
        ticks = min(ticks, trapper.held - 1)
    elif (
        trapper_move is not None
        and not state.winding_up
        and (run := clear_run(trapper, trapper_move, chart.grid, rules.half_cell))
    ):
        trapper_speed = paced(rules.trapper_speed, trapper.pace)
        ticks = min(ticks, (run - 1) // trapper_speed)
    if is_untried and (
        (wish.move is not None and not seeker_speed) or (trapper_move is not None and not trapper_speed)
    ):
        return
    closing = seeker_speed + trapper_speed
    if (closing or is_untried) and near(rules, chart, seeker, trapper):
        ticks = min(ticks, (gap(rules, chart, seeker, trapper) - rules.reach - 1) // (closing or 1))
    if ticks <= 0:
        return
    state.tick += ticks
    if is_untried:
        state.events = state.ignored = ()
    gait = coast(rules, state.terrain, seeker, played, ticks, seeker_speed)
    if seeker_speed:
        state.count(_DISTANCES[gait], ticks * seeker_speed)
    if seeker.light:
        state.count("lit_ticks", ticks)
    if trapper.held:
        trapper.held -= ticks
    if trapper_speed and trapper_move is not None:
        travel(trapper, trapper_move, ticks * trapper_speed, state.footing, rules.half_cell)
        state.count("trapper_distance", ticks * trapper_speed)


def hold(state: State, inputs: tuple[SeekerInput, TrapperInput], ticks: int) -> None:
    """Hold both inputs for that many ticks, through any events, or until the match ends."""
    end = state.tick + ticks
    while state.tick < end and not state.outcome:
        advance(state, inputs, end - state.tick)

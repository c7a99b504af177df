"""What each role perceives. A change is an event for that role alone."""

from __future__ import annotations

from playproof_runtime.maze.play.abilities import shut_passages
from playproof_runtime.maze.play.kit import NEVER, Force
from playproof_runtime.maze.play.state import Event, SeenCell, Sense, Sighting, State

_SAW, _SOUNDS = (Event("saw", "seeker"),), (Event("sounds", "seeker"),)


def look(state: State) -> None:
    """The Seeker feels the walls of their own cell, and sees the cells that the beam lights."""
    body, chart = state.seeker, state.layout.chart
    known = state.plain_cells if state.terrain.barriers is chart.barriers else {}
    sights = [known.get(body.cell) or _describe(state, body.cell)]
    if body.light:
        for cell in chart.grid.line(body.cell, body.facing, state.rules.beam_cells):
            sights.append(known.get(cell) or _describe(state, cell))
    if (seen := tuple(sights)) != state.seen:
        state.seen = seen
        state.events += _SAW
        if state.rules.seeker_targets:
            _find_landmarks(state)


def _find_landmarks(state: State) -> None:
    """A Seeker takes note of doors or nodes only if they have an ability to aim at them."""
    chart, wanted = state.layout.chart, state.rules.seeker_targets
    cells = [sight.cell for sight in state.seen]
    doors = sorted(
        door for door in chart.doors if "door" in wanted and (door[0] in cells or door[1] in cells)
    )
    nodes = [cell for cell in cells if "node" in wanted and cell in chart.shadow_nodes]
    state.kits = {**state.kits, "seeker": state.kits["seeker"].knowing(doors, nodes)}


def _describe(state: State, cell: int) -> SeenCell:
    chart, barrier, first = state.layout.chart, state.terrain.barriers.get, cell * 4
    barriers = barrier(first), barrier(first + 1), barrier(first + 2), barrier(first + 3)
    sight = SeenCell(cell, chart.grid.openings[cell], barriers, cell in chart.exits)
    if "locked" not in barriers:
        state.plain_cells[cell] = sight
    return sight


def listen(state: State) -> None:
    """Sounds are only cells, sorted, so the Seeker cannot tell an ability's sound from the Trapper."""
    cell, trapper_cell, hearing = state.seeker.cell, state.trapper.cell, state.rules.hearing
    apart, kit = state.layout.chart.grid.apart, state.kits["trapper"]
    is_hidden, distance = "hide" in kit.forces and kit.hides(trapper_cell), apart(cell, trapper_cell)
    sounds: tuple[int, ...] = (trapper_cell,) if distance <= hearing and not is_hidden else ()
    for force in kit.forces.get("sound", ()):
        if apart(cell, source := force.cells[0] if force.cells else trapper_cell) <= hearing:
            sounds = tuple(sorted({*sounds, source}))
    if sounds != state.sounds:
        state.sounds = sounds
        state.events += _SOUNDS
    in_view = distance <= state.rules.beam_radius and _is_lit(state, trapper_cell)
    for force in state.kits["seeker"].forces.get("reveal", ()):
        in_view |= force.is_on_opponent(trapper_cell, distance)
    if (in_view := in_view and not is_hidden) != state.trapper_in_view:
        state.trapper_in_view = in_view
        state.events += (Event("spotted", "seeker", trapper_cell) if in_view else Event("lost", "seeker"),)


def _is_lit(state: State, cell: int) -> bool:
    return cell in [seen.cell for seen in state.seen]


def track(state: State) -> None:
    """The Trapper knows just where the Seeker is while any one sense has them."""
    sense, cell = _tracking_sense(state), state.seeker.cell
    if sense is None:
        if state.tracked_by:
            state.events += (Event("lost", "trapper"),)
    elif sense != state.tracked_by or state.last_seen is None or state.last_seen.cell != cell:
        state.last_seen = Sighting(cell, state.tick, sense)
        state.events += (Event("spotted", "trapper", cell, sense),)
    state.tracked_by = sense
    if state.shut or "block" in state.kits["seeker"].forces:
        _notice_blocks(state)


def _notice_blocks(state: State) -> None:
    in_sight = state.layout.chart.grid.cross(state.trapper.cell, state.rules.sight_cells)
    passages = shut_passages(state, state.kits["seeker"])
    shut = tuple(sorted({each for each in passages if each[0] in in_sight or each[1] in in_sight}))
    if shut != state.shut:
        state.shut = shut
        state.events += (Event("saw", "trapper"),)


def _tracking_sense(state: State) -> Sense | None:
    rules, grid, seeker, trapper_cell = state.rules, state.layout.chart.grid, state.seeker, state.trapper.cell
    if "hide" in (kit := state.kits["seeker"]).forces and kit.hides(seeker.cell):
        return None
    apart, revealing = grid.apart(seeker.cell, trapper_cell), None
    for force in state.kits["trapper"].forces.get("reveal", ()):
        if force.power.trigger == "entry":
            return force.power.id
        if revealing is None and force.is_on_opponent(seeker.cell, apart):
            revealing = force.power.id
    if apart <= rules.sight_cells**2 and grid.in_line(trapper_cell, seeker.cell):
        return "sight"
    if seeker.cell in state.watched:
        return "camera"
    if seeker.light and (
        apart <= rules.glow or (apart <= rules.beam_radius and _is_lit(state, trapper_cell))
    ):
        return "light"
    return revealing


def make_ability_sounds(state: State) -> None:
    """A Seeker's `sound` makes the noise of a sprint, as often as a sprint would enter a cell."""
    for force in state.kits["seeker"].forces["sound"]:
        if _next_sound_of(state, force, state.tick) == state.tick:
            make_noise(
                state, force.cells[0] if force.cells else state.seeker.cell, state.rules.noises["sprint"]
            )


def next_sound(state: State) -> int:
    forces = state.kits["seeker"].forces.get("sound", ())
    return min((_next_sound_of(state, force, state.tick + 1) for force in forces), default=NEVER)


def _next_sound_of(state: State, force: Force, tick: int) -> int:
    """At that tick or after it."""
    period = max(1, 2 * state.rules.half_cell // state.rules.speeds["sprint"])
    return tick + (force.until - force.power.duration - tick) % period


def make_noise(state: State, cell: int, noise: int) -> None:
    """Noise warms its zone of the heatmap, and gives the exact cell to a Trapper within its distance."""
    zone = zone_of(state, cell)
    warmth = heat_level(state, *state.heat[zone]) if zone in state.heat else 0
    if not warmth:
        state.heat = {warm: mark for warm, mark in state.heat.items() if heat_level(state, *mark)}
    state.heat[zone] = warmth + noise, state.tick
    if warmth <= state.rules.heat_floor < warmth + noise:
        state.events += (Event("heat", "trapper", zone),)
    apart = state.layout.chart.grid.apart(cell, state.trapper.cell)
    if not state.tracked_by and apart <= state.rules.radius(noise):
        state.last_seen = Sighting(cell, state.tick, "noise")
        state.events += (Event("heard", "trapper", cell),)


def heat_level(state: State, level: int, since: int) -> int:
    fade = state.rules.heat_fade
    left = fade - state.tick + since
    return level * left // fade if left > 0 else 0


def zone_of(state: State, cell: int) -> int:
    """A zone is named by the cell in its middle, or by the nearest one inside the maze."""
    grid, size = state.layout.chart.grid, state.rules.zone_cells
    y, x = divmod(cell, grid.width)
    row, column = y - y % size + size // 2, x - x % size + size // 2
    return min(row, grid.height - 1) * grid.width + min(column, grid.width - 1)

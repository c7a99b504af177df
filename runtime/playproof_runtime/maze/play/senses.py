"""What each role perceives. A change is an event for that role alone."""

from __future__ import annotations

from playproof_runtime.maze.play.state import Event, SeenCell, Sense, Sighting, State


def look(state: State) -> None:
    """The Seeker feels the walls of their own cell, and sees the cells that the beam lights."""
    body, chart = state.seeker, state.layout.chart
    plain = state.plain_cells
    sights = [plain.get(body.cell) or _describe(state, body.cell)]
    if body.light:
        for cell in chart.grid.line(body.cell, body.facing, state.rules.beam_cells):
            sights.append(plain.get(cell) or _describe(state, cell))
    if (seen := tuple(sights)) != state.seen:
        state.seen = seen
        state.events += (Event("saw", "seeker"),)


def _describe(state: State, cell: int) -> SeenCell:
    chart, barrier, first = state.layout.chart, state.terrain.barriers.get, cell * 4
    barriers = barrier(first), barrier(first + 1), barrier(first + 2), barrier(first + 3)
    sight = SeenCell(cell, chart.grid.openings[cell], barriers, cell in chart.exits)
    if not any(barriers):
        state.plain_cells[cell] = sight
    return sight


def listen(state: State) -> None:
    """Sounds are bare cells in order, so nothing in one tells a decoy from the Trapper.

    A teleport sounds at its far end throughout the wind-up, so nobody is landed on without warning.
    """
    cell, lair, hearing = state.seeker.cell, state.trapper.cell, state.rules.hearing
    apart = state.layout.chart.grid.apart
    sounds: tuple[int, ...] = (lair,) if apart(cell, lair) <= hearing else ()
    for ability, target, _ in state.effects:
        if ability in ("decoy", "teleport") and target is not None and apart(cell, target) <= hearing:
            sounds = tuple(sorted({*sounds, target}))
    if sounds != state.sounds:
        state.sounds = sounds
        state.events += (Event("sounds", "seeker"),)
    in_view = lair == cell or (len(state.seen) > 1 and lair in [seen.cell for seen in state.seen])
    if in_view != state.trapper_in_view:
        state.trapper_in_view = in_view
        state.events += (Event("spotted", "seeker", lair) if in_view else Event("lost", "seeker"),)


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


def _tracking_sense(state: State) -> Sense | None:
    rules, grid, seeker, lair = state.rules, state.layout.chart.grid, state.seeker, state.trapper.cell
    apart = grid.apart(seeker.cell, lair)
    if seeker.held:
        return "trap"
    if apart <= rules.sight_cells**2 and grid.in_line(lair, seeker.cell):
        return "sight"
    if seeker.cell in state.watched:
        return "camera"
    if seeker.light and (apart <= rules.glow or state.trapper_in_view):
        return "light"
    for effect in state.effects:
        if effect.ability == "scan" and apart <= rules.powers["scan"].range:
            return "scan"
    return None


def make_noise(state: State, noise: int) -> None:
    """Noise warms its zone of the heatmap, and gives the very cell to a Trapper within its distance."""
    cell, zone = state.seeker.cell, zone_of(state, state.seeker.cell)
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
    """A zone goes by the cell in its middle, or the nearest to that inside the maze."""
    grid, size = state.layout.chart.grid, state.rules.zone_cells
    y, x = divmod(cell, grid.width)
    return min(y - y % size + size // 2, grid.height - 1) * grid.width + min(
        x - x % size + size // 2, grid.width - 1
    )

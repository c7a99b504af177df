"""What abilities do to a match: their use, their end, and their effects on the bodies and the ground."""

from __future__ import annotations

from playproof_runtime.maze.play.grid import Passage
from playproof_runtime.maze.play.kit import NEVER, Kit, Slow, aim
from playproof_runtime.maze.play.movement import Terrain
from playproof_runtime.maze.play.state import Event, Ignored, State
from playproof_runtime.maze.play.tables import OTHER, ROLES, Role


def use_ability(state: State, role: Role, ability: str, target: int | None) -> None:
    rules, kit, body = state.rules, state.kits[role], state.body(role)
    if reason := kit.objection(rules, body.cell, body.held, ability, target):
        state.ignored += (Ignored(role, ability, reason),)
        return
    power = rules.powers[role][ability]
    target = aim(power, body.cell, target)
    state.events += (Event(ability, role, None if power.target == "door" else target),)
    state.count(power.label)
    _set_kit(state, kit.after_use(rules, power, target, state.tick))


def run_timers(state: State) -> None:
    """Ends the effects and cooldowns that are due. A jump lands as its wind-up ends."""
    tick, landed = state.tick, []
    for role, kit in state.kits.items():
        if kit.next_timer > tick:
            continue
        powers, cell = state.rules.powers[role], kit.landing(tick)
        reported = [effect for effect in kit.sprung if not powers[effect.ability].is_released]
        for ability, _, until in (*kit.effects, *reported):
            if until <= tick:
                is_jump = "jump" in powers[ability].effects
                state.events += (
                    Event("arrived", role, cell) if is_jump else Event("expired", role, None, ability),
                )
        for ability in powers:
            if kit.ready_at.get(ability, NEVER) <= tick:
                state.events += (Event("ready", role, None, ability),)
        _set_kit(state, kit.at(state.rules, tick))
        if cell is not None:
            state.body(role).land(cell)
            landed.append(role)
    for role in landed:
        spring(state, role, on_foot=False)


def spring(state: State, victim: Role, on_foot: bool = True) -> None:
    """Sets off the opponent's `entry` abilities at the cell or the door that this role has just entered."""
    body, owner, chart = state.body(victim), OTHER[victim], state.layout.chart
    if victim == "seeker" and body.cell in chart.exits:
        return
    came_by = None
    if on_foot and body.offset == state.rules.half_cell:
        came_by = {body.cell, body.cell + chart.grid.strides[body.side]}
    for effect in state.kits[owner].effects:
        kit, power = state.kits[owner], state.rules.powers[owner][effect.ability]
        if effect.until == NEVER and set(kit.cells_of(power, effect.target)) in ({body.cell}, came_by):
            state.events += (Event("trapped", None, body.cell, None if power.is_released else power.label),)
            if victim == "seeker":
                state.count("trapped")
            _set_kit(state, kit.after_spring(state.rules, effect, state.tick))


def affect_bodies(state: State) -> None:
    """Holds, slows and hastes, for the ticks to come. A hold lasts to its end, wherever its user goes."""
    apart = state.rules.apart(state.seeker.cell, state.trapper.cell)
    for role in ROLES:
        body, against = state.body(role), state.kits[OTHER[role]].forces
        for force in against.get("hold", ()):
            if force.until - state.tick > body.held and force.is_on_opponent(body.cell, apart):
                body.hold(force.until - state.tick)
                if not force.power.is_released:
                    state.events += (Event("held", role),)
        if state.rules.has_own_abilities:
            slows = [force for force in against.get("slow", ()) if force.is_on_opponent(body.cell, apart)]
            body.slows = tuple(Slow(force.until, force.power.strength) for force in slows)
            if (pace := state.kits[role].pace(body.cell, body.slows)) != body.pace:
                body.pace = pace
                state.events += (Event("pace", role),)


def _set_kit(state: State, kit: Kit) -> None:
    earlier = state.kits[kit.role]
    state.kits = {**state.kits, kit.role: kit}
    state.next_timer = min(state.kits["seeker"].next_timer, state.kits["trapper"].next_timer)
    if kit.role == "trapper":
        state.effects, state.ready_at, state.winding_up = kit.effects, kit.ready_at, "jump" in kit.forces
    if (kit.effects, kit.sprung) == (earlier.effects, earlier.sprung):
        return
    if kit.role == "trapper":
        state.terrain = _terrain_against(state, kit, set(state.layout.chart.exits))
    else:
        state.footing = _terrain_against(state, kit, set())


def _terrain_against(state: State, kit: Kit, stops: set[int]) -> Terrain:
    """The ground that the opponent of this kit's role moves on."""
    chart, wires = state.layout.chart, set[int]()
    barriers = chart.barriers_with(shut_passages(state, kit))
    for effect in kit.effects:
        if effect.until == NEVER:
            cells = kit.cells_of(state.rules.powers[kit.role][effect.ability], effect.target)
            if len(cells) == 2:
                wires.update(chart.grid.edges((cells[0], cells[1])))
            else:
                stops.update(cells)
    return Terrain(chart.grid, barriers, frozenset(stops), frozenset(wires))


def shut_passages(state: State, kit: Kit) -> list[Passage]:
    """A block shuts its door, or every way into and out of its cell."""
    shut = []
    for _, _, (cell, *beyond) in kit.forces.get("block", ()):
        others = beyond or state.layout.chart.grid.neighbours(cell)
        shut += [(min(cell, other), max(cell, other)) for other in others]
    return shut

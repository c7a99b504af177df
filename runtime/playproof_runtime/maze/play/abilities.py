"""The Trapper's abilities. No refusal depends on the Seeker, so trying one reveals nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from playproof_runtime.maze.play.grid import NORTH
from playproof_runtime.maze.play.inputs import TrapperInput
from playproof_runtime.maze.play.layout import Chart
from playproof_runtime.maze.play.movement import Body, Terrain
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.state import NEVER, Effect, Event, Ignored, State
from playproof_runtime.maze.play.tables import AbilityName


def objection(
    rules: Rules,
    chart: Chart,
    cell: int,
    effects: Sequence[Effect],
    ready_at: Mapping[AbilityName, int],
    ability: AbilityName,
    target: int | None,
) -> str | None:
    """Why a Trapper in `cell` may not do this, or None. It takes only what the Trapper's view holds."""
    if ability not in rules.powers:
        return "no_such_ability"
    if any(effect.ability == "teleport" for effect in effects):
        return "teleporting"
    if ability in ready_at:
        return "cooldown"
    if ability == "scan":
        return None
    if target is None or not (measured_to := _range_marks(chart, cell, ability, target)):
        return "bad_target"
    if any(effect.ability == ability and effect.target == target for effect in effects):
        return "already_there"
    if min(chart.grid.apart(cell, mark) for mark in measured_to) > rules.powers[ability].range:
        return "not_at_node" if ability == "teleport" else "out_of_range"
    return None


def _range_marks(chart: Chart, cell: int, ability: AbilityName, target: int) -> Sequence[int]:
    """The cells of which one must be in range; none if the target is no such thing."""
    if ability == "lock":
        return chart.doors[target] if 0 <= target < len(chart.doors) else ()
    if ability == "teleport":
        legal = target in chart.shadow_nodes and target != cell
        return [node for node in chart.shadow_nodes if node != target] if legal else ()
    legal = 0 <= target < len(chart.grid.openings) and not (ability == "trap" and target in chart.exits)
    return (target,) if legal else ()


def use_ability(state: State, wish: TrapperInput, ability: AbilityName) -> None:
    target = None if ability == "scan" else wish.target
    if target is None and ability in ("trap", "decoy"):
        target = state.trapper.cell
    rules, chart = state.rules, state.layout.chart
    if reason := objection(rules, chart, state.trapper.cell, state.effects, state.ready_at, ability, target):
        state.ignored += (Ignored("trapper", ability, reason),)
        return
    power, effects = rules.powers[ability], list(state.effects)
    standing = [effect for effect in effects if effect.ability == ability]
    if power.limit is not None and len(standing) >= power.limit:
        effects.remove(standing[0])
    effects.append(Effect(ability, target, NEVER if ability == "trap" else state.tick + power.duration))
    state.ready_at[ability] = state.tick + power.cooldown
    state.events += (Event(ability, "trapper", None if ability == "lock" else target),)
    state.count(ability)
    _set_effects(state, effects)


def run_timers(state: State) -> None:
    """Ends the effects and cooldowns that are due. A teleport lands as its wind-up ends."""
    for ability, target, until in state.effects:
        if until > state.tick:
            continue
        if ability == "teleport" and target is not None:
            state.trapper = Body(target, NORTH, 0)
            state.events += (Event("arrived", "trapper", target),)
        else:
            state.events += (Event("expired", "trapper", None, ability),)
    for ability in state.rules.powers:
        if state.ready_at.get(ability, NEVER) <= state.tick:
            del state.ready_at[ability]
            state.events += (Event("ready", "trapper", None, ability),)
    _set_effects(state, [effect for effect in state.effects if effect.until > state.tick])


def spring_trap(state: State) -> None:
    """The Seeker has entered a cell with a trap, which is used up."""
    seeker = state.seeker
    seeker.held, seeker.landing, seeker.dash_left = state.rules.powers["trap"].duration, 0, 0
    state.events += (Event("trapped", None, seeker.cell),)
    state.count("trapped")
    _set_effects(state, [effect for effect in state.effects if effect[:2] != ("trap", seeker.cell)])


def _set_effects(state: State, effects: list[Effect]) -> None:
    chart = state.layout.chart
    barriers, stops = chart.barriers, set(chart.exits)
    for ability, target, _ in effects:
        if ability == "trap" and target is not None:
            stops.add(target)
        elif ability == "lock" and target is not None:
            barriers = {**barriers, **dict.fromkeys(chart.grid.edges(chart.doors[target]), "locked")}
    state.effects = tuple(effects)
    state.terrain = Terrain(chart.grid, barriers, frozenset(stops))
    state.winding_up = any(effect.ability == "teleport" for effect in effects)
    state.next_timer = min((NEVER, *(effect.until for effect in effects), *state.ready_at.values()))

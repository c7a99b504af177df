"""Views and events as JSON, with directions by name and lengths in millimetres."""

from __future__ import annotations

from playproof_runtime.json_codec import JsonObject, encode
from playproof_runtime.maze.play.grid import DIRECTIONS, OPEN_SIDES
from playproof_runtime.maze.play.kit import NEVER, Effect
from playproof_runtime.maze.play.movement import Body, coordinates
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.state import Event, Ignored, SeenCell
from playproof_runtime.maze.play.tables import MILLION, Role
from playproof_runtime.maze.play.views import SeekerView, TrapperView


def event_json(event: Event | Ignored, tick: int) -> JsonObject:
    return {"tick": tick, **{key: value for key, value in event._asdict().items() if value is not None}}


def seeker_json(rules: Rules, view: SeekerView) -> JsonObject:
    body = view.body
    return {
        **_common(rules, "seeker", view),
        "facing": DIRECTIONS[body.facing],
        "light": body.light,
        "stamina": body.stamina,
        "stamina_share": body.stamina * MILLION // rules.full_stamina,
        "winded": body.winded,
        "held": body.held,
        "landing": body.landing,
        "dash_left": body.dash_left,
        "dash_wait": body.dash_wait,
        "loudest": body.loudest,
        "seen": [_seen(sight) for sight in view.seen],
        "sounds": list(view.sounds),
        "trapper": view.trapper and _place(rules, view.trapper),
        **(_kit(rules, view) if rules.has_own_abilities else {}),
    }


def trapper_json(rules: Rules, view: TrapperView, with_map: bool) -> JsonObject:
    return {
        **_common(rules, "trapper", view),
        **_kit(rules, view),
        "heat": [heat._asdict() for heat in view.heat],
        "seeker": view.seeker and _place(rules, view.seeker),
        "tracked_by": view.tracked_by,
        "last_seen": view.last_seen and view.last_seen._asdict(),
        **({"map": view.chart.to_json()} if with_map else {}),
    }


def _kit(rules: Rules, view: SeekerView | TrapperView) -> JsonObject:
    kit, body = view.kit, view.body
    waits = {name: max(0, kit.ready_at.get(name, 0) - view.tick) for name in rules.powers[kit.role]}
    found = {"effects": list(map(_effect, kit.effects)), "cooldowns": waits}
    if not rules.has_own_abilities:
        return found
    if isinstance(view, TrapperView):
        ground = {"shut": encode(view.shut)}
    else:
        ground = {"doors": encode(kit.landmarks.doors), "nodes": list(kit.landmarks.nodes)}
    slows = [slow._asdict() for slow in body.slows]
    touched = {"held": body.held, "pace": body.pace, "slows": slows, "hidden": kit.hides(body.cell)}
    return {**found, "sprung": list(map(_effect, kit.sprung)), **touched, **ground}


def _effect(effect: Effect) -> JsonObject:
    return {**effect._asdict(), "until": None if effect.until == NEVER else effect.until}


def _common(rules: Rules, role: Role, view: SeekerView | TrapperView) -> JsonObject:
    return {
        "role": role,
        "tick": view.tick,
        "ticks_left": rules.timer - view.tick,
        "outcome": view.outcome,
        **_place(rules, view.body),
        "events": [event_json(event, view.tick) for event in view.events],
        "ignored": [event_json(ignored, view.tick) for ignored in view.ignored],
    }


def _place(rules: Rules, body: Body) -> JsonObject:
    x, y = coordinates(body, rules.match.maze.width, rules.half_cell)
    exact = {"cell": body.cell, "side": DIRECTIONS[body.side], "offset": body.offset}
    return {**exact, "x": x // rules.millimetre, "y": y // rules.millimetre}


def _seen(sight: SeenCell) -> JsonObject:
    return {
        "cell": sight.cell,
        "open": [DIRECTIONS[side] for side in OPEN_SIDES[sight.openings]],
        "barriers": {
            name: barrier for name, barrier in zip(DIRECTIONS, sight.barriers, strict=True) if barrier
        },
        "exit": sight.exit,
    }

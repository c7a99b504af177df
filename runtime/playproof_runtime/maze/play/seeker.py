"""The Seeker's share of a tick. The server and a predicting client both call `move_seeker`."""

from __future__ import annotations

from dataclasses import dataclass, replace

from playproof_runtime.json_codec import since
from playproof_runtime.maze.play.grid import NORTH, UNREACHED, edge, opposite
from playproof_runtime.maze.play.inputs import SeekerInput
from playproof_runtime.maze.play.kit import Slow
from playproof_runtime.maze.play.movement import Body, Terrain, clear_run, paced, reason_for, travel
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.tables import MILLION, PartsPerMillion


@dataclass(slots=True)
class SeekerBody(Body):
    """Timers count down, so the body can be moved on without knowing the tick."""

    facing: int
    stamina: int
    light: bool = False
    winded: bool = False  # ran out of stamina, and walks until the second wind
    held: int = 0  # ticks left
    landing: int = 0  # ticks left of a vault or slide
    dash_left: int = 0  # length units
    dash_wait: int = 0  # ticks until the next dash
    loudest: int = 0  # the greatest noise made since entering this cell
    slows: tuple[Slow, ...] = since(2, ())
    pace: PartsPerMillion = since(2, MILLION)

    def copy(self) -> SeekerBody:
        # Spelt out because every view makes one, and `replace` takes ten times as long.
        return SeekerBody(
            self.cell,
            self.side,
            self.offset,
            self.facing,
            self.stamina,
            self.light,
            self.winded,
            self.held,
            self.landing,
            self.dash_left,
            self.dash_wait,
            self.loudest,
            self.slows,
            self.pace,
        )

    def hold(self, ticks: int) -> None:
        self.held, self.landing, self.dash_left = ticks, 0, 0

    def land(self, cell: int) -> None:
        self.cell, self.side, self.offset, self.landing, self.dash_left = cell, NORTH, 0, 0, 0


@dataclass(slots=True)
class Motion:
    """What one tick did to the Seeker."""

    distance: int = 0
    pace: str = "walk"  # a gait, or `dash`
    noise: int = 0  # given off on entering a cell
    events: tuple[str, ...] = ()
    ignored: tuple[tuple[str, str], ...] = ()  # an input's key, and the reason


def without_movement(wish: SeekerInput) -> SeekerInput:
    """What is left of an input during the wind-up of a jump."""
    return replace(wish, move=None, dash=False)


def move_seeker(rules: Rules, terrain: Terrain, body: SeekerBody, wish: SeekerInput) -> Motion:
    """One tick of looking, dashing, moving and stamina. Changes `body`."""
    motion = Motion()
    _look(rules, body, wish, motion)
    if body.dash_wait:
        body.dash_wait -= 1
        if not body.dash_wait:
            motion.events += ("dash_ready",)
    if wish.dash:
        _start_dash(rules, body, motion)
    if body.held:
        body.held -= 1
        if wish.move is not None:
            motion.ignored += (("move", "held"),)
        if not body.held:
            motion.events += ("freed",)
    elif body.landing:
        body.landing -= 1
        if not body.landing:
            motion.events += ("landed",)
    elif wish.move is not None or body.dash_left:
        _run(rules, terrain, body, wish, motion)
    _update_stamina(rules, body, motion)
    return motion


def _facing(body: SeekerBody, wish: SeekerInput) -> int:
    if wish.face is not None:
        return wish.face
    return body.facing if wish.move is None else wish.move


def _look(rules: Rules, body: SeekerBody, wish: SeekerInput, motion: Motion) -> None:
    body.facing = _facing(body, wish)
    body.light = wish.light and rules.has_light
    if wish.light and not rules.has_light:
        motion.ignored += (("light", "no_such_ability"),)


def _start_dash(rules: Rules, body: SeekerBody, motion: Motion) -> None:
    if not rules.dash_distance:
        motion.ignored += (("dash", "no_such_ability"),)
    elif body.held or body.landing:
        motion.ignored += (("dash", "held" if body.held else "landing"),)
    elif body.dash_wait or body.dash_left:
        motion.ignored += (("dash", "cooldown"),)
    else:
        body.dash_left, body.dash_wait = rules.dash_distance, rules.dash_cooldown
        motion.events += ("dash",)


def _gait(body: SeekerBody, wish: SeekerInput) -> str:
    return "walk" if body.winded and wish.gait == "sprint" else wish.gait


def _obstacle_ahead(rules: Rules, terrain: Terrain, body: SeekerBody, direction: int) -> str | None:
    """The obstacle that the Seeker is up against and able to pass."""
    if body.offset != rules.half_cell or body.side != direction:
        return None
    barrier = terrain.barriers.get(edge(body.cell, direction))
    return barrier if barrier in rules.crossings else None


def _run(rules: Rules, terrain: Terrain, body: SeekerBody, wish: SeekerInput, motion: Motion) -> None:
    direction = body.facing if wish.move is None else wish.move
    start, dashing = body.cell, body.dash_left > 0
    if obstacle := _obstacle_ahead(rules, terrain, body, direction):
        body.cell, body.side = start + terrain.grid.strides[direction], opposite(direction)
        body.landing, body.dash_left = rules.crossings[obstacle] - 1, 0
        body.loudest = max(body.loudest, rules.noises[obstacle])
        motion.events += (obstacle,)
    else:
        if dashing:
            motion.pace, speed, noise = "dash", min(rules.dash_speed, body.dash_left), rules.dash_noise
            body.dash_left -= speed
        else:
            motion.pace = gait = _gait(body, wish)
            speed, noise = rules.speeds[gait], rules.noises[gait]
            if gait != wish.gait:
                motion.ignored += (("gait", "exhausted"),)
        if body.pace != MILLION:
            speed = paced(speed, body.pace)
        motion.distance, blocker = travel(body, direction, speed, terrain, rules.half_cell)
        if motion.distance and noise > body.loudest:
            body.loudest = noise
        if blocker and blocker not in rules.crossings:
            motion.ignored += (("move", reason_for(blocker)),)
    if dashing and not body.dash_left:
        motion.events += ("dash_over",)
    if body.cell != start:
        # The loudest moment counts, so sneaking into the next cell does not hide a sprint.
        motion.noise, body.loudest = body.loudest, 0


def _update_stamina(rules: Rules, body: SeekerBody, motion: Motion) -> None:
    if motion.distance and motion.pace == "sprint":
        body.stamina -= rules.stamina_drain
        if body.stamina < rules.stamina_drain:
            body.winded = True
            motion.events += ("exhausted",)
    elif body.stamina < rules.full_stamina:
        body.stamina += rules.stamina_gain
        if body.stamina > rules.full_stamina:
            body.stamina = rules.full_stamina
        if body.winded and body.stamina >= rules.second_wind:
            body.winded = False
            motion.events += ("rested",)


def changes_nothing_at_once(body: SeekerBody, wish: SeekerInput) -> bool:
    """Whether the beam stays as it is, and neither a dash nor a refused sprint is asked for."""
    if wish.dash or wish.light != body.light or (body.winded and wish.gait == "sprint"):
        return False
    return not body.light or _facing(body, wish) == body.facing


def steady_ticks(rules: Rules, terrain: Terrain, body: SeekerBody, wish: SeekerInput) -> tuple[int, int]:
    """How many ticks of `wish` would only `coast`, and at what speed."""
    if wish.dash or body.dash_left:
        return 0, 0
    ticks, speed = body.dash_wait or UNREACHED, 0
    if body.held or body.landing:
        ticks = min(ticks, body.held or body.landing)
    elif wish.move is not None:
        if run := clear_run(body, wish.move, terrain.grid, rules.half_cell):
            gait = _gait(body, wish)
            speed = paced(rules.speeds[gait], body.pace)
            ticks = min(ticks, -(-run // speed))
            if gait == "sprint":
                ticks = min(ticks, body.stamina // rules.stamina_drain)
        elif _obstacle_ahead(rules, terrain, body, wish.move):
            return 0, 0
    if body.winded:
        ticks = min(ticks, -((body.stamina - rules.second_wind) // rules.stamina_gain))
    return ticks - 1, speed


def coast(rules: Rules, terrain: Terrain, body: SeekerBody, wish: SeekerInput, ticks: int, speed: int) -> str:
    """Those steady ticks, at once. Returns the gait."""
    gait = _gait(body, wish)
    body.facing = _facing(body, wish)
    if speed and wish.move is not None:
        body.loudest = max(body.loudest, rules.noises[gait])
        travel(body, wish.move, ticks * speed, terrain, rules.half_cell)
    if speed and gait == "sprint":
        body.stamina -= ticks * rules.stamina_drain
    else:
        body.stamina = min(rules.full_stamina, body.stamina + ticks * rules.stamina_gain)
    if body.dash_wait:
        body.dash_wait -= ticks
    if body.held:
        body.held -= ticks
    elif body.landing:
        body.landing -= ticks
    return gait

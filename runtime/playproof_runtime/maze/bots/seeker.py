"""The Seeker's bot. `rush` runs lit and loud; `stealth` goes dark and sneaks once it hears something."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from playproof_runtime.maze.bots.bot import Bot, require_one_of
from playproof_runtime.maze.bots.exploration import DANGER, Explorer
from playproof_runtime.maze.bots.seeker_tactics import Situation, chances
from playproof_runtime.maze.bots.threats import Threats
from playproof_runtime.maze.play.grid import OPEN_SIDES
from playproof_runtime.maze.play.inputs import SEEKER_IDLE, SeekerInput
from playproof_runtime.maze.play.tables import GaitName, Match
from playproof_runtime.maze.play.views import SeekerView

SEEKER_STYLES = ("rush", "stealth")

_WAITING = 1800  # milliseconds after which a sound that has not moved is a Trapper lying in wait
_LAST_CHANCE = 12_000  # milliseconds left at which the Seeker stops fearing anything

_input = cache(SeekerInput)  # there are few, and checking each again is slow


class SeekerBot(Bot[SeekerView, SeekerInput]):
    def __init__(self, match: Match, style: str = "rush", skill: str = "regular", seed: int = 0) -> None:
        require_one_of("Seeker's style", style, SEEKER_STYLES)
        super().__init__(match, "seeker", skill, seed, SEEKER_IDLE)
        rules = self.rules
        self._rushes = style == "rush"
        self._explorer = Explorer(rules, self.skill.methodical, self.random)
        self._path: list[int] = []
        self._cell = self._behind = -1
        self._visited: set[int] = set()
        self._seen: object = None
        self._sounds: tuple[int, ...] = ()
        self._threats: tuple[int, ...] = ()
        self._beliefs = Threats(rules, self._explorer.known.grid, self.skill.spots_false_sounds)
        self._sounds_since = 0
        self._pause_until = 0
        self._is_hunted = self._is_hidden = False
        self._has_abilities = bool(rules.powers["seeker"])
        self._waiting = rules.ticks(_WAITING)
        self._last_chance = rules.timer - min(rules.ticks(_LAST_CHANCE), rules.timer // 4)

    def _has_missed_an_event(self, view: SeekerView) -> bool:
        return view.seen != self._seen or view.sounds != self._sounds

    def _decide(self, view: SeekerView) -> SeekerInput:
        if not self._has_abilities:
            return self._steer(view)
        self._is_hidden = view.kit.hides(view.body.cell)
        wish = self._steer(view)
        if "jump" in view.kit.forces:
            return SEEKER_IDLE
        explorer, behind = self._explorer, self._cell if self._behind < 0 else self._behind
        now = Situation(view, explorer.known, self._path, behind, self._threats, self._is_hunted)
        if (use := self._choose(view, chances(self.rules, now))) is None:
            return wish
        self._wake_by(view.tick + 1)
        return replace(wish, dash=False, ability=use[0], target=use[1])

    def _steer(self, view: SeekerView) -> SeekerInput:
        body, explorer = view.body, self._explorer
        news = view.seen is not self._seen and explorer.learn(view.seen)
        self._seen = view.seen
        if self._weigh_threats(view) or (news and self._threats):
            explorer.fear(self._threats)
            news = True
        if body.cell != self._cell:
            self._enter(view)
        if news or len(self._path) < 2 or self._path[-1] != body.cell:
            self._path = explorer.route(body.cell)
        self._is_hunted = hunted = explorer.danger.get(body.cell, 0) >= DANGER[3]
        if body.held or len(self._path) < 2:
            return SEEKER_IDLE
        ahead = self._path[-2]
        direction = explorer.known.grid.direction(body.cell, ahead)
        light = self._wants_light(ahead, hunted)
        if view.tick < self._pause_until and not hunted:
            self._wake_by(self._pause_until)
            return _input(None, "walk", light, direction)
        dash = self._wants_dash(view, hunted)
        if dash:
            self._wake_by(view.tick + 1)
        return _input(direction, self._gait(view, hunted), light, None, dash)

    def _enter(self, view: SeekerView) -> None:
        cell = view.body.cell
        self._behind, self._cell = self._cell, cell
        if len(self._path) > 1 and self._path[-2] == cell:
            self._path.pop()
        if cell not in self._visited and len(OPEN_SIDES[view.seen[0].openings]) > 2:
            self._pause_until = view.tick + self._hesitation
        self._visited.add(cell)

    def _weigh_threats(self, view: SeekerView) -> bool:
        """Updates where the Trapper seems to be, and tells whether that changed."""
        before, threats = self._threats, self._beliefs
        if view.sounds != self._sounds:
            self._sounds, self._sounds_since = view.sounds, view.tick
            if not view.sounds or self._chance(self.skill.attention):
                threats.hear(view)
        threats.review(view, bool(self._explorer.known.exits))
        is_early = view.tick < self._last_chance < threats.next_forgetting
        self._wake_by(self._last_chance if is_early else threats.next_forgetting)
        self._threats = threats.cells if view.trapper or view.tick < self._last_chance else ()
        return self._threats != before

    def _wants_light(self, ahead: int, hunted: bool) -> bool:
        if self._rushes or self._is_hidden or not (flashlight := self.rules.match.seeker.flashlight):
            return self.rules.has_light
        return ahead not in self._explorer.known.cells and (hunted or not self._sound_within(flashlight.glow))

    def _homing(self) -> bool:
        return self._path[0] in self._explorer.known.exits

    def _gait(self, view: SeekerView, hunted: bool) -> GaitName:
        body = view.body
        # A sound that has not moved may be false, and running from one gives a quiet Seeker away.
        still = view.tick - self._beliefs.moved_at > self._waiting
        urgent = (hunted and (self._rushes or not still)) or self._homing()
        # A third of the stamina is kept for running away.
        eager = (self._rushes or self._is_hidden) and 3 * body.stamina > self.rules.full_stamina
        if (urgent or eager) and not body.winded:
            return "sprint"
        # Sneaking is slower than the Trapper, so it is only for getting past one who stands still.
        is_careful = not self._rushes and not self._is_hidden
        if is_careful and self._sound_within(self.rules.noises["walk"] + self.rules.match.maze.cell):
            return "sneak" if view.tick - self._sounds_since > self._waiting else "walk"
        return "walk"

    def _sound_within(self, millimetres: int) -> bool:
        if not self._sounds:
            return False
        apart, radius = self._explorer.known.grid.apart, self.rules.radius(millimetres)
        return any(apart(self._cell, sound) <= radius for sound in self._sounds)

    def _wants_dash(self, view: SeekerView, hunted: bool) -> bool:
        body = view.body
        if not self.rules.dash_distance or body.dash_wait or body.dash_left or body.landing:
            return False
        clear_ahead = len(self._path) > 2 and not self._threats and (self._rushes or not self._sounds)
        return (hunted or self._homing() or clear_ahead) and self._chance(self.skill.quickness)

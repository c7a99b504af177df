"""A match as a PettingZoo parallel environment. Each observation is made from its role's view alone."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from playproof_runtime.errors import Refused
from playproof_runtime.maze import (
    Match,
    Recording,
    SeekerInput,
    SeekerView,
    TrapperInput,
    TrapperView,
    seeker_view,
    trapper_view,
)
from playproof_runtime.maze.play.grid import OPEN_SIDES, Grid
from playproof_runtime.maze.play.kit import NEVER
from playproof_runtime.maze.play.knowledge import KnownMap
from playproof_runtime.maze.play.layout import Barrier
from playproof_runtime.maze.play.movement import coordinates
from playproof_runtime.maze.play.rules import Rules, rules_of
from playproof_runtime.maze.play.summary import winner
from playproof_runtime.maze.play.tables import MILLION, ROLES, Role
from playproof_runtime.rng import derive

# The layers of a map. After them comes one for each of the role's abilities.
NORTH_SIDE, KNOWN, EXITS, NODES, OWN_PLACE, OPPONENT, NOISE, ABILITIES = 0, *range(4, 11)
_SIDES: dict[Barrier | None, float] = {None: 1.0, "door": 0.8, "vault": 0.6, "slide": 0.4, "locked": 0.2}
_GAITS = ("walk", "sneak", "sprint")
_STATUS = 13  # numbers, before those of the abilities

Observation = dict[str, NDArray[np.float32]]


class MatchEnvironment(ParallelEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {"name": "playproof_match_v0", "render_modes": []}
    render_mode = None

    def __init__(self, match: Match, ticks: int) -> None:
        if ticks < 1:
            raise Refused("bad_option", f"`ticks` is {ticks}; it must be 1 or more")
        self._match, self._ticks, self._rules = match, ticks, rules_of(match)
        self._next_seed = 0
        self.possible_agents: list[Role] = list(ROLES)
        self.agents: list[Role] = []
        self.observation_spaces, self.action_spaces = {}, {}
        for role in ROLES:
            count, maze = len(self._rules.powers[role]), match.maze
            shapes = {"map": (ABILITIES + count, maze.height, maze.width), "status": (_STATUS + count,)}
            self.observation_spaces[role] = spaces.Dict(
                {key: spaces.Box(0, 1, shape) for key, shape in shapes.items()}
            )
            extras = [len(_GAITS), 2, 2, 5] if role == "seeker" else []
            self.action_spaces[role] = spaces.MultiDiscrete(
                [5, count + 1, len(self._rules.cells) + 1, *extras]
            )

    def observation_space(self, agent: Role) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Role) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[Role, Observation], Any]:
        """Without a seed, the next follows from the last."""
        seed = self._next_seed if seed is None else int(seed)
        self._next_seed = derive("environment", seed)
        self.recording = Recording(self._match, seed)
        self._known = KnownMap(self._match.maze.width, self._match.maze.height)
        self.agents = list(ROLES)
        return self._observe()

    def step(self, actions: dict[Role, Any]) -> tuple[Any, Any, Any, Any, Any]:
        if not self.agents:
            raise Refused("match_over", "no match is going on; call `reset` first")
        seeker, trapper = (self._input(role, actions.get(role)) for role in ROLES)
        state = self.recording.state
        end = state.tick + self._ticks
        self.recording.advance((seeker, trapper), 1)
        while state.tick < end and not state.outcome:
            self._known.learn(state.seen)
            self.recording.advance((seeker.repeated(), trapper.repeated()), end - state.tick)
        observations, infos = self._observe()
        won = winner(state.outcome)
        rewards = {role: 0.0 if won is None else 1.0 if role == won else -1.0 for role in ROLES}
        self.agents = [] if won else self.agents
        # The timer is a rule of the game, so it ends a match and does not cut one short.
        return observations, rewards, dict.fromkeys(ROLES, bool(won)), dict.fromkeys(ROLES, False), infos

    def _input(self, role: Role, action: Any) -> Any:
        """In every part of an action, 0 is the neutral choice."""
        space = self.action_spaces[role]
        numbers = np.zeros_like(space.nvec) if action is None else np.asarray(action)
        if not space.contains(numbers):
            raise Refused("bad_input", f"the {role}'s action {action!r} is not in {space}")
        move, ability, aim, *extras = (int(number) - 1 if number else None for number in numbers)
        id, target = None, None
        if ability is not None:
            state, power = self.recording.state, list(self._rules.powers[role].values())[ability]
            cell = state.body(role).cell
            id, target = (
                power.id,
                state.kits[role].target_near(self._rules, power, cell, cell if aim is None else aim),
            )
        if role == "trapper":
            return TrapperInput(move, id, target)
        gait: Any = _GAITS[numbers[3]]
        return SeekerInput(move, gait, bool(numbers[4]), extras[3], bool(numbers[5]), id, target)

    def _observe(self) -> tuple[dict[Role, Observation], dict[Role, Any]]:
        state = self.recording.state
        self._known.learn(state.seen)
        views: dict[Role, SeekerView | TrapperView] = {
            "seeker": seeker_view(state),
            "trapper": trapper_view(state),
        }
        observations = {
            role: {"map": self._map(view), "status": _status(self._rules, view)}
            for role, view in views.items()
        }
        return observations, {role: {"view": view} for role, view in views.items()}

    def _map(self, view: SeekerView | TrapperView) -> NDArray[np.float32]:
        rules, kit, known = self._rules, view.kit, self._known
        powers = rules.powers[kit.role]
        layers = np.zeros((ABILITIES + len(powers), len(rules.cells)), np.float32)
        if isinstance(view, SeekerView):
            _draw_sides(layers, known.grid, known.barriers, list(known.cells))
            layers[EXITS, list(known.exits)] = layers[NOISE, list(view.sounds)] = 1
            opponent = view.trapper
        else:
            grid, opponent = view.chart.grid, view.seeker
            _draw_sides(layers, grid, view.chart.barriers_with(view.shut), list(rules.cells))
            layers[EXITS, list(view.chart.exits)] = 1
            for heat in view.heat:
                layers[NOISE, heat.cell] = heat.level / (heat.level + rules.noises["sprint"])
            if view.last_seen:
                layers[OPPONENT, view.last_seen.cell] = 0.5
        layers[NODES, list(kit.landmarks.nodes)] = layers[OWN_PLACE, view.body.cell] = 1
        if opponent:
            layers[OPPONENT, opponent.cell] = 1
        for ability, target, until in kit.effects:
            power = powers[ability]
            left = 1 if until == NEVER else (until - view.tick) / power.duration
            layers[
                ABILITIES + list(powers).index(ability), list(kit.cells_of(power, target) or [view.body.cell])
            ] = left
        return layers.reshape(-1, self._match.maze.height, self._match.maze.width)


def _draw_sides(
    layers: NDArray[np.float32], grid: Grid, barriers: dict[int, Barrier], cells: list[int]
) -> None:
    layers[KNOWN, cells] = 1
    for cell in cells:
        for side in OPEN_SIDES[grid.openings[cell]]:
            layers[NORTH_SIDE + side, cell] = _SIDES[barriers.get(cell * 4 + side)]


def _status(rules: Rules, view: SeekerView | TrapperView) -> NDArray[np.float32]:
    body, kit, maze, side = view.body, view.kit, rules.match.maze, 2 * rules.half_cell
    x, y = coordinates(body, maze.width, rules.half_cell)
    pace, is_hidden = body.pace / (body.pace + MILLION), kit.hides(body.cell)
    numbers = [
        1 - view.tick / rules.timer,
        x / side / maze.width,
        y / side / maze.height,
        body.held > 0,
        pace,
        is_hidden,
    ]
    if isinstance(view, SeekerView):
        own = view.body
        numbers += [own.stamina / rules.full_stamina, own.dash_wait / max(1, rules.dash_cooldown), own.light]
        numbers += [own.facing == way for way in range(4)]
    numbers += [0] * (_STATUS - len(numbers))
    waits = [
        (kit.ready_at.get(id, view.tick) - view.tick) / each.cooldown
        for id, each in rules.powers[kit.role].items()
    ]
    return np.array(numbers + waits, np.float32)

"""The Trapper's bot. `chase` follows the Seeker, `ambush` cuts them off, and `camping` guards an exit."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from playproof_runtime.maze.bots.bot import Bot, require_one_of
from playproof_runtime.maze.bots.purposes import Use
from playproof_runtime.maze.bots.trapper_tactics import Belief, Tactics, is_held
from playproof_runtime.maze.play.grid import OPEN_SIDES, UNREACHED, Grid, Passage, opposite
from playproof_runtime.maze.play.inputs import TRAPPER_IDLE, TrapperInput
from playproof_runtime.maze.play.kit import Kit
from playproof_runtime.maze.play.layout import Chart
from playproof_runtime.maze.play.movement import Body, paced
from playproof_runtime.maze.play.rules import Power
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.views import TrapperView

# For each style, from how many steps away it leaves its post to go for the Seeker.
_ATTACK_FROM = {"chase": 0, "ambush": 3, "camping": 4}
TRAPPER_STYLES = tuple(_ATTACK_FROM)

_TRAIL = 8000  # milliseconds for which a clue is worth following
_TICK = attrgetter("tick")
_WALKS = {move: TrapperInput(move) for move in (None, *range(4))}


class TrapperBot(Bot[TrapperView, TrapperInput]):
    def __init__(self, match: Match, style: str = "chase", skill: str = "regular", seed: int = 0) -> None:
        require_one_of("Trapper's style", style, TRAPPER_STYLES)
        super().__init__(match, "trapper", skill, seed, TRAPPER_IDLE)
        self._style = style
        self._belief: Belief | None = None
        self._clue_tick = -1
        self._post: int | None = None
        self._post_for: int | None = None
        self._cell = -1
        self._shut: dict[Passage, int] = {}  # each until a tick
        # The last answer of `_travel`, and what it was for.
        self._leg: tuple[int | None, Use | None] = (None, None)
        self._journey, self._kit = (-1, -1), Kit("trapper")
        self._pause_until = 0
        self._trail = self.rules.ticks(_TRAIL)

    def _read_chart(self, chart: Chart) -> None:
        self._chart = chart
        self._tactics = Tactics(self.rules, chart)
        self._to_node = chart.footpaths.distances(chart.shadow_nodes)

    def _decide(self, view: TrapperView) -> TrapperInput:
        if self._cell < 0:
            self._read_chart(view.chart)
        body = view.body
        self._follow_clues(view)
        if view.shut or self._shut:
            self._remember_blocks(view)
        if body.cell != self._cell:
            self._cell = body.cell
            if len(OPEN_SIDES[self._chart.footpaths.openings[body.cell]]) > 2 and not view.seeker:
                self._pause_until = view.tick + self._hesitation
        if "jump" in view.kit.forces or body.held:
            return TRAPPER_IDLE
        goal = self._goal(view)
        if goal == body.cell:
            move, use = self._close_in(view), None
        else:
            if (goal, body.cell) != self._journey or view.kit is not self._kit:
                self._journey, self._kit, self._leg = (goal, body.cell), view.kit, self._travel(view, goal)
            move, use = self._leg
            if move is None:
                self._wake_by(view.tick + self._rethink)
        if use is None and len(view.ready_at) < len(self.rules.powers["trapper"]):
            is_posted = goal == body.cell and self._style != "chase"
            use = self._choose(view, self._tactics.chances(view, self._belief, is_posted))
        if view.tick < self._pause_until:
            self._wake_by(self._pause_until)
            move = None
        if use is None:
            return _WALKS[move]
        self._wake_by(view.tick + 1)
        return TrapperInput(move, *use)

    def _remember_blocks(self, view: TrapperView) -> None:
        """One that goes out of sight may still stand, for as long as the Seeker's longest lasts."""
        longest = max(
            power.duration for power in self.rules.powers["seeker"].values() if "block" in power.effects
        )
        in_sight = self._chart.grid.cross(view.body.cell, self.rules.sight_cells)
        unseen = {
            each: end for each, end in self._shut.items() if end > view.tick and not {*each} & {*in_sight}
        }
        self._shut = unseen | {each: self._shut.get(each, view.tick + longest) for each in view.shut}
        self._journey = (-1, -1)

    def _follow_clues(self, view: TrapperView) -> None:
        belief, sighting = self._belief, view.last_seen
        if view.seeker and belief and belief.exact and belief.cell == view.seeker.cell:
            self._belief = Belief(belief.cell, view.tick, True, belief.came_from)
        elif view.kit.sprung and not view.seeker and (sprung := self._sprung_at(view)) is not None:
            self._belief, self._clue_tick = Belief(sprung, view.tick, True, None), view.tick
        elif sighting and (view.seeker or sighting.tick > self._clue_tick):
            self._clue_tick = view.tick
            if view.tracked_by == "sight" or is_held(view) or self._chance(self.skill.attention):
                grid = self._chart.grid
                came_from = belief.cell if belief and belief.cell in grid.neighbours(sighting.cell) else None
                self._belief = Belief(sighting.cell, view.tick, True, came_from)
        elif view.heat:
            heat = max(view.heat, key=_TICK)
            if heat.tick > self._clue_tick:
                self._clue_tick = heat.tick
                if self._chance(self.skill.attention):
                    self._belief = Belief(heat.cell, heat.tick, False, None)

    def _sprung_at(self, view: TrapperView) -> int | None:
        """Where the Seeker has just set an ability off."""
        own = [power.label for power in self.rules.powers["trapper"].values()]
        return next(
            (each.cell for each in view.events if each.kind == "trapped" and each.detail in own), None
        )

    def _goal(self, view: TrapperView) -> int:
        belief, cell = self._belief, view.body.cell
        if belief and view.tick - belief.tick < self._trail and (view.seeker or belief.cell != cell):
            if self._style == "chase":
                return belief.cell
            gained = self._tactics.cells_gained(view) if view.kit.sprung else 0
            if belief.exact and cell in self._chart.on_foot(
                belief.cell, max(gained, _ATTACK_FROM[self._style])
            ):
                return belief.cell
        if self._style == "chase":
            return self._patrol(view)
        if self._post is None or (belief and belief.cell != self._post_for):
            self._post_for = belief.cell if belief else None
            self._post = self._choose_post(cell)
        return self._post

    def _patrol(self, view: TrapperView) -> int:
        if self._belief and self._belief.cell == view.body.cell:
            self._belief = None
        if self._post is None or self._post == view.body.cell:
            cells = self._walkable(view.body.cell)
            self._post = cells[self.random.below(len(cells))]
        return self._post

    def _walkable(self, cell: int) -> Sequence[int]:
        """Only a drawn map can have cells that the Trapper cannot walk to."""
        return self.rules.cells if self.rules.match.maze.map is None else list(self._chart.on_foot(cell))

    def _choose_post(self, cell: int) -> int:
        """On the Seeker's way out: the last cell of it, or the first that the Trapper can get to in time."""
        chart, cells = self._chart, len(self._chart.grid.openings)
        start = cell if self._post_for is None else self._post_for
        way = [start, *self._tactics.way_out(start, cells)][:-1] or [start]
        if self.rules.match.maze.map is not None:
            way = [place for place in way if place in chart.on_foot(cell)] or [cell]
        if self._style == "ambush" and self._post_for is not None:
            if self._post in way[2:8]:
                return self._post
            steps, rules = chart.on_foot(cell), self.rules
            for lead, place in enumerate(way):
                if steps[place] * rules.speeds["walk"] <= 2 * lead * rules.trapper_speed:
                    return place
        return way[-1]

    def _travel(self, view: TrapperView, goal: int) -> tuple[int | None, Use | None]:
        """The way to walk, or the jump to take."""
        chart, body = self._chart, view.body
        steps = self._field_around(goal, body.cell)
        if body.cell not in steps:
            self._post = None
            return None, None
        if self._shut and body.cell in (way_round := (ways := self._open_ways()).distances([goal])):
            return ways.direction(body.cell, ways.nearest_neighbour(body.cell, way_round)), None
        to_goal = steps
        for power in self._tactics.jumps:
            if (
                power.id not in view.ready_at
                and (landing := self._landing(power, body.cell, to_goal)) is not None
            ):
                saved = (
                    to_goal[body.cell] - to_goal.get(landing, UNREACHED) - self._tactics.cells_in(power) - 1
                )
                if saved > 0 and self._allowed(view, (power.id, landing)):
                    return None, (power.id, landing)
                if power.links_nodes and saved > self._to_node.get(body.cell, 0) > 0:
                    steps = self._to_node
        return chart.grid.direction(body.cell, chart.footpaths.nearest_neighbour(body.cell, steps)), None

    def _open_ways(self) -> Grid:
        grid = self._chart.footpaths.copy()
        for passage in self._shut:
            grid.close(*passage)
        return grid

    def _landing(self, power: Power, cell: int, steps: dict[int, int]) -> int | None:
        """Where a jump would come nearest to the goal. `steps` has the nearest cells first."""
        nodes, apart = self._chart.shadow_nodes, self._chart.grid.apart
        if power.links_nodes:
            return min([(steps.get(node, UNREACHED), node) for node in nodes])[1] if len(nodes) > 1 else None
        return next((place for place in steps if apart(cell, place) <= power.range), None)

    def _field_around(self, goal: int, cell: int) -> dict[int, int]:
        """Steps to the goal, measured little farther out than `cell`: in a chase the goal keeps moving."""
        most, apart = 8, self._chart.grid.apart(goal, cell)
        while 3 * apart > most * most:
            most *= 2
        while cell not in (steps := self._chart.on_foot(goal, most)) and most < UNREACHED:
            most *= 4
        return steps

    def _close_in(self, view: TrapperView) -> int | None:
        """Within a cell: towards the Seeker if they are in it, else to its centre, which blocks every way."""
        body, speed = view.body, paced(self.rules.trapper_speed, view.body.pace)
        if view.seeker and view.seeker.cell == body.cell:
            self._wake_by(view.tick + max(1, self.rules.half_cell // speed // 3))
            return _towards(body, view.seeker)
        if body.offset < speed:
            self._wake_by(view.tick + self._rethink)
            return None
        self._wake_by(view.tick + body.offset // speed)
        return opposite(body.side)


def _towards(body: Body, other: Body) -> int:
    if other.offset and (other.side != body.side or other.offset > body.offset):
        return other.side
    return opposite(body.side)

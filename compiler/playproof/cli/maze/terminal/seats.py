"""The player's side of a match. A seat is given its role's views and the public rules, never the state."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass
from math import isqrt

from playproof.cli.maze.terminal.abilities import legend_of, signs, statuses, wait
from playproof.display.escaping import one_line
from playproof.maze.drawing.text import LETTERS
from playproof_runtime.maze import SeekerInput, SeekerView, TrapperInput, TrapperView
from playproof_runtime.maze.bots.purposes import Use
from playproof_runtime.maze.play.grid import DIRECTIONS, STEPS, Grid
from playproof_runtime.maze.play.knowledge import KnownMap
from playproof_runtime.maze.play.layout import Barrier
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.tables import MILLION, GaitName, Role

_ARROWS = "^>v<"
_STAMINA_BAR = 10
_BARRIER_SIGNS = "d door, X locked, v vault, s slide"


@dataclass(frozen=True)
class Scene:
    grid: Grid
    marks: dict[int, str]
    barriers: Mapping[int, Barrier]
    known: Container[int] | None
    centre: int  # the cell to keep on screen

    def mark(self, cell: int, letter: str) -> None:
        self.marks[cell] = self.marks.get(cell, "") + letter


class Steering:
    """A terminal does not report when a key is released, so a heading is kept until another is given.

    A turn into a wall waits for the next opening on that side.
    """

    def __init__(self) -> None:
        self.heading: int | None = None
        self._turn: int | None = None

    def steer(self, direction: int | None) -> None:
        self._turn = direction
        if direction is None:
            self.heading = None

    def move(self, openings: int) -> int | None:
        if self._turn is not None and openings >> self._turn & 1:
            self.heading, self._turn = self._turn, None
        elif self.heading is None or not openings >> self.heading & 1:
            self.heading = self._turn = None
        return self.heading


class _Seat:
    def __init__(self, rules: Rules, role: Role, legend: str) -> None:
        self.rules, self.powers, self.steering = rules, rules.powers[role], Steering()
        self.cursor: int | None = None  # the cell that abilities aim at
        self.legend = one_line(", ".join([legend, _BARRIER_SIGNS, *legend_of(self.powers)]))
        self._uses: list[Use] = []

    def _queue(self, view: SeekerView | TrapperView, ability: str, usual_aim: int) -> None:
        aim = usual_aim if self.cursor is None else self.cursor
        self._uses.append(
            (ability, view.kit.target_near(self.rules, self.powers[ability], view.body.cell, aim))
        )

    def _next_use(self) -> tuple[str | None, int | None]:
        """One is made on each tick."""
        return self._uses.pop(0) if self._uses else (None, None)


class SeekerSeat(_Seat):
    def __init__(self, rules: Rules, view: SeekerView) -> None:
        super().__init__(rules, "seeker", "@ you, ^>v< facing, . lit, E exit, T Trapper, ? sound")
        self.gait: GaitName = "walk"
        self.light, self.dash = rules.has_light, False
        self.face: int | None = None
        self._known = KnownMap(rules.match.maze.width, rules.match.maze.height)
        self.see(view)

    def see(self, view: SeekerView) -> None:
        self.view = view
        self._known.learn(view.seen)

    @property
    def openings(self) -> int:
        return self.view.seen[0].openings

    def use(self, ability: str) -> None:
        """Without a cursor, a jump goes as far ahead as it can, and the rest go in the Seeker's own cell."""
        power, body, maze = self.powers[ability], self.view.body, self.rules.match.maze
        aim = body.cell
        if "jump" in power.effects and power.trigger == "use":
            *_, aim = aim, *Grid.unwalled(maze.width, maze.height).line(aim, body.facing, isqrt(power.range))
        self._queue(self.view, ability, aim)

    def wish(self) -> SeekerInput:
        move, use = self.steering.move(self.openings), self._next_use()
        wish = SeekerInput(move, self.gait, self.light, self.face if move is None else None, self.dash, *use)
        self.dash, self.face = False, None
        return wish

    def scene(self) -> Scene:
        view, known = self.view, self._known
        scene = Scene(known.grid, {}, known.barriers, known.cells, view.body.cell)
        scene.mark(view.body.cell, "@" + _ARROWS[view.body.facing])
        if view.trapper:
            scene.mark(view.trapper.cell, LETTERS["trapper"])
        for cell in known.exits:
            scene.mark(cell, LETTERS["exit"])
        for cell in view.sounds:
            if not view.trapper or cell != view.trapper.cell:
                scene.mark(cell, "?")
        for cell in view.kit.landmarks.nodes:
            scene.mark(cell, LETTERS["shadow_node"])
        for cells, sign in signs(self.rules, view.kit):
            for cell in cells:
                scene.mark(cell, sign)
        for sight in view.seen:
            scene.marks.setdefault(sight.cell, ".")
        return scene

    def status(self) -> str:
        body, rules = self.view.body, self.rules
        bar = "#" * (_STAMINA_BAR * body.stamina // rules.full_stamina)
        ways = [name for side, name in enumerate(DIRECTIONS) if self.openings >> side & 1]
        parts = [
            self.gait,
            f"stamina [{bar:-<{_STAMINA_BAR}}]",
            *([f"light {'on' if self.light else 'off'}"] if rules.has_light else []),
            *([f"dash {wait(rules, body.dash_wait)}"] if rules.dash_distance else []),
            *_kit_status(rules, self.view),
            f"open: {' '.join(ways)}",
        ]
        return "  ".join(parts)


class TrapperSeat(_Seat):
    def __init__(self, rules: Rules, view: TrapperView) -> None:
        super().__init__(rules, "trapper", "@ you, S Seeker, ? last seen, ~ heat, E exit, N node, C camera")
        self.view = view

    def see(self, view: TrapperView) -> None:
        self.view = view

    @property
    def openings(self) -> int:
        return self.view.chart.footpaths.openings[self.view.body.cell]

    def use(self, ability: str) -> None:
        """Without a cursor, `entry` abilities go in the Trapper's own cell, and the rest where the Seeker last was."""
        view, power = self.view, self.powers[ability]
        aim = view.last_seen.cell if view.last_seen and power.trigger == "use" else view.body.cell
        self._queue(view, ability, aim)

    def move_cursor(self, direction: int) -> None:
        grid = self.view.chart.grid
        y, x = divmod(self.view.body.cell if self.cursor is None else self.cursor, grid.width)
        east, south = STEPS[direction]
        row, column = min(max(y + south, 0), grid.height - 1), min(max(x + east, 0), grid.width - 1)
        self.cursor = row * grid.width + column

    def wish(self) -> TrapperInput:
        return TrapperInput(self.steering.move(self.openings), *self._next_use())

    def scene(self) -> Scene:
        view, chart = self.view, self.view.chart
        barriers = dict(chart.barriers_with(view.shut))
        scene = Scene(chart.grid, {}, barriers, None, view.body.cell if self.cursor is None else self.cursor)
        scene.mark(view.body.cell, "@")
        if view.seeker:
            scene.mark(view.seeker.cell, LETTERS["seeker"])
        elif view.last_seen:
            scene.mark(view.last_seen.cell, "?")
        for places, sign in signs(self.rules, view.kit):
            if len(places) == 2 and sign == "X":
                barriers.update(dict.fromkeys(chart.grid.edges((places[0], places[1])), "locked"))
            else:
                for cell in places:
                    scene.mark(cell, sign)
        for mark, cells in (
            ("exit", chart.exits),
            ("shadow_node", chart.shadow_nodes),
            ("camera", chart.cameras),
        ):
            for cell in cells:
                scene.mark(cell, LETTERS[mark])
        for heat in view.heat:
            for cell in self._zone(heat.cell):
                scene.marks.setdefault(cell, "~")
        if self.cursor is not None:
            scene.marks[self.cursor] = f"[{scene.marks.get(self.cursor, ' ')[0]}]"
        return scene

    def _zone(self, middle: int) -> list[int]:
        grid, size = self.view.chart.grid, self.rules.zone_cells
        top, left = (place - place % size for place in divmod(middle, grid.width))
        rows, columns = range(top, min(top + size, grid.height)), range(left, min(left + size, grid.width))
        return [y * grid.width + x for y in rows for x in columns]

    def status(self) -> str:
        return "  ".join(_kit_status(self.rules, self.view))


def _kit_status(rules: Rules, view: SeekerView | TrapperView) -> list[str]:
    body = view.body
    states = ["held"] * bool(body.held) + [f"speed {body.pace / MILLION:.0%}"] * (body.pace != MILLION)
    return [*map(one_line, statuses(rules, view.kit, view.tick)), *states]

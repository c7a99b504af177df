"""From a match's models to its table. Both name their fields alike, so most of it is a change of units."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any, TypeVar

from playproof.binding.model import Model
from playproof.maze import models
from playproof.maze.forms import measure_of, numbers_of
from playproof.maze.quantities import Measure, to_table
from playproof_runtime.maze.play import tables
from playproof_runtime.maze.play.limits import room, ticks_of

Row = TypeVar("Row")


def lower(match: models.Match) -> tables.Match:
    rows = _Rows(match.tick)
    comeback, balance = match.comeback, match.balance
    return rows.of(
        tables.Match,
        match,
        title=match.title or match.id,
        maze=_maze(match.maze, rows),
        seeker=_seeker(match.seeker, rows),
        trapper=_trapper(match.trapper, rows),
        comeback=comeback and rows.of(tables.Comeback, comeback, buffs=comeback.seeker + comeback.trapper),
        network=rows.of(tables.Network, match.network),
        balance=balance and rows.of(tables.Balance, balance, seeker_wins=_pair(balance.seeker_wins, "share")),
    )


class _Rows:
    def __init__(self, tick_rate: int) -> None:
        self._tick_rate = tick_rate

    def of(self, shape: type[Row], model: Model, **given: Any) -> Row:
        names = [field.name for field in fields(shape)]  # type: ignore[arg-type]
        return shape(**{name: given[name] if name in given else self._value(model, name) for name in names})

    def ability(self, shape: type[Row], owner: Model, name: str, is_listed: bool = False) -> Row | None:
        """None if it is disabled, dropped by a variant's `without`, or left out where abilities are listed."""
        model: models.Removable = getattr(owner, name)
        is_left_out = not owner.is_set(name) and (is_listed or name in owner.origin.node.dropped)
        return self.of(shape, model) if model.enabled and not is_left_out else None

    def _value(self, model: Model, name: str) -> Any:
        value, form = getattr(model, name), numbers_of(type(model)).get(name)
        if value is None or form is None:
            return value
        number = to_table(value, measure := measure_of(form))
        if measure == "duration" and not model.is_set(name) and not ticks_of(number, self._tick_rate):
            return -(-1000 // self._tick_rate)  # a default is never at fault, however slow the tick
        return number


def _pair(bounds: Any, measure: Measure) -> tuple[int, int]:
    return to_table(bounds.low, measure), to_table(bounds.high, measure)


def _maze(maze: models.Maze, rows: _Rows) -> tables.Maze:
    """Defaults shrink to fit a small maze. What the designer wrote stays, for the checks to judge."""
    row = rows.of(tables.Maze, maze, route=maze.route and _pair(maze.route, "distance"))
    for name in room(row):
        if not maze.is_set(name):
            fitted: dict[str, Any] = {name: min(getattr(row, name), room(row)[name])}
            row = replace(row, **fitted)
    if maze.is_set("separation"):
        return row
    return replace(row, separation=min(row.separation, (row.width + row.height) // 2 * row.cell))


def _seeker(seeker: models.Seeker, rows: _Rows) -> tables.Seeker:
    return rows.of(
        tables.Seeker,
        seeker,
        sneak=rows.of(tables.Gait, seeker.sneak),
        walk=rows.of(tables.Gait, seeker.walking),
        sprint=rows.of(tables.Gait, seeker.sprint),
        flashlight=rows.ability(tables.Flashlight, seeker, "flashlight"),
        dash=rows.ability(tables.Dash, seeker, "dash"),
        vault=rows.ability(tables.Crossing, seeker, "vault"),
        slide=rows.ability(tables.Crossing, seeker, "slide"),
    )


def _trapper(trapper: models.Trapper, rows: _Rows) -> tables.Trapper:
    is_listed = any(child.kind == models.Ability.kind for child in trapper.origin.node.children)
    abilities = {
        name: rows.ability(tables.Ability, trapper, name, is_listed) for name in tables.TRAPPER_ABILITIES
    }
    return rows.of(tables.Trapper, trapper, heatmap=rows.of(tables.Heatmap, trapper.heatmap), **abilities)

"""From a match's models to its table. Both name their fields alike, so most of it is a change of units."""

from __future__ import annotations

from copy import copy
from dataclasses import fields, replace
from typing import Any, TypeVar

from playproof.binding.model import Model, members
from playproof.maze import models
from playproof.maze.forms import measure_of, numbers_of
from playproof.maze.models.abilities import DEFAULT_ABILITIES, Ability, Removable
from playproof.maze.quantities import Measure, to_table
from playproof_runtime.maze.play import tables
from playproof_runtime.maze.play.limits import room, ticks_of
from playproof_runtime.maze.play.released import trapper_fields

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

    def move(self, shape: type[Row], owner: Model, name: str) -> Row | None:
        model: Removable = getattr(owner, name)
        return self.of(shape, model) if model.enabled and not _is_dropped(owner, name) else None

    def ability(self, model: Ability) -> tables.Ability:
        model = _on_its_default(model)
        effects = tuple(name for name in tables.EFFECTS if name in model.effect)
        row = self.of(tables.Ability, model, effects=effects)
        return row if {"slow", "haste"} & {*effects} else replace(row, strength=0)

    def _value(self, model: Model, name: str) -> Any:
        value, form = getattr(model, name), numbers_of(type(model)).get(name)
        if value is None or form is None:
            return value
        number = to_table(value, measure := measure_of(form))
        if measure == "duration" and not model.is_set(name) and not ticks_of(number, self._tick_rate):
            return -(-1000 // self._tick_rate)  # a default is never at fault, however slow the tick
        return number


def _is_dropped(owner: Model, name: str) -> bool:
    """By a variant's `without`."""
    return not owner.is_set(name) and name in owner.origin.node.dropped


def _on_its_default(model: Ability) -> Ability:
    """A Seeker's ability that has the id of a default one starts from that, as the Trapper's does."""
    twin = copy(model)
    for key, member in members(DEFAULT_ABILITIES.get(model.id, Ability)).items():
        if not model.is_set(key):
            vars(twin)[member.name] = member.default_value
    return twin


def has_default(trapper: models.Trapper, id: str) -> bool:
    """Where abilities are listed, the Trapper lacks the other default ones."""
    is_listed = any(child.kind == Ability.kind for child in trapper.origin.node.children)
    return (trapper.is_set(id) or not is_listed) and not _is_dropped(trapper, id)


def _pair(bounds: Any, measure: Measure) -> tuple[int, int]:
    return to_table(bounds.low, measure), to_table(bounds.high, measure)


def _maze(maze: models.Maze, rows: _Rows) -> tables.Maze:
    """Defaults shrink to fit a small maze. What the designer wrote stays, for the checks to judge."""
    row = rows.of(tables.Maze, maze, route=maze.route and _pair(maze.route, "distance"))
    if maze.map is not None:
        drawn: dict[str, Any] = maze.map.numbers()
        return replace(row, **drawn, generator="wilson", loops=0, route=None, separation=0, seed=None)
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
        flashlight=rows.move(tables.Flashlight, seeker, "flashlight"),
        dash=rows.move(tables.Dash, seeker, "dash"),
        vault=rows.move(tables.Crossing, seeker, "vault"),
        slide=rows.move(tables.Crossing, seeker, "slide"),
        abilities=tuple(rows.ability(model) for model in seeker.abilities if model.enabled),
    )


def _trapper(trapper: models.Trapper, rows: _Rows) -> tables.Trapper:
    defaults = [getattr(trapper, id) for id in DEFAULT_ABILITIES if has_default(trapper, id)]
    abilities = trapper_fields(
        rows.ability(model) for model in (*defaults, *trapper.abilities) if model.enabled
    )
    return rows.of(tables.Trapper, trapper, heatmap=rows.of(tables.Heatmap, trapper.heatmap), **abilities)

"""Where each of the Seeker's abilities would help most."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt

from playproof_runtime.maze.bots.purposes import Use, aimed_along, aimed_at, purpose_of
from playproof_runtime.maze.play.knowledge import KnownMap
from playproof_runtime.maze.play.rules import Power, Rules
from playproof_runtime.maze.play.views import SeekerView

_NEAR = 9  # square cells: a Trapper farther off than this is not worth stopping
_FARTHEST = 6  # cells, for an ability that has no range


@dataclass(frozen=True, slots=True)
class Situation:
    view: SeekerView
    known: KnownMap
    path: Sequence[int]  # last cell first, ending in the Seeker's
    behind: int  # the cell that the Seeker came from
    threats: tuple[int, ...]
    is_hunted: bool


def chances(rules: Rules, now: Situation) -> Iterator[Use]:
    """Uses of the abilities that are ready. Some may be out of range."""
    kit, cell = now.view.kit, now.view.body.cell
    marks, is_homing = kit.landmarks, now.path[0] in now.known.exits
    threat = min(now.threats, key=lambda threat: rules.apart(cell, threat), default=None)
    for power in rules.powers["seeker"].values():
        if power.id in kit.ready_at:
            continue
        purpose = purpose_of(power)
        if purpose == "travel":
            yield from ((power.id, target) for target in _landings(rules, power, now, threat))
        elif purpose == "boost":
            if now.is_hunted or is_homing or (threat is not None) == ("hide" in power.effects):
                yield from aimed_at(power, marks, cell)
        elif threat is None:
            continue
        elif purpose == "search":
            if not now.view.trapper:
                yield power.id, None
        elif purpose == "stun":
            if rules.apart(cell, threat) <= min(power.range, _NEAR):
                yield power.id, None
        elif purpose == "lure":
            for place in sorted(
                _places(rules, power, now), key=lambda place: -rules.apart(place, now.path[0])
            ):
                yield from aimed_at(power, marks, place)
        elif now.is_hunted or rules.apart(cell, threat) <= _NEAR:
            # An ability that works at once goes where the Trapper is, and otherwise where they will follow.
            if power.trigger == "use":
                yield from aimed_at(power, marks, threat)
            if now.behind not in now.path[-2:]:
                yield from aimed_along(power, marks, cell, [now.behind])
            if purpose == "snare":
                yield from aimed_at(power, marks, cell)


def _places(rules: Rules, power: Power, now: Situation) -> Sequence[int]:
    """The cells that an ability might be aimed at."""
    marks, maze = now.view.kit.landmarks, rules.match.maze
    if power.target != "cell":
        return marks.nodes if power.target == "node" else [door[0] for door in marks.doors] or [now.path[-1]]
    (y, x), most = divmod(now.path[-1], maze.width), min(isqrt(power.range), _FARTHEST)
    return [
        row * maze.width + column
        for row in range(max(0, y - most), min(maze.height, y + most + 1))
        for column in range(max(0, x - most), min(maze.width, x + most + 1))
        if (row - y) ** 2 + (column - x) ** 2 <= power.range
    ]


def _landings(rules: Rules, power: Power, now: Situation, threat: int | None) -> Iterator[int]:
    """Far along the path if that saves time; away from a Trapper who is close; or else on new ground."""
    walked = power.duration * rules.speeds["walk"] // (2 * rules.half_cell)
    yield from now.path[: -walked - 2]
    cell, places = now.path[-1], _places(rules, power, now)
    if now.is_hunted and threat is not None:
        safer = [place for place in places if rules.apart(place, threat) > rules.apart(cell, threat)]
        yield from sorted(safer, key=lambda place: -rules.apart(place, threat))
    elif threat is None and not now.known.exits:
        new = [place for place in places if place not in now.known.cells]
        yield from sorted(new, key=now.known.grid.depth)

"""A match's numbers in the tick's own units: ticks, cells and length units.

A millimetre is twice the tick rate in length units. So any speed covers a whole number of them each tick,
half a cell is whole too, and nothing is lost to rounding at any tick rate.
"""

from __future__ import annotations

from dataclasses import dataclass

from playproof_runtime.maze.play.faults import require_playable
from playproof_runtime.maze.play.grid import UNREACHED
from playproof_runtime.maze.play.limits import ticks_of
from playproof_runtime.maze.play.released import abilities_of
from playproof_runtime.maze.play.tables import (
    GAITS,
    MILLION,
    ROLES,
    EffectName,
    Match,
    PartsPerMillion,
    Role,
    Target,
    Trigger,
)
from playproof_runtime.maze.play.variants import label_of

ANY_DISTANCE = UNREACHED**2
_REMEMBERED = 16


@dataclass(frozen=True, slots=True)
class Power:
    """An `Ability` in the tick's own units."""

    id: str
    label: str
    title: str
    target: Target
    trigger: Trigger
    effects: tuple[EffectName, ...]
    strength: PartsPerMillion
    cooldown: int
    duration: int
    limit: int | None
    range: int  # a radius
    is_released: bool  # one of version 1's five, whose events must stay as they were for their checksums

    @property
    def links_nodes(self) -> bool:
        """Whether it is a jump from one node to another."""
        return self.target == "node" and self.trigger == "use" and "jump" in self.effects


class Rules:
    """Never changed once made. A radius is in square cells, to compare with `Grid.apart`."""

    def __init__(self, match: Match) -> None:
        require_playable(match)
        self.match = match
        self.millimetre = 2 * match.tick
        self.half_cell = match.maze.cell * match.tick
        self.timer = self.ticks(match.timer)
        self.camera_cells = match.maze.camera_range // match.maze.cell
        self._read_seeker()
        self._read_trapper()
        self.cells = range(match.maze.width * match.maze.height)
        self._width = match.maze.width
        self.powers = {role: self._powers_of(role) for role in ROLES}
        own = (*match.seeker.abilities, *match.trapper.abilities)
        self.has_own_abilities = bool(own)
        self.seeker_targets = {row.target for row in match.seeker.abilities} & {"door", "node"}
        haste = max((row.strength for row in own if "haste" in row.effects), default=0)
        longest_move = (
            max(*self.speeds.values(), self.dash_speed, self.trapper_speed) * (MILLION + haste) // MILLION
        )
        # Bodies more steps apart than this cannot meet in one tick.
        self.contact_cells = (2 * self.reach + longest_move) // (2 * self.half_cell) + 1

    def ticks(self, milliseconds: int) -> int:
        return max(1, ticks_of(milliseconds, self.match.tick))

    def radius(self, millimetres: int | None) -> int:
        return ANY_DISTANCE if millimetres is None else millimetres**2 // self.match.maze.cell**2

    def apart(self, cell: int, other: int) -> int:
        """As `Grid.apart`, for those who have no map."""
        across, down = cell % self._width - other % self._width, cell // self._width - other // self._width
        return across * across + down * down

    def _read_seeker(self) -> None:
        seeker, cell = self.match.seeker, self.match.maze.cell
        self.speeds: dict[str, int] = {gait: 2 * getattr(seeker, gait).speed for gait in GAITS}
        self.noises: dict[str, int] = {gait: getattr(seeker, gait).noise for gait in GAITS}
        self.hearing = self.radius(seeker.hearing)

        # Each duration is the other's rate, which makes both exact.
        self.stamina_gain, self.stamina_drain = self.ticks(seeker.stamina), self.ticks(seeker.recovery)
        self.full_stamina = self.stamina_gain * self.stamina_drain
        self.second_wind = max(self.stamina_drain, self.full_stamina * seeker.second_wind // MILLION)

        light, dash = seeker.flashlight, seeker.dash
        self.has_light = light is not None
        self.beam_cells = light.range // cell if light else 0
        self.beam_radius = self.beam_cells**2
        self.glow = self.radius(light.glow) if light else 0
        self.dash_distance = dash.distance * self.millimetre if dash else 0
        self.dash_speed = -(-self.dash_distance // self.ticks(dash.duration)) if dash else 0
        self.dash_cooldown = self.ticks(dash.cooldown) if dash else 0
        self.dash_noise = dash.noise if dash else 0

        self.crossings: dict[str, int] = {}  # ticks, for the obstacles that the Seeker can pass
        for kind, crossing in (("vault", seeker.vault), ("slide", seeker.slide)):
            if crossing:
                self.crossings[kind] = self.ticks(crossing.duration)
                self.noises[kind] = crossing.noise

    def _read_trapper(self) -> None:
        trapper, cell = self.match.trapper, self.match.maze.cell
        self.trapper_speed = 2 * trapper.speed
        self.reach = trapper.reach * self.millimetre
        self.sight_cells = trapper.sight // cell
        self.heat_fade = self.ticks(trapper.heatmap.fade)
        self.heat_floor = trapper.heatmap.floor
        self.zone_cells = max(1, (2 * trapper.heatmap.zone + cell) // (2 * cell))

    def _powers_of(self, role: Role) -> dict[str, Power]:
        player = getattr(self.match, role)
        return {
            row.id: Power(
                row.id,
                label_of(self.match, role, row.id),
                row.title or row.id,
                row.target,
                row.trigger,
                row.effects,
                row.strength,
                self.ticks(row.cooldown),
                self.ticks(row.duration),
                row.limit,
                self.radius(row.range),
                is_released=row not in player.abilities,
            )
            for row in abilities_of(player)
        }


_latest: list[Rules] = []


def rules_of(match: Match) -> Rules:
    """Matches are mostly played many in a row, so the last few are not read again."""
    for rules in _latest[:]:
        if rules.match is match:
            return rules
    rules = Rules(match)
    _latest[:] = [rules, *_latest[: _REMEMBERED - 1]]
    return rules

"""The faults of one maze under a match's rules, each with the routes that show it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from playproof.maze.proof.arrivals import Arrival, Arrivals
from playproof.maze.proof.interception import Interception, hinders
from playproof.maze.proof.pace import Pace, ticks_active, uses_within
from playproof.maze.proof.runs import run
from playproof.maze.proof.ways import Flood, Ways, cells_on_every_way
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.layout import Layout
from playproof_runtime.maze.play.placement import lay_out
from playproof_runtime.maze.play.rules import Rules, rules_of
from playproof_runtime.maze.play.tables import MILLION, ROLES, Match, Role

Kind = Literal["unreachable-exit", "exit-behind-exit", "exit-too-far", "choke-point", "unstoppable-exit"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_CHOKES_TRIED = 8


@dataclass(frozen=True)
class MapFault:
    """`trapper_ticks` have been played. So have `seeker_ticks` for an unstoppable exit; else they are a bound."""

    kind: Kind
    cell: int
    seeker_route: tuple[int, ...]
    seeker_ticks: int = 0
    trapper_route: tuple[int, ...] = ()
    trapper_ticks: int = 0
    is_sure_win: bool = False  # for a Trapper who waits at a choke point


def paces_of(rules: Rules) -> dict[Role, Pace]:
    return {role: Pace(rules, role) for role in ROLES}


class Proofs:
    """Mazes of one match can share their `paces`."""

    def __init__(self, rules: Rules, layout: Layout, paces: dict[Role, Pace] | None = None) -> None:
        self.rules, self.layout = rules, layout
        self._paces = paces or paces_of(rules)
        self._ways = {role: Ways(rules, layout, role) for role in ROLES}
        self._arrivals: dict[tuple[Role, bool], Arrivals] = {}

    def faults(self, kind: Kind) -> Iterator[MapFault]:
        if kind == "exit-too-far":
            return self._far_exits()
        if kind == "choke-point":
            return self._chokes()
        if kind == "unstoppable-exit":
            return self._unstoppable_exits()
        return (fault for fault in self._unreached_exits() if fault.kind == kind)

    def quickest_ways(self) -> list[Arrival]:
        """The Seeker's arrivals at the exits that can be reached, soonest first."""
        exits = (cell for cell in self.layout.chart.exits if cell in self._reached)
        return sorted(filter(None, map(self.arrivals("seeker").first, exits)), key=lambda each: each.tick)

    def can_meet(self) -> bool:
        """Whether there is a cell that both roles can reach."""
        return any(map(self.arrivals("trapper").first, self._reached))

    def arrivals(self, role: Role, on_foot: bool = False) -> Arrivals:
        on_foot = on_foot and bool(self._ways[role].jumps)
        if (role, on_foot) not in self._arrivals:
            self._arrivals[role, on_foot] = self._search(role, on_foot)
        return self._arrivals[role, on_foot]

    def _search(
        self, role: Role, on_foot: bool, is_open: Callable[[Arrival], bool] | None = None
    ) -> Arrivals:
        ways = Ways(self.rules, self.layout, role, on_foot) if on_foot else self._ways[role]
        return Arrivals(ways, self._paces[role], is_open)

    def _with_jumps_and_without(self, role: Role) -> tuple[bool, ...]:
        """A bound's route may rest on a jump that cannot be made in play, so one on foot is tried as well."""
        return (False, True) if self._ways[role].jumps else (False,)

    @cached_property
    def _reached(self) -> set[int]:
        return Flood(self._ways["seeker"]).reached

    def _unreached_exits(self) -> Iterator[MapFault]:
        """The route goes as near to the exit as the Seeker can come."""
        chart, grid = self.layout.chart, self.layout.chart.grid
        walkable = grid.copy()
        for obstacle in chart.obstacles:
            if obstacle.kind not in self.rules.crossings:
                walkable.close(*obstacle.passage)
        for cell in sorted({*chart.exits} - self._reached):
            beyond = walkable.distances([cell])  # as if other exits did not end the match
            joined = [each for each in beyond if each in self._reached]
            barred = [each for each in grid.distances([cell]) if each in self._reached]
            nearest = (
                joined or barred or sorted(self._reached, key=lambda each: (grid.apart(each, cell), each))
            )[0]
            route = _cells(self.arrivals("seeker").first(nearest)) or (nearest,)
            yield MapFault("exit-behind-exit" if joined else "unreachable-exit", cell, route)

    def _far_exits(self) -> Iterator[MapFault]:
        for arrival in self.quickest_ways():
            if arrival.tick > self.rules.timer:
                yield MapFault("exit-too-far", arrival.cell, _cells(arrival), arrival.tick)

    def _chokes(self) -> Iterator[MapFault]:
        """The Trapper's greatest lead first, and an exit last, since it can be entered by several sides."""
        if not (quickest := self.quickest_ways()):
            return
        seeker, trapper, ways = self.arrivals("seeker"), self.arrivals("trapper"), self._ways["seeker"]
        walked = filter(None, map(self.arrivals("seeker", on_foot=True).first, self.layout.chart.exits))
        way_out = _cells(min(walked, key=lambda each: each.tick, default=quickest[0]))
        leads = {cell: seeker.tick(cell) - trapper.tick(cell) for cell in way_out}
        if max(leads.values()) <= 0:
            return
        cells = [cell for cell in cells_on_every_way(ways, list(way_out)) if leads[cell] > 0]
        for cell in sorted(cells, key=lambda cell: (cell in ways.ends, -leads[cell]))[:MAX_CHOKES_TRIED]:
            bound = seeker.tick(cell)
            most = min(bound - 1, self.rules.timer) - self._hindrance(bound)
            if race := self._race_to(cell, most):
                route, ticks = race
                yield MapFault(
                    "choke-point", cell, way_out, bound, route, ticks, self._can_block(cell, most - ticks)
                )

    def _hindrance(self, ticks: int) -> int:
        """The most that the Seeker's abilities can cost the Trapper within so many ticks."""
        lost = 0
        for power in filter(hinders, self.rules.powers["seeker"].values()):
            stops = "hold" in power.effects or "block" in power.effects
            share = MILLION if stops else power.strength * ("slow" in power.effects)
            # A hold may also use up a haste, which is then worth as many ticks as it would have saved.
            pace = self._paces["trapper"]
            standing = -(-ticks_active(ticks, power) * share // MILLION) + uses_within(ticks, power)
            lost += -(-standing * pace.top // pace.usual)
        return lost

    def _race_to(self, cell: int, most: int) -> tuple[tuple[int, ...], int] | None:
        for on_foot in self._with_jumps_and_without("trapper"):
            arrival = self.arrivals("trapper", on_foot).first(cell)
            if arrival is None or arrival.tick > most:
                continue
            if track := run(self.rules, self.layout, "trapper", arrival.route(), most):
                return _cells(arrival), len(track) - 1
        return None

    def _can_block(self, cell: int, spare: int) -> bool:
        """Whether the Trapper can stand so near the centre, in the spare ticks, that nobody gets past."""
        rules, seeker, trapper = self.rules, self._paces["seeker"], self._paces["trapper"]
        powers = rules.powers["seeker"].values()
        return (
            cell not in self.layout.chart.exits
            and not any(hinders(power) or "jump" in power.effects for power in powers)
            and spare * trapper.usual >= rules.half_cell
            and trapper.top <= min(rules.reach, rules.half_cell)
            and seeker.top <= rules.half_cell
        )

    def _unstoppable_exits(self) -> Iterator[MapFault]:
        interception, found = Interception(self.rules, self.layout, self.arrivals("trapper")), set()
        for on_foot in self._with_jumps_and_without("seeker"):
            unmet = self._search("seeker", on_foot, interception.may_pass)
            for arrival in filter(None, map(unmet.first, self.layout.chart.exits)):
                route = arrival.route()
                for hurries in (True, False) if arrival.cell not in found else ():
                    track = run(self.rules, self.layout, "seeker", route, self.rules.timer, hurries)
                    if track and not interception.can_stop(route, track):
                        found.add(arrival.cell)
                        yield MapFault("unstoppable-exit", arrival.cell, _cells(arrival), len(track) - 1)
                    if track:
                        break


_latest: list[Proofs] = []


def proofs_of(match: Match) -> Proofs | None:
    """None unless the match has a fixed map and can be set up. Several checks in a row share the searches."""
    if not match.maze.is_fixed:
        return None
    for proofs in _latest:
        if proofs.rules.match == match:
            return proofs
    try:
        proofs = Proofs(rules_of(match), lay_out(match.maze, 0))
    except Refused:
        return None
    _latest[:] = [proofs, *_latest[: len(ROLES)]]  # as written, and with each role's comeback buff
    return proofs


def _cells(arrival: Arrival | None) -> tuple[int, ...]:
    return tuple(each.cell for each in arrival.route()) if arrival else ()

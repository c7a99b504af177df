"""A maze's fault in words, and its routes in plain characters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from playproof.maze.drawing.picture import Picture
from playproof.maze.drawing.text import cell_name, draw, letters_of, window
from playproof.maze.proof.interception import hinders
from playproof.maze.proof.proofs import Kind, MapFault, Proofs
from playproof.maze.quantities import metres, seconds, written
from playproof_dsl.diagnostics import counted, joined, listed
from playproof_runtime.maze.play.grid import DIRECTIONS, Grid, edge

MAX_SHOWN = 5  # faults of one kind
_COLUMNS, _ROWS = 21, 15  # of cells in a drawing
_MOST_LEGS = 30

SUMMARIES: dict[Kind, str] = {
    "unreachable-exit": "an exit that cannot be reached",
    "exit-behind-exit": "an exit that lies behind another",
    "exit-too-far": "an exit that cannot be reached in time",
    "choke-point": "a cell on every way out that the Trapper reaches first",
    "unstoppable-exit": "an unstoppable exit, for a Seeker who knows the way",
}


@dataclass(frozen=True)
class Told:
    fault: MapFault
    message: str
    notes: tuple[str, ...]
    help: str


def told(proofs: Proofs, kind: Kind) -> list[Told]:
    """A maze has one choke point to tell of; the others are named in a note."""
    faults, grid = list(proofs.faults(kind)), proofs.layout.chart.grid
    shown = faults[: 1 if kind == "choke-point" else MAX_SHOWN]
    others = [cell_name(fault.cell, grid.width) for fault in faults[len(shown) :]]
    also = [f"this fault is also in {'cells' if others[1:] else 'cell'} {joined(others)}"] if others else []
    tellings = []
    for fault in shown:
        message, advice, *notes = _TELLERS[kind](proofs, fault)
        tellings.append(Told(fault, message, (*notes, *(also if fault is shown[-1] else ())), advice))
    return tellings


def _time(proofs: Proofs, ticks: int, is_bound: bool = False) -> str:
    """Rounded so that it stays true: down for `at least`, and otherwise up."""
    rate = proofs.rules.match.tick
    return seconds(10 * (ticks * 100 // rate if is_bound else -(-ticks * 100 // rate)))


def _unreachable(proofs: Proofs, fault: MapFault) -> Iterator[str]:
    chart, grid = proofs.layout.chart, proofs.layout.chart.grid
    yield f"the Seeker cannot reach the exit in cell {cell_name(fault.cell, grid.width)}"
    steps, last = grid.distances([fault.cell]), (fault.seeker_route or (proofs.layout.seeker_spawn,))[-1]
    side = grid.direction(last, grid.nearest_neighbour(last, steps))
    if last in steps and (obstacle := chart.barriers.get(edge(last, side))):
        yield f"give the Seeker `{obstacle}`, or open another way"
        yield f"they cannot pass the {obstacle} on the {DIRECTIONS[side]} side of cell {cell_name(last, grid.width)}"
    else:
        yield "open a wall, or move the exit"
        yield f"walls shut it off; the route ends as near as they can come, in cell {cell_name(last, grid.width)}"


def _behind(proofs: Proofs, fault: MapFault) -> Iterator[str]:
    grid = proofs.layout.chart.grid
    name = cell_name(fault.cell, grid.width)
    yield f"the Seeker cannot reach the exit in cell {name}: every way to it enters another exit"
    yield "open another way to it, or remove it"
    for cell in fault.seeker_route[-1:]:
        yield f"the match would end in cell {cell_name(cell, grid.width)}"


def _too_far(proofs: Proofs, fault: MapFault) -> Iterator[str]:
    match, least = proofs.rules.match, _time(proofs, fault.seeker_ticks, is_bound=True)
    yield (
        f"the exit in cell {cell_name(fault.cell, proofs.rules.match.maze.width)} cannot be reached in time: "
        f"it takes at least {least}, and the timer is {written(match.timer, 'duration')}"
    )
    yield f"raise `timer` well above {least}, or shorten the way"
    grid = proofs.layout.chart.grid
    steps = sum(other in grid.neighbours(cell) for cell, other in pairwise(fault.seeker_route))
    yield f"that is for {counted(steps, 'step')} of {metres(match.maze.cell)}, at best and with no Trapper in the way"


def _choke(proofs: Proofs, fault: MapFault) -> Iterator[str]:
    cell = cell_name(fault.cell, proofs.rules.match.maze.width)
    yield f"every way out leads through cell {cell}, and the Trapper gets there first"
    yield "open a second way round it, add an exit, or move a spawn"
    trapper = (
        f"can be there in {_time(proofs, fault.trapper_ticks)}" if fault.trapper_ticks else "starts there"
    )
    yield f"the Trapper {trapper}, and the Seeker needs at least {_time(proofs, fault.seeker_ticks, is_bound=True)}"
    powers = proofs.rules.powers["seeker"].values()
    if fault.is_sure_win:
        yield "a Trapper who waits at its centre wins every match"
    elif helps := [power.id for power in powers if "hold" in power.effects or "jump" in power.effects]:
        yield f"the Seeker may still get past with {listed(helps, 'or')}"


def _unstoppable(proofs: Proofs, fault: MapFault) -> Iterator[str]:
    yield (
        f"the Seeker can reach the exit in cell {cell_name(fault.cell, proofs.rules.match.maze.width)} in "
        f"{_time(proofs, fault.seeker_ticks)}, before anything can stop them"
    )
    yield "move the exit away or the Trapper nearer, or put something on this way that an ability can use"
    powers = [power.id for power in proofs.rules.powers["trapper"].values() if hinders(power)]
    nor = f", nor use {listed(powers, 'or')} on it" if powers else ""
    yield f"on this route the Trapper cannot come within reach in time{nor}"
    yield "a Seeker who knows it can win every match"


_TELLERS = {
    "unreachable-exit": _unreachable,
    "exit-behind-exit": _behind,
    "exit-too-far": _too_far,
    "choke-point": _choke,
    "unstoppable-exit": _unstoppable,
}


def drawing(proofs: Proofs, fault: MapFault) -> Iterator[str]:
    """Of a large maze, the part around the fault, and then the Seeker's route in words."""
    chart, grid = proofs.layout.chart, proofs.layout.chart.grid
    letters, signs = letters_of(Picture.of(proofs.layout, "")), dict.fromkeys(fault.trapper_route[1:], "o")
    for cell, onward in pairwise(fault.seeker_route):
        signs[cell] = ("*" if onward in grid.neighbours(cell) else "J") + signs.get(cell, "")
    if fault.kind == "unreachable-exit":  # the only route that does not end in an exit
        signs |= dict.fromkeys(fault.seeker_route[-1:], "*")
    signs[fault.cell] = "!"
    marks = {
        cell: letters.get(cell, "")[: 3 - len(signs.get(cell, ""))] + signs.get(cell, "")
        for cell in letters | signs
    }
    y, x = divmod(fault.cell, grid.width)
    columns, rows = window(x, grid.width, _COLUMNS), window(y, grid.height, _ROWS)
    legend = ["! the cell", "* the Seeker's route"]
    legend += ["J a jump"] * any("J" in sign for sign in signs.values())
    legend += ["o the Trapper's"] * any("o" in sign for sign in signs.values())
    yield ", ".join(legend)
    yield "      " + "".join(f"{column:^4}" for column in columns).rstrip()
    for number, line in enumerate(draw(grid, marks, chart.barriers, columns, rows)):
        yield f" {rows[number // 2] if number % 2 else '':>4} {line}"
    if any(cell % grid.width not in columns or cell // grid.width not in rows for cell in fault.seeker_route):
        yield f"the Seeker's whole route: {_legs(grid, fault.seeker_route)}"


def _legs(grid: Grid, route: tuple[int, ...]) -> str:
    moves = (
        DIRECTIONS[grid.direction(cell, onward)]
        if onward in grid.neighbours(cell)
        else f"jump to {cell_name(onward, grid.width)}"
        for cell, onward in pairwise(route)
    )
    legs = [f"{move} {len(list(run))}" if move in DIRECTIONS else move for move, run in groupby(moves)]
    more = [f"and {len(legs) - _MOST_LEGS:,} more legs"] if len(legs) > _MOST_LEGS else []
    return ", ".join(legs[:_MOST_LEGS] + more)

"""A maze's fault in words, and its routes in plain characters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from playproof.maze.drawing.picture import Picture
from playproof.maze.drawing.text import cell_name, draw, letters_of, window
from playproof.maze.proof.interception import hinders
from playproof.maze.proof.proofs import Kind, MapFault, Proofs
from playproof.maze.quantities import metres, seconds_at_least, seconds_at_most, written
from playproof_dsl.diagnostics import counted, first_few, joined, listed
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
class Explanation:
    fault: MapFault
    message: str
    notes: tuple[str, ...]
    help: str


def explanations(proofs: Proofs, kind: Kind) -> list[Explanation]:
    """Of the first few faults, or of one choke point. The last one names the others in a note."""
    faults = list(proofs.faults(kind))
    shown = [
        _EXPLAINERS[kind](proofs, fault) for fault in faults[: 1 if kind == "choke-point" else MAX_SHOWN]
    ]
    if others := [_name(proofs, fault.cell) for fault in faults[len(shown) :]]:
        also = f"this fault is also in {'cells' if others[1:] else 'cell'} {joined(others)}"
        shown[-1] = replace(shown[-1], notes=(*shown[-1].notes, also))
    return shown


def _name(proofs: Proofs, cell: int) -> str:
    return cell_name(cell, proofs.layout.chart.grid.width)


def _unreachable(proofs: Proofs, fault: MapFault) -> Explanation:
    chart, grid, cell = proofs.layout.chart, proofs.layout.chart.grid, fault.seeker_route[-1]
    message = f"the Seeker cannot reach the exit in cell {_name(proofs, fault.cell)}"
    steps = grid.distances([fault.cell])
    while steps.get(cell):
        side = grid.direction(cell, onward := grid.nearest_neighbour(cell, steps))
        if (obstacle := chart.barriers.get(edge(cell, side))) not in (None, "door", *proofs.rules.crossings):
            note = f"they cannot pass the {obstacle} on the {DIRECTIONS[side]} side of cell {_name(proofs, cell)}"
            return Explanation(fault, message, (note,), f"give the Seeker `{obstacle}`, or open another way")
        cell = onward
    note = f"walls shut it off; the route ends as near as they can come, in cell {_name(proofs, cell)}"
    return Explanation(fault, message, (note,), "open a wall, or move the exit")


def _behind(proofs: Proofs, fault: MapFault) -> Explanation:
    return Explanation(
        fault,
        f"the Seeker cannot reach the exit in cell {_name(proofs, fault.cell)}: every way to it enters another exit",
        (f"the match would end in cell {_name(proofs, fault.seeker_route[-1])}",),
        "open another way to it, or remove it",
    )


def _too_far(proofs: Proofs, fault: MapFault) -> Explanation:
    match, grid = proofs.rules.match, proofs.layout.chart.grid
    least = seconds_at_least(fault.seeker_ticks, match.tick)
    steps = sum(other in grid.neighbours(cell) for cell, other in pairwise(fault.seeker_route))
    way = f"{counted(steps, 'step')} of {metres(match.maze.cell)}"
    if jumps := len(fault.seeker_route) - 1 - steps:
        way += f" and {counted(jumps, 'jump')}"
    return Explanation(
        fault,
        f"the exit in cell {_name(proofs, fault.cell)} cannot be reached in time: "
        f"it takes at least {least}, and the timer is {written(match.timer, 'duration')}",
        (f"that is for {way}, at best and with no Trapper in the way",),
        f"raise `timer` well above {least}, or shorten the way",
    )


def _choke(proofs: Proofs, fault: MapFault) -> Explanation:
    rate, powers = proofs.rules.match.tick, proofs.rules.powers["seeker"].values()
    trapper = (
        f"can be there in {seconds_at_most(fault.trapper_ticks, rate)}"
        if fault.trapper_ticks
        else "starts there"
    )
    notes = [
        f"the Trapper {trapper}, and the Seeker needs at least {seconds_at_least(fault.seeker_ticks, rate)}"
    ]
    if fault.is_sure_win:
        notes.append("a Trapper who waits at its centre wins every match")
    elif helps := [power.id for power in powers if "hold" in power.effects or "jump" in power.effects]:
        notes.append(f"the Seeker may still get past with {listed(helps, 'or')}")
    return Explanation(
        fault,
        f"every way out leads through cell {_name(proofs, fault.cell)}, and the Trapper gets there first",
        tuple(notes),
        "open a second way round it, add an exit, or move a spawn",
    )


def _unstoppable(proofs: Proofs, fault: MapFault) -> Explanation:
    time = seconds_at_most(fault.seeker_ticks, proofs.rules.match.tick)
    powers = [power.id for power in proofs.rules.powers["trapper"].values() if hinders(power)]
    nor = f", nor use {listed(powers, 'or')} on it" if powers else ""
    return Explanation(
        fault,
        f"the Seeker can reach the exit in cell {_name(proofs, fault.cell)} in {time}, before anything can stop them",
        (
            f"on this route the Trapper cannot come within reach in time{nor}",
            "a Seeker who knows it can win every match",
        ),
        "move the exit away or the Trapper nearer, or put something on this way that an ability can use",
    )


_EXPLAINERS = {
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
    return ", ".join(first_few(legs, _MOST_LEGS, "more legs"))

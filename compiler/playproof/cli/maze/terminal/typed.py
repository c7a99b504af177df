"""Play by typed commands, from a pipe or a terminal. Time passes only while a command runs."""

from __future__ import annotations

import sys
from textwrap import dedent

from playproof.binding.forms.numbers import Quantity, Whole
from playproof.cli.common import say
from playproof.cli.maze.terminal.bot_match import Sitting
from playproof.cli.maze.terminal.screen import heading, maze_lines
from playproof.cli.maze.terminal.seats import SeekerSeat, TrapperSeat
from playproof.maze.options import read_option
from playproof.maze.quantities import to_table
from playproof_dsl.diagnostics import quoted
from playproof_dsl.units import TIME
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.grid import DIRECTIONS
from playproof_runtime.maze.play.tables import GAITS, TRAPPER_ABILITIES

_WAYS = {word: side for side, name in enumerate(DIRECTIONS) for word in (name, name[0])}
_HELP = {
    "seeker": "north, east, south, west (or n, e, s, w) [CELLS]; sneak, walk, sprint; light [on|off]; face WAY; dash",
    "trapper": "north, east, south, west (or n, e, s, w) [CELLS]; scan; trap, lock, decoy, teleport [X,Y]",
}
_COLUMNS, _ROWS = 81, 41


def play_typed(sitting: Sitting) -> None:
    _help(sitting)
    _show(sitting)
    while not sitting.is_over and (line := _read_line()) is not None:
        words = line.partition("#")[0].lower().replace(",", " ").split()
        if words in (["quit"], ["q"], ["exit"]):
            return
        if words in (["help"], ["?"]):
            _help(sitting)
        elif words:
            try:
                _obey(sitting, words[0], words[1:])
                _show(sitting)
            except Refused as refusal:
                say(refusal.detail)


def _read_line() -> str | None:
    if sys.stdin.isatty():
        print("> ", end="")
    sys.stdout.flush()
    line = sys.stdin.readline()
    if line.strip() and not sys.stdin.isatty():
        say(f"> {line.strip()}")
    return line or None


def _help(sitting: Sitting) -> None:
    say(f"Commands: {_HELP[sitting.role]}; wait [TIME]; look; help; quit\n{sitting.seat.legend}")


def _show(sitting: Sitting) -> None:
    maze = dedent("\n".join(maze_lines(sitting.seat.scene(), _COLUMNS, _ROWS))).strip("\n")
    say("\n".join([maze, heading(sitting), sitting.seat.status(), *sitting.news[-5:]]))
    sitting.news.clear()


def _obey(sitting: Sitting, verb: str, words: list[str]) -> None:
    seat, rest = sitting.seat, " ".join(words)
    if verb in _WAYS:
        _go(sitting, _WAYS[verb], read_option(verb, rest or "1", Whole(minimum=1)))
    elif verb == "wait":
        time = read_option(verb, f"{rest}s" if rest.isdigit() else rest or "1s", Quantity(TIME))
        end = seat.view.tick + seat.rules.ticks(to_table(time, "duration"))
        while seat.view.tick < end and not sitting.is_over:
            sitting.tick()
    elif isinstance(seat, TrapperSeat) and verb in TRAPPER_ABILITIES:
        seat.cursor = _cell(sitting, verb, words) if words else None
        seat.use(verb)
        seat.cursor = None
        sitting.tick()
    elif verb != "look" and not (isinstance(seat, SeekerSeat) and _obey_seeker(sitting, seat, verb, rest)):
        raise Refused("unknown_command", f"{quoted(f'{verb} {rest}')} is no command here; try `help`.")


def _obey_seeker(sitting: Sitting, seat: SeekerSeat, verb: str, rest: str) -> bool:
    if verb in GAITS and not rest:
        seat.gait = verb
        return True
    if verb == "light" and rest in ("", "on", "off"):
        seat.light = rest == "on" if rest else not seat.light
    elif verb == "face" and rest in _WAYS:
        seat.face = _WAYS[rest]
    elif verb == "dash" and not rest:
        seat.dash = True
    else:
        return False
    sitting.tick()
    while seat.view.body.dash_left and not sitting.is_over:
        sitting.tick()
    return True


def _go(sitting: Sitting, direction: int, cells: int) -> None:
    """Until that many cells have been entered, or the way is barred."""
    seat = sitting.seat
    seat.steering.steer(direction)
    while cells and not sitting.is_over:
        if not seat.openings >> direction & 1:
            sitting.news.append(f"There is no way {DIRECTIONS[direction]}.")
            break
        cell = seat.view.body.cell
        sitting.tick()
        cells -= seat.view.body.cell != cell
        if any(ignored.input == "move" and ignored.reason != "held" for ignored in seat.view.ignored):
            break
    seat.steering.steer(None)


def _cell(sitting: Sitting, verb: str, words: list[str]) -> int:
    maze = sitting.match.maze
    if len(words) != 2:
        raise Refused("unknown_command", f"A place is X,Y, counted from 0 in the north-west: `{verb} 3,1`.")
    x: int = read_option("X", words[0], Whole(maximum=maze.width - 1))
    y: int = read_option("Y", words[1], Whole(maximum=maze.height - 1))
    return y * maze.width + x

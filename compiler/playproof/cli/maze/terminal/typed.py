"""Play by typed commands, from a pipe or a terminal. Time passes only while a command runs."""

from __future__ import annotations

import sys
from textwrap import dedent

from playproof.binding.forms.numbers import Quantity, Whole
from playproof.binding.options import read_option
from playproof.cli.maze.terminal.bot_match import BotMatch
from playproof.cli.maze.terminal.screen import heading, maze_lines
from playproof.cli.maze.terminal.seats import SeekerSeat, TrapperSeat
from playproof.cli.printing import say
from playproof.display.escaping import one_line
from playproof.maze.quantities import to_table
from playproof_dsl.diagnostics import quoted
from playproof_dsl.units import TIME
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.grid import DIRECTIONS
from playproof_runtime.maze.play.tables import GAITS

_WAYS = {word: side for side, name in enumerate(DIRECTIONS) for word in (name, name[0])}
_HELP = {
    "seeker": "north, east, south, west (or n, e, s, w) [CELLS]; sneak, walk, sprint; light [on|off]; face WAY; dash",
    "trapper": "north, east, south, west (or n, e, s, w) [CELLS]",
}
_COLUMNS, _ROWS = 81, 41


def play_typed(game: BotMatch) -> None:
    _help(game)
    _show(game)
    while not game.is_over and (line := _read_line()) is not None:
        words = line.partition("#")[0].lower().replace(",", " ").split()
        if words in (["quit"], ["q"], ["exit"]):
            return
        if words in (["help"], ["?"]):
            _help(game)
        elif words:
            try:
                _obey(game, words[0], words[1:])
                _show(game)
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


def _help(game: BotMatch) -> None:
    uses = [id if power.target == "self" else f"{id} [X,Y]" for id, power in game.seat.powers.items()]
    commands = one_line("; ".join([_HELP[game.role], *uses]))
    say(f"Commands: {commands}; wait [TIME]; look; help; quit\n{game.seat.legend}")


def _show(game: BotMatch) -> None:
    maze = dedent("\n".join(maze_lines(game.seat.scene(), _COLUMNS, _ROWS))).strip("\n")
    say("\n".join([maze, heading(game), game.seat.status(), *game.news[-5:]]))
    game.news.clear()


def _obey(game: BotMatch, verb: str, words: list[str]) -> None:
    seat, rest = game.seat, " ".join(words)
    if verb in _WAYS:
        _go(game, _WAYS[verb], read_option(verb, rest or "1", Whole(minimum=1)))
    elif verb == "wait":
        time = read_option(verb, f"{rest}s" if rest.isdigit() else rest or "1s", Quantity(TIME))
        end = seat.view.tick + seat.rules.ticks(to_table(time, "duration"))
        while seat.view.tick < end and not game.is_over:
            game.tick()
    elif found := _ability_in(seat, words if verb == "use" else [verb, *words]):
        ability, place = found
        seat.cursor = _cell(game, ability, place) if place else None
        seat.use(ability)
        seat.cursor = None
        game.tick()
    elif verb != "look" and not (isinstance(seat, SeekerSeat) and _obey_seeker(game, seat, verb, rest)):
        raise Refused("unknown_command", f"{quoted(f'{verb} {rest}')} is no command here; try `help`.")


def _ability_in(seat: SeekerSeat | TrapperSeat, words: list[str]) -> tuple[str, list[str]] | None:
    """The ability that the words start with, and the rest of them."""
    for id in sorted(seat.powers, key=len, reverse=True):
        if words[: len(name := id.lower().split())] == name:
            return id, words[len(name) :]
    return None


def _obey_seeker(game: BotMatch, seat: SeekerSeat, verb: str, rest: str) -> bool:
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
    game.tick()
    while seat.view.body.dash_left and not game.is_over:
        game.tick()
    return True


def _go(game: BotMatch, direction: int, cells: int) -> None:
    """Until that many cells have been entered, or the way is blocked."""
    seat = game.seat
    seat.steering.steer(direction)
    while cells and not game.is_over:
        if not seat.openings >> direction & 1:
            game.news.append(f"There is no way {DIRECTIONS[direction]}.")
            break
        cell = seat.view.body.cell
        game.tick()
        cells -= seat.view.body.cell != cell
        if any(ignored.input == "move" and ignored.reason != "held" for ignored in seat.view.ignored):
            break
    seat.steering.steer(None)


def _cell(game: BotMatch, verb: str, words: list[str]) -> int:
    maze = game.match.maze
    if len(words) != 2:
        raise Refused("unknown_command", f"A place is X,Y, counted from 0 in the north-west: `{verb} 3,1`.")
    x: int = read_option("X", words[0], Whole(maximum=maze.width - 1))
    y: int = read_option("Y", words[1], Whole(maximum=maze.height - 1))
    return y * maze.width + x

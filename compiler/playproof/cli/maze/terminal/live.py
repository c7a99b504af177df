"""Play in real time, by single keys."""

from __future__ import annotations

import textwrap
import time

from rich.console import Console
from rich.live import Live
from rich.text import Text

from playproof.cli.maze.terminal.bot_match import BotMatch
from playproof.cli.maze.terminal.keyboard import ReadKeys, keyboard
from playproof.cli.maze.terminal.screen import ending, heading, maze_lines
from playproof.cli.maze.terminal.seats import SeekerSeat, TrapperSeat
from playproof.display.escaping import one_line
from playproof_runtime.maze.play.tables import GAITS

_MOVES = {
    key: side for side, keys in enumerate(("up w", "right d", "down s", "left a")) for key in keys.split()
}
_AIMS = {key: side for side, key in enumerate("ilkj")}
_GAITS = dict(zip("123", GAITS, strict=True))
_ABILITY_KEYS = {"seeker": "4567890", "trapper": "1234567890"}
_HELP = {
    "seeker": "arrows or wasd go, space stop, ijkl look, 1 sneak, 2 walk, 3 sprint, f light, e dash",
    "trapper": "arrows or wasd go, space stop, ijkl aim, c clear aim",
}
_STYLES = {
    r"[-+|]": "dim",
    r"@[\^>v<]?|[\[\]]": "bold cyan",
    r"[TSX?]": "bold red",
    "E": "bold green",
    r"[N!*%]": "magenta",
    r"[~.d]": "yellow",
}
_FRAME = 0.05  # seconds
_LONGEST_STALL = 0.25  # seconds of play to catch up on, after the machine or the player has suspended us


def play_live(game: BotMatch) -> None:
    console = Console()
    with keyboard() as read_keys, Live(console=console, screen=True, auto_refresh=False) as live:
        _loop(game, read_keys, live)
    if game.is_over:
        console.print(_maze(game, console.width, console.height - len(ending(game)) - 4))


def _loop(game: BotMatch, read_keys: ReadKeys, live: Live) -> None:
    is_paused, owed, then, shown = True, 0.0, time.monotonic(), None
    while not game.is_over:
        picture = frame(game, *live.console.size, is_paused)
        if picture != shown:
            live.update(shown := picture, refresh=True)
        for key in read_keys(_FRAME):
            if key in ("q", "\x04"):
                return
            is_paused = key == "p" and not is_paused
            press(game.seat, key)
        now = time.monotonic()
        owed += 0 if is_paused else min(now - then, _LONGEST_STALL) * game.match.tick
        then = now
        while owed >= 1 and not game.is_over:
            game.tick()
            owed -= 1


def _abilities(seat: SeekerSeat | TrapperSeat) -> dict[str, str]:
    return dict(zip(_ABILITY_KEYS[seat.view.kit.role], seat.powers, strict=False))


def press(seat: SeekerSeat | TrapperSeat, key: str) -> None:
    if key in _MOVES or key == " ":
        seat.steering.steer(_MOVES.get(key))
    elif ability := _abilities(seat).get(key):
        seat.use(ability)
    elif isinstance(seat, SeekerSeat):
        seat.gait = _GAITS.get(key, seat.gait)
        seat.light ^= key == "f"
        seat.dash |= key == "e"
        if key in _AIMS:
            seat.steering.steer(None)
            seat.face = _AIMS[key]
    elif key in _AIMS:
        seat.move_cursor(_AIMS[key])
    elif key == "c":
        seat.cursor = None


def frame(game: BotMatch, columns: int, rows: int, is_paused: bool) -> Text:
    keys = [_HELP[game.role], *map(" ".join, _abilities(game.seat).items()), "p pause, q quit"]
    notes = [
        line
        for text in (game.seat.legend, one_line(", ".join(keys)))
        for line in textwrap.wrap(text, columns)
    ]
    news = "Paused: press any key to play." if is_paused else "".join(game.news[-1:])
    parts = [
        Text(heading(game), "bold"),
        Text(game.seat.status()),
        _maze(game, columns, rows - len(notes) - 3),
        Text(news, "bold"),
        Text("\n".join(notes), "dim"),
    ]
    return Text("\n", no_wrap=True, overflow="crop").join(parts)


def _maze(game: BotMatch, columns: int, rows: int) -> Text:
    maze = Text("\n".join(maze_lines(game.seat.scene(), columns, rows)))
    for pattern, style in _STYLES.items():
        maze.highlight_regex(pattern, style)
    return maze
